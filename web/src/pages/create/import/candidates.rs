//! What a document offers, searchable and grouped by tag. Only open groups are drawn, a page at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use toolsmith::recipe::import::{Candidate, Effect, Listing};
use yew::prelude::*;

use super::picker::noun;
use crate::browser::typed_value;
use crate::components::basics::{Tone, badge, button, count, icon, prose};
use crate::components::paged::paged;
use crate::pages::create::elements::{div, is_checked, segmented, span, tag, text, thousands, when};

const ROWS_AT_ONCE: usize = 100;
/// With no more rows than this in all, every group starts open.
const FEW_ROWS: usize = 40;

/// Indexes into the listing's candidates.
type Selected = UseStateHandle<Rc<BTreeSet<usize>>>;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub listing: Rc<Listing>,
    pub selected: Selected,
}

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    ReadOnly,
    Selected,
}

#[derive(Clone, PartialEq)]
struct Group {
    /// Empty for the candidates that have no tag.
    tag: String,
    members: Rc<[usize]>,
}

#[component]
pub fn Candidates(props: &Props) -> Html {
    let (search, filter) = (use_state(String::new), use_state(|| Filter::All));
    // The selection is no dependency, so that a row does not vanish from "Selected" as it is unchecked.
    let groups = use_memo(((*search).clone(), *filter), |(search, filter)| props.groups(search, *filter));
    let shown: Rc<[usize]> = groups.iter().flat_map(|group| group.members.iter().copied()).collect();

    let candidates = &props.listing.candidates;
    let read_only = candidates.iter().filter(|candidate| candidate.effect == Effect::Reads).count();
    let filters = [Filter::All, Filter::ReadOnly, Filter::Selected];
    let labels = [("All", candidates.len()), ("Read-only", read_only), ("Selected", props.selected.len())];
    let labels = labels.map(|(label, amount)| format!("{label} ({})", thousands(amount)));
    let list = match groups.as_slice() {
        [] => text("p", "panel-body hint", "Nothing matches."),
        [only] => props.rows(&only.members),
        _ => {
            let (props, start_open, groups) = (props.clone(), shown.len() <= FEW_ROWS, groups.clone());
            paged(groups.len(), ROWS_AT_ONCE, move |page| {
                let fold = |group: &Group| {
                    let key = format!("{start_open} {}", group.tag);
                    html! { <GroupFold {key} list={props.clone()} group={group.clone()} {start_open} /> }
                };
                div("divided", vec![groups[page].iter().map(fold).collect()])
            })
        }
    };
    let scope = if groups.len() == 1 { "Tokens".into() } else { format!("In all {} groups", groups.len()) };
    let (chosen_filter, value) = (*filter as usize, (*search).clone());
    let onfilter = Callback::from(move |index: usize| filter.set(filters[index]));
    let oninput = move |event: InputEvent| search.set(typed_value(&event));
    html! {
        <section class="panel candidates" aria-label="What can be imported">
            <header class="panel-head filter">
                <label class="search">
                    { icon("search") }
                    <input class="input" type="search" aria-label="Search" {value} {oninput}
                        placeholder="Search by name, path, summary or tag" />
                </label>
                { segmented("Show", &labels, chosen_filter, onfilter) }
            </header>
            { when(!groups.is_empty(), || props.toolbar(&shown, &scope)) }
            { list }
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct GroupProps {
    list: Props,
    group: Group,
    start_open: bool,
}

#[component]
fn GroupFold(GroupProps { list, group, start_open }: &GroupProps) -> Html {
    let is_open = use_state(|| *start_open);
    let selected = group.members.iter().filter(|index| list.selected.contains(index)).count();
    let onclick = {
        let is_open = is_open.clone();
        move |click: MouseEvent| {
            click.prevent_default();
            is_open.set(!*is_open);
        }
    };
    html! {
        <details class="fold tag" open={*is_open}>
            <summary {onclick}>
                { span("clip", if group.tag.is_empty() { "Other" } else { &group.tag }) }
                { when(selected > 0, || badge(Tone::Info, &format!("{selected} selected"))) }
                { span("hint", &count(group.members.len(), noun(&list.listing.format))) }
            </summary>
            if *is_open { { list.toolbar(&group.members, "Tokens") }{ list.rows(&group.members) } }
        </details>
    }
}

impl Props {
    /// The matching candidates by their first tag, in the document's order.
    fn groups(&self, search: &str, filter: Filter) -> Vec<Group> {
        let search = search.to_lowercase();
        let mut by_tag = BTreeMap::<&str, Vec<usize>>::new();
        for (index, candidate) in self.listing.candidates.iter().enumerate() {
            let passes = match filter {
                Filter::All => true,
                Filter::ReadOnly => candidate.effect == Effect::Reads,
                Filter::Selected => self.selected.contains(&index),
            };
            if passes && (search.is_empty() || matches(candidate, &search)) {
                by_tag.entry(candidate.tags.first().map_or("", String::as_str)).or_default().push(index);
            }
        }
        let mut groups =
            Vec::from_iter(by_tag.into_iter().map(|(tag, members)| Group { tag: tag.into(), members: members.into() }));
        groups.sort_unstable_by_key(|group| group.members[0]);
        groups
    }

    fn set_selected(&self, indexes: impl Iterator<Item = usize>, is_selected: bool) {
        let mut selected = (**self.selected).clone();
        for index in indexes.filter(|&index| self.listing.candidates[index].unsupported.is_none()) {
            let _ = if is_selected { selected.insert(index) } else { selected.remove(&index) };
        }
        self.selected.set(selected.into());
    }

    /// Buttons that act on all these candidates.
    fn toolbar(&self, members: &Rc<[usize]>, caption: &str) -> Html {
        let action = |label, applies: fn(&Candidate) -> bool, is_selected| {
            let (list, members) = (self.clone(), members.clone());
            let onclick = Callback::from(move |_| {
                list.set_selected(
                    members.iter().copied().filter(|&index| applies(&list.listing.candidates[index])),
                    is_selected,
                );
            });
            button("small quiet", "", label, onclick)
        };
        let reads = |candidate: &Candidate| candidate.effect == Effect::Reads;
        let has_reads = members.iter().any(|&index| reads(&self.listing.candidates[index]));
        let buttons = vec![
            when(has_reads, || action("Select read-only", reads, true)),
            action("Select all", |_| true, true),
            action("Clear", |_| true, false),
            span("hint push", caption),
        ];
        div("tag-tools", buttons)
    }

    fn rows(&self, members: &Rc<[usize]>) -> Html {
        let (list, members) = (self.clone(), members.clone());
        paged(members.len(), ROWS_AT_ONCE, move |page| {
            tag("ul", "", members[page].iter().map(|&index| list.row(index)).collect())
        })
    }

    fn row(&self, index: usize) -> Html {
        let Candidate { name, endpoint, summary, effect, unsupported, tokens, .. } = &self.listing.candidates[index];
        let list = self.clone();
        let oninput = move |event: InputEvent| list.set_selected([index].into_iter(), is_checked(&event));
        let mark = match (unsupported, effect) {
            (Some(_), _) => badge(Tone::Idle, "Not supported"),
            (None, Effect::Writes) => badge(Tone::Warn, "Writes"),
            (None, Effect::Deletes) => badge(Tone::Fail, "Deletes"),
            (None, Effect::Reads | Effect::Unknown) => Html::default(),
        };
        let last = match unsupported {
            Some(reason) => tag("span", "reason", vec![prose(reason)]),
            None => tag("span", "tokens", vec![thousands(*tokens).into(), span("sr-only", " tokens")]),
        };
        let method = endpoint
            .as_ref()
            .map(|it| span(if *effect == Effect::Reads { "method get" } else { "method" }, &it.method));
        html! {
            <li><label class="operation">
                <input type="checkbox" checked={self.selected.contains(&index)}
                    disabled={unsupported.is_some()} {oninput} />
                { method.unwrap_or_default() }
                { breakable(endpoint.as_ref().map_or(name, |endpoint| &endpoint.path)) }
                { span("summary", summary) }{ mark }{ last }
            </label></li>
        }
    }
}

/// A path that wraps at its slashes.
fn breakable(path: &str) -> Html {
    tag("code", "", path.split_inclusive('/').map(|segment| html! { <>{ segment }<wbr /></> }).collect())
}

/// Whether the candidate has each word of the search, which is in lower case.
fn matches(candidate: &Candidate, search: &str) -> bool {
    let Candidate { name, id, endpoint, tags, summary, .. } = candidate;
    let endpoint = endpoint.as_ref().map(ToString::to_string).unwrap_or_default();
    let text = format!("{name} {id} {endpoint} {} {summary}", tags.join(" ")).to_lowercase();
    search.split_whitespace().all(|word| text.contains(word))
}
