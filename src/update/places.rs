//! Where an adopted project gets Toolsmith's scripts and modules, if it has something of its own at the usual path.

use std::collections::BTreeMap;
use std::io;

use regex_lite::{Captures, Regex};

use super::python;
use crate::generate::Record;
use crate::package::{self, Folder};

const OTHER_SCRIPTS: &str = "standin_scripts";
pub const SCRIPTS: [&str; 4] = ["call.py", "loading.py", "serve.py", "validate.py"];

/// Each module's usual name and its other one.
const MODULES: [(&str, &str); 5] = [
    ("client", "api_client"),
    ("functions", "function_calls"),
    ("services", "api_services"),
    ("sizing", "result_sizing"),
    ("tools", "more_tools"),
];
/// New definitions go beside the author's in these. Each of the others is all Toolsmith's.
const SHARED_MODULES: [&str; 2] = ["services", "tools"];

#[derive(Clone, Debug, Default)]
pub struct Places {
    has_other_scripts: bool,
    moved_modules: BTreeMap<&'static str, &'static str>,
}

impl Places {
    /// What is in the record stays where it is.
    pub fn find(folder: &dyn Folder, package: &str, record: Option<&Record>) -> io::Result<Self> {
        let is_recorded = |path: &str| record.is_some_and(|record| record.files.contains_key(path));
        let [root, scripts, modules] = ["", "scripts", package].map(|path| folder.list(path).unwrap_or_default());
        let has_own_scripts = root.files.iter().any(|(name, _)| name == "scripts.py")
            || scripts.files.iter().any(|(name, _)| SCRIPTS.contains(&name.as_str()));
        // With a stand-in they are Toolsmith's, in a project that has lost its record.
        let has_other_scripts = match record {
            Some(_) => is_recorded(&format!("{OTHER_SCRIPTS}/call.py")),
            None => has_own_scripts && !root.folders.iter().any(|name| name == "standin"),
        };

        let has_module = |name: &str| modules.files.iter().any(|(file, _)| file.strip_suffix(".py") == Some(name));
        let init = has_module("__init__").then(|| folder.read(&package::join(package, "__init__.py"))).transpose()?;
        let defined = python::defined_names(&String::from_utf8_lossy(&init.unwrap_or_default()));
        let is_moved = |&(name, other): &(&str, &str)| {
            let is_taken = modules.folders.iter().chain(&defined).any(|taken| taken == name)
                || has_module(name) && !SHARED_MODULES.contains(&name);
            is_recorded(&format!("{package}/{other}.py")) || is_taken && !is_recorded(&format!("{package}/{name}.py"))
        };
        Ok(Self { has_other_scripts, moved_modules: MODULES.into_iter().filter(is_moved).collect() })
    }

    pub fn scripts(&self) -> &'static str {
        if self.has_other_scripts { OTHER_SCRIPTS } else { "scripts" }
    }

    /// Where a generated file goes.
    pub fn path(&self, path: &str, package: &str) -> String {
        let (folder, name) = path.split_once('/').unwrap_or_default();
        match self.moved_modules.get(name.trim_end_matches(".py")) {
            _ if folder == "scripts" => package::join(self.scripts(), name),
            Some(other) if folder == package => format!("{package}/{other}.py"),
            _ => path.into(),
        }
    }

    /// Generated code, or the manifest, with its imports and entry points led to these places.
    pub fn text(&self, text: &str, package: &str) -> String {
        let mut text = text.replace("from scripts.", &format!("from {}.", self.scripts()));
        for (name, other) in &self.moved_modules {
            let import = Regex::new(&format!(r"(?m)^( *from (?:\.|{package}) import (?:.*, )?){name}(,|$)"));
            let aliased = |found: &Captures| format!("{}{other} as {name}{}", &found[1], &found[2]);
            text = import.map_or(text.clone(), |import| import.replace_all(&text, aliased).into_owned());
            for (before, after) in [("from .".into(), " "), (format!("\"{package}."), ":")] {
                text = text.replace(&format!("{before}{name}{after}"), &format!("{before}{other}{after}"));
            }
        }
        text
    }
}
