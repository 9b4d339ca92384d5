//! The findings by severity, and the tools.

use std::ops::Range;
use std::rc::Rc;

use toolsmith::finding::Severity;
use yew::prelude::*;

use super::bookmark;
use super::repair::Repairs;
use crate::components::basics::{Tone, badge, panel};
use crate::components::code::FileText;
use crate::components::finding::finding_view;
use crate::components::paged::Paged;
use crate::components::tool_card::tool_cards;
use crate::project::Location;
use crate::worker::jobs::Checked;

const FINDINGS_AT_ONCE: usize = 20;

/// The findings that are worse than warnings.
pub fn errors(repairs: &Repairs, checked: &Rc<Checked>, onopen: &Callback<Location>) -> Html {
    let severities = Severity::ALL.into_iter().filter(|&severity| severity != Severity::Advice);
    severities.filter_map(|severity| group(repairs, checked, onopen, severity)).collect()
}

pub fn warnings_and_tools(repairs: &Repairs, checked: &Rc<Checked>, onopen: &Callback<Location>) -> Html {
    let docstring = checked.report.extension.as_ref().and_then(|extension| extension.docstring.as_deref());
    html! { <>
        { group(repairs, checked, onopen, Severity::Advice).unwrap_or_default() }
        if !checked.cards.is_empty() { { panel("Tools, as the LLM sees them", tool_cards(checked)) } }
        if let Some(text) = docstring {
            { panel("Documentation, as administrators get it", html! { <FileText path="docstring" text={Rc::<str>::from(text)} /> }) }
        }
    </> }
}

fn group(repairs: &Repairs, checked: &Rc<Checked>, onopen: &Callback<Location>, severity: Severity) -> Option<Html> {
    let findings = &checked.report.findings;
    let first = findings.iter().position(|finding| finding.severity == severity)?;
    let total = findings[first..].partition_point(|finding| finding.severity == severity);
    let meaning = match severity {
        Severity::Refused => "The install stops at any one of these.",
        Severity::Leaks => "No release is made with any one of these.",
        Severity::Breaks => "Smarter's own check does not see these.",
        Severity::NeedsRun => "These keep the verdict open.",
        Severity::Advice => "These do not block the install.",
    };
    let (repairs, checked, onopen) = (repairs.clone(), checked.clone(), onopen.clone());
    let project = repairs.store.project();
    let start =
        bookmark::finding(project.id()).and_then(|index| index.checked_sub(first)).filter(|&index| index < total);
    let draw = Callback::from(move |shown: Range<usize>| {
        let view = |index| {
            let finding = &checked.report.findings[index];
            let fixer = repairs.fixer(finding).filter(|_| checked.is_complete);
            bookmark::around(project.id(), index, finding_view(finding, &onopen, fixer))
        };
        shown.map(|index| view(first + index)).collect::<Html>()
    });
    let tone = Tone::of(severity);
    Some(html! {
        <section class={classes!("findings", tone.class())}>
            <header>
                { tone.icon() }<h2>{ severity.heading() }</h2>{ badge(tone, &total.to_string()) }
                <p class="hint push">{ meaning }</p>
            </header>
            <div class="panel divided"><Paged {total} step={FINDINGS_AT_ONCE} start={start.unwrap_or(0)} {draw} /></div>
        </section>
    })
}
