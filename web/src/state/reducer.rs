//! Every way in which the state changes.

use std::rc::Rc;

use toolsmith::check::confirm::Run;
use toolsmith::recipe::design::{DesignEdit, Step};
use toolsmith::recipe::{Design, Key, Recipe};
use toolsmith::update::Resolution;
use yew::Reducible;

use super::designer::{Designer, Start, View};
use super::importing::{self, FinishedImport, Import};
use super::session::SessionAction;
use super::{LatestMerge, OwnAnswers, ProjectAction, State};
use crate::client::JobError;
use crate::project::{DRAFT_ID, Edits, PlatformChoice, Project, Subject};
use crate::worker::jobs::Checked;

pub enum Action {
    /// Changes the open project's answers.
    Answer(Box<dyn FnOnce(&mut Recipe)>),
    /// Changes the design in force, which becomes the author's own if it was a starter's.
    EditDesign(DesignEdit),
    UndoDesign,
    RedoDesign,
    Show(View),
    SetImport(Option<Import>),
    /// Takes the imported design, unless the author's has changed since it was asked for.
    FinishImport(Box<FinishedImport>),
    /// Makes a recipe the draft: at once if that loses nothing, and otherwise after asking.
    Offer(Box<Recipe>),
    AcceptOffer,
    DeclineOffer,
    Project(ProjectAction),
    OwnAnswers(OwnAnswers),
    Merged(Rc<LatestMerge>),
    /// Decides the conflict with this ID, or opens it again.
    Resolve(String, Option<Resolution>),
    /// Makes the latest merge part of the open project, if it is current and acceptable.
    AcceptMerge,
    /// Takes back the changes of answers that wait to be merged.
    CancelMerge,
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
    Retry,
    /// Changes the session with this id. An action that arrives late, for a session that has been replaced, is ignored.
    Session(String, SessionAction),
    Notice(Option<String>),
    /// What another tab has saved.
    RestoreAuthor(Recipe),
}

impl Action {
    /// Shows an error above the page.
    pub fn notice(error: impl ToString) -> Self {
        Self::Notice(Some(error.to_string()))
    }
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

    pub(super) fn would_lose_work(&self, offered: &Recipe) -> bool {
        let Some(own) = self.draft().answered().map(|answered| &answered.recipe) else { return false };
        let is_lost = |(key, text): (&Key, &String)| offered.get(*key) != Some(text);
        own.answers.iter().any(is_lost)
            || (own.design.is_some() && own.design != offered.design)
            || self.draft().has_edits()
    }

    fn answer(&mut self, recipe: Recipe) {
        let earlier = self.answered().clone();
        let changed = AUTHOR_KEYS.into_iter().filter(|&key| recipe.get(key) != earlier.recipe.get(key));
        // A dropped project may be somebody else's.
        for key in changed.filter(|_| self.open == DRAFT_ID) {
            let author = Rc::make_mut(&mut self.author);
            match recipe.get(key) {
                Some(text) => author.set(key, text),
                None => author.reset(key),
            }
        }
        self.work_mut().answer(recipe);
        self.shows_report &= self.open != DRAFT_ID;
    }

    fn edit_design(&mut self, edit: DesignEdit) {
        let mut design = Design::clone(&self.answered().resolved.design);
        design.apply(edit.clone());
        if design != *self.answered().resolved.design {
            self.record_design(Some(&edit));
            self.designer.view.follow(&edit, &design);
            self.answer(self.with_design(design));
        }
    }

    fn finish_import(&mut self, FinishedImport { base, imported, file_name, title }: FinishedImport) {
        if base != self.design_to_extend() {
            return;
        }
        let first_new = base.map_or(0, |design| design.tools.len());
        self.import =
            Some(Import::Done { tools: imported.design.tools.len() - first_new, notes: imported.notes.into() });
        self.record_design(None);
        self.designer.view = View::default().showing(&[Step::Tools, Step::Row(first_new)].into());
        if first_new == 0 {
            self.designer.start = Start::Import(file_name);
        }
        let mut recipe = self.with_design(imported.design);
        if !self.work().needs_merging() {
            importing::name_after(&title, &mut recipe);
        }
        self.answer(recipe);
    }

    fn record_design(&mut self, edit: Option<&DesignEdit>) {
        let answered = self.answered().clone();
        self.designer.record(&answered.recipe, edit);
    }

    fn with_design(&self, design: Design) -> Recipe {
        let mut recipe = Recipe { answers: self.answered().recipe.answers.clone(), design: None };
        recipe.set_design(design);
        recipe
    }

    /// `step` is the history's undo or redo.
    fn travel(&mut self, step: fn(&mut Designer, &Recipe) -> Option<Recipe>) {
        let answered = self.answered().clone();
        if let Some(recipe) = step(&mut self.designer, &answered.recipe) {
            self.import = None;
            self.answer(recipe);
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Answer(change) => {
                let mut recipe = self.answered().recipe.clone();
                change(&mut recipe);
                if recipe.get(Key::Starter) != self.answered().recipe.get(Key::Starter) {
                    self.record_design(None);
                }
                self.answer(recipe);
            }
            Action::EditDesign(edit) => self.edit_design(edit),
            Action::UndoDesign => self.travel(Designer::undo),
            Action::RedoDesign => self.travel(Designer::redo),
            Action::Show(view) => self.designer.view = view,
            Action::SetImport(import) => (self.import, self.notice) = (import, None),
            Action::FinishImport(finished) => self.finish_import(*finished),
            Action::Offer(mut recipe) => {
                self.fill_in_author(&mut recipe);
                (self.notice, self.offer) = (None, None);
                if self.would_lose_work(&recipe) {
                    self.offer = Some(recipe.into())
                } else {
                    self.replace_draft(*recipe, false)
                }
            }
            Action::AcceptOffer => {
                if let Some(recipe) = self.offer.take() {
                    self.replace_draft(Rc::unwrap_or_clone(recipe), true);
                }
            }
            Action::DeclineOffer => self.offer = None,
            Action::Project(action) => self.apply_to_projects(action),
            Action::OwnAnswers(own) if own.of.id() == self.open => self.work_mut().own_answers = Some(own),
            Action::OwnAnswers(_) => {}
            Action::Merged(merge) => self.merge = Some(merge),
            Action::Resolve(conflict, resolution) => self.work_mut().resolve(conflict, resolution),
            Action::AcceptMerge => self.accept_merge(),
            Action::CancelMerge => {
                self.work_mut().cancel_merge();
                self.designer.forget_history();
            }
            Action::Edit(id, change) => {
                if let Some(work) = self.works.iter_mut().find(|work| work.id() == id) {
                    work.edit(change);
                }
            }
            Action::Fix(project, edits) if project == self.project() && edits != *project.edits => {
                self.work_mut().fix(edits);
                self.notice = None;
            }
            Action::Fix(..) => {}
            Action::UndoFix => self.work_mut().undo_fix(),
            Action::Downloaded(edits) => (self.downloaded_edits, self.notice) = (edits, None),
            Action::ShowReport(shows) => self.shows_report = shows,
            Action::ChoosePlatform(choice) => self.platform = choice.into(),
            Action::Checked(subject, result) => self.checked = Some((subject, result)),
            Action::Ran(subject, run, checked) => {
                self.runs.insert(subject.project.id().into(), run.clone());
                self.checked = Some((Subject { run: Some(run), ..subject }, Ok(checked)));
                self.notice = None;
            }
            Action::Retry => {
                self.retries += 1;
                (self.checked, self.merge) = (None, None);
                self.work_mut().own_answers.take_if(|own| own.result.is_err());
            }
            Action::Session(id, action) => {
                if id == self.project().session_id() {
                    self.session = self.session();
                }
                if id == self.session.id {
                    Rc::make_mut(&mut self.session).apply(action);
                }
            }
            Action::Notice(notice) => self.notice = notice,
            Action::RestoreAuthor(author) => self.author = author.into(),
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
