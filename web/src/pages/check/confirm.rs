//! "Run to confirm": loads the checked project in a fresh interpreter, and replaces the report.

use std::rc::Rc;

use serde_json::{Value, json};
use toolsmith::check::{CheckedBy, Verdict};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{button, hint};
use crate::sandbox::{Halt, Phase, Sandbox, Update};
use crate::state::{Action, Store, use_store};
use crate::worker::ask;
use crate::worker::jobs::{self, Checked, Gather};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub checked: Rc<Checked>,
}

#[component]
pub fn Confirm(Props { checked }: &Props) -> Html {
    let store = use_store();
    let sandbox = use_memo((), |()| Sandbox::default());
    let phase = use_state(|| None::<Phase>);
    let outcome = use_state(|| "");
    use_effect_with(store.subject(), {
        let sandbox = sandbox.clone();
        |_| move || sandbox.stop()
    });

    let onrun = Callback::from({
        let (sandbox, phase, outcome) = (sandbox.clone(), phase.clone(), outcome.clone());
        let job = json!({ "kind": "confirm", "sha256": checked.report.sha256.as_deref().unwrap_or_default() });
        move |_| {
            if phase.is_some() {
                return;
            }
            phase.set(Some(Phase::default()));
            outcome.set("");
            let run = confirm(store.clone(), sandbox.clone(), job.clone(), phase.setter());
            let (phase, outcome) = (phase.setter(), outcome.setter());
            spawn_local(async move {
                outcome.set(run.await);
                phase.set(None);
            });
        }
    });
    let onstop = Callback::from(move |_| {
        sandbox.stop();
        browser::focus(".confirm > .button");
    });
    let style = if checked.report.verdict == Verdict::Undetermined { "primary" } else { "" };
    html! {
        <div class="confirm">
            { button(style, "play", "Run to confirm", onrun) }
            if let Some(phase) = &*phase { { phase.view(onstop) } }
            <div role="status">{ hint(*outcome) }</div>
        </div>
    }
}

/// Says how it went.
async fn confirm(store: Store, sandbox: Rc<Sandbox>, job: Value, phase: UseStateSetter<Option<Phase>>) -> &'static str {
    let subject = store.subject();
    let onupdate = Callback::from(move |update| {
        if let Update::Phase(next) = update {
            phase.set(Some(next));
        }
    });
    let run = sandbox.run(subject.clone(), Gather::Release, job, 0, onupdate).await;
    sandbox.stop();
    let checked = match run {
        Ok(answer) => ask(Some(subject.clone()), jobs::Confirm(Ok(answer))).await,
        Err(Halt::Broke(reason)) => ask(Some(subject.clone()), jobs::Confirm(Err(reason))).await,
        Err(Halt::Unavailable(reason)) => Err(reason),
        Err(Halt::Stopped | Halt::TimedOut) => return "Stopped.",
    };
    let (action, outcome) = match checked {
        Err(reason) => (Action::Notice(Some(reason)), ""),
        Ok(checked) => {
            let is_settled = checked.report.checked_by == CheckedBy::Running;
            let outcome = if is_settled { "Checked by running." } else { "The run settled nothing: see why below." };
            (Action::Checked(subject, Ok(checked.into())), outcome)
        }
    };
    store.dispatch(action);
    outcome
}
