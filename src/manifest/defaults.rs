//! A setting's default, converted to the setting's type as Smarter converts it.

use std::net::IpAddr;

use serde_json::Value as Json;

use super::document::Value;
use super::reader::{Item, Reader};
use super::{SettingType, convert};
use crate::finding::rules::manifest as rule;
use crate::finding::words::{any_of, quoted};
use crate::platform::{is_url, parse_boolean};

const SHOWN_CHOICES: usize = 10;

pub fn read(reader: &mut Reader, item: &Item, kind: SettingType, choices: &[String]) -> Option<Json> {
    let Some(text) = convert::python_str(&item.value) else {
        reader.wrong_type(
            item,
            "A default",
            "text, a number, or true or false",
            "Write one value, such as `default = \"metric\"`.",
        );
        return None;
    };
    let converted = match kind {
        SettingType::Secret => {
            let help =
                "Delete this line: an administrator enters the secret in Smarter. If it is a real key, replace it.";
            reader.report(&rule::SECRET_WITH_DEFAULT, &item.span, "A secret cannot have a default.", help);
            return None;
        }
        // What is wrong with the choices has been reported.
        SettingType::Choice if choices.is_empty() => return None,
        SettingType::Choice => choices.contains(&text).then(|| text.into()),
        SettingType::String => Some(text.into()),
        SettingType::Url => is_url(&text).then(|| text.into()),
        SettingType::Boolean => parse_boolean(&text).map(Json::from),
        SettingType::Float => convert::python_float(&item.value).map(Json::from),
        SettingType::Integer => convert::python_int(&item.value).map(|near| text.parse().unwrap_or(near as i64).into()),
    };
    let written = quoted(reader.raw(item));
    let Some(converted) = converted else {
        let message = format!("The default {written} does not fit the type `{}`.", kind.name());
        reader.report(&rule::INVALID_DEFAULT, &item.span, message, help(kind, choices));
        return None;
    };
    // JSON has no NaN or infinity, so those have become null.
    if converted.is_null() || matches!(item.value, Value::Float(float) if !float.is_finite()) {
        let message = format!("Smarter's database cannot store the default {written}.");
        reader.report(
            &rule::DEFAULT_NOT_FINITE,
            &item.span,
            message,
            "Write an ordinary number, or leave the default out.",
        );
        return None;
    }
    let is_plain = matches!(
        (&item.value, &converted),
        (Value::Text(_), Json::String(_))
            | (Value::Boolean(_), Json::Bool(_))
            | (Value::Integer { .. }, Json::Number(_))
    );
    if !is_plain && !matches!((&item.value, kind), (Value::Float(_), SettingType::Float)) {
        reader.odd(item, "default", &converted.to_string());
    }
    if converted.as_str().and_then(host).is_some_and(is_loopback) {
        let message = format!("The default {written} points at Smarter's own server once it is installed.");
        let help = "Write the service's public URL, or leave the default out and set `required = true`.";
        reader.report(&rule::LOOPBACK_DEFAULT, &item.span, message, help);
    }
    Some(converted)
}

fn host(url: &str) -> Option<&str> {
    let authority = url.split_once("://")?.1.split(['/', '?', '#']).next()?.rsplit('@').next()?;
    authority.strip_prefix('[').map_or(authority.split(':').next(), |address| address.split(']').next())
}

fn is_loopback(host: &str) -> bool {
    let is_address = host.parse().is_ok_and(|address: IpAddr| address.is_loopback() || address.is_unspecified());
    is_address || host.trim_end_matches('.').rsplit('.').next().is_some_and(|top| top.eq_ignore_ascii_case("localhost"))
}

fn help(kind: SettingType, choices: &[String]) -> String {
    match kind {
        SettingType::Integer => "Write a whole number, such as `10`.".into(),
        SettingType::Float => "Write a number with a point, such as `1.5`.".into(),
        SettingType::Boolean => "Write `true` or `false`.".into(),
        SettingType::Url => {
            "Write a whole URL that starts with `https://` or `http://`, or leave the default out.".into()
        }
        _ if choices.len() > SHOWN_CHOICES => "Write one of the choices, exactly and in quotes.".into(),
        _ => format!("Write one of the choices, exactly and in quotes: {}.", any_of(choices)),
    }
}
