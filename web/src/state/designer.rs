//! Which part of the design is on screen, and the design's undo history.

use std::rc::Rc;
use std::sync::Arc;

use toolsmith::recipe::design::{ArgumentKind, DesignEdit, DesignPath, Step};
use toolsmith::recipe::{Design, Key, Recipe, Starter};

const MAX_UNDO_STEPS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Project,
    Tools,
    Apis,
    Settings,
    More,
    Changes,
}

impl Tab {
    /// The tab that has this part of the design.
    pub fn of(path: &DesignPath) -> Self {
        match path.steps() {
            [Step::Tools, ..] => Self::Tools,
            [Step::Apis, ..] => Self::Apis,
            [Step::Settings, ..] => Self::Settings,
            _ => Self::More,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub tab: Tab,
    /// The index of the tool that the Tools tab shows.
    pub tool: usize,
    /// Every argument on the way to this shows its details.
    pub expanded: DesignPath,
}

impl View {
    pub fn showing(&self, path: &DesignPath) -> Self {
        let tool = if let [Step::Tools, Step::Row(tool), ..] = path.steps() { *tool } else { self.tool };
        Self { tab: Tab::of(path), tool, expanded: path.clone() }
    }

    /// Keeps to the row that the author is working on. `design` has had the edit.
    pub(super) fn follow(&mut self, edit: &DesignEdit, design: &Design) {
        match edit {
            DesignEdit::Add(list) if list.steps() == [Step::Tools] => self.tool = design.tools.len() - 1,
            DesignEdit::DuplicateTool(original) => self.tool = original + 1,
            DesignEdit::Move(row, to) => *self = self.showing(&row.parent().join(Step::Row(*to))),
            DesignEdit::Remove(row) if self.expanded.is_within(&row.parent()) => self.expanded = row.parent(),
            DesignEdit::Select(field, position) if needs_details(field, *position) => self.expanded = field.parent(),
            _ => {}
        }
    }
}

/// Whether this picks a type that is not complete without its choices or parts.
fn needs_details(field: &DesignPath, position: usize) -> bool {
    use ArgumentKind::{Choice, List, Object, OneOf};
    matches!(field.steps(), [Step::Tools, .., Step::Kind])
        && matches!(ArgumentKind::ALL.get(position), Some(Choice | List | Object | OneOf))
}

/// How the draft began. The ways to start are offered only for a new one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    #[default]
    New,
    OpenedDesign,
    /// With the file's name, which is empty for a paste.
    Import(String),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Designer {
    pub view: View,
    pub start: Start,
    /// The latest is last.
    undone: Vec<Rc<Snapshot>>,
    done: Vec<Rc<Snapshot>>,
    /// A run of typing in one field is one step of the history.
    typing_in: Option<DesignPath>,
}

/// The whole design is kept, so that no later change can make a step impossible to undo.
#[derive(PartialEq, Eq)]
struct Snapshot {
    design: Option<Arc<Design>>,
    starter: Option<String>,
    start: Start,
    /// Where the change was made.
    view: View,
    edit: Option<DesignEdit>,
}

impl Designer {
    pub fn new(recipe: &Recipe) -> Self {
        let has_design = recipe.design.is_some() && recipe.get(Key::Starter) == Some(Starter::Custom.value());
        Self { start: if has_design { Start::OpenedDesign } else { Start::New }, ..Self::default() }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Call this before the recipe's design or starter changes.
    pub(super) fn record(&mut self, recipe: &Recipe, edit: Option<&DesignEdit>) {
        let typing_in = if let Some(DesignEdit::SetText(field, _)) = edit { Some(field.clone()) } else { None };
        if typing_in.is_none() || typing_in != self.typing_in {
            self.done.push(self.snapshot(recipe, &self.view, edit));
            self.done.drain(..self.done.len().saturating_sub(MAX_UNDO_STEPS));
        }
        self.typing_in = typing_in;
        self.undone.clear();
    }

    pub(super) fn undo(&mut self, recipe: &Recipe) -> Option<Recipe> {
        let earlier = self.done.pop()?;
        self.undone.push(self.snapshot(recipe, &earlier.view, earlier.edit.as_ref()));
        Some(self.restore(&earlier, recipe.clone()))
    }

    pub(super) fn redo(&mut self, recipe: &Recipe) -> Option<Recipe> {
        let later = self.undone.pop()?;
        self.done.push(self.snapshot(recipe, &later.view, later.edit.as_ref()));
        let recipe = self.restore(&later, recipe.clone());
        if let (Some(edit), Some(design)) = (&later.edit, &later.design) {
            self.view.follow(edit, design);
        }
        Some(recipe)
    }

    pub(super) fn forget_history(&mut self) {
        (self.done, self.undone, self.typing_in) = Default::default();
    }

    fn snapshot(&self, recipe: &Recipe, view: &View, edit: Option<&DesignEdit>) -> Rc<Snapshot> {
        let starter = recipe.get(Key::Starter).map(String::from);
        let (design, start) = (recipe.design.clone(), self.start.clone());
        Rc::new(Snapshot { design, starter, start, view: view.clone(), edit: edit.cloned() })
    }

    fn restore(&mut self, snapshot: &Snapshot, mut recipe: Recipe) -> Recipe {
        (self.view, self.start, self.typing_in) = (snapshot.view.clone(), snapshot.start.clone(), None);
        recipe.design.clone_from(&snapshot.design);
        match &snapshot.starter {
            Some(starter) => recipe.set(Key::Starter, starter),
            None => recipe.reset(Key::Starter),
        }
        recipe
    }
}
