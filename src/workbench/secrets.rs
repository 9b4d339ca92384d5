//! Finds the values of secret settings in a text, however a URL, JSON or Base64 spells them.

use std::collections::BTreeSet;
use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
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
pub(super) struct Secret {
    value: String,
    /// What gives the value in a shell, from the variable that a generated project's `make call` reads.
    pub expression: String,
    /// Takes the value's place in whatever is saved.
    placeholder: String,
}

/// A short secret is also an ordinary word of a call, so neither can be saved without the other.
#[derive(Debug)]
pub struct ConfusableSecret;

impl fmt::Display for ConfusableSecret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let advice = "Type a longer one, and call the tool again.";
        write!(formatter, "A secret is so short that it also appears in the call's other text. {advice}")
    }
}

impl std::error::Error for ConfusableSecret {}

pub(super) enum Piece<'a> {
    Text(&'a str),
    Secret(&'a Secret),
}

impl Secrets {
    /// From the name and the value of each secret setting of the extension with this slug.
    pub fn new<'a>(slug: &str, settings: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let secret = |(name, value): (&str, &str)| {
            let variable = format!("{slug}_{name}").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let variable = variable.trim_start_matches(|c: char| c.is_ascii_digit()).to_ascii_uppercase();
            let plain = Secret {
                value: value.trim().into(),
                expression: format!("${variable}"),
                placeholder: PLACEHOLDER.into(),
            };
            let encoded = Secret {
                value: BASE64_STANDARD.encode(&plain.value),
                expression: format!(r#"$(printf %s "${variable}" | base64 | tr -d '\n')"#),
                placeholder: BASE64_STANDARD.encode(PLACEHOLDER),
            };
            [plain, encoded]
        };
        Self(settings.into_iter().flat_map(secret).filter(|secret| !secret.value.is_empty()).collect())
    }

    /// The text with a `$VARIABLE` for each secret.
    pub fn mask(&self, text: &str) -> String {
        self.replace(text, |secret| &secret.expression)
    }

    /// Whether a text has a word that is also a short secret, such as `test`, and so would be taken for that secret.
    pub fn are_confusable_in<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> bool {
        let short = Self(self.0.iter().filter(|secret| secret.value.len() < DISTINCTIVE_LENGTH).cloned().collect());
        texts.into_iter().any(|text| short.are_in(text))
    }

    pub(super) fn are_in(&self, text: &str) -> bool {
        self.split(text).len() > 1
    }

    pub(super) fn scrub(&self, text: &str) -> String {
        self.replace(text, |secret| &secret.placeholder)
    }

    /// Adds the credentials in a call and in other texts, such as the token in a response that a real service gave.
    pub(super) fn with_credentials_in<'a>(
        &self,
        call: &'a SavedCall,
        others: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let found = call.texts().chain(others).flat_map(|text| {
            let credentials = credentials::find("call.json", text.as_bytes(), &[]);
            credentials.into_iter().filter_map(|credential| text.get(credential.span))
        });
        let values = found.chain(call.responses.iter().flat_map(MockResponse::cookie_values));
        let values = BTreeSet::from_iter(values.filter(|value| value.len() >= DISTINCTIVE_LENGTH));
        let unnamed = values.into_iter().map(|value| Secret {
            value: value.into(),
            expression: String::new(),
            placeholder: OTHER_PLACEHOLDER.into(),
        });
        Self(self.0.iter().cloned().chain(unnamed).collect())
    }

    fn replace(&self, text: &str, replacement: fn(&Secret) -> &str) -> String {
        let piece = |piece| match piece {
            Piece::Text(text) => text,
            Piece::Secret(secret) => replacement(secret),
        };
        self.split(text).into_iter().map(piece).collect()
    }

    pub(super) fn split<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        let (mut pieces, mut plain_from) = (Vec::new(), 0);
        for (start, _) in text.char_indices() {
            let matches = self.0.iter().filter_map(|secret| Some((secret.end_in(text, start)?, secret)));
            if start >= plain_from
                && let Some((end, secret)) = matches.max_by_key(|(end, _)| *end)
            {
                pieces.extend([Piece::Text(&text[plain_from..start]), Piece::Secret(secret)]);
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
