//! What a media type means for a tool.

/// In the order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Media {
    Json,
    /// Like `application/vnd.api+json`.
    NamedJson,
    /// Like `*/*`.
    Wildcard,
    Form,
    Multipart,
    Text,
    Other,
    /// Certainly not text.
    Binary,
}

impl Media {
    pub fn of(media_type: &str) -> Self {
        let essence = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        match essence.split_once('/').unwrap_or_default() {
            ("application", "json") => Self::Json,
            _ if essence.is_empty() => Self::Wildcard,
            ("*", _) | ("application", "*" | "*+json") => Self::Wildcard,
            // A sequence of JSON values is not JSON.
            (_, subtype) if subtype.ends_with("json") && !subtype.ends_with("ndjson") => Self::NamedJson,
            ("application", subtype) if subtype.starts_with("x-amz-json") => Self::NamedJson,
            ("application", "x-www-form-urlencoded") => Self::Form,
            ("multipart", "form-data") => Self::Multipart,
            ("text", _) => Self::Text,
            (_, subtype) if subtype.ends_with("+xml") => Self::Other,
            ("image" | "audio" | "video" | "font", _) | (_, "pdf" | "zip" | "gzip" | "x-tar") => Self::Binary,
            _ => Self::Other,
        }
    }

    pub fn is_json(self) -> bool {
        self <= Self::Wildcard
    }
}
