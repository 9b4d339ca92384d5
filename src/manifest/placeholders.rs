//! Values that a template or a tool wrote, and that the author has yet to replace.

use super::Manifest;
use super::reader::Reader;
use crate::finding::rules::manifest as rule;
use crate::finding::words::quoted;
use crate::platform::placeholders;

const MARKS: [&str; 9] = [
    placeholders::DESCRIPTION,
    placeholders::AUTHOR_NAME,
    placeholders::AUTHOR_EMAIL,
    placeholders::GITHUB_OWNER,
    // What `uv init` writes.
    "Add your description here",
    "{{ cookiecutter.",
    "{{cookiecutter.",
    "TODO:",
    "FIXME",
];

pub fn advise(reader: &mut Reader, manifest: &Manifest) {
    let authors = manifest.authors.iter().flat_map(|author| [&author.name, &author.email]);
    for text in [&manifest.slug, &manifest.description, &manifest.homepage].into_iter().chain(authors).flatten() {
        let is_whole = matches!(text.value.as_str(), placeholders::SLUG | "TODO");
        if is_whole || MARKS.iter().any(|mark| text.value.contains(mark)) {
            let message = format!("{} is still a placeholder.", quoted(&text.value));
            reader.report(
                &rule::PLACEHOLDER,
                &text.span,
                message,
                "Replace it before you publish: people will see it.",
            );
        }
    }
}
