//! Keeps secrets out of links, drafts and repositories.

use super::{Design, Document, SettingKind};

impl Design {
    /// Without the two things that could be a secret's value: a secret setting's default, and a `Secret` manifest.
    pub(in crate::recipe) fn without_secrets(&self) -> Self {
        let mut design = self.clone();
        for setting in design.settings.iter_mut().filter(|setting| setting.kind == SettingKind::Secret) {
            setting.default.clear();
        }
        for manifest in design.manifests.iter_mut().filter(|manifest| manifest.declares_secret()) {
            manifest.text.clear();
        }
        design
    }
}

impl Document {
    /// Looks at words, not structure, so that it also knows a manifest that is half typed or does not parse.
    pub(in crate::recipe) fn declares_secret(&self) -> bool {
        self.text.match_indices("kind").any(|(start, key)| {
            let value =
                self.text[start + key.len()..].trim_start_matches(|c: char| c.is_whitespace() || "\"':".contains(c));
            value.split(|c: char| !c.is_alphanumeric()).next().is_some_and(|kind| kind.eq_ignore_ascii_case("secret"))
        })
    }
}
