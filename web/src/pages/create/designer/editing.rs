//! What the designer's controls do to a design, and what it remembers besides: open rows, and removed ones.

use std::any::Any;

use toolsmith::recipe::Design;
use toolsmith::recipe::design::Hook;

use super::slot::{Rows, Slot, find};

/// A button of the designer has a path as its `data-path` and one of these as its `value`.
pub mod verb {
    /// May be followed by the new row's seed.
    pub const ADD: &str = "add:";
    /// Followed by the text to put in the field.
    pub const USE: &str = "use:";
    pub const UP: &str = "up";
    pub const DOWN: &str = "down";
    pub const REMOVE: &str = "remove";
    pub const UNDO: &str = "undo";
    pub const TOGGLE: &str = "toggle";
}

pub struct Editing {
    /// The paths of the unfolded tools, and of the arguments whose rarer fields show.
    pub open: Vec<String>,
    /// The latest last.
    pub removals: Vec<Removal>,
    /// What is typed in the search for libraries.
    pub search: String,
    /// A selector for the control that gets the focus after the next drawing.
    pub focus: Option<String>,
}

pub struct Removal {
    pub list: String,
    pub index: usize,
    pub name: String,
    row: Box<dyn Any>,
}

impl Default for Editing {
    fn default() -> Self {
        Self { open: vec!["tools.0".into()], removals: Vec::new(), search: String::new(), focus: None }
    }
}

/// Stores what a field now holds: its text, or for a checkbox whether it is ticked.
pub fn set(design: &mut Design, path: &str, text: &str, is_ticked: bool) {
    match find(design, path) {
        Some(Slot::Text(field)) => *field = text.into(),
        Some(Slot::Flag(flag)) => *flag = is_ticked,
        Some(Slot::Pick(options)) => options.pick(text),
        Some(Slot::Hook(hooks, hook)) => {
            let is_wanted = |each: &Hook| if *each == hook { is_ticked } else { hooks.contains(each) };
            *hooks = Hook::ALL.iter().copied().filter(is_wanted).collect();
        }
        Some(Slot::Rows(_)) | None => {}
    }
    if path.ends_with(".work") || path.ends_with(".auth") {
        (0..design.tools.len()).for_each(|tool| design.give_api_to(tool));
        design.add_api_settings();
    }
}

impl Editing {
    pub fn is_open(&self, path: &str) -> bool {
        self.open.iter().any(|open| open == path)
    }

    /// Does what a button says. `None` if its path leads nowhere.
    pub fn press(&mut self, design: &mut Design, path: &str, verb: &str) -> Option<()> {
        if let Some(seed) = verb.strip_prefix(verb::ADD) {
            self.add(rows(design, path)?, path, seed);
        } else if let Some(text) = verb.strip_prefix(verb::USE) {
            set(design, path, text, false);
            self.focus = Some(format!("[name='{path}']"));
        } else if verb == verb::TOGGLE {
            self.toggle(path);
        } else if verb == verb::UNDO {
            let removal = self.removals.pop()?;
            self.restore(rows(design, &removal.list)?, removal);
        } else {
            let (list, index) = path.rsplit_once('.')?;
            let rows = rows(design, list)?;
            let index = index.parse().ok().filter(|index| *index < rows.count())?;
            if verb == verb::REMOVE {
                self.remove(rows, list, index);
            } else {
                let other = if verb == verb::UP { index.checked_sub(1)? } else { index + 1 };
                (other < rows.count()).then(|| self.exchange(rows, list, index, other))?;
                self.focus = Some(format!("[data-path='{list}.{other}'][value={verb}]"));
            }
        }
        Some(())
    }

    fn toggle(&mut self, path: &str) {
        match self.open.iter().position(|open| open == path) {
            Some(place) => drop(self.open.swap_remove(place)),
            None => self.open.push(path.into()),
        }
    }

    fn add(&mut self, rows: &mut dyn Rows, list: &str, seed: &str) {
        let row = format!("{list}.{}", rows.count());
        rows.add(seed);
        self.focus = Some(format!("[name^='{row}.'], .spec-library [data-path='{row}']"));
        if list == "tools" {
            self.open.push(row);
        }
    }

    fn remove(&mut self, rows: &mut dyn Rows, list: &str, index: usize) {
        let (name, row) = rows.take_out(index);
        self.renumber(list, &|each| (each != index).then(|| each - usize::from(each > index)));
        self.removals.push(Removal { list: list.into(), index, name, row });
        self.focus = Some("[value=undo]".into());
    }

    fn restore(&mut self, rows: &mut dyn Rows, Removal { list, index, row, .. }: Removal) {
        rows.put_back(index, row);
        self.renumber(&list, &|each| Some(each + usize::from(each >= index)));
        self.focus = Some(format!("[data-path='{list}.{index}'][value=remove]"));
        if list == "tools" {
            self.open.push(format!("tools.{index}"));
        }
    }

    fn exchange(&mut self, rows: &mut dyn Rows, list: &str, first: usize, second: usize) {
        rows.exchange(first, second);
        let moved = |each| Some(if each == first || each == second { first + second - each } else { each });
        self.renumber(list, &moved);
        // The paths of earlier removals count rows that have since gone, so only the latest can follow the move.
        let latest = self.removals.pop();
        self.removals.clear();
        if let Some(mut latest) = latest {
            latest.list = renumbered(&latest.list, list, &moved).unwrap_or_default();
            self.removals.push(latest);
        }
    }

    fn renumber(&mut self, list: &str, new_index: &dyn Fn(usize) -> Option<usize>) {
        self.open = self.open.iter().filter_map(|path| renumbered(path, list, new_index)).collect();
    }
}

fn rows<'a>(design: &'a mut Design, path: &str) -> Option<&'a mut dyn Rows> {
    if let Slot::Rows(rows) = find(design, path)? { Some(rows) } else { None }
}

/// Where a path leads once the rows of a list have moved. `None` if its row has gone.
fn renumbered(path: &str, list: &str, new_index: &dyn Fn(usize) -> Option<usize>) -> Option<String> {
    let Some(inside) = path.strip_prefix(list).and_then(|rest| rest.strip_prefix('.')) else {
        return Some(path.into());
    };
    let (index, rest) = inside.split_at(inside.find('.').unwrap_or(inside.len()));
    Some(format!("{list}.{}{rest}", new_index(index.parse().ok()?)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed(presses: &[(&str, &str)]) -> (Editing, Design) {
        let (mut editing, mut design) = (Editing { open: Vec::new(), ..Editing::default() }, Design::default());
        for (path, verb) in [("tools", verb::ADD); 3].iter().chain(presses) {
            editing.press(&mut design, path, verb);
        }
        (editing, design)
    }

    fn names(design: &Design) -> Vec<&str> {
        design.tools.iter().map(|tool| tool.name.as_str()).collect()
    }

    #[test]
    fn undoing_removals_keeps_later_edits() {
        let presses = [("tools.1", "remove"), ("tools.0", "remove"), ("tools.0.name", "use:last"), ("", "undo")];
        let (mut editing, mut design) = pressed(&presses);
        editing.press(&mut design, "", verb::UNDO);
        assert_eq!(names(&design), ["new_tool", "new_tool_2", "last"]);
    }

    #[test]
    fn a_removed_argument_returns_to_its_tool_after_that_has_moved() {
        let list = "tools.0.arguments";
        let (_, design) =
            pressed(&[(list, "add:"), ("tools.0.arguments.0", "remove"), ("tools.0", "down"), ("", "undo")]);
        assert_eq!((design.tools[1].name.as_str(), design.tools[1].arguments.len()), ("new_tool", 1));
    }

    #[test]
    fn a_row_stays_folded_when_it_moves() {
        let (editing, _) = pressed(&[("tools.2", "toggle"), ("tools.2", "up"), ("tools.0", "remove")]);
        assert_eq!(editing.open, ["tools.1"]);
    }

    #[test]
    fn a_press_that_leads_nowhere_changes_nothing() {
        let (_, design) = pressed(&[("tools.0", "up"), ("tools.2", "down"), ("tools.3", "remove"), ("", "undo")]);
        assert_eq!(names(&design), ["new_tool", "new_tool_2", "new_tool_3"]);
    }
}
