//! Rewrites YAML as JSON text, so that everything after it reads one format.
//!
//! Values are those of YAML 1.2, as OpenAPI asks, so `no` and `2030-01-31` are strings. [`crate::yaml`] is different:
//! it reads as PyYAML does, and refuses what PyYAML refuses.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{self, Display, Formatter};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, StrInput, Tag};
use serde_json::{Number, Value};

use crate::yaml::{INDENT, indent_at};

/// JSON is read to a depth of 128.
const MAX_DEPTH: usize = 120;
/// Aliases of aliases multiply, so all of them may copy only this many times the document, within these bounds.
const COPIES: usize = 100;
const COPIED_BYTES: (usize, usize) = (1 << 20, 64 << 20);
/// Each indentation that is fixed takes another pass, so this bounds the passes together.
const MAX_RETRIED_BYTES: usize = 32 << 20;
/// The keys whose values have the type that their schema gives, as JSON.
const VALUE_KEYS: [&str; 5] = [r#""const""#, r#""default""#, r#""enum""#, r#""example""#, r#""examples""#];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YamlError {
    cause: Cause,
    line: usize,
    /// Counted in characters.
    index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Syntax(String),
    Indentation,
    TooDeep,
    /// Holds the number of bytes that they may copy.
    AliasesMultiply(usize),
    AliasInsideItself,
    KeyNotScalar,
    MergeNotMapping,
}

pub fn to_json(text: &str) -> Result<String, YamlError> {
    let first_error = match transcode(text) {
        Err(error) if error.cause == Cause::Indentation => error,
        result => return result,
    };
    // Most parsers ignore indentation inside quotes and brackets, and documents rely on that. Ours does not.
    let indent = |line: &str| if line.trim_start().starts_with([']', '}']) { INDENT } else { "" };
    let mut text: String = text.split_inclusive('\n').flat_map(|line| [indent(line), line]).collect();
    for _ in 0..(MAX_RETRIED_BYTES / text.len()).clamp(1, 500) {
        match transcode(&text) {
            Err(YamlError { cause: Cause::Indentation, index, .. }) => {
                text = indent_at(&text, text.char_indices().nth(index).map_or(text.len(), |(offset, _)| offset));
            }
            // An unclosed quote looks like wrong indentation, and the first error is the nearest to it.
            Err(YamlError { cause: Cause::Syntax(_), .. }) => break,
            result => return result,
        }
    }
    Err(first_error)
}

/// Reads the first document.
fn transcode(text: &str) -> Result<String, YamlError> {
    let parser = Parser::new_from_str(text);
    let mut transcoder = Transcoder {
        parser,
        position: Marker::default(),
        anchors: BTreeMap::new(),
        copied: 0,
        max_copied: text.len().saturating_mul(COPIES).clamp(COPIED_BYTES.0, COPIED_BYTES.1),
        spellings: Vec::new(),
        variable_depth: None,
    };
    loop {
        match transcoder.next()? {
            Event::StreamStart | Event::DocumentStart(_) => {}
            event => return transcoder.node(event, 0),
        }
    }
}

struct Transcoder<'a> {
    parser: Parser<'a, StrInput<'a>>,
    /// Where the last event started.
    position: Marker,
    /// The JSON of each anchored node that has ended.
    anchors: BTreeMap<usize, String>,
    copied: usize,
    max_copied: usize,
    /// How the numbers and booleans since the last key were written.
    spellings: Vec<String>,
    /// The depth of a server's variables, while they are read.
    variable_depth: Option<usize>,
}

impl<'a> Transcoder<'a> {
    fn next(&mut self) -> Result<Event<'a>, YamlError> {
        let (event, span) =
            self.parser.next_event().ok_or_else(|| self.error(Cause::Syntax("it ends early".into())))??;
        self.position = span.start;
        Ok(event)
    }

    /// The JSON of the node that starts with this event.
    fn node(&mut self, start: Event, depth: usize) -> Result<String, YamlError> {
        let (json, anchor) = match start {
            _ if depth > MAX_DEPTH => return Err(self.error(Cause::TooDeep)),
            Event::Scalar(text, style, anchor, tag) => {
                let value = scalar(&text, style, tag.as_deref());
                if value.is_number() || value.is_boolean() {
                    self.spellings.push(text.into_owned());
                }
                (value.to_string(), anchor)
            }
            Event::SequenceStart(anchor, _) => (format!("[{}]", self.items(depth + 1)?.join(",")), anchor),
            Event::MappingStart(anchor, _) => (self.mapping(depth + 1)?, anchor),
            Event::Alias(anchor) => {
                let json = self.anchors.get(&anchor).ok_or_else(|| self.error(Cause::AliasInsideItself))?.clone();
                return self.count_copy(&json).map(|()| json);
            }
            _ => return Ok("null".into()),
        };
        if anchor != 0 {
            self.count_copy(&json)?;
            self.anchors.insert(anchor, json.clone());
        }
        Ok(json)
    }

    fn items(&mut self, depth: usize) -> Result<Vec<String>, YamlError> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(items),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    /// Of a repeated key the last counts, so what `<<` merges in goes first, and in reverse.
    fn mapping(&mut self, depth: usize) -> Result<String, YamlError> {
        let (mut merged, mut members) = (Vec::new(), Vec::new());
        let (mut is_string, mut as_text) = (None, Vec::new());
        loop {
            match self.next()? {
                Event::MappingEnd => break,
                Event::Scalar(key, ScalarStyle::Plain, ..) if key == "<<" => merged.extend(self.merged(depth)?),
                event => {
                    let key = self.key(event, depth)?;
                    let value = self.value(&key, depth)?;
                    if key == r#""type""# {
                        is_string = Some(matches!(&*value, r#""string""# | r#"["string","null"]"#));
                    } else if VALUE_KEYS.contains(&&*key) {
                        let text = spelled_out(&value, &self.spellings);
                        as_text.extend(text.map(|text| (members.len(), format!("{key}:{text}"))));
                    }
                    members.push([key, value].join(":"));
                }
            }
        }
        // The quotes around a string such as `2.10` are often forgotten, and as a number it would become `2.1`.
        if is_string.unwrap_or(self.variable_depth == Some(depth)) {
            as_text.into_iter().for_each(|(index, member)| members[index] = member);
        }
        merged.retain(|members| !members.is_empty());
        merged.reverse();
        merged.append(&mut members);
        Ok(format!("{{{}}}", merged.join(",")))
    }

    /// The JSON of the node that follows this key.
    fn value(&mut self, key: &str, depth: usize) -> Result<String, YamlError> {
        let outer = self.variable_depth;
        if key == r#""variables""# {
            self.variable_depth = Some(depth + 2);
        }
        self.spellings.clear();
        let start = self.next()?;
        let json = self.node(start, depth);
        self.variable_depth = outer;
        json
    }

    /// A key is a string even if it looks like a number, as a status code does.
    fn key(&mut self, start: Event, depth: usize) -> Result<String, YamlError> {
        let json = self.node(start, depth)?;
        match json.as_bytes()[0] {
            b'"' => Ok(json),
            b'[' | b'{' => Err(self.error(Cause::KeyNotScalar)),
            _ => Ok(format!("\"{json}\"")),
        }
    }

    /// The members of each mapping that follows `<<`, without the braces.
    fn merged(&mut self, depth: usize) -> Result<Vec<String>, YamlError> {
        let mappings = match self.next()? {
            Event::SequenceStart(..) => self.items(depth + 1)?,
            event => vec![self.node(event, depth)?],
        };
        let members = |json: &String| Some(json.strip_prefix('{')?.strip_suffix('}')?.to_owned());
        mappings.iter().map(members).collect::<Option<_>>().ok_or_else(|| self.error(Cause::MergeNotMapping))
    }

    fn count_copy(&mut self, json: &str) -> Result<(), YamlError> {
        self.copied += json.len();
        if self.copied > self.max_copied { Err(self.error(Cause::AliasesMultiply(self.max_copied))) } else { Ok(()) }
    }

    fn error(&self, cause: Cause) -> YamlError {
        YamlError { cause, line: self.position.line(), index: self.position.index() }
    }
}

/// A scalar or a list of scalars, with strings for its numbers and booleans. `None` unless each one's spelling is known.
fn spelled_out(json: &str, spellings: &[String]) -> Option<Value> {
    let is_flat = !spellings.is_empty() && !json.starts_with('{');
    let mut value: Value = is_flat.then(|| serde_json::from_str(json).ok())??;
    let items = match &mut value {
        Value::Array(items) => items.as_mut_slice(),
        single => std::slice::from_mut(single),
    };
    let unquoted = Vec::from_iter(items.iter_mut().filter(|item| !item.is_string() && !item.is_null()));
    if unquoted.len() != spellings.len() || unquoted.iter().any(|item| item.is_array() || item.is_object()) {
        return None;
    }
    unquoted.into_iter().zip(spellings).for_each(|(item, spelling)| *item = spelling.as_str().into());
    Some(value)
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    match text {
        _ if style != ScalarStyle::Plain || tag.is_some_and(|tag| tag.suffix == "str") => text.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => number(text).map_or_else(|| text.into(), Value::Number),
    }
}

/// `None` too for digits after a leading zero, such as `007`, which authors mean as a code.
fn number(text: &str) -> Option<Number> {
    match text.trim_start_matches(['+', '-']).as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9' | b'.', ..] => text.parse().ok().or_else(|| Number::from_f64(text.parse().ok()?)),
        _ => None,
    }
}

impl From<ScanError> for YamlError {
    fn from(error: ScanError) -> Self {
        let cause = match error.info() {
            info if info.starts_with("invalid indentation") => Cause::Indentation,
            info if info.starts_with("recursion limit") => Cause::TooDeep,
            info => Cause::Syntax(info.into()),
        };
        Self { cause, line: error.marker().line(), index: error.marker().index() }
    }
}

impl Display for YamlError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "This YAML cannot be read at line {}: ", self.line)?;
        match &self.cause {
            Cause::Syntax(cause) => write!(f, "{cause}."),
            Cause::Indentation => write!(f, "the indentation is wrong, or a quote or a bracket is not closed."),
            Cause::TooDeep => write!(f, "it nests more than {MAX_DEPTH} deep."),
            Cause::AliasesMultiply(bytes) => write!(f, "its aliases expand to more than {} MiB.", bytes >> 20),
            Cause::AliasInsideItself => write!(f, "an alias is inside its own anchor. Use `$ref` for recursion."),
            Cause::KeyNotScalar => write!(f, "a list or a mapping stands where a key belongs. Put it in quotes."),
            Cause::MergeNotMapping => write!(f, "`<<` must be given a mapping."),
        }
    }
}

impl Error for YamlError {}
