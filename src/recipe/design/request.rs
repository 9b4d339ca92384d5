//! The request that a tool sends, and what it keeps of the response.

use serde::{Deserialize, Serialize};

use super::{Id, Parameter, unset};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// There is no default: a tool that names no API has an error.
    #[serde(skip_serializing_if = "unset")]
    pub api: Option<Id>,
    #[serde(skip_serializing_if = "unset")]
    pub method: Method,
    /// What follows the base URL. Each `{name}` stands for the argument that the LLM knows by that name.
    #[serde(skip_serializing_if = "unset")]
    pub path: String,
    #[serde(skip_serializing_if = "unset")]
    pub body_format: BodyFormat,
    /// The `Content-Type`, if it is not the format's usual one. With it, a body is sent even if no argument is in it.
    #[serde(skip_serializing_if = "unset")]
    pub media_type: String,
    /// These override the API's headers of the same names.
    #[serde(skip_serializing_if = "unset")]
    pub headers: Vec<Parameter>,
}

options! {
    Method {
        #[default]
        Get = "GET",
        Post = "POST",
        Put = "PUT",
        Patch = "PATCH",
        Delete = "DELETE",
        Head = "HEAD",
        Options = "OPTIONS",
    }
}

options! {
    BodyFormat {
        #[default]
        Json = "JSON",
        Form = "URL-encoded form",
        /// Without files.
        Multipart = "Multipart form",
        /// One string argument is the whole body.
        Text = "Text",
    }
}

options! {
    /// Where a request carries an argument.
    Location {
        /// The body for POST, PUT and PATCH, and the query for the other methods.
        #[default]
        Auto = "Automatic",
        Path = "Path",
        Query = "Query",
        Header = "Header",
        Cookie = "Cookie",
        /// One member of the body.
        Body = "Body",
        WholeBody = "Whole body",
    }
}

impl Location {
    /// This location, or the one that `Auto` stands for.
    pub fn with(self, method: Method) -> Self {
        match (self, method) {
            (Self::Auto, Method::Post | Method::Put | Method::Patch) => Self::Body,
            (Self::Auto, _) => Self::Query,
            (chosen, _) => chosen,
        }
    }
}

options! {
    /// How a list or an object is written anywhere but in a JSON body.
    Style {
        /// In a query or a form a list repeats its name, and elsewhere it is joined by commas. An object is JSON text
        /// in a query, and a deep object in a URL-encoded form.
        #[default]
        Auto = "Automatic",
        /// A list repeats its name, and an object's members are parameters of their own.
        Exploded = "Exploded",
        Comma = "Comma-separated",
        Space = "Space-separated",
        Tab = "Tab-separated",
        Pipe = "Pipe-separated",
        /// Like `a[b][0]=1`.
        DeepObject = "Deep object",
        Json = "JSON text",
        /// A value in the path that may span several segments.
        Slashes = "Keep slashes",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Response {
    /// The keys that lead to each field to keep, passing through lists. With none, every field is kept.
    #[serde(skip_serializing_if = "unset")]
    pub keep: Vec<Vec<String>>,
    /// The most items that any list keeps.
    #[serde(skip_serializing_if = "unset")]
    pub max_items: String,
    /// The size above which a result is shortened. Empty is 20,000.
    #[serde(skip_serializing_if = "unset")]
    pub max_characters: String,
    /// A pasted response. Its strings are masked when it is stored, since a real one holds private data.
    #[serde(skip_serializing_if = "unset")]
    pub sample: String,
    /// A response that an import made up from the API's schema.
    #[serde(skip_serializing_if = "unset")]
    pub schema_sample: String,
}
