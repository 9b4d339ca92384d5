//! Reads a path template, with the spellings that documents use beyond the specification's.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::error::Unsupported;

const NOT_IN_URLS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'[').add(b'\\').add(b']').add(b'^').add(b'`').add(b'|');

/// A path is each placeholder with the text before it, and then the `end`.
#[derive(Default)]
pub struct PathTemplate {
    pub placeholders: Vec<Placeholder>,
    end: String,
}

pub struct Placeholder {
    pub before: String,
    pub name: String,
    /// Whether it is marked as one that spans segments, like `{+name}`, `{name+}` or `{name=shelves/*}`.
    pub takes_slashes: bool,
}

impl PathTemplate {
    /// `declared` are the names of the path's parameters.
    pub fn parse(path: &str, declared: &[&str]) -> Result<Self, Unsupported> {
        // A fragment only keeps two operations of one path apart, and `{?a,b}` repeats the query's parameters.
        let path = path.split('#').next().unwrap_or(path);
        let path = path.split("{?").next().unwrap_or(path).trim();
        let braced = |segment: &str| match segment.strip_prefix(':') {
            Some(name) if declared.contains(&name) => format!("/{{{name}}}"),
            _ => format!("/{segment}"),
        };
        let path: String = path.strip_prefix('/').unwrap_or(path).split('/').map(braced).collect();
        let (mut placeholders, mut rest) = (Vec::new(), path.as_str());
        while let Some((before, after)) = rest.split_once('{') {
            let (inside, after) = after.split_once('}').ok_or(Unsupported::Path)?;
            let (name, pattern) =
                inside.split_once(['=', ':']).filter(|_| !declared.contains(&inside)).unwrap_or((inside, ""));
            let name = if declared.contains(&name) { name } else { name.trim_matches(['+', '*', ' ']) };
            let takes_slashes = inside.starts_with(['+', '*'])
                || (pattern.is_empty() && inside.ends_with(['+', '*']))
                || (pattern.contains('/') && !pattern.contains("^/"))
                || matches!(pattern, "**" | "path" | ".*" | ".+");
            placeholders.push(Placeholder { before: literal(before)?, name: name.into(), takes_slashes });
            rest = after;
        }
        Ok(Self { placeholders, end: literal(rest)? })
    }

    /// The path as a design has it, with `argument` giving the name in each pair of braces.
    pub fn write<'a>(&self, argument: impl Fn(&str) -> &'a str, is_argument: impl Fn(&str) -> bool) -> String {
        // The designer takes `/:name` for a mistyped placeholder, if an argument has that name.
        let text = |text: &str| {
            let is_mistakable = text.split('/').filter_map(|segment| segment.strip_prefix(':')).any(&is_argument);
            if is_mistakable { text.replace("/:", "/%3A") } else { text.into() }
        };
        let parts = self.placeholders.iter().map(|it| format!("{}{{{}}}", text(&it.before), argument(&it.name)));
        parts.chain([text(&self.end)]).collect()
    }
}

fn literal(text: &str) -> Result<String, Unsupported> {
    if text.contains('}') { Err(Unsupported::Path) } else { Ok(utf8_percent_encode(text, NOT_IN_URLS).to_string()) }
}
