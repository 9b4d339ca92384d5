//! Why a document, or one of its operations, cannot be imported.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

use super::{MAX_OPERATIONS, MAX_REPEATED_PARAMETERS};
use crate::finding::words::{number, quoted};
use crate::recipe::import::SchemaError;

const HOW_TO_BUNDLE: &str = "Bundle the document into one file first, as `redocly bundle` does.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenApiError {
    UnknownVersion(String),
    NoOperations,
    /// Holds one of the references.
    PathsInOtherFiles(String),
    TooManyOperations,
    TooManyRepeatedParameters,
}

/// Why an operation cannot be a tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsupported {
    Method(String),
    /// Holds the body's media type, as the next two do.
    Upload(String),
    BodyFormat(String),
    Download(String),
    /// Holds the scheme's name.
    Authentication(String),
    /// Holds the parameter's name.
    Parameter(String),
    Path,
    BrokenReference(String),
    CircularReference(String),
    Unreadable,
    Schema(SchemaError),
}

impl From<SchemaError> for Unsupported {
    fn from(error: SchemaError) -> Self {
        Self::Schema(error)
    }
}

impl Display for OpenApiError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(f, "This document has version {}. Only Swagger 2 and OpenAPI 3 are read.", quoted(version))
            }
            Self::NoOperations => write!(f, "This OpenAPI document has no operations under `paths`."),
            Self::PathsInOtherFiles(reference) => {
                write!(f, "This document's paths are elsewhere, such as in {}. {HOW_TO_BUNDLE}", quoted(reference))
            }
            Self::TooManyOperations => {
                write!(f, "A document has at most {} operations, and this has more.", number(MAX_OPERATIONS as u64))
            }
            Self::TooManyRepeatedParameters => write!(
                f,
                "Paths that refer to other paths may repeat at most {} parameters, and this document's repeat more.",
                number(MAX_REPEATED_PARAMETERS as u64)
            ),
        }
    }
}

impl Display for Unsupported {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Method(method) => write!(f, "A tool cannot send a {method} request."),
            Self::Upload(media) => write!(f, "It needs a file upload ({}). An LLM can only send JSON.", quoted(media)),
            Self::BodyFormat(media) => {
                write!(f, "Its body is {}. A tool sends JSON, a form or text.", quoted(media))
            }
            Self::Download(media) => write!(f, "It answers with a file ({}), which an LLM cannot read.", quoted(media)),
            Self::Authentication(scheme) => {
                write!(f, "It needs {}, a kind of authentication that a tool does not have.", quoted(scheme))
            }
            Self::Parameter(name) => write!(f, "Its parameter {} cannot be sent as the document asks.", quoted(name)),
            Self::Path => write!(f, "Its path is far too long, or has braces that do not match."),
            Self::BrokenReference(reference) if reference.starts_with('#') => {
                write!(f, "It refers to {}, which is not in the document.", quoted(reference))
            }
            Self::BrokenReference(reference) => {
                write!(f, "It refers to another file, {}. {HOW_TO_BUNDLE}", quoted(reference))
            }
            Self::CircularReference(reference) => write!(f, "The reference {} leads in a circle.", quoted(reference)),
            Self::Unreadable => write!(f, "It nests too deep to be read, or holds a number that is out of range."),
            Self::Schema(error) => error.fmt(f),
        }
    }
}

impl Error for OpenApiError {}

impl Error for Unsupported {}
