//! What a run leaves behind. The project's code can forge all of it, so each list is cut to a length.

use yew::prelude::*;

use super::bench::Bench;
use crate::components::basics::{Tone, note};
use crate::sandbox::{Halt, Line};
use crate::state::session::{Execution, MAX_LINES};

const MAX_NOTES: usize = 20;

pub fn figure(bench: &Bench, title: &str, listed: &[Line]) -> Html {
    html! {
        <figure class="snippet" aria-label={title.to_owned()}>
            <figcaption><strong>{ title }</strong></figcaption>{ lines(bench, listed) }
        </figure>
    }
}

pub fn link(bench: &Bench, file: &str, line: u32, text: &str) -> Html {
    let location = (file.to_owned(), Some(line));
    html! { <button type="button" class="link" onclick={bench.onopen().reform(move |_| location.clone())}>{ text }</button> }
}

pub fn lines(bench: &Bench, lines: &[Line]) -> Html {
    let line = |Line { label, text, source }: &Line| {
        let source = source.as_ref().map(|at| link(bench, &at.file, at.line, &format!("{}:{}", at.file, at.line)));
        html! {
            <li>
                if let Some(source) = source { { source }{ " " } }
                if !label.is_empty() { <strong>{ label.as_str() }</strong>{ " " } }
                { text.as_str() }
            </li>
        }
    };
    html! { <ul class="output">{ for lines.iter().take(MAX_LINES).map(line) }</ul> }
}

/// Why it halted, its notes and its traceback.
pub fn details(bench: &Bench, run: &Execution) -> Html {
    let mut parts = Vec::new();
    let mut say = |tone, text: &str| parts.push(note(tone, text, Html::default()));
    match &run.ending {
        Some(Err(Halt::Stopped)) => say(Tone::Idle, "Stopped."),
        Some(Err(Halt::Crashed(reason) | Halt::Unavailable(reason))) => say(Tone::Fail, reason),
        Some(Ok(answer)) => {
            answer.notes.iter().take(MAX_NOTES).for_each(|text| say(Tone::Warn, text));
            if !answer.gaps.is_empty() {
                let gaps = answer.gaps.join(" and ");
                say(
                    Tone::Info,
                    &format!("This needed {gaps}, which the sandbox lacks. On a platform the result may differ."),
                );
            }
        }
        Some(Err(Halt::TimedOut)) | None => {}
    }
    if let Some(answer) = run.answer().filter(|answer| !answer.traceback.is_empty()) {
        parts.push(figure(bench, "Traceback", &answer.traceback));
    }
    parts.into_iter().collect()
}
