//! What the browser's storage holds, under which keys.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toolsmith::recipe::{ReadError, Recipe};
use toolsmith::update::Resolutions;

use crate::browser::storage::{self, Scope};
use crate::project::{Answered, Dropped, Edits, FileEdit, Origin};
use crate::state::{Pending, Work};

pub const DRAFT: &str = "toolsmith.draft";
pub const DRAFT_EDITS: &str = "toolsmith.draft-edits";
pub const AUTHOR: &str = "toolsmith.author";
pub const PLATFORM: &str = "toolsmith.platform";
/// Followed by a dropped project's id. Each has its own key, so that tabs cannot overwrite each other's.
pub const DROPPED_EDITS: &str = "toolsmith.dropped-edits.";
/// The id of the project that this tab has open.
pub const OPEN: &str = "toolsmith.open";

/// It is written in one piece, so that another tab never sees edits over the wrong answers.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredWork {
    files: BTreeMap<String, FileEdit>,
    repack: bool,
    trash: BTreeMap<String, FileEdit>,
    need_migration: bool,
    /// The recipe that the draft's edits lie over. The first release did not store it.
    base: Option<String>,
    pending: Option<(String, Rc<Resolutions>)>,
    before_fixes: Vec<Rc<Edits>>,
    lineage: u32,
}

impl StoredWork {
    fn without_secrets(self) -> Self {
        let Edits { files, trash, .. } =
            Edits { files: self.files, trash: self.trash, ..Edits::default() }.without_secrets();
        let before_fixes = self.before_fixes.iter().map(|edits| edits.without_secrets().into()).collect();
        Self { files, trash, before_fixes, ..self }
    }
}

pub fn load<T: DeserializeOwned + Default>(key: &str) -> T {
    Scope::AllTabs.get(key).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

pub fn save(key: &str, value: &impl Serialize) -> bool {
    serde_json::to_string(value).is_ok_and(|text| Scope::AllTabs.set(key, &text))
}

pub fn load_recipe(key: &str) -> Result<Recipe, ReadError> {
    Scope::AllTabs.get(key).map_or(Ok(Recipe::default()), |text| Recipe::read(text.as_bytes()))
}

fn load_work(key: &str, mut work: Work) -> Work {
    let StoredWork { files, repack, trash, need_migration, base, pending, before_fixes, lineage } = load(key);
    let need_migration = need_migration || key == DRAFT_EDITS && base.is_none() && !files.is_empty();
    if let Some(answered) = base.as_deref().and_then(Answered::read) {
        work.project.origin = Origin::Created(answered);
    }
    work.project.edits = Edits { files, repack, trash, need_migration }.into();
    let pending =
        pending.and_then(|(json, resolutions)| Some(Pending { answered: Answered::read(&json)?, resolutions }));
    Work { pending, before_fixes, lineage, ..work }
}

fn save_work(key: &str, work: &Work) -> bool {
    let Edits { files, repack, trash, need_migration } = (*work.project.edits).clone();
    let base = match &work.project.origin {
        Origin::Created(answered) if work.has_edits() => Some(answered.recipe.to_json()),
        _ => None,
    };
    let pending = work.pending.as_ref().map(|it| (it.answered.recipe.to_json(), it.resolutions.clone()));
    let (before_fixes, lineage) = (work.before_fixes.clone(), work.lineage);
    let stored =
        StoredWork { files, repack, trash, need_migration, base, pending, before_fixes, lineage }.without_secrets();
    // Where space is short, the edits matter more than their history.
    save(key, &stored) || save(key, &StoredWork { before_fixes: Vec::new(), ..stored })
}

pub fn load_draft(recipe: Recipe) -> Work {
    load_work(DRAFT_EDITS, Work::created(recipe))
}

/// An earlier Toolsmith also stored the edits to files of secrets.
pub fn forget_secret_edits() {
    for key in dropped_ids().iter().map(|id| dropped_key(id)).chain([DRAFT_EDITS.into()]) {
        let stored: StoredWork = load(&key);
        let cleaned = stored.clone().without_secrets();
        if cleaned != stored {
            save(&key, &cleaned);
        }
    }
}

/// A draft that a newer Toolsmith saved is left alone.
pub fn save_draft(work: &Work) -> bool {
    // Reading a large design back on every keystroke would cost more than writing it.
    thread_local!(static WRITTEN: RefCell<String> = RefCell::default());
    let recipe = work.answered().map(|answered| answered.recipe.to_json()).unwrap_or_default();
    let saved = Scope::AllTabs.get(DRAFT).unwrap_or_default();
    let is_newer = WRITTEN.with_borrow(|written| *written != saved)
        && matches!(load_recipe(DRAFT), Err(ReadError::NewerFormat(_)));
    // Another tab must see a new lineage before the answers that come with it.
    let is_saved = !is_newer && save_work(DRAFT_EDITS, work) & Scope::AllTabs.set(DRAFT, &recipe);
    WRITTEN.set(recipe);
    is_saved
}

fn dropped_key(id: &str) -> String {
    format!("{DROPPED_EDITS}{id}")
}

/// The oldest first.
pub fn dropped_ids() -> Vec<String> {
    let mut ids =
        Vec::from_iter(Scope::AllTabs.keys().iter().filter_map(|key| Some(key.strip_prefix(DROPPED_EDITS)?.into())));
    ids.sort_unstable();
    ids
}

pub fn has_dropped(id: &str) -> bool {
    Scope::AllTabs.get(&dropped_key(id)).is_some()
}

pub async fn load_dropped_files(id: &str) -> Option<Rc<Dropped>> {
    Some(Dropped { id: id.into(), selection: storage::kept_selection(id).await? }.into())
}

pub fn load_dropped(dropped: Rc<Dropped>) -> Work {
    load_work(&dropped_key(&dropped.id), Work::dropped(dropped))
}

pub fn save_dropped(work: &Work) -> bool {
    save_work(&dropped_key(work.id()), work)
}

pub async fn forget_dropped(id: String) {
    Scope::AllTabs.remove(&dropped_key(&id));
    storage::forget_files(&id).await;
}
