//! Files that a design adds to the package: an icon, pages and SAM manifests.

use toolsmith::recipe::design::{Document, Icon, MAX_FILE_BYTES, MAX_ROWS};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::buttons::{Button, row_buttons};
use super::editing::verb;
use super::fields::{At, div, group};
use crate::browser::files::{self, Selection};
use crate::components::basics::hint;
use crate::components::file_chooser::FileChooser;
use crate::state::{Action, Store};

const MANIFEST_OUTLINE: &str = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata:\n  name: …\nspec:\n  …";

pub fn icon(at: &At, store: &Store) -> Vec<Html> {
    let icon = at.resolved.design.icon.as_slice();
    let row = |at: At, index: usize| {
        // Browsers tell the other kinds of image by their first bytes, whatever the address calls them.
        let is_svg = icon[index].bytes().is_some_and(|bytes| str::from_utf8(&bytes).is_ok());
        let source = format!("data:image/{};base64,{}", if is_svg { "svg+xml" } else { "png" }, icon[index].base64);
        let remove = Button::new(&at.path, verb::REMOVE, "small quiet").view(vec!["Remove the icon".into()]);
        div("row", vec![html! { <img class="spec-icon" src={source} alt="The icon" /> }, remove])
    };
    let store = store.clone();
    let onchoose = Callback::from(move |selection: Selection| spawn_local(choose_icon(store.clone(), selection)));
    let chooser = FileChooser { name: "icon", label: "Choose an image", style: "small", is_for_folder: false };
    vec![
        hint(&format!("An SVG, PNG, JPEG, GIF or WebP image of up to {} KiB.", MAX_FILE_BYTES / 1024)),
        div("row", vec![chooser.view(onchoose), at.rows(icon.len(), &row)]),
        at.problems(),
    ]
}

async fn choose_icon(store: Store, selection: Selection) {
    let Some(file) = selection.lone_file() else { return };
    store.dispatch(match files::read(file, MAX_FILE_BYTES).await {
        Ok(image) => super::changing(move |design| design.icon = Some(Icon::new(&image))),
        Err(reason) => Action::notice(reason),
    });
}

pub fn pages(at: &At) -> Vec<Html> {
    let pages = &at.resolved.design.docs;
    vec![
        hint("More documentation for `docs/`, in Markdown (`.md`) or reStructuredText (`.rst`)."),
        documents(at, pages, "# A heading"),
        at.adder("Add a page", "guide.md", pages.len(), MAX_ROWS),
    ]
}

pub fn manifests(at: &At) -> Vec<Html> {
    let manifests = &at.resolved.design.manifests;
    vec![
        hint("Resources that Smarter creates on install, in the order of their file names. Paste one in each."),
        documents(at, manifests, MANIFEST_OUTLINE),
        at.adder("Add a manifest", "resource.yaml", manifests.len(), MAX_ROWS),
    ]
}

fn documents(at: &At, documents: &[Document], example: &'static str) -> Html {
    let row = |at: At, index: usize| {
        let Document { name, text } = &documents[index];
        let head = div("spec-foot", vec![at.field("name", "File name").code(name), row_buttons(&at.path, name)]);
        let text = at.field("text", "Contents").placeholder(example).lines(text);
        group("spec-item stack", name, vec![head, text, at.problems()])
    };
    div("", vec![at.rows(documents.len(), &row), at.problems()])
}
