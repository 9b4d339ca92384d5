//! The smallest pieces. They are plain functions, since each component adds to the download.

use toolsmith::finding::Severity;
pub use toolsmith::finding::words::count;
use yew::prelude::*;

/// Colors a result. It always comes with an icon and a word.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Pass,
    Fail,
    Warn,
    Info,
    Idle,
}

impl Tone {
    pub fn of(severity: Severity) -> Self {
        match severity {
            Severity::Refused | Severity::Leaks => Self::Fail,
            Severity::Breaks | Severity::NeedsRun => Self::Warn,
            Severity::Advice => Self::Info,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Pass => "is-pass",
            Self::Fail => "is-fail",
            Self::Warn => "is-warn",
            Self::Info => "is-info",
            Self::Idle => "is-idle",
        }
    }

    pub fn icon(self) -> Html {
        let name = match self {
            Self::Pass => "ok",
            Self::Fail => "fail",
            Self::Warn => "warn",
            Self::Info => "info",
            Self::Idle => "skip",
        };
        symbol("icon toned", format!("#i-{name}"))
    }
}

/// A drawing from the sprite in index.html.
pub fn symbol(class: &'static str, href: String) -> Html {
    html! { <svg {class} aria-hidden="true"><use {href} /></svg> }
}

pub fn icon(name: &str) -> Html {
    symbol("icon", format!("#i-{name}"))
}

/// `style` is any of `primary`, `small`, `quiet` and `push`. An empty `icon_name` gives no icon.
pub fn button(style: &'static str, icon_name: &str, label: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class={classes!("button", style)} {onclick}>
            if !icon_name.is_empty() { { icon(icon_name) } }
            { label }
        </button>
    }
}

/// Plain text, in which code stands between backticks.
pub fn prose(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { code(part) } else { part.into() };
    // An odd backtick came from a user's text, and marks nothing.
    if text.matches('`').count() % 2 == 1 { text.into() } else { text.split('`').enumerate().map(part).collect() }
}

pub fn code(text: &str) -> Html {
    html! { <code>{ text }</code> }
}

pub fn hint(text: &str) -> Html {
    html! { <p class="hint">{ prose(text) }</p> }
}

pub fn badge(tone: Tone, text: &str) -> Html {
    html! { <span class={classes!("badge", tone.class())}>{ text }</span> }
}

/// A colored box with a message, and any buttons that answer it.
pub fn note(tone: Tone, text: &str, actions: Html) -> Html {
    html! {
        <div class={classes!("note", tone.class())} role={if tone == Tone::Fail { "alert" } else { "status" }}>
            { tone.icon() }<p>{ prose(text) }</p>{ actions }
        </div>
    }
}

pub fn error_note(error: &impl ToString) -> Html {
    note(Tone::Fail, &error.to_string(), Html::default())
}

pub fn panel(title: &str, body: Html) -> Html {
    html! { <section class="panel"><header class="panel-head"><h2>{ title }</h2></header>{ body }</section> }
}

pub fn bullets(lines: &[String]) -> Html {
    html! { <ul class="bullets">{ for lines.iter().map(|line| html! { <li>{ prose(line) }</li> }) }</ul> }
}
