//! The page's addresses, which live in the URL's fragment and so never reach a server.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::browser::window;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Create,
    /// A share link: Create, with a packed recipe on offer.
    Link(String),
    Try,
    Check,
    Publish,
    Rules(Option<String>),
}

impl Route {
    pub fn parse(fragment: &str) -> Self {
        let path = fragment.trim_start_matches(['#', '/']);
        let (page, rest) = path.split_once('/').unwrap_or((path, ""));
        let rest = Some(rest.trim_end_matches('/').to_owned()).filter(|rest| !rest.is_empty());
        match page {
            "create" => rest.map_or(Self::Create, Self::Link),
            "try" => Self::Try,
            "check" => Self::Check,
            "publish" => Self::Publish,
            "rules" => Self::Rules(rest),
            _ => Self::Create,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Link(recipe) => format!("#/create/{recipe}"),
            Self::Rules(Some(rule)) => format!("#/rules/{rule}"),
            _ => format!("#/{}", self.title().to_ascii_lowercase()),
        }
    }

    pub fn rule(&self) -> Option<String> {
        if let Self::Rules(rule) = self { rule.clone() } else { None }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Create | Self::Link(_) => "Create",
            Self::Try => "Try",
            Self::Check => "Check",
            Self::Publish => "Publish",
            Self::Rules(_) => "Rules",
        }
    }

    pub fn current() -> Self {
        Self::parse(&window().location().hash().unwrap_or_default())
    }

    pub fn go(&self) {
        let _ = window().location().set_hash(&self.href());
    }

    /// Goes there without leaving the present address in the history.
    pub fn replace(&self) {
        let _ = window().location().replace(&self.href());
    }
}

#[hook]
pub fn use_route() -> Route {
    let redraw = use_force_update();
    use_effect_with((), |()| {
        let listener = EventListener::new(&window(), "hashchange", move |_| redraw.force_update());
        || drop(listener)
    });
    Route::current()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_route_comes_back_from_its_address() {
        let rule = Route::Rules(Some("bad-slug".into()));
        for route in [Route::Create, Route::Link("a-_b".into()), Route::Try, Route::Check, Route::Rules(None), rule] {
            assert_eq!(Route::parse(&route.href()), route);
        }
        assert_eq!(Route::parse(""), Route::Create);
        assert_eq!(Route::parse("#/nowhere"), Route::Create);
    }
}
