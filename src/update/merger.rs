//! Decides what becomes of each file.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::conflict::Resolver;
use super::rename::{self, Renames};
use super::text::{self, Content, Encoding};
use super::{ExistingProject, FileChange, Resolutions, Status, Update, adopt, python};
use crate::files::{File, Files, is_script};
use crate::generate::{RECIPE_PATH, Record, digest};
use crate::manifest;
use crate::package::{self, Folder};
use crate::recipe::{Key, Resolved};

const MAKEFILE: &str = "Makefile";

/// Files that call each other, and so move to a newer template together or not at all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    /// The package and its tests.
    Code,
    /// The scripts, the stand-in, and all that runs or describes them.
    Tooling,
}

/// All paths are those that the files have after a rename.
struct Merger<'a> {
    package: &'a str,
    base: Files,
    mine: Files,
    new: Files,
    /// The path that each of the author's files has before the rename.
    old_paths: &'a BTreeMap<String, &'a str>,
    recorded: BTreeMap<String, Option<String>>,
    untouched: BTreeSet<String>,
    /// Files that were not generated as they are in base.
    outdated: BTreeSet<String>,
    /// The groups that an edited, outdated file keeps from moving.
    held_back: BTreeSet<Group>,
    is_adopted: bool,
    resolutions: &'a Resolutions,
}

/// The files that were looked at, and the update without its check.
pub fn merge(
    project: &ExistingProject,
    folder: &dyn Folder,
    resolved: &Resolved,
    resolutions: &Resolutions,
) -> io::Result<(Files, Update)> {
    let (earlier, current) = (project.recorded.resolve(), project.current());
    let (mut base, new) = (project.generate(&earlier), project.generate(resolved));
    let mut original = read(folder, [&base, &new], earlier.value(Key::PackageName))?;
    if rename::is_possible(&earlier, resolved) {
        rename::read_other_modules(folder, &mut original)?;
    }
    let record = project.record(&earlier, &base, &original);
    if project.is_foreign() {
        base = base
            .into_iter()
            .filter(|(path, _)| !adopt::is_added(path, &project.places))
            .map(|(path, it)| (path, it.contents))
            .collect();
    }
    let renames = Renames::new(&earlier, resolved, [&base, &original, &new]);
    let moves: BTreeMap<String, &str> = original.paths().map(|path| (renames.path(path), path)).collect();
    if moves.len() < original.len() {
        let package = resolved.value(Key::PackageName);
        return Err(io::Error::other(format!("the package cannot be renamed, since {package}/ exists already")));
    }

    let mut merger = Merger {
        package: resolved.value(Key::PackageName),
        base: renames.files(&base),
        mine: renames.files(&original),
        new,
        old_paths: &moves,
        recorded: record.files.iter().map(|(path, digest)| (renames.path(path), digest.clone())).collect(),
        untouched: BTreeSet::new(),
        outdated: BTreeSet::new(),
        held_back: BTreeSet::new(),
        is_adopted: record.adopted,
        resolutions,
    };
    for (path, recorded) in &record.files {
        let [own, generated] = [&original, &base].map(|files| files.bytes(path).map(digest));
        merger.classify(renames.path(path), recorded.as_deref(), own.as_deref(), generated.as_deref());
    }
    if !project.hand_edits.is_empty() {
        // The manifest has these answers already, and the other files have yet to get them.
        let ahead = renames.files(&project.generate(&current));
        merger.base.insert(manifest::PATH, ahead.bytes(manifest::PATH).unwrap_or_default());
    }
    let (mut merged, mut update) = merger.merge();
    let record = Record { toolsmith: Record::VERSION.into(), files: merger.digests(&merged), ..record };
    let stored = record.beside(&resolved.recipe());
    merged.insert(RECIPE_PATH, saved_like(original.bytes(RECIPE_PATH), stored.as_bytes()));

    for path in BTreeSet::from_iter(moves.keys().map(String::as_str).chain(merged.paths())) {
        let old_path = moves.get(path).copied().unwrap_or(path);
        update.changes.extend(merger.change(old_path, original.get(old_path), path, merged.get(path)));
    }
    update.naming_old_package = renames.missed(folder, &merged, &merger.new);
    update.naming_old_package.retain(|path| merged.contains(path) || !merger.mine.contains(path));
    let old_slug = current.value(Key::ExtensionSlug);
    update.old_slug = (old_slug != resolved.value(Key::ExtensionSlug)).then(|| old_slug.into());
    if project.is_foreign() {
        update.instructions = adopt::instructions(resolved, &merged, &project.places);
    }
    Ok((original, update))
}

/// Reads the files that an update or its check can depend on.
fn read(folder: &dyn Folder, generated: [&Files; 2], package: &str) -> io::Result<Files> {
    let paths = generated.iter().flat_map(|files| files.paths()).chain(["requirements/"]);
    let mut pending =
        Vec::from_iter(BTreeSet::from_iter(paths.filter_map(|path| Some(path.split_once('/')?.0.to_owned()))));
    let is_wanted = |path: &str| {
        let is_small_text = [".py", ".txt", ".md", ".yml", ".yaml", ".sh"].iter().any(|ending| path.ends_with(ending));
        let is_generated = generated.iter().any(|files| files.contains(path));
        is_small_text
            || is_generated
            || package::holds(path, Some(package))
            || [RECIPE_PATH, ".coveragerc"].contains(&path)
    };
    pending.push(String::new());
    let mut files = Files::new();
    while let Some(parent) = pending.pop() {
        let listing = folder.list(&parent)?;
        for path in listing.files.iter().map(|(name, _)| package::join(&parent, name)).filter(|path| is_wanted(path)) {
            files.insert(&path, folder.read(&path)?);
        }
        let below = listing.folders.iter().filter(|name| !parent.is_empty() && !package::is_skipped_folder(name));
        pending.extend(below.map(|name| package::join(&parent, name)));
    }
    Ok(files)
}

fn make_targets(files: &Files) -> BTreeSet<&str> {
    let rules = files.text(MAKEFILE).unwrap_or_default().lines().filter_map(|line| line.split_once(':'));
    let is_name = |name: &&str| name.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    rules.map(|(name, _)| name).filter(is_name).collect()
}

/// New contents, with the line endings and the byte order mark of the file that they replace.
fn saved_like(old: Option<&[u8]>, new: &[u8]) -> Vec<u8> {
    match (old.and_then(Encoding::decode), Encoding::decode(new)) {
        (Some((_, encoding)), Some((text, _))) => encoding.encode(&text),
        _ => new.into(),
    }
}

impl Merger<'_> {
    fn group(&self, path: &str) -> Group {
        let is_in_package = path.split_once('/').is_some_and(|(folder, _)| folder == self.package);
        if is_in_package || path.starts_with("tests/test_") { Group::Code } else { Group::Tooling }
    }

    fn is_held_back(&self, path: &str) -> bool {
        let group = self.group(path);
        self.held_back.contains(&group) || self.is_adopted && group == Group::Code
    }

    /// Takes the digests of a file as it was recorded, as it is, and as it is in base.
    fn classify(&mut self, path: String, recorded: Option<&str>, own: Option<&str>, generated: Option<&str>) {
        let is_untouched = own.is_some() && (own == recorded || own == generated);
        if own.is_some() && own != generated && (recorded.is_none() || recorded != generated) {
            let is_module = path.ends_with(".py") && path.contains('/') && !path.ends_with("/__init__.py");
            if !is_untouched && is_module && (generated.is_some() || recorded.is_none()) {
                self.held_back.insert(self.group(&path));
            }
            self.outdated.insert(path.clone());
        }
        if is_untouched {
            self.untouched.insert(path);
        }
    }

    fn can_be_replaced(&self, path: &str) -> bool {
        self.untouched.contains(path) && !(self.outdated.contains(path) && self.is_held_back(path))
    }

    fn merge(&self) -> (Files, Update) {
        let (mut merged, mut update) = (self.mine.clone(), Update::default());
        for (path, new) in self.new.iter() {
            if let Some(contents) = self.merge_file(path, &new.contents, &mut update) {
                merged.insert_file(path, File { contents, executable: new.executable });
            }
        }
        let dropped = || self.recorded.keys().filter(|path| self.mine.contains(path) && !self.new.contains(path));
        for path in dropped().filter(|path| self.can_be_replaced(path)) {
            merged.remove(path);
        }
        for path in dropped().filter(|path| self.group(path) == Group::Tooling) {
            // An edited workflow may still name a file that is no longer generated.
            let is_named = |(other, file): (&str, &File)| {
                let is_kept = other != RECIPE_PATH && !other.ends_with(".md") && !self.can_be_replaced(other);
                is_kept && memchr::memmem::find(&file.contents, path.as_bytes()).is_some()
            };
            if let Some(file) = self.mine.get(path).filter(|_| merged.iter().any(is_named)) {
                merged.insert_file(path, file.clone());
            }
        }
        python::supply(&mut merged, self.package, [&self.new, &self.mine], &|path| !self.is_deleted(path));

        let is_leftover = |path: &&String| merged.contains(path) && self.base.contains(path);
        update.leftovers = dropped().filter(is_leftover).cloned().collect();
        let is_behind = |path: &&String| self.new.contains(path) && !self.is_current(path, &merged);
        update.outdated = self.outdated.iter().filter(is_behind).filter(|_| !self.is_adopted).cloned().collect();
        if self.outdated.contains(MAKEFILE) && !self.is_held_back(MAKEFILE) {
            let own = make_targets(&merged);
            update.missing_targets = make_targets(&self.new).difference(&own).map(|it| it.to_string()).collect();
        }
        (merged, update)
    }

    fn is_deleted(&self, path: &str) -> bool {
        self.recorded.contains_key(path) && !self.mine.contains(path)
    }

    fn is_current(&self, path: &str, merged: &Files) -> bool {
        self.can_be_replaced(path) || merged.bytes(path).map(digest) == self.new.bytes(path).map(digest)
    }

    /// The file's new contents, or `None` to leave things as they are.
    fn merge_file(&self, path: &str, new: &[u8], update: &mut Update) -> Option<Vec<u8>> {
        let base = self.base.bytes(path);
        let Some(mine) = self.mine.bytes(path) else {
            return match base {
                _ if self.is_deleted(path) => None,
                // The author's code is laid out in another way, so a new module gets only what is new.
                Some(base) if self.is_held_back(path) => self.start_module(path, base, new),
                _ => Some(new.into()),
            };
        };
        if self.can_be_replaced(path) {
            return Some(saved_like(Some(mine), new)).filter(|_| digest(mine) != digest(new));
        }
        let is_outdated = self.outdated.contains(path);
        let adds_tooling = path == manifest::PATH && is_outdated && !self.is_adopted && !self.is_held_back(path);
        let recorded = self.recorded.get(path);
        let is_known = base.is_none() && recorded.is_some_and(|it| it.as_ref().is_none_or(|it| *it == digest(new)));
        if base == Some(new) && !adds_tooling || is_known || digest(mine) == digest(new) {
            return None;
        }

        let decoded = [base.unwrap_or_default(), mine, new].map(Encoding::decode);
        let own_text = decoded[1].as_ref().map_or("", |(text, _)| text);
        let mut resolver = Resolver::new(path, own_text, is_outdated || recorded.is_none(), self.resolutions);
        resolver.old_path = self.old_paths.get(path).unwrap_or(&path);
        let contents = match &decoded {
            [Some((base, _)), Some((mine, encoding)), Some((new, _))] => {
                let text = self.merge_text(path, [base, mine, new], adds_tooling, &mut resolver);
                (text != *mine).then(|| encoding.encode(&text))
            }
            _ => {
                let [mine_shown, new_shown] = [mine, new].map(|bytes| match str::from_utf8(bytes) {
                    Ok(text) => text.to_owned(),
                    Err(_) => format!("({} bytes that are not UTF-8 text)\n", bytes.len()),
                });
                resolver.prefers_new(&mine_shown, &new_shown).then(|| new.into())
            }
        };
        update.incomplete.extend(resolver.is_incomplete.then(|| path.into()));
        update.conflicts.extend(resolver.conflicts);
        contents
    }

    fn merge_text(
        &self,
        path: &str,
        [base, mine, new]: [&str; 3],
        adds_tooling: bool,
        resolver: &mut Resolver,
    ) -> String {
        let is_authors_own = !self.recorded.contains_key(path) && !self.is_adopted;
        let by_structure = match self.group(path) {
            _ if is_authors_own => None,
            _ if path == manifest::PATH => super::manifest::merge(base, mine, new, adds_tooling, resolver),
            Group::Code if path.ends_with(".py") => python::merge(base, mine, new, resolver),
            _ => None,
        };
        by_structure.unwrap_or_else(|| match base {
            "" => resolver.choose_text(mine, new),
            _ => text::merge(
                base,
                mine,
                new,
                if path.ends_with(".md") { Content::Prose } else { Content::Code },
                resolver,
            ),
        })
    }

    /// A module with its docstring, and the definitions that `new` adds to `base`. `None` if there are none.
    fn start_module(&self, path: &str, base: &[u8], new: &[u8]) -> Option<Vec<u8>> {
        let [base, new] = [base, new].map(|bytes| str::from_utf8(bytes).ok().filter(|_| path.ends_with(".py")));
        let docstring = new?.split_inclusive('\n').next().filter(|line| line.matches("\"\"\"").count() == 2);
        let start = docstring.unwrap_or_default();
        let text = python::merge(base?, start, new?, &mut Resolver::new(path, start, true, self.resolutions))?;
        (text != start && self.group(path) == Group::Code).then(|| text.into_bytes())
    }

    /// What the new record says of each file. One that has not caught up with the templates keeps its old digest.
    fn digests(&self, merged: &Files) -> BTreeMap<String, Option<String>> {
        let mut digests = self.recorded.clone();
        digests.retain(|path, _| merged.contains(path) || self.is_deleted(path));
        for (path, file) in self.new.iter().filter(|(path, _)| merged.contains(path) || self.is_deleted(path)) {
            let follows_base = self.recorded.contains_key(path) && !self.outdated.contains(path);
            let has_tooling = path == manifest::PATH && !self.is_held_back(path) && !self.is_adopted;
            if follows_base || has_tooling || self.is_current(path, merged) {
                digests.insert(path.into(), Some(digest(&file.contents)));
            } else {
                digests.entry(path.into()).or_default();
            }
        }
        digests
    }

    fn change(&self, old_path: &str, old: Option<&File>, path: &str, new: Option<&File>) -> Option<FileChange> {
        let [old_contents, new_contents] = [old, new].map(|file| file.map(|file| file.contents.clone()));
        let status = match (old, new) {
            _ if old_contents == new_contents && old_path == path => return None,
            (None, _) => Status::Added,
            (_, None) => Status::Removed,
            _ if self.untouched.contains(path) || path == RECIPE_PATH => Status::Updated,
            _ => Status::Merged,
        };
        Some(FileChange {
            path: if new.is_some() { path } else { old_path }.into(),
            moved_from: (new.is_some() && old_path != path).then(|| old_path.into()),
            status,
            executable: new.or(old).is_some_and(|file| file.executable || is_script(&file.contents)),
            old: old_contents,
            new: new_contents,
        })
    }
}
