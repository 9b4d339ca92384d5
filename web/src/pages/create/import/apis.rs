//! The APIs that an import has detected, which the author may correct before adding them.

use std::collections::BTreeMap;

use toolsmith::recipe::Design;
use toolsmith::recipe::design::{Auth, Selectable};
use toolsmith::recipe::import::Format;
use yew::prelude::*;

use crate::browser::typed_value;
use crate::components::basics::hint;
use crate::pages::create::elements::{div, labeled, options, selected_index, span, tag, text, when};
use crate::worker::jobs::DetectedApi;

/// By the base URL that was detected, which does not change with the selection as an API's ID does.
#[derive(Clone, Default, PartialEq)]
pub struct Corrections(BTreeMap<String, DetectedApi>);

impl Corrections {
    /// The design's first `known_apis` were there before the import, and are left alone.
    pub fn apply(&self, design: &mut Design, known_apis: usize) {
        for index in known_apis..design.apis.len() {
            let Some(correction) = self.0.get(design.base_url(&design.apis[index])) else { continue };
            let api = &mut design.apis[index];
            (api.auth, api.auth_name) = (correction.auth, correction.auth_name.clone());
            let url_setting = api.url_setting;
            if let Some(setting) = design.setting_mut(url_setting) {
                setting.default.clone_from(&correction.base_url);
                setting.required = correction.base_url.is_empty();
            }
            design.add_api_settings();
        }
    }
}

pub fn panel(detected: &DetectedApi, format: &Format, corrections: &UseStateHandle<Corrections>) -> Html {
    let api = corrections.0.get(&detected.base_url).unwrap_or(detected);
    let correct = |change: fn(&mut DetectedApi, &Event)| {
        let (detected, corrections) = (detected.clone(), corrections.clone());
        Callback::from(move |event: InputEvent| {
            let mut all = (*corrections).clone();
            change(all.0.entry(detected.base_url.clone()).or_insert_with(|| detected.clone()), &event);
            corrections.set(all);
        })
    };
    let input = |label, value: &str, placeholder: &'static str, oninput: Callback<InputEvent>| {
        labeled(
            "",
            label,
            "",
            html! { <input class="input mono" value={value.to_owned()} {placeholder} spellcheck="false" {oninput} /> },
        )
    };
    let auth = html! {
        <select class="input" oninput={correct(|api, event| api.auth.select(selected_index(event)))}>
            { options(&api.auth.labels(), api.auth.position()) }
        </select>
    };
    let auth_name = correct(|api, event| api.auth_name = typed_value(event));
    let body = vec![
        input("Base URL", &api.base_url, "https://", correct(|api, event| api.base_url = typed_value(event))),
        labeled("", "Authentication", "", auth),
        when(matches!(api.auth, Auth::Header | Auth::Query), || {
            input("Name of the key", &api.auth_name, "", auth_name)
        }),
        when(api.auth != Auth::None, || {
            hint("An administrator enters the secret in a setting. The LLM never sees it.")
        }),
    ];
    let version = if let Format::OpenApi { version } = format { format!("OpenAPI {version}") } else { String::new() };
    let head = vec![text("h2", "", "Detected API"), span("hint push", &version)];
    tag("section", "panel", vec![tag("header", "panel-head", head), div("panel-body stack compact", body)])
}
