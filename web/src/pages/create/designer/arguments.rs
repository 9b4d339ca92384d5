//! A tool's arguments, and the parts of those that hold other values. Only an expanded one draws its details.

use toolsmith::recipe::design::{
    Argument, ArgumentKind as Kind, DesignEdit, Location, MAX_ARGUMENTS, MAX_DEPTH, Request, Selectable, Step, Tool,
    Work,
};
use yew::prelude::*;

use super::scope::Scope;
use crate::components::basics::count;
use crate::pages::create::elements::{disclosure_button, div, errors_badge, group, span, tag, text, when};

/// The fields that hold other arguments.
const PARTS: [Step; 3] = [Step::Item, Step::Fields, Step::Options];

/// What the rows of one list have in common.
#[derive(Clone, Copy)]
struct Level<'a> {
    tool: &'a Tool,
    /// A tool's own arguments are at depth 1.
    depth: usize,
    rows: usize,
}

impl<'a> Level<'a> {
    /// The request that these rows are sent in, if they are an API tool's own arguments.
    fn request(self) -> Option<&'a Request> {
        (self.depth == 1 && self.tool.work == Work::Api).then_some(&self.tool.request)
    }

    fn below(self, rows: usize) -> Self {
        Self { depth: self.depth + 1, rows, ..self }
    }
}

pub fn section(list: &Scope, tool: &Tool) -> Html {
    let level = Level { tool, depth: 1, rows: tool.arguments.len() };
    let header = vec![
        text("h3", "", "Arguments"),
        span("hint wide-only", "What the LLM fills in"),
        div("push", vec![list.add_button("Add argument", level.rows, MAX_ARGUMENTS)]),
    ];
    tag("section", "part", vec![tag("header", "", header), table(list, &tool.arguments, level)])
}

fn table(list: &Scope, arguments: &[Argument], level: Level) -> Html {
    let is_sent = level.request().is_some();
    let titles = ["Name", "Type", "Sent in", "Required", "Default", "Description"];
    let titles = titles.into_iter().filter(|&title| is_sent || title != "Sent in").map(|title| span("", title));
    html! {
        <div class={classes!("arguments", is_sent.then_some("sent"))}>
            // These headings are for the eye. Each control has a label of its own.
            if !arguments.is_empty() { <div class="argument head" aria-hidden="true">{ for titles }</div> }
            { list.rows(arguments, &|scope, argument| row(scope, argument, level)) }
        </div>
    }
}

fn row(scope: &Scope, argument: &Argument, level: Level) -> Html {
    let name = &argument.name;
    let is_open = scope.editor.view().expanded.is_within(&scope.path);
    let toggled = if is_open { scope.path.parent() } else { scope.path.clone() };
    let toggle = scope.editor.on(move |editor, _| editor.show(&toggled));
    let buttons = vec![disclosure_button(format!("More about {name}"), is_open, toggle), scope.remove_button(name)];
    let cells = vec![
        scope.field(Step::Name, "Name").class("argument-name").code(name),
        scope.field(Step::Kind, "Type").select(&argument.kind),
        level.request().map(|request| location(scope, argument, request)).unwrap_or_default(),
        scope.field(Step::Required, "Required").checkbox(argument.required),
        scope.field(Step::Default, "Default").enabled(!argument.required).code(&argument.default),
        scope.field(Step::Description, "Description").class("argument-description").words(&argument.description),
        div("row-buttons", buttons),
        if is_open { details(scope, argument, level) } else { summary(scope, argument) },
        scope.messages(),
    ];
    group("argument", name, cells)
}

fn location(scope: &Scope, argument: &Argument, request: &Request) -> Html {
    let is_in_path = request.path.contains(&format!("{{{}}}", argument.name.trim()));
    let current = if is_in_path { Location::Path } else { argument.location.with(request.method) };
    // What `Auto` stands for is shown in its place.
    let offered = || Location::ALL.iter().filter(|&&location| location != Location::Auto);
    let labels: Vec<_> = offered().map(|location| location.label()).collect();
    let selected = offered().position(|&location| location == current).unwrap_or(0);
    let edit = move |path, choice| DesignEdit::Select(path, offered().nth(choice).map_or(0, Selectable::position));
    scope.field(Step::Location, "Sent in").enabled(!is_in_path).select_among(&labels, selected, edit)
}

/// What the details hold, in a line.
fn summary(scope: &Scope, argument: &Argument) -> Html {
    let Argument { kind, min, max, pattern, choices, fields, options, api_name, nullable, .. } = argument;
    let has_bounds = matches!(kind, Kind::Text | Kind::Integer | Kind::Number | Kind::List);
    let rule =
        |applies: bool, words: &str, value: &str| (applies && !value.is_empty()).then(|| format!("{words} {value}"));
    let [least, most] = bound_labels(*kind);
    let rules = [
        rule(*kind == Kind::Choice, "One of", choices),
        rule(*kind == Kind::List, "Each item:", argument.item.as_ref().map_or(Kind::Text, |item| item.kind).label()),
        (*kind == Kind::Object && !fields.is_empty()).then(|| count(fields.len(), "field")),
        (*kind == Kind::OneOf).then(|| count(options.len(), "alternative")),
        rule(has_bounds, least, min),
        rule(has_bounds, most, max),
        rule(*kind == Kind::Text, "Pattern", pattern),
        nullable.then(|| "Nullable".into()),
        rule(*api_name != argument.name, "Passed as", api_name),
    ];
    let rules: Vec<String> = rules.into_iter().flatten().collect();
    let errors = errors_badge(scope.split(&PARTS).0.errors());
    when(!rules.is_empty(), || tag("p", "hint argument-note", vec![span("clip", &rules.join(" · ")), errors]))
}

fn bound_labels(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Text => ["Minimum length", "Maximum length"],
        Kind::List => ["Minimum items", "Maximum items"],
        _ => ["Minimum", "Maximum"],
    }
}

fn details(scope: &Scope, argument: &Argument, level: Level) -> Html {
    let passed_as = scope.field(Step::ApiName, "Passed as").hint("if not by its name").code(&argument.api_name);
    let fields = vec![
        rules(scope, argument),
        when(matches!(level.tool.work, Work::Api | Work::Function), || passed_as),
        when(level.request().is_some(), || scope.field(Step::Style, "Encoding").select(&argument.style)),
    ];
    let foot = vec![flags(scope, argument), div("push", vec![scope.move_buttons(&argument.name, level.rows)])];
    div("argument-more stack", vec![div("fields", fields), div("row", foot), parts(scope, argument, level)])
}

/// A list's items, an object's values or an alternative. It has no name, and always shows its details.
fn unnamed(scope: &Scope, caption: &str, argument: &Argument, level: Level) -> Html {
    let buttons = vec![scope.move_buttons(caption, level.rows), scope.remove_button(caption)];
    let head =
        vec![text("strong", "", caption), when(scope.path.as_row().is_some(), || div("row-buttons push", buttons))];
    let fields = vec![
        scope.field(Step::Kind, "Type").select(&argument.kind),
        scope.field(Step::Description, "Description").words(&argument.description),
        rules(scope, argument),
    ];
    let children = vec![
        div("row", head),
        div("fields", fields),
        div("row", vec![flags(scope, argument)]),
        scope.messages(),
        parts(scope, argument, level),
    ];
    group("argument-part stack", caption, children)
}

fn rules(scope: &Scope, argument: &Argument) -> Html {
    let [least, most] = bound_labels(argument.kind);
    let min = || scope.field(Step::Min, least).code(&argument.min);
    let max = || scope.field(Step::Max, most).code(&argument.max);
    let mut fields = match argument.kind {
        Kind::Text => vec![
            min(),
            max(),
            scope.field(Step::Pattern, "Pattern").placeholder("^[A-Z]{3}$").code(&argument.pattern),
            scope.field(Step::Format, "Format").hint("not enforced").placeholder("email").code(&argument.format),
        ],
        Kind::Integer | Kind::Number => {
            vec![min(), max(), scope.field(Step::MultipleOf, "Multiple of").code(&argument.multiple_of)]
        }
        Kind::List => vec![min(), max()],
        Kind::Choice => {
            vec![scope.field(Step::Choices, "Choices").class("wide").placeholder("a, b, c").code(&argument.choices)]
        }
        Kind::Object if !argument.fields.is_empty() => {
            vec![scope.field(Step::Others, "Extra keys").select(&argument.others)]
        }
        _ => vec![],
    };
    fields.push(scope.field(Step::Example, "Example").hint("for the tests").code(&argument.example));
    fields.into_iter().collect()
}

fn flags(scope: &Scope, argument: &Argument) -> Html {
    let mut flags = vec![scope.field(Step::Nullable, "Nullable").checkbox(argument.nullable)];
    if matches!(argument.kind, Kind::Integer | Kind::Number) {
        flags.push(scope.field(Step::ExclusiveMin, "Exclude the minimum").checkbox(argument.exclusive_min));
        flags.push(scope.field(Step::ExclusiveMax, "Exclude the maximum").checkbox(argument.exclusive_max));
    }
    flags.into_iter().collect()
}

fn parts(scope: &Scope, argument: &Argument, level: Level) -> Html {
    let Argument { fields, options, .. } = argument;
    let item = |caption| {
        let default = argument.default_item();
        unnamed(&scope.child(Step::Item), caption, argument.item.as_deref().unwrap_or(&default), level.below(1))
    };
    let parts = match argument.kind {
        // A problem says that the argument is too deep.
        _ if level.depth > MAX_DEPTH => vec![],
        Kind::List => vec![item("Each item")],
        Kind::OneOf => {
            let list = scope.child(Step::Options);
            let rows =
                list.rows(options, &|scope, option| unnamed(scope, "Alternative", option, level.below(options.len())));
            vec![rows, list.add_button("Add alternative", options.len(), MAX_ARGUMENTS)]
        }
        Kind::Object => {
            let list = scope.child(Step::Fields);
            let rows = if fields.is_empty() {
                item("Any key's value")
            } else {
                table(&list, fields, level.below(fields.len()))
            };
            vec![rows, list.add_button("Add field", fields.len(), MAX_ARGUMENTS)]
        }
        _ => vec![],
    };
    parts.into_iter().collect()
}
