//! Files that a design adds to the package: an icon, pages, SAM manifests and Python modules.

use toolsmith::recipe::design::{DesignEdit, Document, Icon, MAX_FILE_BYTES, MAX_ROWS, Step};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::scope::Scope;
use crate::browser::files::{self, Selection};
use crate::components::basics::{button, hint};
use crate::components::file_chooser::FileChooser;
use crate::pages::create::elements::{div, group};
use crate::state::{Action, Store};

const MANIFEST_OUTLINE: &str = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata:\n  name: …\nspec:\n  …";

pub fn icon(scope: &Scope) -> Vec<Html> {
    let chosen = scope.design().icon.as_ref().map(|icon| {
        // Browsers recognize the other kinds of image by their first bytes, whatever the URL calls them.
        let is_svg = icon.bytes().is_some_and(|bytes| str::from_utf8(&bytes).is_ok());
        let source = format!("data:image/{};base64,{}", if is_svg { "svg+xml" } else { "png" }, icon.base64);
        let remove = scope.editor.on(|editor, _| {
            editor.edit(DesignEdit::SetIcon(None));
            editor.focus("[name=icon]");
        });
        html! { <>
            <img class="chosen-icon" src={source} alt="The icon" />
            { button("small quiet", "", "Remove icon", remove) }
        </> }
    });
    let onchoose = scope.editor.on(|editor, selection| spawn_local(choose_icon(editor.store.clone(), selection)));
    let chooser = FileChooser { name: "icon", label: "Choose an image", style: "small", is_for_folder: false };
    vec![
        hint(&format!("An SVG, PNG, JPEG, GIF or WebP image of up to {} KiB.", MAX_FILE_BYTES / 1024)),
        div("row", vec![chooser.view(onchoose), chosen.unwrap_or_default()]),
    ]
}

async fn choose_icon(store: Store, selection: Selection) {
    let Some(file) = selection.lone_file() else { return };
    store.dispatch(match files::read(file, MAX_FILE_BYTES).await {
        Ok(image) => Action::EditDesign(DesignEdit::SetIcon(Some(Icon::new(&image)))),
        Err(error) => Action::notice(error),
    });
}

pub fn pages(list: &Scope) -> Vec<Html> {
    let pages = &list.design().docs;
    vec![
        hint("More documentation for `docs/`, in Markdown (`.md`) or reStructuredText (`.rst`)."),
        documents(list, pages, "# A heading"),
        list.add_button_with(DesignEdit::AddPage, "Add page", pages.len(), MAX_ROWS),
    ]
}

pub fn manifests(list: &Scope) -> Vec<Html> {
    let manifests = &list.design().manifests;
    vec![
        hint("Resources that Smarter creates on install, in the order of their file names. Paste one in each."),
        documents(list, manifests, MANIFEST_OUTLINE),
        list.add_button_with(DesignEdit::AddManifest, "Add manifest", manifests.len(), MAX_ROWS),
    ]
}

pub fn modules(list: &Scope) -> Vec<Html> {
    vec![hint("Your imported code, which its tools call."), documents(list, &list.design().modules, "")]
}

fn documents(list: &Scope, documents: &[Document], example: &'static str) -> Html {
    list.rows(documents, &|scope, Document { name, text }| {
        let head = vec![scope.field(Step::Name, "File name").code(name), scope.remove_button(name)];
        let contents = scope.field(Step::Text, "Contents").placeholder(example).source(text);
        group("stack", name, vec![div("document-head", head), contents, scope.messages()])
    })
}
