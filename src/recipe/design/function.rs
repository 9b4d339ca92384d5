//! A tool that calls a function in the author's own Python module.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Function {
    /// One of the design's `modules`, without `.py`.
    pub module: String,
    pub name: String,
}
