//! Where the user was in a report when they followed a link to a rule, so that coming back returns there.

use std::cell::RefCell;

use yew::prelude::*;

use crate::browser;

thread_local!(static BOOKMARK: RefCell<Option<Bookmark>> = RefCell::default());

struct Bookmark {
    project: String,
    /// Its index in the report.
    finding: usize,
    scroll: f64,
}

/// Wraps a finding's view, and sets the bookmark when its link is followed.
pub fn around(project: &str, finding: usize, view: Html) -> Html {
    let project = project.to_owned();
    let onclick = move |event: MouseEvent| {
        if event.target_dyn_into::<web_sys::HtmlAnchorElement>().is_some() {
            let scroll = browser::window().scroll_y().unwrap_or_default();
            BOOKMARK.set(Some(Bookmark { project: project.clone(), finding, scroll }));
        }
    };
    html! { <div data-finding={finding.to_string()} {onclick}>{ view }</div> }
}

/// The index of the bookmarked finding, whose page of the list must be drawn.
pub fn finding(project: &str) -> Option<usize> {
    BOOKMARK.with_borrow(|bookmark| bookmark.as_ref().filter(|it| it.project == project).map(|it| it.finding))
}

/// Returns to the bookmark, once.
pub fn restore(project: &str) {
    if let Some(Bookmark { finding, scroll, .. }) = BOOKMARK.take().filter(|it| it.project == project) {
        browser::window().scroll_to_with_x_and_y(0.0, scroll);
        browser::focus(&format!("[data-finding='{finding}'] .rule-name"));
    }
}
