//! One file of the checked project, in a dialog.

use yew::prelude::*;

use crate::browser;
use crate::components::basics::{Tone, button, note};
use crate::components::code::FileText;
use crate::components::dialog::Dialog;
use crate::pages::try_it::edit_at;
use crate::project::Location;
use crate::state::{use_job, use_store};
use crate::worker::jobs::ReadFile;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub place: Location,
    pub onclose: Callback<()>,
}

#[component]
pub fn Viewer(Props { place: (path, line), onclose }: &Props) -> Html {
    let store = use_store();
    let read = use_job(Some(store.subject()), ReadFile(path.clone()));
    use_effect_with(read.is_some(), |_| {
        if let Some(line) = browser::element("dialog .flagged") {
            line.scroll_into_view();
        }
    });
    let place = (path.clone(), *line);
    let edit = Callback::from(move |_| edit_at(&store, place.clone()));
    let body = read.map(|(result, _)| match result.as_ref() {
        Ok(text) => html! { <>
            if text.is_some() { <div>{ button("small", "edit", "Edit in Try", edit) }</div> }
            <FileText path={path.clone()} text={text.clone()} {line} />
        </> },
        Err(reason) => note(Tone::Info, &reason.to_string(), Html::default()),
    });
    html! { <Dialog title={path.clone()} {onclose} wide=true>{ body }</Dialog> }
}
