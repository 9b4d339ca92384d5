//! Smarter's fourth stage, without running any code: would the package load, and what would the LLM be offered?
//!
//! `source` parses a file. `reader` follows what importing it does, with `values` for what is known, `fold` for
//! operations on constants, `allowed` for uses of libraries and `pydantic` for models. `review` then looks at the loaded
//! tools as Smarter would, and at what would go wrong once they are called.

mod allowed;
mod fold;
mod limits;
mod patterns;
mod problem;
mod pydantic;
mod reader;
mod review;
mod source;
mod tables;
mod values;

use serde_json::Value as Json;

use crate::files::Files;
use crate::finding::{Finding, Severity};
use crate::manifest::Manifest;
use crate::platform::version::Specifiers;
use crate::platform::{Platform, Tool};
use reader::{Inputs, Reader};
pub use source::{Source, last_name, parse_annotation};
pub use tables::smarter::is_extension_api;

type JsonMap = serde_json::Map<String, Json>;
type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// Enough for the deepest recursion that `limits` allows. An unoptimized native build has by far the largest frames.
const STACK_BYTES: usize = if cfg!(target_family = "wasm") { 2 << 20 } else { 32 << 20 };

#[derive(Debug, Default)]
pub struct Reading {
    /// A `refused` finding fails the stage, and a `needs-run` one leaves it undetermined.
    pub findings: Vec<Finding>,
    /// One for each of the manifest's entry points.
    pub tools: Vec<Tool>,
    /// The package's docstring.
    pub docstring: Option<String>,
    /// The modules from outside the package without which it cannot load.
    pub imports: Vec<String>,
}

/// Why the registry's older Python could not parse this file, if that is certain.
pub fn registry_syntax_error(path: &str, bytes: &[u8]) -> Option<String> {
    let parse = || match source::parse(path, bytes, tables::smarter::REGISTRY_PYTHON_MINOR, &mut 0) {
        Ok(source) => source.newer_syntax.first().map(|(_, message)| format!("{message}.")),
        Err(finding) => (finding.severity == Severity::Refused).then_some(finding.message),
    };
    (bytes.len() <= limits::FILE_BYTES).then(|| stacker::maybe_grow(STACK_BYTES, STACK_BYTES, parse))?
}

/// Gives one file's syntax tree to a pass outside the reader. `None` if it cannot be parsed within the limits.
pub fn inspect<T>(path: &str, bytes: &[u8], pass: impl FnOnce(&Source) -> T) -> Option<T> {
    let parse = || source::parse(path, bytes, 14, &mut 0).ok().map(|source| pass(&source));
    (bytes.len() <= limits::FILE_BYTES).then(|| stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, parse))?
}

/// As `inspect`, for a text within the limit that must also compile. The finding says why it does not.
pub fn inspect_compiled<T>(text: &str, pass: impl FnOnce(&Source) -> T) -> Result<T, Box<Finding>> {
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || {
        let source = source::parse("", text.as_bytes(), 14, &mut 0)?;
        source::compile(&source).map(|_| pass(&source))
    })
}

/// Reads the package's code.
pub fn read(files: &Files, manifest: &Manifest, platform: &Platform) -> Reading {
    let Some(package) = manifest.package.as_ref().filter(|it| files.contains(&format!("{}/__init__.py", it.value)))
    else {
        return Reading::default();
    };
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES, || {
        let project =
            Inputs { files, manifest, platform, package: &package.value, oldest_minor: oldest_minor(manifest) };
        let store = values::Store::default();
        review::review(Reader::new(project, &store, source::Site::Manifest(&package.span)))
    })
}

/// The oldest Python 3 that `requires-python` admits, within those that the parser knows.
fn oldest_minor(manifest: &Manifest) -> u8 {
    const KNOWN: std::ops::RangeInclusive<u8> = 8..=14;
    let range = manifest.requires_python.as_ref().and_then(|it| Specifiers::parse(&it.value));
    let minor = range.as_ref().and_then(Specifiers::minimum).and_then(|it| u8::try_from(it.part(1)).ok());
    minor.unwrap_or(u8::MAX).clamp(*KNOWN.start(), *KNOWN.end())
}
