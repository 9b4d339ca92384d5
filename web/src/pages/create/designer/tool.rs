//! One tool, in full.

use toolsmith::recipe::design::{DesignEdit, MAX_TOOLS, Method, Step, Tool, Work};
use toolsmith::recipe::{FormField, Key};
use yew::prelude::*;

use super::response::{self, Sample, use_sample};
use super::scope::Scope;
use super::{arguments, request};
use crate::browser;
use crate::components::basics::{Tone, badge, button, icon, note};
use crate::pages::create::editor::Editor;
use crate::pages::create::elements::{div, errors_badge, fold, group, span, tag, text, when};
use crate::route::Route;
use crate::state::Action;
use crate::state::session::SessionAction;

const ADVANCED: [Step; 3] = [Step::Class, Step::CacheTtl, Step::Others];
const HANDWRITTEN: &str =
    "This tool is written by hand. To change its name, its arguments or what it does, edit its code in Try.";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub editor: Editor,
    pub index: usize,
}

#[component]
pub fn ToolEditor(&Props { ref editor, index }: &Props) -> Html {
    let tool = &editor.design().tools[index];
    use_effect_with((), |()| scroll_list_to_open_tool());
    let sample = use_sample(&tool.response);
    let (advanced, scope) = Scope::root(editor).at(&[Step::Tools, Step::Row(index)]).split(&ADVANCED);
    let (advanced_request, request) = scope.child(Step::Request).split(&request::ADVANCED);
    let first_part =
        vec![basics(&scope, tool), scope.messages(), request::endpoint(&request, index, tool), request.messages()];
    let parts = vec![
        tag("section", "part", first_part),
        arguments::section(&scope.child(Step::Arguments), tool),
        when(tool.work == Work::Api, || {
            response::section(&scope.child(Step::Response), index, &tool.response, &sample)
        }),
        advanced_fold(&advanced, &advanced_request, tool),
    ];
    group(
        "panel detail",
        &format!("Tool {}", tool.name),
        vec![header(&scope, index, tool, &sample), div("divided", parts)],
    )
}

/// In place of the editor, for a tool whose code does not follow the design.
pub fn handwritten(root: &Scope, index: usize) -> Html {
    let tool = &root.design().tools[index];
    let header = tag("header", "panel-head", vec![title(tool), div("row push", vec![try_link(root.editor, index)])]);
    let messages = root.at(&[Step::Tools, Step::Row(index)]).messages();
    let body = vec![text("p", "", &tool.description), note(Tone::Info, HANDWRITTEN, Html::default()), messages];
    group("panel detail", &format!("Tool {}", tool.name), vec![header, div("panel-body stack", body)])
}

fn scroll_list_to_open_tool() {
    if let (Some(list), Some(item)) = (browser::element(".items"), browser::element(".item[aria-current]")) {
        let bottom = item.offset_top() + item.offset_height();
        list.set_scroll_top(list.scroll_top().min(item.offset_top()).max(bottom - list.client_height()));
    }
}

fn header(scope: &Scope, index: usize, tool: &Tool, sample: &Sample) -> Html {
    let (editor, tools) = (scope.editor, scope.design().tools.len());
    let effect = match tool.request.method {
        _ if tool.work != Work::Api => Html::default(),
        Method::Get | Method::Head | Method::Options => badge(Tone::Info, "Read-only"),
        Method::Post | Method::Put | Method::Patch => badge(Tone::Warn, "Writes"),
        Method::Delete => badge(Tone::Fail, "Deletes"),
    };
    let duplicate = editor.on(move |editor, _| {
        editor.edit(DesignEdit::DuplicateTool(index));
        editor.go_to(&FormField::Design([Step::Tools, Step::Row(index + 1), Step::Name].into()));
    });
    let buttons = vec![
        when(tools > 1, || scope.move_buttons(&tool.name, tools)),
        try_link(editor, index),
        when(tools < MAX_TOOLS, || button("small quiet", "copy", "Duplicate", duplicate)),
        button("small quiet", "trash", "Delete", scope.on_remove()),
    ];
    let response = when(tool.work == Work::Api, || response::link(editor, sample));
    tag("header", "panel-head", vec![title(tool), effect, response, div("row push", buttons)])
}

fn title(tool: &Tool) -> Html {
    html! { <h2 class="mono" tabindex="-1">{ if tool.name.trim().is_empty() { "Unnamed tool" } else { &tool.name } }</h2> }
}

fn try_link(editor: &Editor, index: usize) -> Html {
    let onclick = editor.on(move |Editor { store, .. }, _| {
        if let Some(entry_point) = store.answered().resolved.entry_point(index) {
            store.dispatch(Action::Session(store.project().session_id(), SessionAction::ChooseTool(entry_point)));
        }
    });
    html! { <a class="button small quiet" href={Route::Try.href()} {onclick}>{ icon("play") }{ "Try" }</a> }
}

fn basics(scope: &Scope, tool: &Tool) -> Html {
    let inherited = if tool.inherits_description { scope.editor.resolved().value(Key::Description) } else { "" };
    let hint = if tool.inherits_description && tool.description.is_empty() {
        "the project's, until you type another"
    } else {
        "tells the LLM when to call it"
    };
    let description = scope.field(Step::Description, "Description").hint(hint).placeholder(inherited);
    div("tool-basics", vec![scope.field(Step::Name, "Name").code(&tool.name), description.paragraph(&tool.description)])
}

fn advanced_fold(scope: &Scope, request: &Scope, tool: &Tool) -> Html {
    let fields = vec![
        scope.field(Step::Class, "Class").placeholder("from the name").code(&tool.class),
        scope.field(Step::CacheTtl, "Cache results").hint("seconds").placeholder("0").code(&tool.cache_ttl),
        scope.field(Step::Others, "Extra arguments").select(&tool.others),
    ];
    let calls_api = tool.work == Work::Api;
    let contents =
        if calls_api { "Class, cache, extra arguments, body, headers" } else { "Class, cache, extra arguments" };
    let summary = vec![span("hint", contents), errors_badge(scope.errors() + request.errors())];
    let request = when(calls_api, || request::advanced(request, &tool.request));
    fold("Advanced", summary, vec![div("fields", fields), scope.messages(), request])
}
