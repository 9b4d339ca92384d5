//! Rules: the table of rules, each with its reason and examples.

use toolsmith::finding::Stage;
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, badge, code, error_note, hint, note, prose};
use crate::components::code::Listing;
use crate::route::Route;
use crate::state::use_job;
use crate::worker::jobs::{ListRules, RuleText};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub rule: Option<String>,
}

#[component]
pub fn Rules(Props { rule: chosen }: &Props) -> Html {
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
        Some(Err(reason)) => error_note(reason),
        Some(Ok(rules)) => html! { <>
            if let Some(name) = chosen.as_ref().filter(|name| rules.iter().all(|rule| rule.name != **name)) {
                { note(Tone::Warn, &format!("There is no rule called `{name}`."), Html::default()) }
            }
            { for Stage::ALL.into_iter().filter_map(|stage| section(stage, rules, &search.to_lowercase(), chosen.as_deref())) }
        </> },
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

fn section(stage: Stage, rules: &[RuleText], search: &str, chosen: Option<&str>) -> Option<Html> {
    let matches = |rule: &RuleText| {
        [&rule.name, &rule.title, &rule.reason].iter().any(|text| text.to_lowercase().contains(search))
    };
    let shown = rules.iter().filter(|rule| rule.stage == stage && matches(rule));
    let shown: Vec<Html> = shown.map(|rule| rule_view(rule, chosen == Some(&rule.name))).collect();
    (!shown.is_empty()).then(|| {
        html! { <section class="stack"><h2>{ stage.title() }</h2><div class="panel divided">{ shown }</div></section> }
    })
}

fn rule_view(rule: &RuleText, is_open: bool) -> Html {
    let href = Route::Rules((!is_open).then(|| rule.name.clone())).href();
    html! {
        <article class="rule" data-open={is_open.then_some("")}>
            <h3><a {href} aria-expanded={is_open.to_string()}>{ prose(&rule.title) }</a></h3>
            <p class="row">{ code(&rule.name) }{ badge(Tone::of(rule.severity), rule.severity.heading()) }</p>
            { hint(&rule.reason) }
            if is_open {
                <div class="examples">{ example(Tone::Fail, "Wrong", &rule.wrong) }{ example(Tone::Pass, "Right", &rule.right) }</div>
            }
        </article>
    }
}

fn example(tone: Tone, title: &str, files: &[(String, String)]) -> Html {
    let snippets = files.iter().map(|(path, text)| Listing { path, text, ..Listing::default() }.snippet(code(path)));
    html! { <div class="stack"><p>{ badge(tone, title) }</p>{ for snippets }</div> }
}
