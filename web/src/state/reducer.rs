//! Every way in which the state changes.

use std::rc::Rc;

use toolsmith::check::confirm::Run;
use toolsmith::recipe::design::{DesignEdit, Step};
use toolsmith::recipe::{Design, Key, Recipe};
use yew::Reducible;

use super::designer::{Designer, Start, View};
use super::importing::{self, FinishedImport, Import};
use super::session::SessionAction;
use super::{Offer, State};
use crate::project;
use crate::project::{Answered, Dropped, Edits, PlatformChoice, Project, Subject};
use crate::worker::JobError;
use crate::worker::jobs::Checked;

pub enum Action {
    /// Changes the form, and opens its project.
    Answer(Box<dyn FnOnce(&mut Recipe)>),
    /// Changes the design in force, which becomes the author's own if it was a starter's.
    EditDesign(DesignEdit),
    UndoDesign,
    RedoDesign,
    Show(View),
    SetImport(Option<Import>),
    /// Takes the imported design, unless the author's has changed since it was asked for.
    FinishImport(Box<FinishedImport>),
    /// Opens something at once if that loses nothing, and otherwise asks.
    Offer(Offer),
    AcceptOffer,
    DeclineOffer,
    /// Opens the dropped project if true, or else the form's.
    PreferDropped(bool),
    /// Changes the edits of the project with this id.
    Edit(String, Box<dyn FnOnce(&mut Edits)>),
    /// New edits for the project, unless it has changed meanwhile.
    Fix(Project, Edits),
    UndoFix,
    /// A download succeeded. It holds these edits, if it holds all of them.
    Downloaded(Option<Rc<Edits>>),
    ShowReport(bool),
    ChoosePlatform(PlatformChoice),
    Checked(Subject, Result<Rc<Checked>, JobError>),
    /// A run of the subject, and its check with that run.
    Ran(Subject, Rc<Run>, Rc<Checked>),
    ForgetCheck,
    /// Changes the session with this id. An action that arrives late, for a session that has been replaced, is ignored.
    Session(String, SessionAction),
    Notice(Option<String>),
    Restore(Saved),
}

impl Action {
    /// Shows an error above the page.
    pub fn notice(error: impl ToString) -> Self {
        Self::Notice(Some(error.to_string()))
    }
}

/// What another tab, or an earlier visit, has saved.
#[derive(Clone)]
pub enum Saved {
    Draft(Rc<Answered>, Rc<Edits>),
    Dropped(Rc<Dropped>, Rc<Edits>),
}

/// The answers that describe the author rather than the extension.
const AUTHOR_KEYS: [Key; 4] = [Key::AuthorName, Key::AuthorEmail, Key::GithubOwner, Key::PublisherId];

impl State {
    fn fill_in_author(&self, recipe: &mut Recipe) {
        // Part of one author's details must not be joined to another's.
        if recipe.get(Key::AuthorName).is_none_or(|name| Some(name) == self.author.get(Key::AuthorName)) {
            for key in AUTHOR_KEYS {
                if let (None, Some(text)) = (recipe.get(key), self.author.get(key)) {
                    recipe.set(key, text);
                }
            }
        }
    }

    fn would_lose_work(&self, offer: &Offer) -> bool {
        match offer {
            Offer::Dropped(_) => self
                .dropped
                .as_ref()
                .is_some_and(|(_, edits)| !edits.files.is_empty() && self.downloaded_edits.as_ref() != Some(edits)),
            Offer::Recipe(offered) => {
                let own = &self.answered.recipe;
                let is_lost = |(key, text): (&Key, &String)| offered.get(*key) != Some(text);
                own.answers.iter().any(is_lost)
                    || (own.design.is_some() && own.design != offered.design)
                    || !self.draft_edits.is_empty()
            }
        }
    }

    fn open(&mut self, offer: Offer) {
        self.before_fixes.clear();
        match offer {
            Offer::Recipe(recipe) => {
                (self.designer, self.import) = (Designer::new(&recipe), None);
                (self.answered, self.draft_edits) = (Answered::new(*recipe), Rc::default());
                self.prefer_dropped(false);
            }
            Offer::Dropped(dropped) => {
                self.runs.retain(|id, _| id == project::DRAFT_ID);
                self.dropped = Some((dropped, Rc::default()));
                self.prefer_dropped(true);
            }
        }
    }

    fn prefer_dropped(&mut self, prefers: bool) {
        if prefers != self.prefers_dropped {
            self.before_fixes.clear();
        }
        (self.prefers_dropped, self.shows_report) = (prefers, prefers);
    }

    fn edits_of(&mut self, id: &str) -> Option<&mut Rc<Edits>> {
        if id == project::DRAFT_ID {
            return Some(&mut self.draft_edits);
        }
        self.dropped.as_mut().filter(|(dropped, _)| dropped.id == id).map(|(_, edits)| edits)
    }

    fn set_open_edits(&mut self, edits: Rc<Edits>) {
        *self.edits_of(self.project().id()).expect("the open project exists") = edits;
    }

    fn answer(&mut self, recipe: Recipe) {
        for key in AUTHOR_KEYS.into_iter().filter(|&key| recipe.get(key) != self.answered.recipe.get(key)) {
            let author = Rc::make_mut(&mut self.author);
            match recipe.get(key) {
                Some(text) => author.set(key, text),
                None => author.reset(key),
            }
        }
        let earlier = std::mem::replace(&mut self.answered, Answered::new(recipe));
        let [from, to] = [&earlier, &self.answered].map(|answered| answered.resolved.value(Key::PackageName));
        if from != to {
            self.draft_edits = self.draft_edits.moved(from, to).into();
        }
        self.before_fixes.clear();
        self.prefer_dropped(false);
    }

    fn edit_design(&mut self, edit: DesignEdit) {
        let mut design = self.answered.resolved.design.clone();
        design.apply(edit.clone());
        if design != self.answered.resolved.design {
            self.designer.record(&self.answered.recipe, Some(&edit));
            self.designer.view.follow(&edit, &design);
            self.answer(self.with_design(design));
        }
    }

    fn finish_import(&mut self, FinishedImport { base, imported, file_name, title }: FinishedImport) {
        if base != self.answered.recipe.design {
            return;
        }
        let first_new = base.map_or(0, |design| design.tools.len());
        self.import =
            Some(Import::Done { tools: imported.design.tools.len() - first_new, notes: imported.notes.into() });
        self.designer.record(&self.answered.recipe, None);
        self.designer.view = View::default().showing(&[Step::Tools, Step::Row(first_new)].into());
        if first_new == 0 {
            self.designer.start = Start::Import(file_name);
        }
        let mut recipe = self.with_design(imported.design);
        importing::name_after(&title, &mut recipe);
        self.answer(recipe);
    }

    fn with_design(&self, design: Design) -> Recipe {
        let mut recipe = Recipe { answers: self.answered.recipe.answers.clone(), design: None };
        recipe.set_design(design);
        recipe
    }

    /// `step` is the history's undo or redo.
    fn travel(&mut self, step: fn(&mut Designer, &Recipe) -> Option<Recipe>) {
        if let Some(recipe) = step(&mut self.designer, &self.answered.recipe) {
            self.import = None;
            self.answer(recipe);
        }
    }

    /// Edited code no longer follows the answers, so the names in it must stop following too.
    fn pin_names_in_edited_code(&mut self) {
        let Answered { recipe, resolved } = &*self.answered;
        let code = || self.draft_edits.files.keys().filter(|path| path.ends_with(".py"));
        let is_outside = |path: &String| path.split('/').next() != Some(resolved.value(Key::PackageName));
        // Only code outside the package imports it by name.
        let in_use = [
            (Key::ToolName, code().next().is_some()),
            (Key::ToolClass, code().next().is_some()),
            (Key::PackageName, code().any(is_outside)),
        ];
        let mut loose = in_use.into_iter().filter(|&(key, is_used)| is_used && recipe.get(key).is_none()).peekable();
        if loose.peek().is_some() {
            let mut pinned = recipe.clone();
            loose.for_each(|(key, _)| pinned.set(key, resolved.value(key)));
            self.answered = Answered::new(pinned);
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Answer(change) => {
                let mut recipe = self.answered.recipe.clone();
                change(&mut recipe);
                if recipe.get(Key::Starter) != self.answered.recipe.get(Key::Starter) {
                    self.designer.record(&self.answered.recipe, None);
                }
                self.answer(recipe);
            }
            Action::EditDesign(edit) => self.edit_design(edit),
            Action::UndoDesign => self.travel(Designer::undo),
            Action::RedoDesign => self.travel(Designer::redo),
            Action::Show(view) => self.designer.view = view,
            Action::SetImport(import) => (self.import, self.notice) = (import, None),
            Action::FinishImport(finished) => self.finish_import(*finished),
            Action::Offer(mut offer) => {
                if let Offer::Recipe(recipe) = &mut offer {
                    self.fill_in_author(recipe);
                }
                self.notice = None;
                self.offer = self.would_lose_work(&offer).then(|| offer.clone());
                if self.offer.is_none() {
                    self.open(offer);
                }
            }
            Action::AcceptOffer => {
                if let Some(offer) = self.offer.take() {
                    self.open(offer);
                }
            }
            Action::DeclineOffer => self.offer = None,
            Action::PreferDropped(prefers) => self.prefer_dropped(prefers),
            Action::Edit(id, change) => {
                // Undoing an earlier fix would take this edit with it.
                self.before_fixes.clear();
                if let Some(edits) = self.edits_of(&id) {
                    change(Rc::make_mut(edits));
                }
                if id == project::DRAFT_ID {
                    self.pin_names_in_edited_code();
                }
            }
            Action::Fix(project, edits) if project == self.project() && edits != *project.edits => {
                self.before_fixes.push(project.edits);
                self.set_open_edits(edits.into());
                self.notice = None;
            }
            Action::Fix(..) => {}
            Action::UndoFix => {
                if let Some(edits) = self.before_fixes.pop() {
                    self.set_open_edits(edits);
                }
            }
            Action::Downloaded(edits) => (self.downloaded_edits, self.notice) = (edits, None),
            Action::ShowReport(shows) => self.shows_report = shows,
            Action::ChoosePlatform(choice) => self.platform = choice.into(),
            Action::Checked(subject, result) => self.checked = Some((subject, result)),
            Action::Ran(subject, run, checked) => {
                self.runs.insert(subject.project.id().into(), run.clone());
                self.checked = Some((Subject { run: Some(run), ..subject }, Ok(checked)));
                self.notice = None;
            }
            Action::ForgetCheck => self.checked = None,
            Action::Session(id, action) => {
                if id == self.project().session_id() {
                    self.session = self.session();
                }
                if id == self.session.id {
                    Rc::make_mut(&mut self.session).apply(action);
                }
            }
            Action::Notice(notice) => self.notice = notice,
            Action::Restore(Saved::Draft(answered, edits)) => {
                // An undo here would take another tab's change with it.
                if answered.recipe.design != self.answered.recipe.design {
                    self.designer.forget_history();
                }
                (self.answered, self.draft_edits) = (answered, edits);
                self.before_fixes.clear();
            }
            Action::Restore(Saved::Dropped(dropped, edits)) => {
                if self.dropped.as_ref().is_none_or(|(open, _)| *open == dropped) {
                    self.dropped = Some((dropped, edits));
                    self.before_fixes.clear();
                }
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = (*self).clone();
        next.apply(action);
        next.into()
    }
}
