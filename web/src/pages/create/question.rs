//! Draws the table of questions as fields.

use toolsmith::recipe::{Choice, Key, Kind, Question, Section, Starter};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, code, icon, prose};
use crate::state::{Action, Store};

pub fn section(store: &Store, section: Section) -> Html {
    let resolved = &store.answered.resolved;
    let asked = || section.questions().filter(|question| resolved.asks(question.key));
    let (mut choices, mut major, mut minor) = (Vec::new(), Vec::new(), Vec::new());
    for question in asked() {
        let field = Field { store, question };
        match question.kind {
            Kind::Choice(options) => choices.push(field.choices(options)),
            Kind::Text | Kind::Email => major.push(field.major()),
            Kind::Code | Kind::Number => minor.push(field.minor()),
        }
    }
    let is_first = section == Section::Extension;
    html! {
        <fieldset class="group">
            <legend>
                { section.title() }
                if is_first { <span class="hint">{ "Type over a dotted value to change it" }</span> }
            </legend>
            <div class="stack">
                { choices }
                if section == Section::Tool && resolved.starter() == Starter::Custom {
                    <p class="hint">
                        { "Describe your tools in " }
                        <button type="button" class="link" onclick={|_| browser::reveal("#designer summary")}>{ "the designer" }</button>
                        { ", at the end of the form." }
                    </p>
                }
                if !major.is_empty() { <div class={classes!("fields", is_first.then_some("short-long"))}>{ major }</div> }
                if !minor.is_empty() { <div class="minor">{ minor }</div> }
            </div>
        </fieldset>
    }
}

struct Field<'a> {
    store: &'a Store,
    question: &'static Question,
}

impl Field<'_> {
    /// `None` resets the answer.
    fn setter(&self) -> Callback<Option<String>> {
        let (store, key) = (self.store.dispatcher(), self.question.key);
        Callback::from(move |text: Option<String>| {
            store.dispatch(Action::Answer(Box::new(move |recipe| match text {
                Some(text) => recipe.set(key, text),
                None => recipe.reset(key),
            })));
        })
    }

    /// The button goes once it is used, so the focus returns to the field.
    fn setting_to(&self, text: Option<String>) -> Callback<MouseEvent> {
        let name = self.question.name;
        self.setter().reform(move |_| {
            browser::focus(&format!("#{name}"));
            text.clone()
        })
    }

    /// Words that only the author can give.
    fn major(&self) -> Html {
        let Question { name, label, hint, key, .. } = *self.question;
        html! {
            <div class="field">
                <span class="field-label">
                    <label for={name}>{ label }</label>
                    <span id={format!("{name}-hint")} class={if key == Key::Description { "hint" } else { "sr-only" }}>{ hint }</span>
                </span>
                { self.input("") }{ self.problems() }
            </div>
        }
    }

    /// An answer with a good default.
    fn minor(&self) -> Html {
        let Question { name, label, hint, key, follows, kind, .. } = *self.question;
        let is_set = self.store.answered.resolved.answer(key).is_set;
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
                            onclick={self.setting_to(None)}>{ "Reset" }</button>
                    }
                </span>
                { self.problems() }
            </div>
        }
    }

    fn input(&self, style: &'static str) -> Html {
        let Question { name, key, kind, .. } = *self.question;
        let resolved = &self.store.answered.resolved;
        let answer = resolved.answer(key);
        let is_placeholder = !answer.is_set && matches!(kind, Kind::Text | Kind::Email);
        let onfocus = move |event: FocusEvent| {
            if is_placeholder {
                event.target_unchecked_into::<HtmlInputElement>().select();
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
                spellcheck={(key == Key::Description).to_string()} autocapitalize={(kind != Kind::Text).then_some("off")}
                aria-invalid={resolved.problems_at(key).any(|problem| problem.is_error()).then_some("true")}
                aria-describedby={format!("{name}-hint {name}-problems")}
                oninput={self.setter().reform(|event: InputEvent| Some(browser::typed_value(&event)))} />
        }
    }

    fn problems(&self) -> Html {
        let Question { name, key, kind, .. } = *self.question;
        let resolved = &self.store.answered.resolved;
        // An untouched placeholder is greyed instead, so that the form does not open full of remarks.
        let is_quiet = !resolved.answer(key).is_set && matches!(kind, Kind::Text | Kind::Email);
        let problems = resolved.problems_at(key).filter(|problem| problem.is_error() || !is_quiet).map(|problem| {
            let tone = if problem.is_error() { Tone::Fail } else { Tone::Info };
            html! {
                <p class={classes!("field-error", tone.class())}>
                    <span>{ tone.icon() }{ " " }{ prose(&problem.message) }</span>
                    if let Some(correction) = &problem.correction {
                        <button type="button" class="button small" onclick={self.setting_to(Some(correction.clone()))}>
                            { "Use " }{ code(correction) }
                        </button>
                    }
                </p>
            }
        });
        html! { <div id={format!("{name}-problems")} class="field-problems" aria-live="polite">{ for problems }</div> }
    }

    fn choices(&self, options: &'static [Choice]) -> Html {
        let Question { name, label, key, .. } = *self.question;
        let chosen = self.store.answered.resolved.value(key);
        let icons: &[&str] = if key == Key::Starter { &["globe", "function", "square"] } else { &[] };
        let cards = options.iter().enumerate().map(|(index, option)| {
            html! {
                <label class="choice">
                    <strong>{ icons.get(index).map(|name| icon(name)) }{ option.label }</strong>
                    <input type="radio" {name} id={(index == 0).then_some(name)} value={option.value}
                        checked={option.value == chosen} onchange={self.setter().reform(|_| Some(option.value.into()))} />
                    <span class="hint">{ option.hint }</span>
                </label>
            }
        });
        html! { <><div class="choices" role="radiogroup" aria-label={label}>{ for cards }</div>{ self.problems() }</> }
    }
}
