//! A tool's arguments, and the parts of those that hold other values.

use toolsmith::recipe::design::{Argument, ArgumentKind as Kind, Location, MAX_ARGUMENTS, MAX_DEPTH, Request};
use yew::prelude::*;

use super::buttons::{Button, row_buttons};
use super::fields::{At, div, group, span};
use super::rows::headings;
use super::slot::usual_item;

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    Argument {
        /// The tool's request, if it calls a web API.
        request: Option<&'a Request>,
    },
    Field,
    Alternative,
    /// What a list or a free-form object holds, with its caption.
    Item(&'static str),
}

pub fn list(at: &At, arguments: &[Argument], role: Role, depth: usize) -> Html {
    let (first_heading, add) = match role {
        Role::Argument { .. } => ("Argument", "Add an argument"),
        Role::Alternative => ("", "Add an alternative"),
        _ => ("", "Add a field"),
    };
    let count = arguments.len();
    let titles = [first_heading, "Type", "Required", "Default", "Bounds or choices"];
    div(
        "spec-list",
        vec![
            headings(&titles, if depth == 1 { count } else { 0 }),
            at.rows(count, &|at, index| row(&at, &arguments[index], role, depth)),
            at.adder(add, "", count, MAX_ARGUMENTS),
        ],
    )
}

fn row(at: &At, argument: &Argument, role: Role, depth: usize) -> Html {
    let caption = match role {
        Role::Item(caption) => Some(caption),
        Role::Alternative => Some("Alternative"),
        Role::Argument { .. } | Role::Field => None,
    };
    let name = caption.unwrap_or(&argument.name);
    let kind = at.field("kind", "Type").pick(&argument.kind);
    let mut cells = match caption {
        Some(caption) => vec![span("spec-caption", caption), kind],
        None => vec![
            at.field("name", "Name").class("spec-name").code(&argument.name),
            kind,
            at.field("required", "Required").class("spec-required").flag(argument.required),
            at.field("default", "Default").applies(!argument.required).code(&argument.default),
        ],
    };
    let description = at.field("description", "Description").placeholder("What it means, for the LLM");
    let more = if has_more(argument) { "More •" } else { "More" };
    let rarer_errors = ["example", "pattern", "multiple_of"].iter().map(|field| at.child(field).errors()).sum();
    let is_open = at.editing.is_open(&at.path);
    let toggle = Button::toggle(&at.path, "small quiet spec-more", is_open, rarer_errors);
    let mut foot = vec![
        description.class("spec-description").words(&argument.description),
        place(at, argument, role),
        toggle.label(format!("More about {name}")).view(vec![more.into()]),
    ];
    foot.extend((!matches!(role, Role::Item(_))).then(|| row_buttons(&at.path, name)));
    cells.extend([
        bounds(at, argument),
        div("spec-foot", foot),
        if is_open { rarer_fields(at, argument) } else { Html::default() },
        at.problems(),
    ]);
    // The design's problem says that it is too deep; its parts would be too narrow to use.
    let parts = if depth <= MAX_DEPTH { parts(at, argument, depth + 1) } else { Html::default() };
    group("spec-item", name, vec![div("spec-row", cells), parts])
}

fn bounds(at: &At, argument: &Argument) -> Html {
    let unit = match argument.kind {
        Kind::Text => "chars",
        Kind::List => "items",
        Kind::Integer | Kind::Number => "",
        Kind::Choice => {
            return at.field("choices", "Choices").class("spec-bounds").placeholder("a, b, c").code(&argument.choices);
        }
        _ => return Html::default(),
    };
    let min = at.field("min", "Minimum").placeholder("min").code(&argument.min);
    let max = at.field("max", "Maximum").placeholder("max").code(&argument.max);
    div("spec-bounds", vec![min, span("hint", "to"), max, span("hint", unit)])
}

fn place(at: &At, argument: &Argument, role: Role) -> Html {
    let Role::Argument { request: Some(request) } = role else { return Html::default() };
    if request.path.contains(&format!("{{{}}}", argument.name.trim())) {
        return span("hint", "in the path");
    }
    let location: Location = argument.location.with(request.method);
    at.field("location", "Sent in").class("spec-place").pick(&location)
}

fn is_number(argument: &Argument) -> bool {
    matches!(argument.kind, Kind::Integer | Kind::Number)
}

/// Whether any of the rarer fields is in use.
fn has_more(argument: &Argument) -> bool {
    let Argument { nullable, example, pattern, format, multiple_of, exclusive_min, exclusive_max, .. } = argument;
    *nullable
        || !example.is_empty()
        || (argument.kind == Kind::Text && !(pattern.is_empty() && format.is_empty()))
        || (is_number(argument) && (*exclusive_min || *exclusive_max || !multiple_of.is_empty()))
        || (argument.kind == Kind::Object && argument.others != Default::default())
}

fn rarer_fields(at: &At, argument: &Argument) -> Html {
    let mut fields = vec![at.field("example", "Example").placeholder("for the tests").code(&argument.example)];
    let mut flags = vec![at.field("nullable", "May be null").flag(argument.nullable)];
    if argument.kind == Kind::Text {
        fields.push(at.field("pattern", "Pattern").placeholder("^[A-Z]{3}$").code(&argument.pattern));
        fields.push(
            at.field("format", "Format").hint("only told to the LLM").placeholder("email").code(&argument.format),
        );
    } else if argument.kind == Kind::Object && !argument.fields.is_empty() {
        fields.push(at.field("others", "Other keys").pick(&argument.others));
    } else if is_number(argument) {
        fields.push(at.field("multiple_of", "Multiple of").code(&argument.multiple_of));
        flags.push(at.field("exclusive_min", "Exclude the minimum").flag(argument.exclusive_min));
        flags.push(at.field("exclusive_max", "Exclude the maximum").flag(argument.exclusive_max));
    }
    div("spec-rare stack", vec![div("fields", fields), div("spec-flags", flags)])
}

fn parts(at: &At, argument: &Argument, depth: usize) -> Html {
    let item = |caption| {
        let usual = usual_item(argument.kind);
        div(
            "spec-list",
            vec![row(&at.child("item"), argument.item.as_deref().unwrap_or(&usual), Role::Item(caption), depth)],
        )
    };
    let parts = match argument.kind {
        Kind::List => vec![item("Each item")],
        Kind::OneOf => vec![list(&at.child("options"), &argument.options, Role::Alternative, depth)],
        Kind::Object => vec![
            if argument.fields.is_empty() { item("Any key's value") } else { Html::default() },
            list(&at.child("fields"), &argument.fields, Role::Field, depth),
        ],
        _ => return Html::default(),
    };
    div("spec-parts", parts)
}
