//! The APIs that an import has detected, which the author may correct, or replace with those that the design has.

use std::collections::BTreeMap;

use toolsmith::recipe::Design;
use toolsmith::recipe::design::{Api, Auth, Id, Selectable, identifies_service};
use yew::prelude::*;

use crate::browser::typed_value;
use crate::components::basics::{count, hint};
use crate::pages::create::elements::{div, labeled, options, selected_index, span, tag, text, when};
use crate::worker::jobs::DetectedApi;

#[derive(Clone, PartialEq)]
struct Correction {
    api: DetectedApi,
    /// An API of the design, to call instead.
    existing: Option<Id>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Corrections {
    /// Each goes with the API as it was detected, since an API's ID changes with the selection.
    apis: Vec<(DetectedApi, Correction)>,
    /// By the URL that was detected. APIs that differ only in their authentication share it.
    base_urls: BTreeMap<String, String>,
}

impl Corrections {
    /// `base` is the design before the import.
    fn of(&self, detected: &DetectedApi, base: &Design) -> Correction {
        let typed = self.apis.iter().find(|(original, _)| original == detected);
        let mut correction = typed.map(|(_, correction)| correction.clone()).unwrap_or_else(|| {
            // If the document names no authentication, the author will have added it after an earlier import.
            let lacks_auth = detected.auth == Auth::None && identifies_service(&detected.base_url);
            let same = base.apis.iter().find(|api| lacks_auth && base.base_url(api) == detected.base_url);
            Correction { api: detected.clone(), existing: same.map(|api| api.id) }
        });
        correction.api.base_url.clone_from(self.base_urls.get(&detected.base_url).unwrap_or(&detected.base_url));
        correction
    }

    fn with(mut self, detected: &DetectedApi, correction: Correction) -> Self {
        self.base_urls.insert(detected.base_url.clone(), correction.api.base_url.clone());
        self.apis.retain(|(original, _)| original != detected);
        self.apis.push((detected.clone(), correction));
        self
    }

    pub fn apply(&self, imported: &mut Design, base: &Design) {
        let added = imported.apis.iter().skip(base.apis.len());
        let corrections: Vec<_> = added.map(|api| (api.id, self.of(&DetectedApi::new(api, imported), base))).collect();
        for (id, correction) in corrections {
            match correction.existing {
                Some(existing) => replace_api(imported, id, existing),
                None => correct_api(imported, id, correction.api),
            }
        }
    }
}

fn replace_api(design: &mut Design, old: Id, new: Id) {
    for tool in design.tools.iter_mut().filter(|tool| tool.request.api == Some(old)) {
        tool.request.api = Some(new);
    }
    design.remove_api(old);
}

fn correct_api(design: &mut Design, id: Id, DetectedApi { base_url, auth, auth_name }: DetectedApi) {
    let Some(api) = design.api_mut(Some(id)) else { return };
    (api.auth, api.auth_name) = (auth, auth_name);
    let url_setting = api.url_setting;
    if let Some(setting) = design.setting_mut(url_setting) {
        (setting.required, setting.default) = (base_url.is_empty(), base_url);
    }
    design.add_api_settings();
}

pub fn panel(detected: &DetectedApi, tools: usize, base: &Design, corrections: &UseStateHandle<Corrections>) -> Html {
    let correction = corrections.of(detected, base);
    let onchange = Callback::from({
        let (detected, corrections) = (detected.clone(), corrections.clone());
        move |correction| corrections.set((*corrections).clone().with(&detected, correction))
    });
    let body = vec![
        when(!base.apis.is_empty(), || existing_select(&correction, &base.apis, &onchange)),
        when(correction.existing.is_none(), || {
            fields(&correction.api, onchange.reform(|api| Correction { api, existing: None }))
        }),
    ];
    let head = vec![text("h2", "", "Detected API"), span("hint push", &format!("For {}", count(tools, "tool")))];
    tag("section", "panel", vec![tag("header", "panel-head", head), div("panel-body stack compact", body)])
}

fn existing_select(correction: &Correction, known: &[Api], onchange: &Callback<Correction>) -> Html {
    let known = known.iter().map(|api| (api.name.as_str(), Some(api.id)));
    let (labels, ids): (Vec<_>, Vec<_>) = [("A new API", None)].into_iter().chain(known).unzip();
    let selected = ids.iter().position(|id| *id == correction.existing).unwrap_or(0);
    let api = correction.api.clone();
    let oninput = onchange
        .reform(move |event: InputEvent| Correction { api: api.clone(), existing: ids[selected_index(&event)] });
    labeled("", "The tools call", "", select(&labels, selected, oninput))
}

fn fields(api: &DetectedApi, onchange: Callback<DetectedApi>) -> Html {
    let on = |change: fn(&mut DetectedApi, &Event)| {
        let api = api.clone();
        onchange.reform(move |event: InputEvent| {
            let mut api = api.clone();
            change(&mut api, &event);
            api
        })
    };
    let base_url = input(&api.base_url, on(|api, event| api.base_url = typed_value(event)));
    let auth = select(&api.auth.labels(), api.auth.position(), on(|api, event| api.auth.select(selected_index(event))));
    let auth_name = input(&api.auth_name, on(|api, event| api.auth_name = typed_value(event)));
    let fields = [
        labeled("", "Base URL", "", base_url),
        labeled("", "Authentication", "", auth),
        when(matches!(api.auth, Auth::Header | Auth::Query), || labeled("", "Name of the key", "", auth_name)),
        when(api.auth != Auth::None, || {
            hint("An administrator enters the secret in a setting. The LLM never sees it.")
        }),
    ];
    fields.into_iter().collect()
}

fn input(value: &str, oninput: Callback<InputEvent>) -> Html {
    html! { <input class="input mono" value={value.to_owned()} spellcheck="false" {oninput} /> }
}

fn select(labels: &[&str], selected: usize, oninput: Callback<InputEvent>) -> Html {
    html! { <select class="input" {oninput}>{ options(labels, selected) }</select> }
}
