//! Starting and stopping a run in the sandbox.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::bench::Bench;
use crate::browser;
use crate::components::basics::{button, hint};
use crate::sandbox::{self, Halt, Sandbox};
use crate::state::session::{Execution, SessionAction, Target};
use crate::worker::ask;
use crate::worker::jobs::{LoadedForms, SandboxTask};

thread_local! {
    /// Python takes seconds to start, so it outlives a visit to another page. With the id of the session that it serves.
    static SANDBOX: RefCell<(String, Rc<Sandbox>)> = RefCell::default();
}

/// Two projects never share an interpreter, since the code of one could read the other's secrets.
fn sandbox_for(session: &str) -> Rc<Sandbox> {
    SANDBOX.with_borrow_mut(|(served, sandbox)| {
        if served != session {
            sandbox.stop();
            (*served, *sandbox) = (session.into(), Rc::default());
        }
        sandbox.clone()
    })
}

pub fn stop(session: &str) {
    sandbox_for(session).stop();
}

/// Does nothing while another run is under way.
pub fn start(bench: &Bench, target: Target, task: SandboxTask, seconds: u32) {
    if bench.session.phase().is_some() {
        return;
    }
    bench.dispatch(SessionAction::Start(target));
    let bench = bench.clone();
    spawn_local(async move {
        let subject = bench.store.subject();
        let onupdate = bench.on(move |update| SessionAction::Update(target, update));
        let json = sandbox_for(&bench.session.id).run(subject.clone(), task, seconds, onupdate).await;
        if let Ok(json) = &json
            && bench.project.forms.iter().any(|form| form.fields.is_none())
            && let Ok(forms) = ask(Some(subject), LoadedForms(json.clone())).await
            && !forms.is_empty()
        {
            bench.dispatch(SessionAction::LoadForms(forms));
        }
        let unreadable = || Halt::Crashed("The sandbox's answer could not be read.".into());
        let ending = json.and_then(|json| sandbox::parse(&json).map(Rc::new).ok_or_else(unreadable));
        bench.dispatch(SessionAction::End(target, ending));
    });
}

/// The button that starts a run, and its progress. `outcome` is announced to screen readers.
pub fn controls(bench: &Bench, execution: &Execution, label: &str, start: fn(&Bench), outcome: &str) -> Html {
    let onstop = bench.callback(|bench, _| {
        stop(&bench.session.id);
        browser::focus(".start .button");
    });
    html! { <>
        <div class="row start">
            { button("primary", "play", label, bench.callback(move |bench, _| start(bench))) }
            { hint("Ctrl + Enter") }
            <p class="sr-only" role="status">{ if execution.phase.is_some() { "Running" } else { outcome } }</p>
        </div>
        if let Some(phase) = bench.session.phase() { { phase.view(onstop) } }
    </> }
}
