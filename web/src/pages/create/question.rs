//! Draws the table of questions as fields.

use toolsmith::recipe::design::Step;
use toolsmith::recipe::{Choice, Key, Kind, Problem, Question, Section, Starter};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::editor::Editor;
use crate::browser;
use crate::components::basics::{Tone, code, icon, prose};
use crate::state::designer::Start;
use crate::state::{Action, Store};

pub fn section(editor: &Editor, section: Section) -> Html {
    let (store, resolved) = (&editor.store, editor.resolved());
    // While "Start from" is shown, the starter is chosen there.
    let is_asked = |key| resolved.asks(key) && (key != Key::Starter || store.designer.start != Start::New);
    let (mut choices, mut major, mut minor) = (Vec::new(), Vec::new(), Vec::new());
    for question in section.questions().filter(|question| is_asked(question.key)) {
        let field = Field { store, question };
        match question.kind {
            Kind::Choice(options) => choices.push(field.choices(options)),
            Kind::Text | Kind::Email => major.push(field.major()),
            Kind::Code | Kind::Number => minor.push(field.minor()),
        }
    }
    let is_first = section == Section::Extension;
    let to_tools = editor.on(|editor, _| {
        editor.show(&[Step::Tools].into());
        editor.focus("[name=part]:checked");
    });
    let is_own = resolved.starter() == Starter::Custom;
    html! {
        <fieldset class="group">
            <legend>
                { section.title() }
                if is_first { <span class="hint">{ "Type over a dotted value to change it" }</span> }
                if section == Section::Tool {
                    <button type="button" class="link hint" onclick={to_tools}>
                        { if is_own { "Edit your tools" } else { "Edit arguments or add tools" } }
                    </button>
                }
            </legend>
            <div class="stack">
                { choices }
                if !major.is_empty() {
                    <div class={classes!("fields", is_first.then_some("short-long"))}>{ major }</div>
                }
                if !minor.is_empty() { <div class="minor">{ minor }</div> }
            </div>
        </fieldset>
    }
}

/// Sets an answer, or resets it if it is given `None`.
pub fn setter(store: &Store, key: Key) -> Callback<Option<String>> {
    let store = store.dispatcher();
    Callback::from(move |text: Option<String>| {
        store.dispatch(Action::Answer(Box::new(move |recipe| match text {
            Some(text) => recipe.set(key, text),
            None => recipe.reset(key),
        })));
    })
}

/// With a button that gives `oncorrect` the problem's correction, if it has one.
pub fn problem_message(problem: &Problem, oncorrect: Callback<String>) -> Html {
    let tone = if problem.is_error() { Tone::Fail } else { Tone::Info };
    let correction = problem.correction.clone().map(|text| {
        let label = if text.is_empty() {
            "Clear it".into()
        } else {
            html! { <>{ "Use " }{ code(&text) }</> }
        };
        let onclick = oncorrect.reform(move |_| text.clone());
        html! { <button type="button" class="button small" {onclick}>{ label }</button> }
    });
    html! {
        <p class={classes!("field-error", tone.class())} id={format!("{}-problem", problem.field)} tabindex="-1">
            <span>{ tone.icon() }{ " " }{ prose(&problem.message) }</span>{ correction }
        </p>
    }
}

struct Field<'a> {
    store: &'a Store,
    question: &'static Question,
}

impl Field<'_> {
    /// For a button that goes once it is used, so the focus returns to the field.
    fn button_setter(&self) -> Callback<Option<String>> {
        let name = self.question.name;
        setter(self.store, self.question.key).reform(move |text| {
            browser::focus(&format!("#{name}"));
            text
        })
    }

    /// Words that only the author can give.
    fn major(&self) -> Html {
        let Question { name, label, hint, key, .. } = *self.question;
        let is_unread = key == Key::Description && !self.store.answered().resolved.llm_reads_description();
        let hint = if is_unread { "one line; administrators see it" } else { hint };
        html! {
            <div class="field">
                <span class="field-label">
                    <label for={name}>{ label }</label>
                    <span id={format!("{name}-hint")} class={if key == Key::Description { "hint" } else { "sr-only" }}>
                        { hint }
                    </span>
                </span>
                { self.input("") }{ self.problems() }
            </div>
        }
    }

    /// An answer with a good default.
    fn minor(&self) -> Html {
        let Question { name, label, hint, key, follows, kind, .. } = *self.question;
        let is_set = self.store.answered().resolved.answer(key).is_set;
        html! {
            <div class="minor-row">
                <label for={name}>{ label }</label>
                { self.input("mono") }
                <span class="minor-state">
                    if is_set && kind == Kind::Code {
                        { icon("edit") }<span id={format!("{name}-hint")}>{ "set by you" }</span>
                    } else {
                        if follows.is_some() { { icon("link") } }<span id={format!("{name}-hint")}>{ hint }</span>
                    }
                    if is_set {
                        <button type="button" class="button small quiet" aria-label={format!("Reset {label}")}
                            onclick={self.button_setter().reform(|_| None)}>{ "Reset" }</button>
                    }
                </span>
                { self.problems() }
            </div>
        }
    }

    fn input(&self, style: &'static str) -> Html {
        let Question { name, key, kind, .. } = *self.question;
        let resolved = &self.store.answered().resolved;
        let answer = resolved.answer(key);
        let is_placeholder = !answer.is_set && matches!(kind, Kind::Text | Kind::Email);
        let onfocus = move |event: FocusEvent| {
            if is_placeholder {
                event.target_unchecked_into::<HtmlInputElement>().select();
            }
        };
        // WebKit would go on to place the caret, and so undo the selection.
        let onmousedown = move |event: MouseEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if is_placeholder && input.matches(":focus") == Ok(false) {
                event.prevent_default();
                let _ = input.focus();
            }
        };
        let (inputmode, autocomplete) = match (kind, key) {
            (Kind::Email, _) => ("email", "email"),
            (Kind::Number, _) => ("numeric", "off"),
            (_, Key::AuthorName) => ("text", "name"),
            _ => ("text", "off"),
        };
        let class =
            classes!("input", style, answer.is_set.then_some("edited"), is_placeholder.then_some("placeholder"));
        html! {
            <input id={name} {name} {class} value={answer.text.clone()} {inputmode} {autocomplete} {onfocus}
                {onmousedown} spellcheck={(key == Key::Description).to_string()}
                autocapitalize={(kind != Kind::Text).then_some("off")}
                aria-invalid={resolved.problems_at(key).any(|problem| problem.is_error()).then_some("true")}
                aria-describedby={format!("{name}-hint {name}-problems")}
                oninput={setter(self.store, key).reform(|event: InputEvent| Some(browser::typed_value(&event)))} />
        }
    }

    fn problems(&self) -> Html {
        let Question { name, key, kind, .. } = *self.question;
        let resolved = &self.store.answered().resolved;
        // An untouched placeholder is grayed instead, so that the form does not open full of remarks.
        let is_quiet = !resolved.answer(key).is_set && matches!(kind, Kind::Text | Kind::Email);
        let problems = resolved.problems_at(key).filter(|problem| problem.is_error() || !is_quiet);
        let problems = problems.map(|problem| problem_message(problem, self.button_setter().reform(Some)));
        html! { <div id={format!("{name}-problems")} class="field-problems" aria-live="polite">{ for problems }</div> }
    }

    fn choices(&self, options: &'static [Choice]) -> Html {
        let Question { name, label, key, .. } = *self.question;
        let chosen = self.store.answered().resolved.value(key);
        let cards = options.iter().map(|option| {
            let onchange = setter(self.store, key).reform(|_| Some(option.value.into()));
            html! {
                <label class="choice">
                    <strong>{ option.label }</strong>
                    <input type="radio" {name} value={option.value} checked={option.value == chosen} {onchange} />
                    <span class="hint">{ option.hint }</span>
                </label>
            }
        });
        let class = classes!("choices", options.len().is_multiple_of(2).then_some("pairs"));
        html! { <><div {class} role="radiogroup" aria-label={label}>{ for cards }</div>{ self.problems() }</> }
    }
}
