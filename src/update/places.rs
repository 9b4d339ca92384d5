//! Where a project gets Toolsmith's scripts, modules and tests, if it has something of its own at the usual path.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use regex_lite::{Captures, Regex};

use super::python;
use crate::files::{File, Files};
use crate::manifest;
use crate::package::{self, Folder};
use crate::recipe::{Key, Resolved};

const OTHER_SCRIPTS: &str = "standin_scripts";
pub const SCRIPTS: [&str; 4] = ["call.py", "loading.py", "serve.py", "validate.py"];

/// Each module's usual name and its other one. Its tests have either name after `test_`.
const MODULES: [(&str, &str); 7] = [
    ("client", "api_client"),
    ("functions", "function_calls"),
    ("lifecycle", "lifecycle_hooks"),
    ("models", "tool_models"),
    ("services", "api_services"),
    ("sizing", "result_sizing"),
    ("tools", "more_tools"),
];
/// In an adopted project, new definitions go beside the author's in these.
const SHARED_MODULES: [&str; 3] = ["lifecycle", "services", "tools"];

#[derive(Clone, Debug, Default)]
pub struct Places {
    has_other_scripts: bool,
    moved_modules: BTreeMap<&'static str, &'static str>,
    moved_tests: BTreeMap<&'static str, &'static str>,
}

impl Places {
    /// What has been `generated` so far stays where it is.
    pub fn find(
        folder: &dyn Folder,
        recorded: &Resolved,
        generated: &BTreeSet<String>,
        is_adopted: bool,
    ) -> io::Result<Self> {
        let package = recorded.value(Key::PackageName);
        let [root, scripts, modules, tests] =
            ["", "scripts", package, "tests"].map(|path| folder.list(path).unwrap_or_default());
        let has_own_scripts = root.files.iter().any(|(name, _)| name == "scripts.py")
            || scripts.files.iter().any(|(name, _)| SCRIPTS.contains(&name.as_str()));
        // With a stand-in they are Toolsmith's, in a project that has lost its record.
        let has_other_scripts = match generated.is_empty() {
            true => has_own_scripts && !root.folders.iter().any(|name| name == "standin"),
            false => generated.contains(&format!("{OTHER_SCRIPTS}/call.py")),
        };

        let has =
            |files: &[(String, u64)], name: &str| files.iter().any(|(file, _)| file.strip_suffix(".py") == Some(name));
        let init =
            has(&modules.files, "__init__").then(|| folder.read(&package::join(package, "__init__.py"))).transpose()?;
        let defined = python::defined_names(&String::from_utf8_lossy(&init.unwrap_or_default()));
        let is_shared = |name: &str| is_adopted && SHARED_MODULES.contains(&name);
        let is_imported = |name: &str| recorded.blueprint.modules.iter().any(|module| module == name);
        let moved = |start: &str, is_taken: &dyn Fn(&str) -> bool| {
            let is_generated = |name: &str| generated.contains(&format!("{start}{name}.py")) && !is_imported(name);
            MODULES
                .into_iter()
                .filter(|(name, other)| !is_generated(name) && (is_generated(other) || is_taken(name)))
                .collect()
        };
        let moved_modules = moved(&format!("{package}/"), &|name| {
            modules.folders.iter().chain(&defined).any(|taken| taken == name)
                || has(&modules.files, name) && !is_shared(name)
        });
        let moved_tests = moved("tests/test_", &|name| has(&tests.files, &format!("test_{name}")) && !is_shared(name));
        Ok(Self { has_other_scripts, moved_modules, moved_tests })
    }

    pub fn scripts(&self) -> &'static str {
        if self.has_other_scripts { OTHER_SCRIPTS } else { "scripts" }
    }

    /// The generated files in these places.
    pub fn apply(&self, generated: Files, package: &str) -> Files {
        let mut files = Files::new();
        for (path, file) in generated {
            let is_project_code =
                [package, "tests"].contains(&path.split('/').next().unwrap_or_default()) && path.ends_with(".py");
            let contents = match str::from_utf8(&file.contents) {
                Ok(text) if path.starts_with("scripts/") => {
                    text.replace("from scripts.", &format!("from {}.", self.scripts())).into()
                }
                Ok(text) if is_project_code || [manifest::PATH, "README.md"].contains(&path.as_str()) => {
                    self.text(text, package).into()
                }
                _ => file.contents,
            };
            files.insert_file(self.path(&path, package), File { contents, ..file });
        }
        files
    }

    fn path(&self, path: &str, package: &str) -> String {
        let moved = |start: &str, names: &BTreeMap<&str, &str>| {
            Some(format!("{start}{}.py", names.get(path.strip_prefix(start)?.strip_suffix(".py")?)?))
        };
        let script = path.strip_prefix("scripts/").map(|name| package::join(self.scripts(), name));
        let module = || moved(&format!("{package}/"), &self.moved_modules);
        script.or_else(module).or_else(|| moved("tests/test_", &self.moved_tests)).unwrap_or_else(|| path.into())
    }

    /// Generated text with its imports, entry points and file names led to the moved modules.
    fn text(&self, text: &str, package: &str) -> String {
        let mut text = text.to_owned();
        for (name, other) in &self.moved_modules {
            let import = Regex::new(&format!(r"(?m)^( *from (?:\.|{package}) import (?:.*, )?){name}(,|$)"));
            let aliased = |found: &Captures| format!("{}{other} as {name}{}", &found[1], &found[2]);
            text = import.map_or(text.clone(), |import| import.replace_all(&text, aliased).into_owned());
            let (absolute, entry_point) = (format!("from {package}."), format!("\"{package}."));
            for (before, after) in [("from .", " "), (&absolute, " "), (&entry_point, ":"), ("`", ".py`")] {
                text = text.replace(&format!("{before}{name}{after}"), &format!("{before}{other}{after}"));
            }
        }
        text
    }
}
