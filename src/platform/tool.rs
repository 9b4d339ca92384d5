//! A tool as the LLM sees it.

use serde::{Deserialize, Serialize};

/// Whatever is not known for certain is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    pub name: Option<String>,
    pub function_name: Option<String>,
    pub description: Option<String>,
    /// The JSON Schema of its arguments.
    pub parameters: Option<serde_json::Value>,
}
