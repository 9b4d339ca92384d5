//! The Tools tab: the list of tools, and the one that is open.

use toolsmith::recipe::design::{MAX_TOOLS, Step, Tool, Work};
use toolsmith::recipe::import::estimate_tokens;
use yew::prelude::*;

use super::scope::Scope;
use super::tool::{self, ToolEditor};
use crate::components::basics::button;
use crate::pages::create::elements::{div, errors_badge, span, text, thousands};
use crate::state::designer::View;
use crate::state::importing::{Import, SourceKind};
use crate::state::{Action, State};

pub fn view(root: &Scope) -> Html {
    let (list, tools) = (root.child(Step::Tools), &root.design().tools);
    let open = tools.len().checked_sub(1).map(|last| last.min(root.editor.view().tool));
    let item = |(index, tool): (usize, &Tool)| {
        let errors = list.child(Step::Row(index)).errors();
        let (is_open, store) = (open == Some(index), root.editor.store.dispatcher());
        html! { <Item {index} name={tool.name.clone()} work={work(tool)} {errors} {is_open} {store} /> }
    };
    let tokens = format!("About {} tokens per prompt", thousands(tools.iter().map(estimate_tokens).sum()));
    let import = root.editor.on(|editor, _| {
        editor.store.dispatch(Action::SetImport(Some(Import::Asking(SourceKind::Any))));
        editor.focus("h1");
    });
    let buttons =
        vec![list.add_button("Add tool", tools.len(), MAX_TOOLS), button("small", "file", "Import tools", import)];
    let detail = |index: usize| match tools[index].work {
        // A link to the project brings the tool without its code.
        Work::Handwritten if root.editor.store.work().needs_merging() => tool::handwritten(root, index),
        _ => html! { <ToolEditor key={index} editor={root.editor.clone()} {index} /> },
    };
    html! {
        <div class="master-detail">
            <nav class="master stack" aria-label="Tools">
                <div class="panel">
                    <ul class="items" onclick={root.editor.on(|editor, _| editor.focus(".detail h2"))}>
                        { for tools.iter().enumerate().map(item) }
                    </ul>
                    { text("p", "panel-foot", &tokens) }
                </div>
                { list.messages() }
                { div("row", buttons) }
            </nav>
            if let Some(index) = open { { detail(index) } }
        </div>
    }
}

fn work(tool: &Tool) -> String {
    match tool.work {
        Work::Api => format!("{} {}", tool.request.method.label(), tool.request.path),
        Work::Function => format!("{}.{}()", tool.function.module, tool.function.name),
        Work::Compute => "Python".into(),
        Work::Handwritten => "Your own code".into(),
    }
}

#[derive(Properties, PartialEq)]
struct ItemProps {
    index: usize,
    name: String,
    work: String,
    errors: usize,
    is_open: bool,
    store: UseReducerDispatcher<State>,
}

/// A component, so that a keystroke does not draw a hundred of them again.
#[component]
fn Item(props: &ItemProps) -> Html {
    let (store, path) = (props.store.clone(), [Step::Tools, Step::Row(props.index)].into());
    let onclick = move |_| store.dispatch(Action::Show(View::default().showing(&path)));
    html! {
        <li><button type="button" class="item" aria-current={props.is_open.then_some("true")} {onclick}>
            { text("code", "clip", &props.name) }{ span("hint mono clip", &props.work) }{ errors_badge(props.errors) }
        </button></li>
    }
}
