//! Finds the values of secret settings in a text, however a URL or JSON spells them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{MockResponse, SavedCall};
use crate::credentials;

/// Takes a secret's place in whatever is saved. No URL or JSON needs to escape it.
pub(super) const PLACEHOLDER: &str = "not-a-real-secret";
/// For a credential that is no setting. A tool hides its own secret in a response, and must not take this for it.
const OTHER_PLACEHOLDER: &str = "not-a-real-token";
/// A shorter secret counts only as a whole word, so that `test` is not found in `latest`.
const DISTINCTIVE_LENGTH: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets(Vec<Secret>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Secret {
    /// The environment variable from which a generated project's `make call` reads it. Empty if it is no setting.
    variable: String,
    value: String,
}

pub(super) enum Piece<'a> {
    Text(&'a str),
    Variable(&'a str),
}

impl Secrets {
    /// From the name and the value of each secret setting of the extension with this slug.
    pub fn new<'a>(slug: &str, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let secret = |(name, value): (&str, &str)| {
            let variable = format!("{slug}_{name}").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let variable = variable.trim_start_matches(|c: char| c.is_ascii_digit()).to_ascii_uppercase();
            Secret { variable, value: value.trim().into() }
        };
        Self(settings.into_iter().map(secret).filter(|secret| !secret.value.is_empty()).collect())
    }

    /// The text with a `$VARIABLE` for each secret.
    pub fn mask(&self, text: &str) -> String {
        self.replace(text, |variable| format!("${variable}"))
    }

    pub(super) fn scrub(&self, text: &str) -> String {
        self.replace(text, |variable| if variable.is_empty() { OTHER_PLACEHOLDER } else { PLACEHOLDER }.into())
    }

    /// Adds the credentials in a call and in other texts, such as the token in a response that a real service gave.
    pub(super) fn with_credentials_in<'a>(
        &self,
        call: &'a SavedCall,
        others: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let texts = call.responses.iter().flat_map(|response| [&response.headers, &response.body]);
        let found = texts.chain([&call.arguments]).chain(others).flat_map(|text| {
            let credentials = credentials::find("call.json", text.as_bytes(), &[]);
            credentials.into_iter().filter_map(|credential| text.get(credential.span))
        });
        let values = found.chain(call.responses.iter().flat_map(MockResponse::cookie_values));
        let values = BTreeSet::from_iter(values.filter(|value| value.len() >= DISTINCTIVE_LENGTH));
        let unnamed = values.into_iter().map(|value| Secret { variable: String::new(), value: value.into() });
        Self(self.0.iter().cloned().chain(unnamed).collect())
    }

    fn replace(&self, text: &str, replacement: impl Fn(&str) -> String) -> String {
        let piece = |piece| match piece {
            Piece::Text(text) => text.into(),
            Piece::Variable(variable) => replacement(variable),
        };
        self.split(text).into_iter().map(piece).collect()
    }

    pub(super) fn split<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        let (mut pieces, mut plain_from) = (Vec::new(), 0);
        for (start, _) in text.char_indices() {
            let matches = self.0.iter().filter_map(|secret| Some((secret.end_in(text, start)?, &secret.variable)));
            if start >= plain_from
                && let Some((end, variable)) = matches.max()
            {
                pieces.extend([Piece::Text(&text[plain_from..start]), Piece::Variable(variable)]);
                plain_from = end;
            }
        }
        pieces.push(Piece::Text(&text[plain_from..]));
        pieces
    }
}

impl Secret {
    /// Where the secret ends, if it stands at `start`.
    fn end_in(&self, text: &str, start: usize) -> Option<usize> {
        let rest = self.value.chars().try_fold(&text[start..], after_character)?;
        let is_in_word = text[..start].ends_with(char::is_alphanumeric) || rest.starts_with(char::is_alphanumeric);
        (self.value.len() >= DISTINCTIVE_LENGTH || !is_in_word).then_some(text.len() - rest.len())
    }
}

/// The rest of a text that starts with any spelling of a character.
fn after_character(text: &str, character: char) -> Option<&str> {
    if !character.is_ascii_alphanumeric() && text.starts_with(['%', '\\', '+']) {
        let escapes = [
            character.to_string().bytes().map(|byte| format!("%{byte:02x}")).collect(),
            character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
            if character == ' ' { "+".into() } else { format!("\\{character}") },
        ];
        let starts = |escape: &&String| text.get(..escape.len()).is_some_and(|it| it.eq_ignore_ascii_case(escape));
        if let Some(escape) = escapes.iter().find(starts) {
            return Some(&text[escape.len()..]);
        }
    }
    text.strip_prefix(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_found_in_every_spelling() {
        let secrets = Secrets::new("my-tides", [("key", " s3 \"cret\"/é ")]);
        for spelling in ["s3 \"cret\"/é", "s3+%22cret%22%2F%C3%A9", "s3%20%22cret%22/%c3%a9", r#"s3 \"cret\"\/\u00e9"#]
        {
            assert_eq!(secrets.mask(&format!("a{spelling}b")), "a$MY_TIDES_KEYb", "{spelling}");
        }
    }

    #[test]
    fn a_short_secret_is_found_only_as_a_word() {
        assert_eq!(Secrets::new("a", [("b", "test"), ("c", "")]).mask("/latest?key=test"), "/latest?key=$A_B");
    }
}
