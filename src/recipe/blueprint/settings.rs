//! Checks the settings and the switches.

use std::collections::BTreeSet;

use serde_json::Value;

use super::review::Review;
use super::{RequestSpec, arguments};
use crate::platform::{is_url, limits, names};
use crate::recipe::design::{self, Design, Id, MAX_ROWS, SettingType, Step, Switch, Work, typed};
use crate::recipe::problem::InvalidInput;
use crate::recipe::text::{is_blank, tidy};
use crate::recipe::{derive, reserved};

#[derive(Clone, Debug, PartialEq)]
pub struct SettingSpec {
    pub id: Option<Id>,
    pub name: String,
    pub kind: SettingType,
    pub description: String,
    pub required: bool,
    pub default: Option<Value>,
    pub choices: Vec<String>,
}

pub fn settings(designed: &[design::Setting], review: &mut Review) -> Vec<SettingSpec> {
    let mut settings: Vec<SettingSpec> = Vec::new();
    review.each(Step::Settings, designed, MAX_ROWS, &mut |setting, review| {
        let design::Setting { id, kind, required, .. } = *setting;
        if id.is_some() && settings.iter().any(|other| other.id == id) {
            review.reject(None, InvalidInput::new("A setting above has the same ID. Give each its own in the recipe."));
        }
        let name = review.accept_or(Step::Name, setting_name(&tidy(&setting.name)), "setting");
        let name = review.unique(Step::Name, name, &|name| settings.iter().any(|other| other.name == name));
        let listed =
            (kind == SettingType::Choice).then(|| review.accept(Step::Choices, arguments::choices(&setting.choices)));
        let as_text = |choice: Value| choice.as_str().map_or_else(|| choice.to_string(), String::from);
        let choices: Vec<String> = listed.flatten().into_iter().flat_map(|listed| listed.values).map(as_text).collect();
        let has_default = kind != SettingType::Secret && !is_blank(&setting.default);
        let default = has_default.then(|| review.accept(Step::Default, default(setting, &choices))).flatten();
        settings.push(SettingSpec {
            id,
            name,
            kind,
            description: tidy(&setting.description),
            required,
            default,
            choices,
        });
    });
    settings
}

/// An administrator should not have to enter a key that is never sent, so an API's unused settings become optional.
pub fn make_unused_optional(
    design: &Design,
    requests: &[&RequestSpec],
    settings: &mut [SettingSpec],
    review: &mut Review,
) {
    let used: BTreeSet<&String> = requests.iter().flat_map(|request| request.settings()).collect();
    let has_own_code = !design.hooks.is_empty() || design.tools.iter().any(|tool| tool.work != Work::Api);
    let required = settings.iter_mut().enumerate().filter(|(_, setting)| setting.required);
    for (index, setting) in required.filter(|(_, setting)| !used.contains(&setting.name)) {
        let note = if design.apis.iter().flat_map(design::Api::settings).any(|id| Some(id) == setting.id) {
            setting.required = false;
            "No tool sends this setting of an API, so the project does not require it."
        } else if setting.kind == SettingType::Secret && !has_own_code {
            "No tool uses this secret, yet an administrator must enter it. Remove it, or make it optional."
        } else {
            continue;
        };
        review.within(Step::Settings, |review| {
            review.within(Step::Row(index), |review| review.note(Step::Required, note))
        });
    }
}

fn setting_name(name: &str) -> Result<String, InvalidInput> {
    let has_shape = name.is_ascii() && names::is_identifier(name) && !name.starts_with('_');
    if has_shape && !reserved::is_setting(name) {
        return Ok(name.into());
    }
    let rule = if has_shape {
        "Python, Pydantic or Smarter's test helpers reserve this name."
    } else {
        "A setting's name is letters, digits and underscores. It starts with a letter."
    };
    let plain = derive::snake_case(name, limits::SWITCH_NAME_LENGTH);
    Err(InvalidInput::new(rule)
        .with_correction(plain.map(|name| if reserved::is_setting(&name) { format!("service_{name}") } else { name })))
}

fn default(setting: &design::Setting, choices: &[String]) -> Result<Value, InvalidInput> {
    let text = typed::text(&setting.default);
    let (value, expectation) = match setting.kind {
        SettingType::Integer => (typed::number(&text).and_then(|n| n.as_i64()).map(Value::from), "a whole number"),
        SettingType::Float => (typed::number(&text).and_then(|n| n.as_f64()).map(Value::from), "a number"),
        SettingType::Boolean => (typed::boolean(&text).map(Value::from), "true or false"),
        SettingType::Choice => (choices.contains(&text).then(|| text.into()), "one of the choices"),
        SettingType::Url => return url(text),
        SettingType::String | SettingType::Secret => return Ok(text.into()),
    };
    value.ok_or_else(|| InvalidInput::new(format!("The default must be {expectation}.")))
}

fn url(text: String) -> Result<Value, InvalidInput> {
    let stripped = design::url::without_credentials(&text);
    if stripped != text {
        let rule =
            "This URL holds a credential, which is neither saved nor shared. Send it as the API's authentication.";
        return Err(InvalidInput::new(rule).with_correction(stripped));
    }
    let is_url = |url: &str| is_url(url) && !url.contains(char::is_whitespace);
    if is_url(&text) {
        return Ok(text.into());
    }
    let with_scheme = format!("https://{}", text.rsplit("://").next().unwrap_or_default());
    Err(InvalidInput::new("A URL starts with https:// or http://, and has no spaces.")
        .with_correction(is_url(&with_scheme).then_some(with_scheme)))
}

pub fn switches(designed: &[Switch], slug: &str, review: &mut Review) -> Vec<Switch> {
    let length = limits::SWITCH_NAME_LENGTH.min(limits::STORED_SWITCH_LENGTH - names::qualified_name(slug, "").len());
    let mut switches: Vec<Switch> = Vec::new();
    review.each(Step::Switches, designed, MAX_ROWS, &mut |switch, review| {
        let name = tidy(&switch.name);
        let checked = if names::is_switch_name(&name) && name.len() <= length {
            Ok(name)
        } else {
            let rule = format!(
                "A switch's name has up to {length} of a to z, digits and underscores. It starts with a letter."
            );
            Err(InvalidInput::new(rule).with_correction(derive::snake_case(&name, length)))
        };
        let name = review.accept_or(Step::Name, checked, "feature");
        let name = review.unique(Step::Name, name, &|name| switches.iter().any(|other| other.name == name));
        switches.push(Switch { name, description: tidy(&switch.description), default: switch.default });
    });
    switches
}
