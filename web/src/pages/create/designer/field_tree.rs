//! The fields of a sample response, each with a checkbox that keeps it.

use std::collections::BTreeSet;
use std::rc::Rc;

use toolsmith::recipe::design::{DesignEdit, Response};
use toolsmith::recipe::response::{Kept, Preview, ResponseField};
use yew::prelude::*;

use crate::components::basics::{button, hint};
use crate::components::paged::paged;
use crate::pages::create::elements::{disclosure_button, div, group, is_checked, span, tag, text, thousands, when};
use crate::state::{Action, State};

const FIELDS_AT_ONCE: usize = 100;
/// A larger tree starts with its nested objects folded.
const SMALL_TREE: usize = 40;
const NONE_CHECKED: &str = "Check the fields to keep. Until you do, all are kept.";
const SOME_CHECKED: &str =
    "Only the checked fields are kept. Any that the API sends but this list lacks is dropped too.";

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub preview: Rc<Preview>,
    pub keep: Vec<Vec<String>>,
    /// The tool's index.
    pub tool: usize,
    pub store: UseReducerDispatcher<State>,
}

#[derive(Clone)]
struct Tree {
    props: Props,
    /// A design with no field checked keeps them all, so "none yet" is a state of the page alone.
    is_cleared: UseStateHandle<bool>,
    /// The fields that the user has folded or unfolded.
    toggled: UseStateHandle<BTreeSet<Vec<String>>>,
    is_small: bool,
}

#[component]
pub fn FieldTree(props: &Props) -> Html {
    let (is_cleared, toggled) = (use_state_eq(|| false), use_state(BTreeSet::new));
    let is_small = total(&props.preview.fields) <= SMALL_TREE;
    let tree = Rc::new(Tree { props: props.clone(), is_cleared, toggled, is_small });
    if props.preview.fields.is_empty() {
        return hint("This response has no fields to choose from.");
    }
    let set_all = |label, is_cleared: bool| {
        let tree = tree.clone();
        button("small quiet", "", label, Callback::from(move |_| tree.keep(Vec::new(), is_cleared)))
    };
    let title = vec![span("", "Fields to keep"), set_all("All", false), set_all("None", true)];
    let children = vec![
        tag("header", "", vec![div("row", title), span("type", "Type"), span("", "Characters")]),
        div("keep-fields", vec![tree.list(Vec::new(), props.preview.fields.len())]),
        when(tree.shows_none(), || text("p", "panel-foot", NONE_CHECKED)),
        when(!props.keep.is_empty(), || text("p", "panel-foot", SOME_CHECKED)),
    ];
    group("keep", "Fields to keep", children)
}

fn total(fields: &[ResponseField]) -> usize {
    fields.iter().map(|field| 1 + total(&field.children)).sum()
}

impl Tree {
    fn shows_none(&self) -> bool {
        *self.is_cleared && self.props.keep.is_empty()
    }

    fn keep(&self, keep: Vec<Vec<String>>, is_cleared: bool) {
        self.is_cleared.set(is_cleared);
        self.props.store.dispatch(Action::EditDesign(DesignEdit::KeepFields(self.props.tool, keep)));
    }

    fn set_kept(&self, path: &[String], is_kept: bool) {
        if self.shows_none() {
            return self.keep(vec![path.into()], false);
        }
        let mut response = Response { keep: self.props.keep.clone(), ..Response::default() };
        response.set_kept(&self.props.preview.fields, path, is_kept);
        let is_cleared = !is_kept && response.keep.is_empty();
        self.keep(response.keep, is_cleared);
    }

    /// The `count` children of the field that these indexes lead to.
    fn list(self: &Rc<Self>, indexes: Vec<usize>, count: usize) -> Html {
        let tree = self.clone();
        paged(count, FIELDS_AT_ONCE, move |shown| {
            let fields = indexes.iter().fold(&tree.props.preview.fields, |fields, &index| &fields[index].children);
            tag("ul", "", shown.map(|index| tree.entry(&fields[index], [&indexes[..], &[index]].concat())).collect())
        })
    }

    fn entry(self: &Rc<Self>, field: &ResponseField, indexes: Vec<usize>) -> Html {
        let ResponseField { path, kind, characters, children, .. } = field;
        let kept = if self.shows_none() { Kept::None } else { field.kept };
        let starts_open = self.is_small || (path.len() == 1 && *kind == "list");
        let is_open = !children.is_empty() && starts_open != self.toggled.contains(path);
        let oninput = self.on(path, |tree, path, event: InputEvent| tree.set_kept(path, is_checked(&event)));
        let toggle = self.on(path, |tree, path, _| tree.toggled.set(&*tree.toggled ^ &[path.to_vec()].into()));
        let dotted = path.join(".");
        html! {
            <li>
                <div class="keep-field">
                    <label>
                        <input type="checkbox" aria-label={dotted.clone()} checked={kept != Kept::None}
                            ~indeterminate={kept == Kept::Some} {oninput} />
                        { text("code", "clip", path.last().map_or("", String::as_str)) }
                    </label>
                    { when(!children.is_empty(), || disclosure_button(format!("Fields of {dotted}"), is_open, toggle)) }
                    { span("hint type", kind) }
                    { span("", &thousands(*characters)) }
                </div>
                { when(is_open, || self.list(indexes, children.len())) }
            </li>
        }
    }

    fn on<E: 'static>(self: &Rc<Self>, path: &[String], handle: fn(&Self, &[String], E)) -> Callback<E> {
        let (tree, path) = (self.clone(), path.to_vec());
        Callback::from(move |event| handle(&tree, &path, event))
    }
}
