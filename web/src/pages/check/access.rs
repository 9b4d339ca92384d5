//! What the extension can access.

use std::rc::Rc;

use toolsmith::capabilities::{CAVEAT, Capability, CapabilityKind};
use yew::prelude::*;

use crate::components::basics::{Tone, badge, code, icon};
use crate::components::paged::paged;
use crate::project::Location;
use crate::worker::jobs::Checked;

const ITEMS_AT_ONCE: usize = 12;

pub fn view(checked: &Rc<Checked>, onopen: &Callback<Location>) -> Html {
    let capabilities = &checked.report.capabilities;
    let groups = capabilities.chunk_by(|a, b| a.kind == b.kind).map(|items| group(items, onopen));
    html! {
        <section class="panel access" id="access" tabindex="-1">
            <header><h2>{ "What it can access" }</h2><p>{ CAVEAT }</p></header>
            if capabilities.is_empty() {
                <p class="panel-foot">{ "No use of the network, files, the environment or the platform was found." }</p>
            }
            { for groups }
        </section>
    }
}

fn group(items: &[Capability], onopen: &Callback<Location>) -> Html {
    let (kind, items, onopen) = (items[0].kind, items.to_vec(), onopen.clone());
    let list = paged(items.len(), ITEMS_AT_ONCE, move |shown| {
        html! { <ul>{ for items[shown].iter().map(|capability| item(capability, &onopen)) }</ul> }
    });
    html! { <section class="access-group"><h3>{ icon(icon_of(kind)) }{ kind.title() }</h3><div>{ list }</div></section> }
}

fn item(capability: &Capability, onopen: &Callback<Location>) -> Html {
    let location = (capability.file.clone(), capability.line);
    html! {
        <li class={capability.high_risk.then_some(Tone::Fail.class())}>
            { code(&capability.detail) }
            <span class="hint">{ capability.effect.as_str() }</span>
            if capability.high_risk { { badge(Tone::Fail, "High risk") } }
            <button type="button" class="link" onclick={onopen.reform(move |_| location.clone())}>{ capability.location() }</button>
        </li>
    }
}

fn icon_of(kind: CapabilityKind) -> &'static str {
    match kind {
        CapabilityKind::Network => "globe",
        CapabilityKind::Secret => "lock",
        CapabilityKind::Environment => "sliders",
        CapabilityKind::Files => "file",
        CapabilityKind::Subprocess => "terminal",
        CapabilityKind::DynamicCode => "code",
        CapabilityKind::Platform => "layers",
        CapabilityKind::Hook => "bolt",
        CapabilityKind::Resource => "box",
        CapabilityKind::Unread => "question",
    }
}
