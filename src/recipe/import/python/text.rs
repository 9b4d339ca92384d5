//! Prepares a file's text for a place in a package, and in a recipe that gets shared.

use crate::credentials;

/// Blanks the lines that only make sense in a script of its own, so that the others keep their numbers.
pub fn without_script_header(text: &str) -> String {
    let mut is_in_metadata = false;
    let line = |(index, line): (usize, &str)| {
        let names_encoding =
            line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="));
        let is_header = (index == 0 && line.starts_with("#!")) || (index < 2 && names_encoding);
        // Inline script metadata (PEP 723) lists the server's own dependencies.
        let is_metadata = line == "# /// script" || (is_in_metadata && line.starts_with('#'));
        is_in_metadata = is_metadata && line != "# ///";
        if is_header || is_metadata { "\n".into() } else { format!("{line}\n") }
    };
    text.lines().enumerate().map(line).collect()
}

/// The text without the credentials in it, and a note on each.
pub fn without_credentials(text: &str) -> (String, Vec<String>) {
    let mut found = credentials::find("module.py", text.as_bytes(), &[]);
    found.sort_by_key(|credential| credential.span.start);
    let (mut kept, mut notes, mut start, mut line) = (String::new(), Vec::new(), 0, 1);
    for credentials::Credential { span, what } in found {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        if let Some(before) = text.get(start..span.start) {
            kept.push_str(before);
            line += before.matches('\n').count();
            notes.push(format!("{what} on line {line} was removed, since anyone could read it. Use a secret setting."));
            line += text[span.clone()].matches('\n').count();
        }
        start = start.max(span.end);
    }
    (kept + &text[start..], notes)
}
