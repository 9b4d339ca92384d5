//! Just enough of each language to color it. A mistake here costs only a color.

use toolsmith::platform::names::is_keyword;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    Toml,
    /// YAML, Make and shell.
    Config,
    Json,
    Markdown,
    Plain,
}

impl Language {
    pub fn of(path: &str) -> Self {
        match path.rsplit(['.', '/']).next().unwrap_or_default() {
            "py" | "pyi" => Self::Python,
            "toml" | "ini" | "cfg" | "editorconfig" => Self::Toml,
            "yml" | "yaml" | "sh" | "Makefile" | "gitignore" | "gitattributes" | "txt" | "CODEOWNERS" => Self::Config,
            "json" | "js" => Self::Json,
            "md" => Self::Markdown,
            _ => Self::Plain,
        }
    }
}

/// Cuts `text` into runs, each with its CSS class, which is empty for plain text.
pub fn tokens(text: &str, language: Language) -> Vec<(&'static str, &str)> {
    let mut runs: Vec<(&'static str, &str)> = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let (class, length) = next_token(&text[..start], &text[start..], language);
        let end = start + length;
        match runs.last_mut() {
            Some((last, run)) if *last == class => *run = &text[start - run.len()..end],
            _ => runs.push((class, &text[start..end])),
        }
        start = end;
    }
    runs
}

fn next_token(before: &str, rest: &str, language: Language) -> (&'static str, usize) {
    let first = rest.chars().next().unwrap_or_default();
    let line = || rest.find('\n').unwrap_or(rest.len());
    let starts_line = before.is_empty() || before.ends_with('\n');
    let follows_space = starts_line || before.ends_with(' ');
    match (language, first) {
        (Language::Plain, _) => ("", rest.len()),
        (Language::Markdown, '#') | (Language::Toml, '[') if starts_line => ("tok-keyword", line()),
        (Language::Markdown, '`') => ("tok-string", quoted(rest)),
        (Language::Markdown, _) => ("", first.len_utf8()),
        (Language::Python | Language::Toml | Language::Config, '#') if follows_space => ("tok-comment", line()),
        (Language::Config, '\'') if !follows_space => ("", 1),
        (_, '"' | '\'') => {
            let length = quoted(rest);
            let is_key = language == Language::Json && rest[length..].starts_with(':');
            (if is_key { "tok-name" } else { "tok-string" }, length)
        }
        (_, first) if is_word(first) => {
            let length = rest.find(|next| !is_word(next) && (language, next) != (Language::Config, '-'));
            let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
            (word_class(before, word, after, language), word.len())
        }
        _ => ("", first.len_utf8()),
    }
}

fn word_class(before: &str, word: &str, after: &str, language: Language) -> &'static str {
    match language {
        Language::Python if is_keyword(word) => "tok-keyword",
        Language::Python if before.ends_with("def ") || before.ends_with("class ") => "tok-name",
        Language::Config if after.starts_with(": ") || after.starts_with(":\n") => "tok-name",
        Language::Config => "",
        _ if word.starts_with(|first: char| first.is_ascii_digit()) => "tok-number",
        Language::Toml | Language::Json if ["true", "false", "null"].contains(&word) => "tok-number",
        _ => "",
    }
}

fn is_word(character: char) -> bool {
    character == '_' || character.is_ascii_alphanumeric()
}

/// The length of the string that `rest` opens. Only a triple quote goes on past its line.
fn quoted(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let is_triple = bytes.starts_with(&[bytes[0]; 3]);
    let quote = &bytes[..if is_triple { 3 } else { 1 }];
    let mut at = quote.len();
    while at < bytes.len() && (is_triple || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn python_is_colored() {
        let runs = tokens("def f(): return \"a # b\"  # c", Language::Python);
        let colored: Vec<_> = runs.into_iter().filter(|(class, _)| !class.is_empty()).collect();
        let expected =
            [("keyword", "def"), ("name", "f"), ("keyword", "return"), ("string", "\"a # b\""), ("comment", "# c")];
        assert_eq!(colored.iter().map(|(class, run)| (&class[4..], *run)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn no_text_is_lost_however_a_string_ends() {
        for path in ["a.py", "a.toml", "a.yml", "a.json", "a.md", "LICENSE"] {
            for text in ["'é\\", "\"\\é\"", "\"\"\"\n李", "`\\\n#", "[a\n'", ""] {
                assert_eq!(tokens(text, Language::of(path)).iter().map(|(_, run)| *run).collect::<String>(), text);
            }
        }
    }
}
