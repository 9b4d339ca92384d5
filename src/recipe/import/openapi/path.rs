//! Reads a path template, with the spellings that documents use beyond the specification's.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::error::Unsupported;
use super::names::api_name;
use crate::recipe::design::{Argument, Location, typed};

const MAX_LENGTH: usize = 2000;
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
        if path.len() > MAX_LENGTH {
            return Err(Unsupported::Path);
        }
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

    /// The path as a design has it, with the arguments' own names in the braces.
    pub fn write(&self, arguments: &[Argument]) -> String {
        // The designer takes `/:name` for a mistyped placeholder, if an argument has that name.
        let is_mistakable = |segment: &str| arguments.iter().any(|it| segment.strip_prefix(':') == Some(&it.name));
        let text =
            |text: &str| if text.split('/').any(is_mistakable) { text.replace("/:", "/%3A") } else { text.into() };
        let part = |Placeholder { before, name, .. }: &Placeholder| {
            let argument = arguments.iter().find(|it| it.location == Location::Path && api_name(it) == *name);
            format!("{}{{{}}}", text(before), argument.map(|it| typed::text(&it.name)).unwrap_or_default())
        };
        self.placeholders.iter().map(part).chain([text(&self.end)]).collect()
    }
}

pub fn literal(text: &str) -> Result<String, Unsupported> {
    if text.contains(['{', '}']) {
        Err(Unsupported::Path)
    } else {
        Ok(utf8_percent_encode(text, NOT_IN_URLS).to_string())
    }
}
