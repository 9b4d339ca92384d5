//! Migrates a draft that the first release's page stored: a recipe, and the whole text of each edited file.
//!
//! The files that were not edited are generated today, but the edited ones still expect the first release's
//! `services.py`: `send`, or the starter's `search`, with the address and the key as arguments. So whichever of
//! `services.py`, `tools.py` and the tools' tests were not edited are made to keep to that. The draft is then like a
//! folder of the first release, and is updated as one.

use regex_lite::{Captures, Regex};

use super::renamed::earlier_recipe;
use crate::files::Files;
use crate::fix::{self, Changes};
use crate::generate::python::{bracketed, indented, one_per_line};
use crate::generate::{GeneratedProject, digest, escape};
use crate::recipe::blueprint::{Model, ParameterSpec, ParameterValue, PathPart, RequestSpec};
use crate::recipe::design::Location;
use crate::recipe::{Key, Recipe, Resolved, Starter};
use crate::update::conflict::Resolver;
use crate::update::existing::History;
use crate::update::{ExistingProject, OpenError, Resolutions, merger, python};

const TOOL_TESTS: &str = "tests/test_tools.py";
const SERVICE_TESTS: &str = "tests/test_services.py";

/// The ending of the path to which an edited file of `MISFITS` is moved.
pub const SET_ASIDE: &str = ".mine";
/// The first release's versions of these cannot work with the rest of today's tooling.
const MISFITS: [&str; 5] = [
    "platform-libraries.txt",
    "scripts/init.py",
    "scripts/loading.py",
    "standin/api/smarter/apps/llmtool/extension/testing.py",
    "standin/calls.py",
];

/// How the digest starts of each generated test that pinned the inner workings of the first `services.py`.
const RETIRED_TESTS: [&str; 6] = ["a927a183", "e35f88f6", "2d068f37", "eaedd3ec", "52d3e052", "fa15f8fd"];

/// The draft's files. `generated` is what its recipe gives today, and `edits` gives the stored edits over some files.
pub fn migrate_draft(generated: &Files, edits: impl Fn(&Files) -> Changes) -> Result<Files, OpenError> {
    let recipe = ExistingProject::open(generated)?.recorded;
    let mut later = edits(generated);
    let Some(earlier) = earlier_recipe(&recipe, generated, &later) else {
        return migrate(&recipe, &edits);
    };
    let [old, new] = [&earlier, &recipe].map(|recipe| format!("{}/", recipe.resolve().value(Key::PackageName)));
    later.retain(|path, _| path.starts_with(&new));
    // A module that was edited under both names has its later text, and the earlier one stays where it was.
    let is_superseded =
        |path: &str| path.strip_prefix(&old).is_some_and(|name| later.contains_key(&format!("{new}{name}")));
    let split = |files: &Files| -> (Changes, Changes) {
        edits(files).into_iter().partition(|(path, _)| later.contains_key(path) || is_superseded(path))
    };
    let mut files = migrate(&earlier, &|files| split(files).1)?;
    let project = ExistingProject::open(&files)?;
    let renamed = project.with_hand_edits(recipe).resolve();
    merger::merge(&project, &files, &renamed, &Resolutions::new())?.1.apply(&mut files);
    fix::apply(&mut files, split(generated).0);
    Ok(files)
}

/// For edits that were made to this recipe's files.
fn migrate(recipe: &Recipe, edits: &dyn Fn(&Files) -> Changes) -> Result<Files, OpenError> {
    let resolved = recipe.resolve();
    let (package, mut files) = (resolved.value(Key::PackageName), GeneratedProject::new(&resolved).files());
    let services = format!("{package}/services.py");
    let edited = edits(&files);
    let calls_services = |(path, contents): (&String, &Option<Vec<u8>>)| {
        path.ends_with(".py") && memchr::memmem::find(contents.as_deref().unwrap_or_default(), b"services").is_some()
    };
    if files.contains(&services) && (edited.contains_key(&services) || edited.iter().any(calls_services)) {
        fit_unedited_code(&mut files, &resolved);
    }

    let project = ExistingProject::new(recipe.clone(), History::FirstRelease).with_places(&fix::written(&edited))?;
    let mut files = project.places.apply(files, package);

    // An edited script would hold back the tooling, all the rest of which is today's already.
    let (scripts, others): (Changes, Changes) = edits(&files)
        .into_iter()
        .map(set_aside_if_misfit)
        .partition(|(path, _)| ["scripts/", "standin/"].iter().any(|folder| path.starts_with(folder)));
    let deleted = Changes::from_iter(others.clone().into_iter().filter(|(_, contents)| contents.is_none()));
    fix::apply(&mut files, others);
    if !edited.contains_key(&services) {
        rewrite(&mut files, SERVICE_TESTS, without_retired_tests);
    }
    merger::merge(&project, &files, &resolved, &Resolutions::new())?.1.apply(&mut files);
    fix::apply(&mut files, scripts.into_iter().chain(deleted).collect());
    Ok(files)
}

fn set_aside_if_misfit((path, contents): (String, Option<Vec<u8>>)) -> (String, Option<Vec<u8>>) {
    let ending = if contents.is_some() && MISFITS.contains(&path.as_str()) { SET_ASIDE } else { "" };
    (path + ending, contents)
}

fn fit_unedited_code(files: &mut Files, resolved: &Resolved) {
    let package = resolved.value(Key::PackageName);
    let [services, tools] = ["services", "tools"].map(|module| format!("{package}/{module}.py"));
    if resolved.starter() == Starter::WebApi {
        let without_search = |text: &str| text.split("\n\ndef search(").next().unwrap_or_default().to_owned();
        rewrite(files, &services, |text| with_definitions(&without_search(text), include_str!("search.py")));
        rewrite(files, &tools, with_call_of_search);
    } else {
        rewrite(files, &services, |text| with_definitions(text, include_str!("send.py")));
        rewrite(files, &tools, |text| with_calls_of_send(text, resolved));
    }
    // These tests must also pass over an edited `services.py`, which has its own wording.
    let lenient = [
        (
            "    parts = {",
            "    options = {name: value for name, value in options.items() if value is not None}\n    parts = {",
        ),
        ("(\"<html>\", \"[1]\"", "(\"[1]\""),
        ("\"Try again later\"", "\"HTTP 500\""),
    ];
    rewrite(files, TOOL_TESTS, |text| lenient.iter().fold(text.into(), |text, (old, new)| text.replace(old, new)));
}

fn rewrite(files: &mut Files, path: &str, change: impl Fn(&str) -> String) {
    if let Some(text) = files.text(path).map(change) {
        files.insert(path, text);
    }
}

/// The module with those definitions of `source` that it lacks.
fn with_definitions(module: &str, source: &str) -> String {
    let resolutions = Resolutions::new();
    let merged = python::merge("", module, source, &mut Resolver::new("", module, true, &resolutions));
    merged.unwrap_or_else(|| module.into())
}

fn with_call_of_search(module: &str) -> String {
    let call = "settings = context.settings
        try:
            results = services.search(arguments.query, settings.api_url, settings.api_key.get_secret_value())
        except services.ServiceError as error:
            raise ExtensionToolError(str(error)) from error";
    module
        .replace("results = services.search(arguments.query, context)", call)
        .replace("import ExtensionContext,", "import ExtensionContext, ExtensionToolError,")
}

fn with_calls_of_send(module: &str, resolved: &Resolved) -> String {
    let mut calls = resolved.blueprint.tools.iter().filter_map(|tool| Some(send(tool.request()?, &tool.arguments)));
    let todays = Regex::new(r"(?s)(\n {8}response = )services\..*?(\n {8}return )").expect("the pattern is valid");
    let call = |found: &Captures| format!("{}{}{}", &found[1], calls.next().unwrap_or_default(), &found[2]);
    todays.replace_all(module, call).into_owned()
}

fn send(request: &RequestSpec, arguments: &Model) -> String {
    let mut items =
        vec![escape::python(request.method.label()), format!("context.settings.{}", request.api.url_setting)];
    let part = |part: &PathPart| match *part {
        PathPart::Text(ref text) => text.clone(),
        PathPart::Argument(index) => format!("{{services.segment(arguments.{})}}", arguments.fields[index].attribute),
    };
    let path: String = request.path.iter().map(part).collect();
    items.extend((!path.is_empty()).then(|| format!("{}\"{path}\"", if path.contains('{') { "f" } else { "" })));
    for (keyword, location) in [("query", Location::Query), ("body", Location::Body)] {
        let names = request.arguments_in(location).map(|index| escape::python(&arguments.fields[index].api_name));
        let picked = Vec::from_iter(["arguments".into()].into_iter().chain(names));
        items.extend((picked.len() > 1).then(|| bracketed(&format!("{keyword}=services.pick("), &picked, ")")));
    }
    let places = [("header", &request.api.headers), ("parameter", &request.api.query)];
    items.extend(places.into_iter().find_map(|(place, parameters)| secret(place, parameters.first()?)));
    indented(&one_per_line("services.send(", &items, ")"), 2)
}

fn secret(place: &str, ParameterSpec { name, value }: &ParameterSpec) -> Option<String> {
    let mut items =
        vec![format!("context.settings.{}", value.settings().first()?), format!("{place}={}", escape::python(name))];
    if let ParameterValue::Token { prefix, .. } = value {
        items.push(format!("prefix={}", escape::python(prefix)));
    }
    Some(bracketed("secret=services.Secret(", &items, ")"))
}

/// `tests/test_client.py` has taken their place. A test that the author has changed stays.
fn without_retired_tests(module: &str) -> String {
    let is_retired = |paragraph: &str| RETIRED_TESTS.contains(&&digest(paragraph.trim().as_bytes())[..8]);
    module.split_inclusive("\n\n").filter(|paragraph| !is_retired(paragraph)).collect()
}
