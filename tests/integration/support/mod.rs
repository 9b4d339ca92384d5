//! What the integration tests share: the corpus, a small valid project, and ways to check it.

pub mod memory;
pub mod zip;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use toolsmith::check::{self, CheckedProject, Options, Report};
use toolsmith::files::Files;
use toolsmith::finding::Severity;
use toolsmith::recipe::Design;
use toolsmith::recipe::import::{ImportError, Imported, Source};

pub const MANIFEST: &str = r#"[project]
name = "smarter-extension-demo"
version = "1.0.0"

[tool.smarter]
slug = "demo"
package = "demo"
tools = ["demo.tools:Hello"]
"#;

pub fn corpus_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(name)
}

/// The cases of a JSON Lines file of the corpus.
pub fn cases(name: &str) -> Vec<Value> {
    json_lines(&corpus_path(name))
}

/// A file of the public test data. A test that reads one is `#[ignore]`d, and `make test` runs it if the data is there.
pub fn public_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("TOOLSMITH_SHARED").unwrap_or_else(|| "../shared".into());
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("outside").join(name)
}

pub fn public_cases(name: &str) -> Vec<Value> {
    json_lines(&public_path(name))
}

fn json_lines(path: &Path) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The archive that a case of the corpus stands for.
pub fn archive_of(case: &Value) -> Vec<u8> {
    match (case["file"].as_str(), case["pyproject"].as_str()) {
        (Some(file), _) => fs::read(corpus_path(file)).unwrap(),
        (_, Some(text)) => zip::of(&project_with([("pyproject.toml", text)])),
        _ => zip::of(&files_of(&case["files"])),
    }
}

pub fn files_of(texts: &Value) -> Files {
    texts.as_object().unwrap().iter().map(|(path, text)| (path, text.as_str().unwrap())).collect()
}

/// A small valid project, whose package is `demo`.
pub fn project() -> Files {
    let mut files = files_of(&serde_json::from_str(include_str!("../../conformance/base.json")).unwrap());
    files.insert("pyproject.toml", MANIFEST);
    files
}

pub fn project_with<'a>(changes: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
    let mut files = project();
    for (path, text) in changes {
        files.insert(path, text);
    }
    files
}

pub fn check_zip(bytes: &[u8]) -> CheckedProject {
    check::archive(bytes, &Options::default(), &mut |_| ())
}

/// The rule of each finding, in the report's order.
pub fn rules(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.rule.as_str()).collect()
}

/// The rule of each refusal, in the report's order.
pub fn refusals(report: &Report) -> Vec<&str> {
    let refused = report.findings.iter().filter(|finding| finding.severity == Severity::Refused);
    refused.map(|finding| finding.rule.as_str()).collect()
}

/// What a file gives by default, in an empty design.
pub fn import(bytes: &[u8], file_name: &str) -> Result<Imported, ImportError> {
    let source = Source::read(bytes, file_name)?;
    source.import(&source.select(&[])?, &Design::default())
}

/// A text as editors, git and PowerShell save it.
pub const WAYS_TO_SAVE: [fn(&str) -> Vec<u8>; 4] = [
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
];

/// Bytes that do not compress.
pub fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(length as u64).fill(&mut bytes);
    bytes
}

pub fn write_folder(folder: &Path, files: &Files) {
    for (path, file) in files.iter() {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &file.contents).unwrap();
    }
}
