//! A project's files as a tree. Only open folders are drawn, so a large project costs little.

use std::collections::BTreeMap;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::basics::{Tone, icon};
use super::paged::paged;

const ROWS_AT_ONCE: usize = 200;
const RANKS: u8 = 6;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    /// Sorted.
    pub paths: Rc<Vec<String>>,
    pub selected: AttrValue,
    pub onselect: Callback<String>,
    /// Comes first, and starts open, as `tests` does.
    #[prop_or_default]
    pub package: AttrValue,
    /// Files with findings.
    #[prop_or_default]
    pub marks: Rc<BTreeMap<String, Tone>>,
}

#[derive(Clone)]
struct Tree {
    props: Props,
    /// Whether each folder that the user has clicked is open.
    clicked: UseStateHandle<BTreeMap<String, bool>>,
}

#[component]
pub fn FileTree(props: &Props) -> Html {
    let tree = Tree { props: props.clone(), clicked: use_state(BTreeMap::new) };
    html! {
        <nav class="tree" aria-label="Project files" aria-description="The arrow keys move between files."
            onkeydown={move_focus}>
            { tree.folder("") }
        </nav>
    }
}

/// The tree is one tab stop, so the arrow keys move within it.
fn move_focus(key: KeyboardEvent) {
    let current: Element = key.target_unchecked_into();
    let tree = current.closest(".tree").ok().flatten();
    let Some(buttons) = tree.and_then(|tree| tree.query_selector_all("button").ok()) else { return };
    let Some(index) = (0..buttons.length()).find(|&index| buttons.get(index).as_ref() == Some(&current)) else {
        return;
    };
    let next = match key.key().as_str() {
        "ArrowDown" => index + 1,
        "ArrowUp" => index.saturating_sub(1),
        "Home" => 0,
        "End" => buttons.length() - 1,
        _ => return,
    };
    key.prevent_default();
    if let Some(button) = buttons.get(next) {
        let _ = button.unchecked_into::<HtmlElement>().focus();
    }
}

impl Tree {
    /// `prefix` is empty or ends with a slash, as each folder's entry does.
    fn folder(&self, prefix: &str) -> Html {
        let paths = &self.props.paths;
        let inside = paths[paths.partition_point(|path| path.as_str() < prefix)..].iter();
        let mut entries: Vec<&str> = inside
            .map_while(|path| {
                Some(&path[..prefix.len() + path.strip_prefix(prefix)?.split_inclusive('/').next()?.len()])
            })
            .collect();
        entries.dedup();
        let entries: Vec<String> = (0..RANKS)
            .flat_map(|rank| entries.iter().filter(move |entry| self.rank(entry) == rank))
            .map(|entry| entry.to_string())
            .collect();
        let (tree, start) = (self.clone(), prefix.len());
        paged(entries.len(), ROWS_AT_ONCE, move |shown| {
            html! { <ul>{ for entries[shown].iter().map(|path| tree.entry(path, &path[start..])) }</ul> }
        })
    }

    /// What an author works on comes first.
    fn rank(&self, entry: &str) -> u8 {
        match (entry.strip_suffix('/'), entry.starts_with('.')) {
            (Some(folder), _) if self.props.package == folder => 0,
            (Some("tests"), _) => 1,
            (Some(_), _) => 2,
            (None, _) if entry == toolsmith::manifest::PATH => 3,
            (None, false) => 4,
            (None, true) => 5,
        }
    }

    /// Tab stops at the selected file, or at the closed folder that holds it. With no such file, it stops everywhere.
    fn tab_index(&self, entry: &str) -> &'static str {
        let Props { paths, selected, .. } = &self.props;
        let holds_selected = selected == entry || (entry.ends_with('/') && selected.starts_with(entry));
        if holds_selected || paths.binary_search_by(|path| path.as_str().cmp(selected)).is_err() { "0" } else { "-1" }
    }

    fn entry(&self, path: &str, name: &str) -> Html {
        let owned = path.to_owned();
        let Some(name) = name.strip_suffix('/') else {
            let mark = self.props.marks.get(path);
            return html! {
                <li><button type="button" class={mark.map(|tone| tone.class())} title={mark.map(|_| "Has findings")}
                    aria-current={(self.props.selected == path).then_some("true")} tabindex={self.tab_index(path)}
                    onclick={self.props.onselect.reform(move |_| owned.clone())}>
                    { mark.map_or_else(|| icon("file"), |tone| tone.icon()) }{ name }
                </button></li>
            };
        };
        let starts_open = self.rank(path) < 2 || self.props.selected.starts_with(path);
        let is_open = self.clicked.get(path).copied().unwrap_or(starts_open);
        let clicked = self.clicked.clone();
        let onclick = move |_| {
            let mut folders = (*clicked).clone();
            folders.insert(owned.clone(), !is_open);
            clicked.set(folders);
        };
        html! {
            <li>
                <button type="button" aria-expanded={is_open.to_string()}
                    tabindex={if is_open { "-1" } else { self.tab_index(path) }} {onclick}>{ name }</button>
                if is_open { { self.folder(path) } }
            </li>
        }
    }
}
