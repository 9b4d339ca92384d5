//! The form controls for a tool's arguments and for the extension's settings.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::manifest::{Setting, SettingType, Switch};
use crate::platform::Tool;
use crate::schema::Schema;

use super::card::{Card, Parameter, Presence, unquoted};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Form {
    /// Without the extension's prefix.
    pub tool_name: String,
    pub description: String,
    /// `None` if the schema is not known.
    pub fields: Option<Vec<Field>>,
    /// What the LLM is offered, as JSON in OpenAI's form.
    pub definition: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    /// A few words beside the name.
    pub summary: String,
    pub description: String,
    /// It has no default to fall back on.
    pub is_required: bool,
    pub control: Control,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Text,
    Secret,
    Number,
    /// With an example of the shape.
    Json(String),
    /// Each option's value and label. An argument's values are JSON.
    Choice(Vec<(String, String)>),
}

impl Form {
    pub fn of(tool: &Tool) -> Self {
        let card = Card::of(tool);
        let fields = tool.parameters.as_ref().zip(card.parameters).map(|(root, rows)| {
            let field = |row: Parameter| {
                // The card also has rows for nested fields, which are typed as JSON.
                let schema = Schema::new(root).property(&row.name)?;
                let (control, has_format) =
                    (control(schema), schema.alternatives().iter().any(|one| one["format"].is_string()));
                let bounds = Some(row.bounds).filter(|_| !matches!(control, Control::Choice(_)));
                let kind = Some(row.kind)
                    .filter(|_| matches!(control, Control::Json(_)) || control == Control::Text && has_format);
                let is_required = row.presence == Presence::Required;
                let summary = summary([Some(row.presence.to_string()), kind, bounds]);
                Some(Field { name: row.name, summary, description: row.description, is_required, control })
            };
            rows.into_iter().filter_map(field).collect()
        });
        let (tool_name, description) = (tool.name.clone().unwrap_or_default(), card.description.unwrap_or_default());
        Self { tool_name, description, fields, definition: card.json }
    }
}

impl Field {
    pub fn of_setting(setting: &Setting) -> Self {
        let control = match setting.kind {
            SettingType::String | SettingType::Url => Control::Text,
            SettingType::Integer | SettingType::Float => Control::Number,
            SettingType::Secret => Control::Secret,
            SettingType::Boolean => true_or_false(),
            SettingType::Choice => {
                Control::Choice(setting.choices.iter().map(|one| (one.clone(), one.clone())).collect())
            }
        };
        let default = setting.default.as_ref().map(|default| format!("default {default}"));
        Self {
            name: setting.name.value.clone(),
            summary: summary([Some(setting.kind.name().into()), setting.required.then(|| "required".into()), default]),
            description: setting.description.clone(),
            is_required: setting.required && setting.default.is_none(),
            control,
        }
    }

    pub fn of_switch(switch: &Switch) -> Self {
        Self {
            name: switch.name.value.clone(),
            summary: format!("switch, default {}", if switch.default { "on" } else { "off" }),
            description: switch.description.clone(),
            is_required: false,
            control: Control::Choice(vec![("true".into(), "on".into()), ("false".into(), "off".into())]),
        }
    }
}

fn summary(parts: [Option<String>; 3]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn true_or_false() -> Control {
    Control::Choice(["true", "false"].map(|word| (word.into(), word.into())).into())
}

fn control(schema: Schema) -> Control {
    let mut alternatives = schema.alternatives();
    alternatives.retain(|one| one.type_name() != Some("null"));
    let [only] = alternatives[..] else { return Control::Json("JSON".into()) };
    let option = |value: &Value| (value.to_string(), unquoted(value));
    match (only.choices(), only.type_name()) {
        (Some(choices), _) => Control::Choice(choices.iter().map(option).collect()),
        (_, Some("boolean")) => true_or_false(),
        (_, Some("string")) => Control::Text,
        (_, Some("integer" | "number")) => Control::Number,
        (_, Some("array")) if only["items"]["type"] == "string" => Control::Json(r#"["a", "b"]"#.into()),
        (_, Some("array")) => Control::Json("[…]".into()),
        (_, Some("object")) => Control::Json(r#"{"name": …}"#.into()),
        _ => Control::Json("JSON".into()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_argument_gets_the_control_for_its_type() {
        let schema = json!({
            "$defs": { "Unit": { "enum": ["m", 2] }, "Stop": { "type": "object", "properties": { "at": {} } } },
            "properties": {
                "day": { "type": "string", "format": "date" },
                "days": { "anyOf": [{ "type": "integer", "minimum": 1, "maximum": 7 }, { "type": "null" }] },
                "unit": { "$ref": "#/$defs/Unit", "default": "m" },
                "stop": { "$ref": "#/$defs/Stop" },
                "either": { "anyOf": [{ "type": "integer" }, { "type": "string" }] },
            },
            "required": ["day"],
        });
        let fields = Form::of(&Tool { parameters: Some(schema), ..Tool::default() }).fields.unwrap();
        let drawn: Vec<_> = fields.iter().map(|field| (field.summary.as_str(), field.control.clone())).collect();
        let units = vec![("\"m\"".into(), "m".into()), ("2".into(), "2".into())];
        let expected = [
            ("required, date", Control::Text),
            ("optional, 1 to 7", Control::Number),
            ("default \"m\"", Control::Choice(units)),
            ("optional, object", Control::Json(r#"{"name": …}"#.into())),
            ("optional, integer or string", Control::Json("JSON".into())),
        ];
        assert_eq!(drawn, expected);
    }
}
