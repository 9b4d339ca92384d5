//! The tabs that divide the form.

use toolsmith::recipe::Problem;
use yew::prelude::*;

use super::editor::Editor;
use super::elements::{span, when};
use crate::browser;
use crate::components::basics::Tone;
use crate::state::designer::Tab;

/// `aside` goes at the far end of the bar.
pub fn view(editor: &Editor, aside: Html) -> Html {
    let design = editor.design();
    let changes = editor.store.merged().map(|merged| merged.changed.len() + merged.open_conflicts().count());
    let tabs = [
        tab(editor, Tab::Project, "Project", None),
        tab(editor, Tab::Tools, "Tools", Some(design.tools.len())),
        tab(editor, Tab::Apis, "APIs", Some(design.apis.len())),
        tab(editor, Tab::Settings, "Settings", Some(design.settings.len())),
        tab(editor, Tab::More, "More", None),
        when(editor.store.work().needs_merging(), || tab(editor, Tab::Changes, "Changes", changes)),
    ];
    html! {
        <div class="subtabs">
            <div class="tabs" role="radiogroup" aria-label="Parts of the project">{ for tabs }</div>
            { aside }
        </div>
    }
}

fn tab(editor: &Editor, tab: Tab, label: &str, rows: Option<usize>) -> Html {
    let is_here = |problem: &Problem| problem.design_path().map_or(Tab::Project, Tab::of) == tab;
    let has_errors = editor.resolved().errors().any(is_here);
    let onchange = editor.on(move |editor, _| {
        editor.show_tab(tab);
        // The tabs stay in view while the form scrolls, and the next one starts at its top.
        browser::scroll_to(".create form");
    });
    html! {
        <label class="tab is-fail">
            <input type="radio" name="part" checked={editor.view().tab == tab} {onchange} />
            { label }
            { rows.map(|rows| span("badge count", &rows.to_string())).unwrap_or_default() }
            { when(has_errors, || html! { <>{ Tone::Fail.icon() }{ span("sr-only", "has errors") }</> }) }
        </label>
    }
}
