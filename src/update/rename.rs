//! Carries a new name for the package or a tool's class through the author's files, before they are merged.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use regex_lite::{Captures, Regex};

use super::python;
use super::text::Encoding;
use crate::files::{File, Files};
use crate::generate::RECIPE_PATH;
use crate::manifest;
use crate::package::{self, Folder};
use crate::recipe::blueprint::ToolSpec;
use crate::recipe::{Key, Resolved};

const BUILT_FOLDERS: [&str; 3] = ["build", "dist", "site-packages"];
/// A larger file is data, not configuration or docs.
const LARGEST_SEARCHED: u64 = 256 * 1024;

pub struct Renames<'a> {
    old_package: &'a str,
    new_package: &'a str,
    /// Finds the old package in an import or a dotted path, if it has been renamed.
    package_uses: Option<Regex>,
    classes: BTreeMap<String, String>,
}

impl<'a> Renames<'a> {
    pub fn new(old: &'a Resolved, new: &'a Resolved, [base, mine, generated]: [&Files; 3]) -> Self {
        let [old_package, new_package] = [old, new].map(|resolved| resolved.value(Key::PackageName));
        let package_uses = (old_package != new_package).then(|| {
            // Only a path to one of its modules counts, since a variable or a host may have the package's name too.
            let inside = mine.under(old_package).filter_map(|(path, _)| path.split(['/', '.']).nth(1));
            let modules = Vec::from_iter(BTreeSet::from_iter(inside.map(regex_lite::escape))).join("|");
            let patterns = [
                format!(r"(?m)(^\s*from ){old_package}( )"),
                format!(r"(^|[^\w.]){old_package}(\.(?:{modules})\b)"),
                format!(r#"(\b(?:import_module|files|get_data)\(["']){old_package}(["'])"#),
            ];
            Regex::new(&patterns.join("|")).ok()
        });
        let classes = renamed_classes(&old.blueprint.tools, &new.blueprint.tools, base, generated);
        Self { old_package, new_package, package_uses: package_uses.flatten(), classes }
    }

    pub fn path(&self, path: &str) -> String {
        match path.split_once('/') {
            Some((folder, rest)) if folder == self.old_package => format!("{}/{rest}", self.new_package),
            _ => path.into(),
        }
    }

    pub fn files(&self, files: &Files) -> Files {
        let mut renamed = Files::new();
        for (path, file) in files.iter() {
            let contents = self.contents(path, &file.contents).unwrap_or_else(|| file.contents.clone());
            renamed.insert_file(self.path(path), File { contents, executable: file.executable });
        }
        renamed
    }

    /// The files that a rename does not reach, and that have the package's old name more often than `generated` has it.
    pub fn missed(&self, folder: &dyn Folder, merged: &Files, generated: &Files) -> Vec<String> {
        if self.old_package == self.new_package {
            return Vec::new();
        }
        let mentions = |contents: &[u8]| {
            let words = str::from_utf8(contents).unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '_');
            words.filter(|word| *word == self.old_package).count()
        };
        let is_searched = |(path, size): &(String, u64)| {
            *size <= LARGEST_SEARCHED
                && !path.ends_with(".py")
                && ![RECIPE_PATH, "CHANGELOG.md"].contains(&path.as_str())
        };
        let missed = own_files(folder).into_iter().filter(is_searched).filter_map(|(old_path, _)| {
            let path = self.path(&old_path);
            let found = merged.bytes(&path).map(mentions).or_else(|| Some(mentions(&folder.read(&old_path).ok()?)))?;
            (found > generated.bytes(&path).map_or(0, mentions)).then_some(path)
        });
        Vec::from_iter(BTreeSet::from_iter(missed))
    }

    /// `None` if nothing changes.
    fn contents(&self, path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        let is_concerned = path.ends_with(".py") || path == manifest::PATH;
        if !is_concerned || self.package_uses.is_none() && self.classes.is_empty() {
            return None;
        }
        let (original, encoding) = Encoding::decode(bytes)?;
        let mut text = original.clone();
        if path == manifest::PATH {
            for (old, new) in &self.classes {
                text = ['"', '\'']
                    .iter()
                    .fold(text, |text, end| text.replace(&format!(":{old}{end}"), &format!(":{new}{end}")));
            }
        } else if self.classes.keys().any(|old| text.contains(old)) {
            for range in python::identifiers(&original).into_iter().rev() {
                if let Some(new) = self.classes.get(&original[range.clone()]) {
                    text.replace_range(range, new);
                }
            }
        }
        if let Some(uses) = self.package_uses.as_ref().filter(|_| text.contains(self.old_package)) {
            if path != manifest::PATH {
                for range in python::package_references(&text, self.old_package).into_iter().rev() {
                    text.replace_range(range, self.new_package);
                }
            }
            let renamed = |found: &Captures| {
                let around: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
                around.join(self.new_package)
            };
            text = uses.replace_all(&text, renamed).into_owned();
        }
        (text != original).then(|| encoding.encode(&text))
    }
}

/// Whether the package or a tool's class may have a new name.
pub fn is_possible(old: &Resolved, new: &Resolved) -> bool {
    let is_gone = |tool: &ToolSpec| new.blueprint.tools.iter().all(|other| other.class != tool.class);
    old.value(Key::PackageName) != new.value(Key::PackageName) || old.blueprint.tools.iter().any(is_gone)
}

/// Adds the author's Python files that `files` lacks, such as those in `examples/`.
pub fn read_other_modules(folder: &dyn Folder, files: &mut Files) -> io::Result<()> {
    for (path, _) in own_files(folder) {
        if path.ends_with(".py") && !files.contains(&path) {
            files.insert(&path, folder.read(&path)?);
        }
    }
    Ok(())
}

/// The path and size of each file outside hidden folders, virtual environments, build output and other projects.
fn own_files(folder: &dyn Folder) -> Vec<(String, u64)> {
    let is_own = |name: &&String| {
        let is_skipped =
            name.starts_with('.') || package::is_skipped_folder(name) || BUILT_FOLDERS.contains(&name.as_str());
        !is_skipped || *name == ".github"
    };
    let (mut files, mut pending) = (Vec::new(), vec![String::new()]);
    while let Some(parent) = pending.pop() {
        // A folder that the author may not read, such as a container's volume, holds no work of theirs.
        let listing = folder.list(&parent).unwrap_or_default();
        let has = |wanted: &str| listing.files.iter().any(|(name, _)| name == wanted);
        let is_environment = has("pyvenv.cfg") || listing.folders.iter().any(|name| name == "conda-meta");
        if parent.is_empty() || !is_environment && !has(RECIPE_PATH) {
            files.extend(listing.files.iter().map(|(name, size)| (package::join(&parent, name), *size)));
            pending.extend(listing.folders.iter().filter(is_own).map(|name| package::join(&parent, name)));
        }
    }
    files
}

/// The new name of each renamed tool's class, and of those that are named after it, such as its arguments' model.
fn renamed_classes(old: &[ToolSpec], new: &[ToolSpec], base: &Files, generated: &Files) -> BTreeMap<String, String> {
    let lacks = |tools: &[ToolSpec], tool: &ToolSpec| tools.iter().all(|other| other.class != tool.class);
    let mut added: Vec<(usize, &ToolSpec)> = new.iter().enumerate().filter(|(_, tool)| lacks(old, tool)).collect();
    let mut pairs = Vec::new();
    for (index, tool) in old.iter().enumerate().filter(|(_, tool)| lacks(new, tool)) {
        let is_same = |&(at, other): &(usize, &ToolSpec)| {
            other.name == tool.name
                || other.arguments == tool.arguments && (at == index || other.description == tool.description)
        };
        pairs.extend(added.iter().position(is_same).map(|found| (&tool.class, &added.remove(found).1.class)));
    }
    if pairs.is_empty() {
        return BTreeMap::new();
    }
    let [old_names, new_names] = [base, generated].map(|files| {
        let modules = files.paths().filter(|path| ["tools.py", "models.py"].iter().any(|end| path.ends_with(end)));
        BTreeSet::from_iter(modules.flat_map(|path| python::defined_names(files.text(path).unwrap_or_default())))
    });
    let successor = |name: &String| {
        let mut candidates = pairs.iter().filter_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(*old)?)));
        Some((name.clone(), candidates.find(|new| new_names.contains(new) && !old_names.contains(new))?))
    };
    old_names.difference(&new_names).filter_map(successor).collect()
}
