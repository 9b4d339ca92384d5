//! What the LLM would get from a call, and how large that is.

use serde_json::json;
use toolsmith::finding::words::{count, number};
use toolsmith::recipe::import::tokens_in;
use toolsmith::recipe::response::DEFAULT_MAX_CHARACTERS;
use toolsmith::workbench::CallEnding;
use yew::prelude::*;

use super::bench::Bench;
use super::output;
use crate::components::basics::{Tone, badge, hint, note};
use crate::components::code::{FileText, Listing};
use crate::components::copy_button::copy_button;
use crate::sandbox::{CallResult, Halt};
use crate::state::session::Execution;

/// A longer result is shown a part at a time.
const LINES_AT_ONCE: usize = 200;

fn result_of(call: &Execution) -> Option<&CallResult> {
    call.answer()?.result.as_ref()
}

pub fn view(bench: &Bench) -> Html {
    let call = &bench.session.call;
    let text = match (&call.ending, result_of(call)) {
        (_, Some(result)) => result.text.clone(),
        (Some(Err(Halt::TimedOut)), _) => {
            format!(
                "{:#}",
                json!({ "error": format!("The tool did not finish within {} seconds.", bench.project.timeout) })
            )
        }
        (None, _) if call.phase.is_none() => {
            return html! { <div class="panel-body">{ hint("Call a tool to see what the LLM would get.") }</div> };
        }
        _ => String::new(),
    };
    let path = "result.json";
    let listing = if text.lines().count() > LINES_AT_ONCE {
        html! { <FileText {path} text={Some(text.as_str().into())} /> }
    } else {
        Listing { path, text: &text, first_line: Some(1), ..Listing::default() }.view()
    };
    let warnings = warnings(call).into_iter().map(|(tone, text)| note(tone, &text, Html::default()));
    html! { <>
        <div class="panel-body stack notes">{ for warnings }{ output::details(bench, call) }</div>
        if !text.is_empty() { <figure class="result" aria-label="Result">{ copy_button("result", &text) }{ listing }</figure> }
    </> }
}

fn warnings(call: &Execution) -> Vec<(Tone, String)> {
    let Some(answer) = call.answer() else { return Vec::new() };
    let Some(result) = &answer.result else { return vec![(Tone::Fail, "The tool could not be loaded.".into())] };
    let not_json = "The result holds `NaN` or `Infinity`, which are not JSON. Return `None` in their place.";
    let large = "The result is large, and the LLM reads all of it in every later turn. Return only the fields and \
                 items that it needs.";
    let warnings = [(!result.is_json, not_json), (result.characters > DEFAULT_MAX_CHARACTERS, large)];
    warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| (Tone::Warn, text.into())).collect()
}

/// One line on the latest call, which screen readers announce.
pub fn status(bench: &Bench) -> Html {
    let call = &bench.session.call;
    let (tone, word) = match (&call.ending, result_of(call)) {
        _ if call.phase.is_some() => (Tone::Idle, "Running"),
        (None, _) => return Html::default(),
        (Some(Err(Halt::Stopped)), _) => (Tone::Idle, "No result"),
        (_, Some(result)) if !result.is_json => (Tone::Warn, "Not valid JSON"),
        (_, Some(result)) if result.recording.ending == CallEnding::Returned => (Tone::Pass, "Success"),
        _ => (Tone::Fail, "Error"),
    };
    let is_stale = bench.is_call_stale();
    let size = result_of(call).map(|result| {
        let tokens = count(tokens_in(result.characters), "token");
        html! { <>
            <span>
                { "Result: " }<strong>{ count(result.characters, "character") }</strong>
                { ", about " }<strong>{ tokens }</strong>
            </span>
            if result.characters > DEFAULT_MAX_CHARACTERS { { badge(Tone::Warn, "Large") } }
            <span class="push">{ number(result.milliseconds.into()) }{ " ms" }</span>
        </> }
    });
    html! { <>
        { badge(if is_stale { Tone::Idle } else { tone }, word) }
        if is_stale { { badge(Tone::Warn, "Stale: the code has changed") } }
        { size.unwrap_or_default() }
    </> }
}
