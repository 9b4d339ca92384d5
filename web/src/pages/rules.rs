//! Rules: the table of rules, each with its reason and examples.

use toolsmith::finding::{Example, Explanation, Stage};
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, badge, code, hint, note, prose};
use crate::components::code::Listing;
use crate::route::Route;
use crate::state::{retry_note, use_job, use_store};
use crate::worker::jobs::ListRules;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rule: Option<String>,
}

#[component]
pub fn Rules(Props { rule: chosen }: &Props) -> Html {
    let store = use_store();
    let loaded = use_job(None, ListRules);
    let search = use_state(String::new);
    use_effect_with((chosen.clone(), loaded.is_some()), |_| {
        if let Some(open) = browser::element(".rule[data-open] > h3 a") {
            open.scroll_into_view();
            let _ = open.focus();
        }
    });
    let body = match loaded.as_ref().map(|(result, _)| result.as_ref()) {
        None => hint("Loading…"),
        Some(Err(reason)) => retry_note(&store, reason),
        Some(Ok(rules)) => list(rules, &search, chosen.as_deref()),
    };
    let oninput = move |event: InputEvent| search.set(browser::typed_value(&event));
    html! {
        <div class="page"><div class="intake">
            <header>
                <h1>{ "Rules" }</h1>
                <p class="lead">{ "Everything that Check looks for, why it matters, and how to fix it." }</p>
            </header>
            <label class="field">
                <span class="field-label">{ "Find a rule" }</span><input class="input" type="search" {oninput} />
            </label>
            { body }
        </div></div>
    }
}

fn list(rules: &[Explanation], search: &str, chosen: Option<&str>) -> Html {
    let is_chosen = |rule: &Explanation| chosen == Some(rule.rule.as_str());
    // A rule that a link leads to is shown whatever the search is.
    let shown: Vec<_> = rules.iter().filter(|rule| rule.matches(search) || is_chosen(rule)).collect();
    html! { <>
        if let Some(name) = chosen.filter(|_| !rules.iter().any(is_chosen)) {
            { note(Tone::Warn, &format!("There is no rule called `{name}`."), Html::default()) }
        }
        if !rules.iter().any(|rule| rule.matches(search)) {
            { note(Tone::Info, "No rule has all of those words. Try fewer, or others.", Html::default()) }
        }
        { for Stage::ALL.map(|stage| section(stage, &shown, chosen).unwrap_or_default()) }
    </> }
}

fn section(stage: Stage, rules: &[&Explanation], chosen: Option<&str>) -> Option<Html> {
    let shown = rules.iter().filter(|rule| rule.stage == stage);
    let shown: Vec<Html> = shown.map(|rule| rule_view(rule, chosen == Some(rule.rule.as_str()))).collect();
    (!shown.is_empty()).then(|| {
        html! { <section class="stack"><h2>{ stage.title() }</h2><div class="panel divided">{ shown }</div></section> }
    })
}

fn rule_view(rule: &Explanation, is_open: bool) -> Html {
    let href = Route::Rules((!is_open).then(|| rule.rule.to_string())).href();
    html! {
        <article class="rule" data-open={is_open.then_some("")}>
            <h3><a {href} aria-expanded={is_open.to_string()}>{ prose(&rule.title) }</a></h3>
            <p class="row">{ code(rule.rule.as_str()) }{ badge(Tone::of(rule.severity), rule.severity.heading()) }</p>
            { hint(&rule.reason) }
            if is_open {
                <div class="examples">{ example(Tone::Fail, "Wrong", &rule.wrong) }{ example(Tone::Pass, "Right", &rule.right) }</div>
            }
        </article>
    }
}

fn example(tone: Tone, title: &str, files: &[Example]) -> Html {
    let snippets = files.iter().map(|Example { file, text, differing_lines }| {
        Listing { path: file, text, tinted_lines: differing_lines, ..Listing::default() }.snippet(code(file))
    });
    html! { <div class={classes!("stack", tone.class())}><p>{ badge(tone, title) }</p>{ for snippets }</div> }
}
