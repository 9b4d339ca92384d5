//! The designer's controls. None has a listener: each names its path, and the designer hears them all.

use toolsmith::recipe::{Problem, Resolved};
use yew::prelude::*;
use yew::virtual_dom::VTag;

use super::buttons::Button;
use super::editing::{Editing, verb};
use super::slot::Pick;
use crate::components::basics::{Tone, badge, code, prose};

/// One place in the design, from which its fields are drawn.
#[derive(Clone)]
pub struct At<'a> {
    pub resolved: &'a Resolved,
    pub editing: &'a Editing,
    pub path: String,
    /// The problems at or below the path.
    problems: Vec<&'a Problem>,
}

/// A labelled control. Set what differs from the usual, then draw it.
pub struct Field<'a> {
    at: At<'a>,
    label: &'a str,
    hint: &'a str,
    class: &'static str,
    placeholder: &'a str,
    applies: bool,
}

/// Every `html!` adds to the download, so plain elements share this one.
pub fn tag(name: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    html! { <@{name} class={(!class.is_empty()).then_some(class)}>{ for children }</@> }
}

pub fn div(class: &'static str, children: Vec<Html>) -> Html {
    tag("div", class, children)
}

pub fn span(class: &'static str, text: &str) -> Html {
    tag("span", class, vec![text.into()])
}

pub fn group(class: &'static str, label: &str, children: Vec<Html>) -> Html {
    html! { <div {class} role="group" aria-label={label.to_owned()}>{ for children }</div> }
}

fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The row or list under which a problem is shown, since one field is too narrow for a message.
fn shown_at(path: &str) -> &str {
    match path.rsplit_once('.') {
        Some((row, field)) if !field.starts_with(|first: char| first.is_ascii_digit()) => row,
        _ => path,
    }
}

impl<'a> At<'a> {
    pub fn new(resolved: &'a Resolved, editing: &'a Editing, path: &str) -> Self {
        Self { resolved, editing, path: String::new(), problems: resolved.problems.iter().collect() }.moved(path.into())
    }

    fn moved(&self, path: String) -> Self {
        let problems =
            self.problems.iter().copied().filter(|problem| is_within(&problem.field.to_string(), &path)).collect();
        Self { resolved: self.resolved, editing: self.editing, path, problems }
    }

    pub fn child(&self, step: &str) -> Self {
        self.moved(format!("{}.{step}", self.path))
    }

    pub fn field(&self, name: &str, label: &'a str) -> Field<'a> {
        Field { at: self.child(name), label, hint: "", class: "", placeholder: "", applies: true }
    }

    /// The messages for this row and its own fields.
    pub fn problems(&self) -> Html {
        let own = self.problems.iter().filter(|problem| shown_at(&problem.field.to_string()) == self.path);
        own.map(|problem| self.message(problem)).collect()
    }

    fn message(&self, problem: &Problem) -> Html {
        let tone = if problem.is_error() { Tone::Fail } else { Tone::Info };
        let correction = problem.correction.as_ref().map(|text| {
            let content = if text.is_empty() { vec!["Clear it".into()] } else { vec!["Use ".into(), code(text)] };
            Button::new(&problem.field.to_string(), &format!("{}{text}", verb::USE), "small").view(content)
        });
        html! {
            <p class={classes!("spec-problem", tone.class())} id={format!("{}-problem", problem.field)} tabindex="-1"
                data-has-errors={problem.is_error().then_some("")}>
                { tone.icon() }{ tag("span", "", vec![prose(&problem.message)]) }{ correction }
            </p>
        }
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }
}

/// Says that something folded away needs attention.
pub fn errors_badge(errors: usize) -> Html {
    if errors == 0 { Html::default() } else { badge(Tone::Fail, &format!("{errors} to fix")) }
}

impl<'a> Field<'a> {
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn placeholder(self, placeholder: &'a str) -> Self {
        Self { placeholder, ..self }
    }

    /// A field that does not apply is greyed and empty. The design keeps its text.
    pub fn applies(self, applies: bool) -> Self {
        Self { applies, ..self }
    }

    pub fn code(&self, text: &str) -> Html {
        self.labelled(self.control("input", "input mono", text, Vec::new()))
    }

    pub fn words(&self, text: &str) -> Html {
        self.labelled(self.control("input", "input", text, Vec::new()))
    }

    pub fn lines(&self, text: &str) -> Html {
        self.labelled(self.control("textarea", "input mono", text, Vec::new()))
    }

    pub fn pick(&self, options: &dyn Pick) -> Html {
        self.list(&options.labels(), options.picked())
    }

    pub fn list(&self, options: &[&str], picked: &str) -> Html {
        let option = |&label: &&str| {
            let mut option = VTag::new("option");
            // The property, since the attribute stops counting once the user has chosen.
            option.add_property("selected", label == picked);
            option.add_child(label.into());
            option.into()
        };
        self.labelled(self.control("select", "input", "", options.iter().map(option).collect()))
    }

    pub fn flag(&self, is_ticked: bool) -> Html {
        let control = html! { <input type="checkbox" name={self.at.path.clone()} checked={is_ticked} /> };
        html! { <label class={classes!("option", self.class)}>{ control }{ span("option-label", self.label) }</label> }
    }

    fn control(&self, element: &'static str, class: &'static str, text: &str, children: Vec<Html>) -> Html {
        let At { path, problems, .. } = &self.at;
        let value = if self.applies { text.to_owned() } else { String::new() };
        let placeholder = (self.applies && !self.placeholder.is_empty()).then(|| self.placeholder.to_owned());
        html! {
            <@{element} {class} name={path.clone()} {value} {placeholder} disabled={!self.applies} autocomplete="off"
                spellcheck={class.ends_with("mono").then_some("false")} autocapitalize="off"
                aria-invalid={(self.at.errors() > 0).then_some("true")}
                aria-describedby={(!problems.is_empty()).then(|| format!("{path}-problem"))}>
                { for children }
            </@>
        }
    }

    fn labelled(&self, control: Html) -> Html {
        let mut label = vec![self.label.into()];
        if !self.hint.is_empty() {
            label.extend([" ".into(), span("hint", self.hint)]);
        }
        html! { <label class={classes!("field", self.class)}>{ tag("span", "field-label", label) }{ control }</label> }
    }
}
