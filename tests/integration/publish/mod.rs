//! Building a release, listing it, and comparing and verifying it.

mod compare;
mod listing;
use crate::support;
mod verify;

use toolsmith::check::Options;
use toolsmith::files::Files;
use toolsmith::publish::{self, Release};

const MANIFEST: &str = r#"[project]
name = "smarter-extension-demo"
version = "1.0.0"  # Set by each release.
urls.Homepage = "https://github.com/Pat-Lee/tides.git"

[tool.smarter]
slug = "demo"
package = "demo"
tools = ["demo.tools:Hello"]
"#;

fn project(manifest: &str) -> Files {
    support::project_with([("pyproject.toml", manifest), ("tests/test_demo.py", "")])
}

fn release_of(files: &Files, version: Option<&str>) -> Release {
    Release::read(&publish::build(files, version).unwrap(), &Options::default())
}

fn release(manifest: &str) -> Release {
    release_of(&project(manifest), None)
}
