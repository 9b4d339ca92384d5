//! Where a path leads that is built from `__file__` and constants.

use crate::python::values::Value;

/// Stands for the folder into which Smarter unpacks the archive.
const ROOT: &str = "/\0";

pub enum Location {
    /// Relative to the top of the archive.
    Archive(String),
    WorkingDirectory(String),
}

/// `None` for an absolute path, a URL, or anything that is not known.
pub fn location(path: Value) -> Option<Location> {
    let text = text(path, 0)?;
    let Some(inside) = text.strip_prefix(ROOT) else {
        return (!text.starts_with(['/', '~']) && !text.contains([':', '\n', '<']))
            .then_some(Location::WorkingDirectory(text));
    };
    let mut parts = Vec::new();
    for part in inside.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    Some(Location::Archive(parts.join("/")))
}

fn text(path: Value, depth: usize) -> Option<String> {
    let Value::CallResult(call) = path else { return path.as_str().filter(|it| it.len() < 4096).map(String::from) };
    let (first, rest) = call.arguments.positional.split_first().filter(|_| depth < 32)?;
    let (first, rest) = (text(*first, depth + 1)?, rest.iter().map(|it| it.as_str()).collect::<Option<Vec<_>>>()?);
    match call.by {
        "__file__" => Some(format!("{ROOT}/{first}")),
        "str#__add__" => Some(first + &rest.concat()),
        "pathlib.Path" | "os.path.join" | "pathlib.Path#__truediv__" | "pathlib.Path#joinpath" => {
            rest.iter().all(|part| !part.starts_with('/')).then(|| [&[first.as_str()], &rest[..]].concat().join("/"))
        }
        "pathlib.Path#parent" | "os.path.dirname" => first.starts_with(ROOT).then(|| first + "/.."),
        "pathlib.Path#resolve" | "pathlib.Path#absolute" | "os.path.abspath" | "os.path.realpath" => Some(first),
        _ => None,
    }
}
