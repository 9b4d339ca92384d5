//! The author's code without the server's scaffolding.
//!
//! Whatever uses a piece that is left out is left out too, so that what remains can still be imported.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::pieces::{Blocker, LIFESPAN, Piece, PieceKind};
use crate::finding::words::{list, quoted, quoted_list};

pub struct ModuleCode {
    pieces: Vec<Piece>,
    /// The indexes of the pieces that define each name.
    definers: FxHashMap<String, Vec<usize>>,
    /// The names that the `__main__` block sets. It is not among the `definers`.
    set_at_startup: Vec<String>,
}

/// What remains of a module for a selection of its functions.
pub struct Stripped {
    pub text: String,
    pub libraries: BTreeSet<&'static str>,
    pub notes: Vec<String>,
}

impl ModuleCode {
    pub fn new(mut pieces: Vec<Piece>) -> Self {
        let main_blocks = pieces.iter_mut().filter(|piece| piece.blocker == Some(Blocker::MainBlock));
        let set_at_startup = main_blocks.flat_map(|piece| std::mem::take(&mut piece.defines)).collect();
        let definers = index(&pieces, |piece| &piece.defines);
        let mut module = Self { pieces, definers, set_at_startup };
        module.spread_blockers();
        module
    }

    pub fn blocker(&self, function: &str) -> Option<&Blocker> {
        self.pieces[*self.definers.get(function)?.last()?].blocker.as_ref()
    }

    /// Gives each piece the worst blocker of the names that it uses. A name has one if all its definitions do.
    fn spread_blockers(&mut self) {
        let users = index(&self.pieces, |piece| &piece.uses);
        let mut remaining: FxHashMap<&String, usize> =
            self.definers.iter().map(|(name, all)| (name, all.len())).collect();
        let given = self.pieces.iter_mut().enumerate().filter_map(|(at, piece)| Some((piece.blocker.take()?, at)));
        let mut worst_first = BTreeSet::from_iter(given);
        while let Some((blocker, at)) = worst_first.pop_first() {
            let piece = &mut self.pieces[at];
            if piece.blocker.is_some() {
                continue;
            }
            for name in &piece.defines {
                let Some(count) = remaining.get_mut(name) else { continue };
                *count -= 1;
                let affected = users.get(name).filter(|_| *count == 0).into_iter().flatten();
                worst_first.extend(affected.map(|&user| (blocker.clone(), user)));
            }
            piece.blocker = Some(blocker);
        }
    }

    pub fn strip(&self, functions: &[&str]) -> Stripped {
        let unblocked = self.pieces.iter().filter(|piece| piece.blocker.is_none());
        let needed = self.reached_from(functions.iter().copied().chain([LIFESPAN]).chain(unblocked.flat_map(uses)));
        let is_kept = |at: usize| self.pieces[at].blocker.is_none() || needed.contains(&at);
        let those = |is_wanted: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..self.pieces.len()).filter(|&at| is_wanted(at)).map(|at| &self.pieces[at]))
        };
        let (kept, left_out) = (those(&is_kept), those(&|at| !is_kept(at)));
        let used = BTreeSet::from_iter(kept.iter().copied().flat_map(uses));
        let cut_from = self.pieces.iter().flat_map(|piece| &piece.used_before).map(String::as_str);
        let used_before = BTreeSet::from_iter(left_out.iter().copied().flat_map(uses).chain(cut_from));
        let is_unused = |piece: &Piece| {
            let is_from_mcp = piece.libraries.iter().any(|library| library.name == "mcp");
            piece.kind == PieceKind::Import
                && piece.defines.iter().all(|name| name != "*" && !used.contains(name.as_str()))
                && (is_from_mcp || piece.defines.iter().any(|name| used_before.contains(name.as_str())))
        };
        let remains = |at: usize| is_kept(at) && !is_unused(&self.pieces[at]);
        let kept = those(&remains);

        let mut notes = left_out_notes(&left_out);
        notes.extend(self.startup_note(&left_out, functions));
        let unset =
            self.set_at_startup.iter().filter(|it| used.contains(it.as_str()) && !self.definers.contains_key(*it));
        notes
            .extend(unset.map(|name| format!("Only the `__main__` block set {}. Set it in the module.", quoted(name))));
        notes.extend(kept_notes(&kept));
        let libraries = kept.iter().flat_map(|piece| &piece.libraries).filter(|library| !library.is_always_present());
        Stripped {
            text: joined(&self.pieces, &remains),
            libraries: libraries.map(|library| library.name.as_str()).collect(),
            notes,
        }
    }

    /// The pieces that define these names, and those that they use in turn.
    fn reached_from<'a>(&'a self, names: impl Iterator<Item = &'a str>) -> BTreeSet<usize> {
        let (mut pending, mut seen, mut reached) = (Vec::from_iter(names), BTreeSet::new(), BTreeSet::new());
        while let Some(name) = pending.pop() {
            for &at in self.definers.get(name).filter(|_| seen.insert(name)).into_iter().flatten() {
                if !self.pieces[at].blocker.as_ref().is_some_and(Blocker::is_fatal) && reached.insert(at) {
                    pending.extend(uses(&self.pieces[at]));
                }
            }
        }
        reached
    }

    /// Names the functions, such as one that creates a table, that nothing calls any more.
    fn startup_note(&self, left_out: &[&Piece], functions: &[&str]) -> Option<String> {
        let top_level = self.pieces.iter().filter(|it| it.kind == PieceKind::Other && it.blocker.is_none());
        let still_called = self.reached_from(functions.iter().copied().chain(top_level.flat_map(uses)));
        let starts_server =
            |piece: &&&Piece| piece.blocker == Some(Blocker::MainBlock) || piece.defines.contains("main");
        let called = left_out.iter().filter(starts_server).copied().flat_map(uses).filter(|name| {
            let last = self.definers.get(*name).and_then(|all| all.last()).filter(|at| !still_called.contains(at));
            last.is_some_and(|&at| self.pieces[at].kind == PieceKind::Function && self.pieces[at].blocker.is_none())
        });
        let called = Vec::from_iter(BTreeSet::from_iter(called.filter(|&name| name != "main")));
        (!called.is_empty()).then(|| {
            let called = quoted_list(&called);
            format!("Only the startup code used {called}. If the tools depend on that, call it at the module's end.")
        })
    }
}

fn uses(piece: &Piece) -> impl Iterator<Item = &str> {
    piece.uses.iter().map(String::as_str)
}

fn missing_module(piece: &Piece) -> Option<&str> {
    if let Some(Blocker::Missing(module)) = &piece.blocker { Some(module) } else { None }
}

fn index(pieces: &[Piece], names: fn(&Piece) -> &BTreeSet<String>) -> FxHashMap<String, Vec<usize>> {
    let mut index: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (at, piece) in pieces.iter().enumerate() {
        names(piece).iter().for_each(|name| index.entry(name.clone()).or_default().push(at));
    }
    index
}

fn left_out_notes(left_out: &[&Piece]) -> Vec<String> {
    let mut by_missing_module: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for piece in left_out.iter().filter(|piece| piece.kind != PieceKind::Import) {
        let first_line = piece.text.lines().find(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
        let name = piece.defines.first().filter(|_| piece.defines.len() == 1);
        by_missing_module.entry(missing_module(piece)).or_default().extend(name.map(String::as_str).or(first_line));
    }
    let note = |(missing, labels): (Option<&str>, Vec<&str>)| {
        let labels = list(&Vec::from_iter(labels.into_iter().map(quoted)));
        match missing {
            Some(module) => {
                format!(
                    "Neither this file nor Smarter has {}, so what needs it was left out: {labels}.",
                    quoted(module)
                )
            }
            None => format!("What starts the program or needs a server was left out: {labels}."),
        }
    };
    by_missing_module.into_iter().map(note).collect()
}

fn kept_notes(kept: &[&Piece]) -> Vec<String> {
    let missing =
        Vec::from_iter(BTreeSet::from_iter(kept.iter().filter_map(|piece| missing_module(piece)).map(quoted)));
    let mut notes = Vec::new();
    if !missing.is_empty() {
        notes.push(format!(
            "The code imports {}, which Smarter does not have and does not install, so the tools cannot work yet. \
             A module of your own must be added to the package, and imported relatively.",
            list(&missing)
        ));
    }
    let variables = Vec::from_iter(BTreeSet::from_iter(kept.iter().flat_map(|piece| &piece.environment_variables)));
    if !variables.is_empty() {
        notes.push(format!(
            "The code reads {} from the environment. Smarter configures an extension through settings, \
             which a tool's `call` finds in `context.settings`.",
            quoted_list(&variables)
        ));
    }
    notes
}

/// The text of the pieces that remain. Where others were between two of them, the widest gap is kept.
fn joined(pieces: &[Piece], remains: &dyn Fn(usize) -> bool) -> String {
    let (mut text, mut blank_lines) = (String::new(), 0);
    for (at, piece) in pieces.iter().enumerate() {
        let code = piece.text.trim_start_matches('\n');
        blank_lines = blank_lines.max(piece.text.len() - code.len());
        if remains(at) && !code.is_empty() {
            text.extend([&"\n".repeat(std::mem::take(&mut blank_lines)), code]);
        }
    }
    format!("{}\n", text.trim())
}
