//! The answers and the recipe that `new` and `update` are given.

use std::error::Error;
use std::fmt::{self, Display, Formatter};
use std::path::Path;

use toolsmith::finding::words::escape_control;
use toolsmith::recipe::{self, Key, Kind, Problem, QUESTIONS, Recipe, Resolved};

use crate::imports::{RecipeFailure, read_up_to};
use crate::output::print_stderr;

pub fn read_recipe(path: &Path) -> Result<Recipe, RecipeFailure> {
    Recipe::read(&read_up_to(path, recipe::MAX_BYTES)?).map_err(|cause| RecipeFailure::refused(path, cause))
}

pub fn parse(argument: &str) -> Result<(Key, String), AnswerError> {
    let (name, text) = argument.split_once('=').ok_or(AnswerError::NoEqualsSign)?;
    Ok((Key::from_name(name).ok_or(AnswerError::UnknownKey)?, text.into()))
}

#[derive(Debug)]
pub enum AnswerError {
    NoEqualsSign,
    UnknownKey,
}

impl Display for AnswerError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoEqualsSign => write!(f, "write KEY=VALUE, as in extension_name=\"Tide Times\""),
            Self::UnknownKey => write!(f, "the keys are {}", QUESTIONS.each_ref().map(|each| each.name).join(", ")),
        }
    }
}

impl Error for AnswerError {}

pub fn keys_help() -> String {
    let line = |question: &recipe::Question| {
        let detail = match question.kind {
            Kind::Choice(choices) => choices.iter().map(|choice| choice.value).collect::<Vec<_>>().join(", "),
            _ => question.hint.into(),
        };
        format!("\n  {:<17} {}: {detail} [default: {}]", question.name, question.label, question.default)
    };
    format!("Keys:{}", QUESTIONS.iter().map(line).collect::<String>())
}

pub fn print_problems(resolved: &Resolved) {
    for problem @ Problem { field, message, correction, .. } in &resolved.problems {
        let level = if problem.is_error() { "error" } else { "note" };
        let offer = correction.as_ref().map(|text| format!(" Try {text:?}.")).unwrap_or_default();
        print_stderr(&format!("{level}: {field}: {}{offer}\n", escape_control(message)));
    }
    for question in
        QUESTIONS.iter().filter(|question| !resolved.asks(question.key) && resolved.answer(question.key).is_set)
    {
        print_stderr(&format!("note: {}: This is not used, since each tool of a design has its own.\n", question.name));
    }
}
