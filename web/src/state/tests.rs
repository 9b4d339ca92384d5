use toolsmith::recipe::design::{DesignEdit, DesignPath, Step};
use toolsmith::recipe::import::Source;
use toolsmith::recipe::{Design, Key};

use super::importing::FinishedImport;
use super::session::{Input, SessionAction};
use super::*;
use crate::browser::files::Selection;
use crate::project::{Dropped, FileEdit};
use crate::worker::jobs::Merged;

fn fresh() -> State {
    State::new(Work::created(Recipe::default()))
}

fn answer(key: Key, text: &'static str) -> Action {
    Action::Answer(Box::new(move |recipe| recipe.set(key, text)))
}

fn edit(state: &mut State, path: &'static str) {
    let change = move |edits: &mut Edits| drop(edits.files.insert(path.into(), FileEdit::Text("pass".into())));
    state.apply(Action::Edit(state.project().id().into(), Box::new(change)));
}

fn drop_of(id: &str) -> Action {
    let selection = Selection { folder: Some(id.into()), ..Selection::default() };
    Action::Project(ProjectAction::Add(Rc::new(Dropped { id: id.into(), selection })))
}

fn recipe_of(key: Key, text: &str) -> Action {
    let mut recipe = Recipe::default();
    recipe.set(key, text);
    Action::Offer(recipe.into())
}

#[test]
fn answers_wait_to_be_merged_only_while_there_are_edits() {
    let mut state = fresh();
    state.apply(answer(Key::ExtensionName, "Tides"));
    edit(&mut state, "tides/tools.py");
    state.apply(answer(Key::ExtensionName, "Moon"));
    assert_eq!([state.project().name(), state.work().name()], ["Tides", "Moon"]);
    state.apply(Action::Edit(DRAFT_ID.into(), Box::new(|edits| *edits = Edits::default())));
    assert!(state.work().pending.is_none() && state.project().name() == "Moon");
}

#[test]
fn a_draft_shows_the_answers_of_its_edited_manifest_and_can_go_back_to_the_forms() {
    let mut state = fresh();
    edit(&mut state, "pyproject.toml");
    assert!(!state.work().can_be_answered());
    let mut recipe = Recipe::default();
    recipe.set(Key::ExtensionName, "Tides");
    state.apply(Action::OwnAnswers(OwnAnswers { of: state.project(), result: Ok(Answered::new(recipe)) }));
    edit(&mut state, "README.md");
    assert!(state.work().can_be_answered() && state.work().name() == "Tides");
    state.apply(Action::Answer(Box::new(|recipe| recipe.reset(Key::ExtensionName))));
    assert!(state.work().awaits_merge() && state.work().name() == "My Extension");
}

#[test]
fn a_deleted_file_comes_back_with_its_edits() {
    let mut edits = Edits::default();
    edits.files.insert("a.py".into(), FileEdit::Text("pass".into()));
    let before = edits.clone();
    for path in ["a.py", "untouched.py"] {
        edits.delete(path.into());
        edits.restore(path);
    }
    assert_eq!(edits, before);
}

#[test]
fn edits_that_another_tab_discards_stay_until_the_user_decides() {
    for keeps in [true, false] {
        let mut state = fresh();
        state.apply(drop_of("first"));
        edit(&mut state, "a.py");
        state.apply(Action::Project(ProjectAction::Restore("first".into(), None)));
        assert!(state.discarded_work().is_some() && state.work().has_edits());
        state.apply(Action::Project(ProjectAction::KeepDiscarded(keeps)));
        assert!(state.discarded_work().is_none() && state.work().has_edits() == keeps);
    }
}

fn follow(tab: &mut State, other: &State) {
    tab.apply(Action::Project(ProjectAction::Restore(DRAFT_ID.into(), Some(other.draft().clone().into()))));
}

#[test]
fn each_tab_is_asked_before_its_draft_gives_way_to_another() {
    for (second_has_edits, first_shows_draft) in [(true, true), (false, true), (true, false)] {
        let (mut first, mut second) = (fresh(), fresh());
        edit(&mut first, "a.py");
        follow(&mut second, &first);
        assert!(second.discarded_work().is_none() && second.draft().has_edits());
        if !first_shows_draft {
            first.apply(drop_of("other"));
        }
        second.apply(recipe_of(Key::ExtensionName, "Second"));
        second.apply(Action::AcceptOffer);
        if second_has_edits {
            edit(&mut second, "b.py");
        }
        follow(&mut first, &second);
        edit(&mut first, "c.py");
        assert!(first.discarded_work().is_some_and(|work| work.project.edits.files.contains_key("a.py")));

        first.apply(Action::Project(ProjectAction::KeepDiscarded(true)));
        follow(&mut second, &first);
        assert_eq!(second.discarded_work().map(Work::name).as_deref(), Some("Second"));
        second.apply(Action::Project(ProjectAction::KeepDiscarded(false)));
        assert!(second.draft().project == first.draft().project);
    }
}

#[test]
fn a_drop_is_not_replaced_by_a_project_that_is_restored_after_it() {
    let mut earlier = fresh();
    earlier.apply(drop_of("earlier"));
    edit(&mut earlier, "a.py");
    for (drop, open) in [(None, "earlier"), (Some(drop_of("new")), "new")] {
        let mut state = fresh();
        drop.into_iter().for_each(|drop| state.apply(drop));
        state.apply(Action::Project(ProjectAction::Restore("earlier".into(), Some(earlier.work().clone().into()))));
        state.apply(Action::Project(ProjectAction::Resume("earlier".into())));
        assert_eq!(state.work().id(), open);
    }
}

#[test]
fn a_recipe_replaces_a_draft_only_when_the_user_agrees() {
    let mut state = fresh();
    state.apply(recipe_of(Key::ExtensionName, "First"));
    state.apply(recipe_of(Key::ExtensionName, "Second"));
    assert_eq!(state.project().name(), "First");
    state.apply(Action::AcceptOffer);
    assert_eq!(state.project().name(), "Second");
}

#[test]
fn an_authors_details_fill_their_own_recipes_only() {
    let mut state = fresh();
    state.apply(answer(Key::AuthorEmail, "pat@example.org"));
    state.apply(recipe_of(Key::ExtensionName, "Tides"));
    assert_eq!(state.answered().recipe.get(Key::AuthorEmail), Some("pat@example.org"));
    state.apply(recipe_of(Key::AuthorName, "Another"));
    state.apply(Action::AcceptOffer);
    assert_eq!(state.answered().recipe.get(Key::AuthorEmail), None);
    state.apply(recipe_of(Key::ExtensionName, "Mine again"));
    state.apply(Action::AcceptOffer);
    assert_eq!(state.answered().recipe.get(Key::AuthorEmail), Some("pat@example.org"));
}

#[test]
fn a_drop_keeps_every_project_that_has_edits() {
    let mut state = fresh();
    for (id, is_edited) in [("first", true), ("second", false), ("third", false)] {
        state.apply(drop_of(id));
        if is_edited {
            edit(&mut state, "a.py");
        }
    }
    assert!(state.works().iter().map(Work::id).eq([DRAFT_ID, "first", "third"]));
}

#[test]
fn the_edits_of_a_folder_that_is_read_again_stay_over_its_stored_copy() {
    let mut state = fresh();
    state.apply(drop_of("before"));
    edit(&mut state, "a.py");
    state.apply(drop_of("after"));
    let selection = Selection { is_folder_copy: true, ..Selection::default() };
    state.apply(Action::Project(ProjectAction::UseCopy(Rc::new(Dropped { id: "before".into(), selection }))));
    assert!(state.project().id() == "after" && !state.work().has_edits());
    state.apply(Action::Project(ProjectAction::Open("before".into())));
    assert!(state.work().has_edits() && state.project().dropped().unwrap().selection.is_folder_copy);
}

#[test]
fn a_merge_that_smarter_would_refuse_stays_pending() {
    for is_refused in [true, false] {
        let mut state = fresh();
        edit(&mut state, "a.py");
        state.apply(answer(Key::Timeout, "60"));
        let merged = Merged { is_refused, ..Merged::default() };
        state.apply(Action::Merged(state.work().finish_merge(Ok(merged.into()))));
        state.apply(Action::AcceptMerge);
        assert_eq!(state.work().pending.is_some(), is_refused);
    }
}

#[test]
fn undoing_a_fix_never_takes_a_later_edit() {
    let mut state = fresh();
    let fix = |state: &State| Action::Fix(state.project(), Edits { repack: true, ..Edits::default() });
    state.apply(fix(&state));
    state.apply(Action::UndoFix);
    assert!(state.project().edits.is_empty());
    state.apply(fix(&state));
    edit(&mut state, "README.md");
    state.apply(Action::UndoFix);
    assert_eq!(state.project().edits.files.len(), 1);
}

fn type_secret(id: String) -> Action {
    Action::Session(id, SessionAction::Type(Input::Secret("api_key".into()), "secret".into()))
}

#[test]
fn what_is_typed_in_try_stays_with_its_project() {
    let mut state = fresh();
    state.apply(type_secret(state.project().session_id()));
    state.apply(answer(Key::AuthorName, "Ada"));
    assert_eq!(state.session().typed.len(), 1);

    state.apply(answer(Key::ExtensionName, "Another"));
    assert!(state.session().typed.is_empty());
}

#[test]
fn a_late_action_does_not_reach_the_next_projects_session() {
    let mut state = fresh();
    let earlier = state.project().session_id();
    state.apply(answer(Key::ExtensionName, "Another"));
    state.apply(Action::Session(state.project().session_id(), SessionAction::ChooseTool("a:B".into())));
    state.apply(type_secret(earlier));
    assert_eq!((state.session().tool.as_str(), state.session().typed.len()), ("a:B", 0));
}

fn tool(index: usize) -> DesignPath {
    [Step::Tools, Step::Row(index)].into()
}

fn edited(edits: impl IntoIterator<Item = DesignEdit>) -> State {
    let mut state = fresh();
    edits.into_iter().for_each(|edit| state.apply(Action::EditDesign(edit)));
    state
}

fn add_tool() -> DesignEdit {
    DesignEdit::Add([Step::Tools].into())
}

fn tool_names(state: &State) -> Vec<&str> {
    state.answered().resolved.design.tools.iter().map(|tool| tool.name.as_str()).collect()
}

#[test]
fn each_step_is_undone_and_redone_whatever_has_moved_since() {
    let edits = [
        add_tool(),
        DesignEdit::Remove(tool(0).join(Step::Arguments).join(Step::Row(0))),
        DesignEdit::DuplicateTool(0),
        DesignEdit::Remove(tool(0)),
        DesignEdit::Move(tool(0), 1),
        DesignEdit::Remove([Step::Apis, Step::Row(0)].into()),
    ];
    let recipe_after = |steps: usize| edited(edits[..steps].to_vec()).answered().recipe.clone();
    let mut state = edited(edits.clone());
    for steps in (0..edits.len()).rev() {
        state.apply(Action::UndoDesign);
        assert_eq!(state.answered().recipe, recipe_after(steps));
    }
    for steps in 1..=edits.len() {
        state.apply(Action::RedoDesign);
        assert_eq!(state.answered().recipe, recipe_after(steps));
        assert_eq!(state.designer.view, edited(edits[..steps].to_vec()).designer.view);
    }
}

#[test]
fn a_run_of_typing_is_one_step_and_an_undo_keeps_the_answers() {
    let typed = ["t", "ti", "tides"].map(|text| DesignEdit::SetText(tool(1).join(Step::Name), text.into()));
    let mut state = edited([add_tool()].into_iter().chain(typed));
    state.apply(answer(Key::Timeout, "45"));
    state.apply(Action::UndoDesign);
    assert_eq!(tool_names(&state), ["my_extension", "new_tool"]);
    assert_eq!(state.answered().recipe.get(Key::Timeout), Some("45"));
}

#[test]
fn the_history_ends_with_its_project() {
    let mut state = edited([add_tool(), DesignEdit::Remove(tool(1))]);
    state.apply(recipe_of(Key::ExtensionName, "Next"));
    state.apply(Action::AcceptOffer);
    state.apply(Action::UndoDesign);
    assert_eq!(tool_names(&state), ["next"]);
}

#[test]
fn an_edit_that_changes_nothing_leaves_the_starter_in_force() {
    let state = edited([DesignEdit::Move(tool(0), 1), DesignEdit::Remove(tool(3)), DesignEdit::DuplicateTool(3)]);
    assert!(state.answered().recipe.design.is_none() && !state.designer.can_undo());
}

#[test]
fn an_import_is_taken_once_and_can_be_undone() {
    let source = Source::read(br#"[{"name": "tides"}]"#, "").unwrap();
    let imported = source.import(&source.select(&[]).unwrap(), &Design::default()).unwrap();
    let mut state = fresh();
    for _ in 0..2 {
        let (imported, file_name, title) = (imported.clone(), String::new(), "Harbor".into());
        state.apply(Action::FinishImport(FinishedImport { base: None, imported, file_name, title }.into()));
    }
    assert_eq!((tool_names(&state), state.project().name()), (vec!["tides"], "Harbor".into()));
    state.apply(Action::UndoDesign);
    assert!(state.answered().recipe.design.is_none() && !state.designer.can_undo());
}
