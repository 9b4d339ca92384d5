//! One finding: what is wrong, where, and how to fix it.

use toolsmith::finding::Finding;
use yew::prelude::*;

use super::basics::{icon, prose};
use super::code::{Listing, diff};
use crate::project::Location;
use crate::route::Route;

/// `onfix` applies the finding's edit.
pub fn finding_view(finding: &Finding, onopen: &Callback<Location>, onfix: Option<Callback<MouseEvent>>) -> Html {
    let rule = Route::Rules(Some(finding.rule.to_string()));
    let fix = finding.edit.as_ref().zip(onfix).map(|(edit, onfix)| {
        // The second click of a double click would land on the button of the finding that moved up.
        let onclick = onfix.filter_reform(|event: MouseEvent| (event.detail() < 2).then_some(event));
        let onclick = move |event| _ = onclick.emit(event);
        let change = match &edit.preview {
            Some(preview) if preview.removed != preview.added => diff(&preview.removed, &preview.added),
            _ => html! { <p class="hint">{ prose(&edit.summary) }</p> },
        };
        html! { <>
            { change }
            <button type="button" class="button small" title={edit.summary.replace('`', "")} {onclick}>
                { icon("wrench") }{ "Fix" }
            </button>
        </> }
    });
    html! {
        <article class="finding" data-rule={finding.rule.to_string()}>
            <header>
                <h3>{ prose(&finding.message) }</h3>
                <a class="rule-name" href={rule.href()}>{ finding.rule.as_str() }</a>
            </header>
            { source(finding, onopen) }
            <div class="remedy"><p><strong>{ "How to fix. " }</strong>{ prose(&finding.help) }</p>{ fix }</div>
        </article>
    }
}

fn source(finding: &Finding, onopen: &Callback<Location>) -> Option<Html> {
    let path = finding.file.as_ref()?;
    let position = finding.line.iter().chain(&finding.column).map(|number| format!(":{number}"));
    let place = (path.clone(), finding.line);
    let link = html! {
        <button type="button" class="link" onclick={onopen.reform(move |_| place.clone())}>
            <code>{ path.clone() + &position.collect::<String>() }</code>
        </button>
    };
    let Some(excerpt) = &finding.excerpt else { return Some(html! { <p class="place">{ link }</p> }) };
    let text = format!("{}{}{}", excerpt.before, excerpt.marked, excerpt.after);
    let marked = excerpt.before.len()..excerpt.before.len() + excerpt.marked.len();
    Some(
        Listing { path, text: &text, first_line: Some(excerpt.first_line), marked: Some(marked), ..Listing::default() }
            .snippet(link),
    )
}
