//! The rule for each answer. A rule takes tidied text, and returns the value that goes into the project.

use std::ops::RangeInclusive;

use super::problem::InvalidInput;
use super::questions::{Choice, Key, Kind};
use super::text::cut;
use super::{derive, reserved};
use crate::platform::version::{self, Specifiers};
use crate::platform::{Platform, limits, names};

const GITHUB_OWNER_LENGTH: usize = 39;

pub fn check(key: Key, text: &str) -> Result<String, InvalidInput> {
    let question = key.question();
    if let Kind::Choice(choices) = question.kind {
        return choice(text, choices);
    }
    match key {
        Key::ExtensionName => line(text, "Give the extension a name.", limits::STORED_TEXT_LENGTH),
        Key::ExtensionSlug => slug(text),
        Key::PackageName => package(text),
        Key::RepositoryName => repository(text),
        Key::Description => description(text),
        Key::ToolName => tool_name(text),
        Key::ToolClass => class(text),
        Key::CacheTtl => cache_seconds(text),
        Key::Timeout => seconds(text, limits::TIMEOUT_SECONDS),
        Key::RequiresSmarter => smarter_versions(text),
        Key::AuthorName => line(text, "Give your name, or your organization's.", limits::STORED_TEXT_LENGTH),
        Key::AuthorEmail => email(text),
        Key::GithubOwner => github_owner(text),
        Key::PublisherId => publisher(text),
        Key::Starter | Key::License | Key::Layout => unreachable!("a choice is checked above"),
    }
}

fn accept_if(
    is_valid: bool,
    text: &str,
    rule: &str,
    correct: impl FnOnce() -> Option<String>,
) -> Result<String, InvalidInput> {
    if is_valid { Ok(text.into()) } else { Err(InvalidInput::new(rule).with_correction(correct())) }
}

fn is_made_of(text: &str, length: usize, punctuation: &str) -> bool {
    text.len() <= length
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

fn choice(text: &str, choices: &[Choice]) -> Result<String, InvalidInput> {
    let values: Vec<&str> = choices.iter().map(|choice| choice.value).collect();
    if let Some(value) = values.iter().find(|value| value.eq_ignore_ascii_case(text)) {
        return Ok((*value).into());
    }
    let near = values.iter().find(|value| cut(value, 3).eq_ignore_ascii_case(cut(text, 3)));
    Err(InvalidInput::new(format!("Choose one of {}.", values.join(", ")))
        .with_correction(near.map(|&value| value.into())))
}

fn line(text: &str, if_empty: &str, length: usize) -> Result<String, InvalidInput> {
    match text.chars().count() {
        0 => Err(InvalidInput::new(if_empty)),
        count if count > length => {
            Err(InvalidInput::new(format!("Smarter stores at most {length} characters, and this has {count}.")))
        }
        _ => Ok(text.into()),
    }
}

pub fn description(text: &str) -> Result<String, InvalidInput> {
    line(text, "Say what it does. Smarter will not load a tool without a description.", limits::DESCRIPTION_LENGTH)
}

fn slug(text: &str) -> Result<String, InvalidInput> {
    let rule = if names::has_slug_shape(text) {
        "A slug has at most 32 characters."
    } else {
        "A slug is words of a to z and digits, joined by hyphens. It starts with a letter."
    };
    accept_if(names::is_slug(text), text, rule, || derive::slug(text))
}

fn package(text: &str) -> Result<String, InvalidInput> {
    let has_shape = is_made_of(text, derive::PACKAGE_LENGTH, "_")
        && text.starts_with(char::is_alphabetic)
        && !text.contains(char::is_uppercase);
    let rule = if has_shape {
        "Python, Smarter or the project already uses this name, so the tests could not import your package."
    } else {
        "A package name has up to 48 of a to z, digits and underscores. It starts with a letter."
    };
    accept_if(has_shape && !reserved::is_package(text), text, rule, || derive::package(text))
}

fn repository(text: &str) -> Result<String, InvalidInput> {
    let is_valid = |name: &str| {
        is_made_of(name, derive::REPOSITORY_LENGTH, "-_.")
            && name.ends_with(char::is_alphanumeric)
            && !name.ends_with(".git")
            && !reserved::is_windows_device(name)
    };
    let rule = "A repository name has up to 100 letters, digits, hyphens, underscores and dots, with a letter or digit \
                at each end. It cannot end in .git, or be a name that Windows reserves for a device.";
    accept_if(is_valid(text), text, rule, || {
        let last_part = text.trim_end_matches('/').trim_end_matches(".git").rsplit('/').next()?;
        derive::hyphenated(last_part, derive::REPOSITORY_LENGTH).filter(|name| is_valid(name))
    })
}

pub fn tool_name(text: &str) -> Result<String, InvalidInput> {
    let rule = "A tool name has up to 48 letters, digits and underscores. It starts with a letter.";
    accept_if(names::is_tool_name(text), text, rule, || derive::tool_name(text))
}

pub fn class(text: &str) -> Result<String, InvalidInput> {
    let has_shape = is_made_of(text, derive::CLASS_LENGTH, "_") && text.starts_with(char::is_uppercase);
    let rule = if has_shape {
        "Python or the generated code reserves this name."
    } else {
        "A class name has up to 52 letters, digits and underscores. It starts with a capital."
    };
    accept_if(has_shape && !reserved::is_class(text), text, rule, || derive::class_keeping_capitals(text))
}

pub fn cache_seconds(text: &str) -> Result<String, InvalidInput> {
    seconds(text, 0..=u32::MAX)
}

fn seconds(text: &str, range: RangeInclusive<u32>) -> Result<String, InvalidInput> {
    if let Some(number) = text.parse().ok().filter(|number| range.contains(number)) {
        return Ok(u32::to_string(&number));
    }
    let (low, high) = range.into_inner();
    let number = text.trim_end_matches("seconds").trim_end_matches('s').trim_end().parse::<f64>().ok();
    let nearest = number.map(|number| (number.round() as u32).clamp(low, high).to_string());
    let rule = if high == u32::MAX && number.is_none_or(|number| number < high.into()) {
        "Give a whole number of seconds, or 0.".into()
    } else {
        format!("Give a whole number of seconds, from {low} to {high}.")
    };
    Err(InvalidInput::new(rule).with_correction(nearest))
}

fn smarter_versions(text: &str) -> Result<String, InvalidInput> {
    let platform = Platform::newest();
    let range = Specifiers::parse(text).filter(|range| !range.is_empty());
    let (rule, meant) = match range {
        Some(range) if platform.satisfies(&range) => return Ok(text.into()),
        Some(range) => (
            format!("This excludes Smarter {}, the current version.", platform.smarter_version),
            range.minimum().map(|lowest| format!(">={lowest}")),
        ),
        None => ("Smarter needs a range here, such as >=0.27.".into(), version::meant(text)),
    };
    let is_met = |range: &String| Specifiers::parse(range).is_some_and(|range| platform.satisfies(&range));
    Err(InvalidInput::new(rule).with_correction(meant.filter(is_met)))
}

fn email(text: &str) -> Result<String, InvalidInput> {
    const PUNCTUATION: &str = " \"(),:;<>[\\]";
    let is_valid = |address: &str| {
        let (user, domain) = address.split_once('@').unwrap_or_default();
        let has_labels = domain.contains('.') && !domain.split('.').any(str::is_empty);
        let is_plain = !domain.contains('@') && !address.contains(|c| PUNCTUATION.contains(c));
        !user.is_empty() && has_labels && is_plain && address.len() < limits::STORED_TEXT_LENGTH
    };
    accept_if(is_valid(text), text, "Give one email address, such as you@example.com.", || {
        text.split(|c| PUNCTUATION.contains(c)).find(|part| is_valid(part)).map(String::from)
    })
}

fn github_owner(text: &str) -> Result<String, InvalidInput> {
    const HOST: &str = "github.com";
    let owner = match text.to_ascii_lowercase().find(HOST) {
        Some(start) => {
            text[start + HOST.len()..].split(['/', ':', '?', '#']).find(|&part| !matches!(part, "" | "orgs"))
        }
        None => Some(text.trim_start_matches('@')),
    };
    let owner = owner.unwrap_or_default();
    let rule = "A GitHub account's name has up to 39 letters, digits and hyphens.";
    // The accounts that an enterprise manages also have an underscore.
    accept_if(is_made_of(owner, GITHUB_OWNER_LENGTH, "-_"), owner, rule, || {
        derive::hyphenated(owner.split('/').next()?, GITHUB_OWNER_LENGTH)
    })
}

fn publisher(text: &str) -> Result<String, InvalidInput> {
    let is_valid = is_made_of(text, limits::STORED_TEXT_LENGTH, "-") && !text.contains(char::is_uppercase);
    accept_if(is_valid, text, "A publisher id is made of a to z, digits and hyphens.", || {
        derive::hyphenated(&text.to_lowercase(), GITHUB_OWNER_LENGTH)
    })
}
