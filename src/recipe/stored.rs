//! A recipe as JSON: the draft, the link's content and `.toolsmith.json`. Also reads Cookiecutter's replay files.

use std::fmt;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Design, Key, QUESTIONS, Recipe, migrate};
use crate::files;

pub const FORMAT: u64 = 2;
pub const MAX_BYTES: usize = 8 * 1024 * 1024;
/// Three bytes of JSON can ask for a whole argument's memory, so the objects are counted first.
const MAX_OBJECTS: usize = 100_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRecipe<D> {
    format: u64,
    #[serde(default)]
    answers: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    design: Option<D>,
    /// In a project's copy, the record of what was generated. It is no part of the recipe.
    #[serde(rename = "generated", default, skip_serializing)]
    _record: IgnoredAny,
}

/// Just enough of a file to tell what it is.
#[derive(Deserialize)]
struct FileHeader {
    format: Option<u64>,
    cookiecutter: Option<Map<String, Value>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    TooLarge,
    NotUtf8,
    /// The JSON parser's account of what is wrong, and where.
    Malformed(String),
    NotARecipe,
    NewerFormat(u64),
    OtherTemplate,
    UnknownQuestion(String),
    AnswerNotText(Key),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                f,
                "This is too large for a recipe, which has at most {} MiB and {MAX_OBJECTS} objects.",
                MAX_BYTES >> 20
            ),
            Self::NotUtf8 => f.write_str("This is not UTF-8 text. Save it as UTF-8, and try again."),
            Self::Malformed(cause) => {
                write!(f, "This cannot be read as a recipe: {}.", cause.replace(char::is_control, " "))
            }
            Self::NotARecipe => f.write_str(
                "This is neither a recipe, which has a \"format\" number, nor a Cookiecutter replay file, which has a \
                 \"cookiecutter\" object.",
            ),
            Self::NewerFormat(format) => write!(
                f,
                "A newer Toolsmith made this recipe: it has format {format}, and this one reads up to format {FORMAT}. \
                 Update Toolsmith to open it."
            ),
            Self::OtherTemplate => f.write_str("This replay file is not from the Smarter Extension template."),
            Self::UnknownQuestion(name) => write!(f, "The recipe answers {name:?}, which is not one of the questions."),
            Self::AnswerNotText(key) => write!(f, "The answer to {} must be text or a number.", key.name()),
        }
    }
}

impl std::error::Error for ReadError {}

impl From<serde_json::Error> for ReadError {
    fn from(error: serde_json::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}

impl Recipe {
    /// Reads a recipe of this or an earlier format, or a Cookiecutter replay file.
    ///
    /// ```
    /// use toolsmith::recipe::{Key, Recipe};
    ///
    /// let recipe = Recipe::read(br#"{"format": 2, "answers": {"extension_name": "Tide Times"}}"#)?;
    /// assert_eq!(recipe.resolve().value(Key::ExtensionSlug), "tide-times");
    /// # Ok::<(), toolsmith::recipe::ReadError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_BYTES || bytes.iter().filter(|&&byte| byte == b'{').count() > MAX_OBJECTS {
            return Err(ReadError::TooLarge);
        }
        let text = &*files::decode(bytes).ok_or(ReadError::NotUtf8)?;
        // Serde would read a list as the fields of a struct.
        if text.trim_start().starts_with('[') {
            return Err(ReadError::NotARecipe);
        }
        match serde_json::from_str(text)? {
            FileHeader { format: Some(FORMAT), .. } => Self::from_stored(serde_json::from_str(text)?),
            FileHeader { format: Some(1), .. } => {
                let StoredRecipe { format, answers, design, _record } = serde_json::from_str(text)?;
                let design = design.map(migrate::from_format_1).transpose()?;
                Self::from_stored(StoredRecipe { format, answers, design, _record })
            }
            FileHeader { format: Some(format), .. } if format > FORMAT => Err(ReadError::NewerFormat(format)),
            FileHeader { cookiecutter: Some(answers), .. } => Self::from_replay(&answers),
            _ => Err(ReadError::NotARecipe),
        }
    }

    /// The recipe as JSON, without the value of any secret.
    pub fn to_json(&self) -> String {
        let mut answers: Map<_, _> =
            self.answers.iter().map(|(key, text)| (key.name().into(), text.as_str().into())).collect();
        if self.design.is_some() {
            answers.entry(Key::Starter.name()).or_insert(Key::Starter.question().default.into());
        }
        let design = self.design.as_deref().map(Design::without_secrets);
        let stored = StoredRecipe { format: FORMAT, answers, design, _record: IgnoredAny };
        serde_json::to_string(&stored).expect("a recipe is plain data")
    }

    fn from_stored(stored: StoredRecipe<Design>) -> Result<Self, ReadError> {
        let mut recipe = Self::default();
        if let Some(design) = stored.design {
            // A recipe written by hand need not say that its design is meant to be used.
            let names_starter = stored.answers.contains_key(Key::Starter.name());
            if names_starter { recipe.design = Some(design.into()) } else { recipe.set_design(design) }
        }
        for (name, value) in &stored.answers {
            let key = Key::from_name(name).ok_or_else(|| ReadError::UnknownQuestion(name.clone()))?;
            recipe.set(key, answer_text(key, value)?);
        }
        Ok(recipe)
    }

    /// A replay file holds every answer. Those that would be derived anyway are left to follow the others.
    fn from_replay(answers: &Map<String, Value>) -> Result<Self, ReadError> {
        if ![Key::ExtensionName, Key::ExtensionSlug].iter().any(|key| answers.contains_key(key.name())) {
            return Err(ReadError::OtherTemplate);
        }
        let mut recipe = Self::default();
        for question in &QUESTIONS {
            let Some(value) = answers.get(question.name) else { continue };
            let text = answer_text(question.key, value)?;
            if text != recipe.resolve().answer(question.key).default {
                recipe.set(question.key, text);
            }
        }
        Ok(recipe)
    }
}

fn answer_text(key: Key, value: &Value) -> Result<String, ReadError> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number.to_string()),
        _ => Err(ReadError::AnswerNotText(key)),
    }
}
