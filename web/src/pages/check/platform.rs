//! Which Smarter a project is checked against.

use toolsmith::platform::Platform;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::browser::files::{self, Selection};
use crate::browser::typed_value;
use crate::client;
use crate::components::basics::{Tone, button, hint, note};
use crate::components::dialog::Dialog;
use crate::components::drop_catcher::DropCatcher;
use crate::components::file_chooser::FileChooser;
use crate::project::PlatformChoice;
use crate::state::{Action, use_store};
use crate::worker::jobs::TestPlatform;

const FREEZE_BYTES: usize = 1024 * 1024;

#[component]
pub fn PlatformPicker() -> Html {
    let store = use_store();
    // What is being typed, and why it was refused.
    let form = use_state(|| None::<(PlatformChoice, Option<String>)>);
    let newest = Platform::newest();
    let chosen = &store.platform;
    let smarter = if chosen.smarter.is_empty() { &newest.smarter_version } else { &chosen.smarter };
    let libraries = if chosen.pip_freeze.is_empty() {
        "With the libraries it ships. Your own platform may have other versions."
    } else {
        "With the libraries of your own `pip freeze`."
    };
    let show = Callback::from({
        let form = form.setter();
        move |shown| form.set(shown)
    });
    let dialog = (*form).clone().map(|(typed, refusal)| {
        let edit = |set: fn(&mut PlatformChoice, String)| {
            let typed = typed.clone();
            show.reform(move |event: InputEvent| {
                let mut typed = typed.clone();
                set(&mut typed, typed_value(&event));
                Some((typed, None))
            })
        };
        let load = Callback::from({
            let (typed, show) = (typed.clone(), show.clone());
            move |selection: Selection| {
                let (typed, show) = (typed.clone(), show.clone());
                spawn_local(async move {
                    let Some(file) = selection.lone_file() else { return };
                    show.emit(Some(match files::read_text(file, FREEZE_BYTES).await {
                        Ok(pip_freeze) => (PlatformChoice { pip_freeze, ..typed }, None),
                        Err(reason) => (typed, Some(reason.to_string())),
                    }));
                });
            }
        });
        let choose = Callback::from({
            let (store, show) = (store.dispatcher(), show.clone());
            move |typed: PlatformChoice| {
                let choice = PlatformChoice { smarter: typed.smarter.trim().into(), pip_freeze: typed.pip_freeze.trim_end().into() };
                let (store, show) = (store.clone(), show.clone());
                spawn_local(async move {
                    let result = client::ask(None, TestPlatform(choice.clone())).await;
                    if result.is_ok() {
                        store.dispatch(Action::ChoosePlatform(choice));
                    }
                    show.emit(result.err().map(|reason| (typed, Some(reason.to_string()))));
                });
            }
        });
        let chooser = FileChooser { name: "libraries", label: "Choose a file", style: "small", is_for_folder: false };
        let submitted = typed.clone();
        html! {
            <Dialog title="Check against your own platform" onclose={show.reform(|()| None)}>
                <label class="field">
                    <span class="field-label">{ "Smarter version" }</span>
                    <input class="input mono" name="smarter" placeholder={newest.smarter_version.as_str()}
                        value={typed.smarter.clone()} oninput={edit(|typed, text| typed.smarter = text)} />
                </label>
                <label class="field">
                    <span class="field-label">{ "Libraries" }<span class="hint">{ "the output of pip freeze there" }</span></span>
                    <textarea class="input mono" name="pip_freeze" rows="6" spellcheck="false"
                        value={typed.pip_freeze.clone()} oninput={edit(|typed, text| typed.pip_freeze = text)} />
                </label>
                <DropCatcher accepts={|_| true} onfile={load.reform(Selection::of_file)} />
                <p>{ chooser.view(load) }</p>
                if let Some(reason) = refusal { { note(Tone::Fail, &reason, Html::default()) } }
                <div class="row">
                    { button("primary", "", "Use this platform", choose.reform(move |_| submitted.clone())) }
                    { button("", "", "Use the newest Smarter", choose.reform(|_| PlatformChoice::default())) }
                </div>
            </Dialog>
        }
    });
    let current = PlatformChoice::clone(chosen);
    html! { <>
        <strong>{ format!("Smarter {smarter} on Python {}", newest.python_version) }</strong>
        { hint(libraries) }
        <button type="button" class="link hint" onclick={show.reform(move |_| Some((current.clone(), None)))}>
            { "Change the platform" }
        </button>
        { dialog.unwrap_or_default() }
    </> }
}
