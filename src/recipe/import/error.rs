//! Why nothing was imported.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use super::{MAX_BYTES, OpenApiError, SchemaError, YamlError};
use crate::finding::words::{count, quoted};
use crate::recipe::design::{MAX_MODULE_BYTES, MAX_TOOLS};

/// Each is displayed as whole sentences for the author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    TooLarge,
    NotText,
    /// Holds the parser's explanation.
    NotJson(String),
    Unrecognized,
    NoDefinitions,
    /// Holds the definition's position, counted from 1.
    UnnamedDefinition(usize),
    Yaml(YamlError),
    OpenApi(OpenApiError),
    Schema(SchemaError),
    /// Holds the parser's explanation.
    NotPython {
        line: Option<usize>,
        cause: String,
    },
    PythonTooLarge,
    PythonTooComplex,
    NoFunctions,
    NoMatch {
        id: String,
        closest: Option<String>,
    },
    Unsupported {
        name: String,
        reason: String,
    },
    /// Holds the number of candidates.
    NothingPreselected(usize),
    NothingSelected,
    /// Holds the number of tools that the design would have.
    TooManyTools(usize),
}

impl Display for ImportError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "An import has at most {} MiB, and this is larger.", MAX_BYTES >> 20),
            Self::NotText => write!(f, "This is not UTF-8 text. Save it as UTF-8, and try again."),
            Self::NotJson(cause) => write!(f, "This is not JSON: {cause}."),
            Self::Unrecognized => write!(f, "This is not Python code, nor an object or a list in JSON or YAML."),
            Self::NoDefinitions => write!(f, "This holds no tool definition, and it is not an OpenAPI document."),
            Self::UnnamedDefinition(number) => write!(f, "Definition number {number} has no name."),
            Self::Yaml(error) => error.fmt(f),
            Self::OpenApi(error) => error.fmt(f),
            Self::Schema(error) => error.fmt(f),
            Self::NotPython { line: Some(line), cause } => write!(f, "Python cannot read line {line}. {cause}"),
            Self::NotPython { line: None, cause } => write!(f, "{cause}"),
            Self::PythonTooLarge => {
                write!(f, "A Python file has at most {} MiB, and this is larger.", MAX_MODULE_BYTES >> 20)
            }
            Self::PythonTooComplex => write!(f, "These types and constants grow too large once they are expanded."),
            Self::NoFunctions => write!(f, "This Python code has no tool and no public function at its top level."),
            Self::NoMatch { id, closest } => {
                write!(f, "Nothing has the name, id, method and path, or tag {}.", quoted(id))?;
                closest.iter().try_for_each(|closest| write!(f, " The closest is {}.", quoted(closest)))
            }
            Self::Unsupported { name, reason } => write!(f, "{} cannot be imported. {reason}", quoted(name)),
            Self::NothingPreselected(candidates) if *candidates > MAX_TOOLS => write!(
                f,
                "This would make {}, and an extension has at most {MAX_TOOLS} tools. Choose the ones that you need.",
                count(*candidates, "tool")
            ),
            Self::NothingPreselected(_) => {
                write!(f, "Nothing here is read-only, so nothing is imported by default. Choose what you need.")
            }
            Self::NothingSelected => write!(f, "Nothing is selected."),
            Self::TooManyTools(total) => write!(f, "That would make {total} tools, and the limit is {MAX_TOOLS}."),
        }
    }
}

impl Error for ImportError {}
