//! The wrong and right example of each rule, which are the files in `examples/<rule>/`.

use super::Rule;

/// Each file's path below `examples/`, and its text.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// A file that is added to a small valid project, whose package is `demo`.
#[derive(Debug)]
pub struct Example {
    pub file: &'static str,
    pub text: &'static str,
}

impl Example {
    /// This file lists a zip's members instead, one on each line. A note in parentheses says what is special about one.
    pub const ZIP_LISTING: &str = "files-in-demo.zip.txt";
    /// This file names the one file that is checked, with no project around it.
    pub const CHECKED_ALONE: &str = "checked-alone.txt";
}

impl Rule {
    /// The files that break the rule.
    pub fn wrong(&self) -> Vec<Example> {
        files_in(&format!("{}/wrong/", self.id))
    }

    /// The files that follow the rule.
    pub fn right(&self) -> Vec<Example> {
        files_in(&format!("{}/right/", self.id))
    }
}

fn files_in(folder: &str) -> Vec<Example> {
    FILES.iter().filter_map(|(path, text)| Some(Example { file: path.strip_prefix(folder)?, text })).collect()
}
