//! "Run to confirm": loads the checked project in a fresh interpreter, and keeps the run for every later check.

use std::rc::Rc;

use toolsmith::check::CheckedBy;
use toolsmith::check::confirm::{self, Ending};
use toolsmith::finding::words::quoted_list;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser;
use crate::client::{JobError, ask};
use crate::components::basics::{button, hint, prose};
use crate::sandbox::{Halt, Phase, Sandbox, Update};
use crate::state::{Action, Store, use_store};
use crate::worker::jobs::{self, Checked, SandboxTask};

fn can_help(checked: &Checked) -> bool {
    confirm::can_help(&checked.report) && checked.sandbox_lacks.is_empty()
}

/// Whether a run is the next thing to do.
pub fn is_due(checked: &Checked) -> bool {
    checked.report.is_code_open() && can_help(checked)
}

/// How the code was checked, or can be.
pub fn footnote(checked: &Checked) -> Html {
    let report = &checked.report;
    prose(&match confirm::inconclusive(report) {
        Some(finding) => format!("{} {}", finding.message, finding.help),
        None if is_due(checked) => {
            "Run to confirm loads the code in a sandbox in this browser, with no network access.".into()
        }
        None if report.is_code_open() && confirm::can_help(report) => format!(
            "Loading this needs {}, which the sandbox lacks. Run `toolsmith check --run` on your own machine, after \
             `pip install {}`.",
            quoted_list(&checked.sandbox_lacks),
            checked.sandbox_lacks.join(" ")
        ),
        None if report.checked_by == CheckedBy::Running => {
            "The code was run in a sandbox in this browser. That holds until the files or the platform change.".into()
        }
        None => report.reading_note().unwrap_or_default().to_owned(),
    })
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub checked: Rc<Checked>,
    /// The verdict's other buttons.
    pub children: Html,
}

#[component]
pub fn VerdictActions(Props { checked, children }: &Props) -> Html {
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
        move |_| {
            if phase.is_some() {
                return;
            }
            phase.set(Some(Phase::default()));
            outcome.set("");
            let run = run(store.clone(), sandbox.clone(), phase.setter());
            let (phase, outcome) = (phase.setter(), outcome.setter());
            spawn_local(async move {
                outcome.set(run.await);
                phase.set(None);
            });
        }
    });
    let onstop = Callback::from(move |_| {
        sandbox.stop();
        browser::focus(".verdict-actions .run");
    });
    let run = |style| button(style, "play", "Run to confirm", onrun.clone());
    html! {
        <div class="verdict-actions">
            <div class="row">
                if is_due(checked) { { run("run primary") } }
                { children.clone() }
                if can_help(checked) && !is_due(checked) { { run("run") } }
            </div>
            if let Some(phase) = &*phase { { phase.view(onstop) } }
            <div role="status">{ hint(*outcome) }</div>
        </div>
    }
}

/// Says how it went.
async fn run(store: Store, sandbox: Rc<Sandbox>, phase: UseStateSetter<Option<Phase>>) -> &'static str {
    let subject = store.subject();
    let onupdate = Callback::from(move |update| {
        if let Update::Phase(next) = update {
            phase.set(Some(next));
        }
    });
    let ending = sandbox.run(subject.clone(), SandboxTask::Load, 0, onupdate).await;
    sandbox.stop();
    let confirmed = match ending {
        Ok(answer) => ask(Some(subject.clone()), jobs::Confirm(Ending::Answered(answer))).await,
        Err(Halt::Crashed(reason)) => ask(Some(subject.clone()), jobs::Confirm(Ending::Broke(reason))).await,
        Err(Halt::Unavailable(reason)) => Err(JobError::Failed(reason)),
        Err(Halt::Stopped | Halt::TimedOut) => return "Stopped.",
    };
    let (action, outcome) = match confirmed {
        Err(reason) => (Action::notice(reason), ""),
        Ok((run, checked)) => {
            let is_settled = checked.report.checked_by == CheckedBy::Running;
            let outcome = if is_settled { "Checked by running." } else { "The run settled nothing: see why below." };
            (Action::Ran(subject, run, checked), outcome)
        }
    };
    store.dispatch(action);
    outcome
}
