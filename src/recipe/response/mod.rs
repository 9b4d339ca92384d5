//! What a tool keeps of a response: the fields of a sample to choose from, and its size before and after.

mod fields;
mod trim;

use std::error::Error;
use std::fmt;

use serde_json::Value;

pub use fields::{Kept, ResponseField};

use super::design::{Response, Step, typed};
use super::text::is_blank;

/// The size above which a result is shortened, unless the author sets another.
pub const DEFAULT_MAX_CHARACTERS: usize = 20_000;
/// Below this, the note of what was left out would take most of the room.
const LEAST_MAX_CHARACTERS: u32 = 2000;
/// Of a pasted sample.
const MAX_SAMPLE_BYTES: usize = 1024 * 1024;

/// A [`Response`] once it is checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Limits {
    pub keep: Vec<Vec<String>>,
    pub max_items: Option<usize>,
    pub max_characters: Option<usize>,
}

impl Limits {
    /// A number that is wrong is reported, and left at its default.
    pub(super) fn new(response: &Response, report: &mut dyn FnMut(Step, &str)) -> Self {
        let mut number = |field, typed: &str, least: u32| {
            let number = typed::number(&typed.replace(',', "")).and_then(|number| u32::try_from(number.as_u64()?).ok());
            let number = number.filter(|&number| number >= least);
            if number.is_none() && !is_blank(typed) {
                report(field, &format!("Give a whole number, {least} or more."));
            }
            number.map(|number| number as usize)
        };
        Self {
            keep: response.keep.iter().filter(|path| !path.is_empty()).cloned().collect(),
            max_items: number(Step::MaxItems, &response.max_items, 1),
            max_characters: number(Step::MaxCharacters, &response.max_characters, LEAST_MAX_CHARACTERS),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub fields: Vec<ResponseField>,
    /// The sample's size in characters, as Smarter measures a result.
    pub before: usize,
    /// The size of `result`.
    pub after: usize,
    /// How many list items the cap and the size limit leave out.
    pub omitted_items: usize,
    /// What the LLM gets.
    pub result: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SampleError {
    TooLarge,
    NotJson { line: usize, column: usize },
}

impl fmt::Display for SampleError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "A sample has at most {} MiB. Paste fewer items.", MAX_SAMPLE_BYTES >> 20),
            Self::NotJson { line, column } => write!(f, "The sample is not JSON: see line {line}, column {column}."),
        }
    }
}

impl Error for SampleError {}

/// What the generated tool would make of this response.
///
/// ```
/// use toolsmith::recipe::design::Response;
/// use toolsmith::recipe::response::preview;
///
/// let response = Response { keep: vec![vec!["id".into()]], ..Response::default() };
/// let preview = preview(r#"[{"id": 1, "body": "A long text."}]"#, &response)?;
/// assert_eq!((preview.before, preview.after), (35, 11));
/// # Ok::<(), toolsmith::recipe::response::SampleError>(())
/// ```
pub fn preview(sample: &str, response: &Response) -> Result<Preview, SampleError> {
    let sample = parse_sample(sample)?;
    let limits = Limits::new(response, &mut |_, _| {});
    let (result, omitted_items) = trim::trim(&sample, &limits);
    let fields = fields::fields(&sample, &limits.keep);
    Ok(Preview { fields, before: trim::size(&sample), after: trim::size(&result), omitted_items, result })
}

pub(super) fn parse_sample(text: &str) -> Result<Value, SampleError> {
    if text.len() > MAX_SAMPLE_BYTES {
        return Err(SampleError::TooLarge);
    }
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| SampleError::NotJson { line: error.line(), column: error.column() })
}
