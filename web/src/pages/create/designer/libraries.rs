//! Dependencies, picked from the platform's libraries.

use toolsmith::platform::{Library, Platform, normalize_name};
use toolsmith::recipe::design::{DesignEdit, Step};
use yew::prelude::*;

use super::scope::Scope;
use crate::browser::typed_value;
use crate::components::basics::{button, code, hint};
use crate::pages::create::editor::Editor;
use crate::pages::create::elements::{div, labeled, span};

const ABOUT: &str = "Smarter installs nothing, so only its own libraries can be used. Those that the generated code \
                     needs are added for you.";
const MAX_SHOWN: usize = 8;
/// The search field stands in for the list's Add button, which gets the focus after a removal.
const SEARCH_ID: &str = "dependencies-add";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub editor: Editor,
}

#[component]
pub fn Libraries(Props { editor }: &Props) -> Html {
    let search = use_state(String::new);
    let (list, chosen) = (Scope::root(editor).child(Step::Dependencies), &editor.design().dependencies);
    let row = |scope: &Scope, name: &String| {
        div("", vec![div("row", vec![code(name), scope.remove_button(name)]), scope.messages()])
    };
    let found = matching(&search);
    let status = match found.len() {
        _ if search.trim().is_empty() => String::new(),
        0 => "The platform has no such library. Python's own modules need not be listed.".into(),
        count if count > MAX_SHOWN => format!("The first {MAX_SHOWN} of {count} found"),
        count => format!("{count} found"),
    };
    let value = (*search).clone();
    let oninput = move |event: InputEvent| search.set(typed_value(&event));
    let input =
        html! { <input class="input mono" id={SEARCH_ID} placeholder="pandas" spellcheck="false" {value} {oninput} /> };
    html! { <>
        { hint(ABOUT) }
        { list.rows(chosen, &row) }
        { labeled("", "Find a library", "by its name or its module's", input) }
        <p class="hint" role="status">{ status }</p>
        { div("", found.into_iter().take(MAX_SHOWN).map(|library| result(editor, library)).collect()) }
    </> }
}

fn result(editor: &Editor, library: &'static Library) -> Html {
    let action = if editor.design().dependencies.contains(&library.name) {
        span("hint", &format!("{} is added", library.name))
    } else {
        let add = editor.on(|editor, _| {
            editor.edit(DesignEdit::AddLibrary(library.name.clone()));
            editor.focus(format!("#{SEARCH_ID}"));
        });
        button("small quiet", "plus", &library.name, add)
    };
    let note = if library.direct { "" } else { ", only there for another library" };
    div("row", vec![action, span("hint", &format!("{}{note}", library.version))])
}

/// Those whose name or module starts with the text, then those that hold it.
fn matching(search: &str) -> Vec<&'static Library> {
    let wanted = normalize_name(search.trim());
    let (mut best, mut rest) = (Vec::new(), Vec::new());
    for library in Platform::newest().libraries.iter().filter(|_| !wanted.is_empty()) {
        let names = library.imports.iter().chain([&library.name]);
        match names.filter_map(|name| normalize_name(name).find(&wanted)).min() {
            Some(0) => best.push(library),
            Some(_) => rest.push(library),
            None => {}
        }
    }
    best.append(&mut rest);
    best
}
