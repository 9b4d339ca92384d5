//! Starting and stopping a run in the sandbox.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;

use super::bench::Bench;
use crate::browser;
use crate::client::ask;
use crate::sandbox::{self, Halt, Sandbox};
use crate::state::session::{SessionAction, Target};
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

/// Dispatches `start`, and then what the run reports. Does nothing while another run is under way.
pub fn start(bench: &Bench, start: SessionAction, target: Target, task: SandboxTask, seconds: u32) {
    if bench.session.phase().is_some() {
        return;
    }
    bench.dispatch(start);
    // On a narrow screen the output is far below the button.
    browser::scroll_to(".outcome");
    let bench = bench.clone();
    spawn_local(async move {
        let subject = bench.store.subject();
        let onupdate = bench.on(move |update| SessionAction::Update(target, update));
        let json = sandbox_for(&bench.session.id).run(subject.clone(), task, seconds, onupdate).await;
        if let Ok(json) = &json
            && bench.project.tools.iter().any(|(_, form)| form.fields.is_none())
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
