//! Makes a tool of a function's signature, docstring and decorator.

use std::collections::BTreeSet;

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{self as ast, Expr};
use serde_json::json;

use super::classes::Declaration;
use super::constants::Constants;
use super::docstring::{self, Docstring};
use super::hints::{Hints, UnsupportedType};
use super::server::Registration;
use crate::finding::words::{count, quoted};
use crate::platform::names::is_among;
use crate::python::parse_annotation;
use crate::recipe::derive;
use crate::recipe::design::{Argument, Function, MAX_ARGUMENTS, Tool, Work};
use crate::recipe::import::Effect;
use crate::recipe::import::converted::ConvertedTool;
use crate::recipe::text::tidy;

/// The options of a tool's decorator that are read.
const READ_OPTIONS: &str =
    "description enabled exclude_args fn name name_or_fn name_override description_override tags";
/// The types whose values are JSON already, so that they need no type hint to convert them.
const JSON_TYPES: &str = "Dict List Optional Union bool dict float int list str";

pub fn entry(registration: &Registration, constants: &Constants) -> ConvertedTool {
    let &Registration { function_name, function, options } = registration;
    let option = |names: &[&str]| names.iter().find_map(|name| Some(&options?.find_keyword(name)?.value));
    let name = option(&["name", "name_or_fn", "name_override"]).or_else(|| options?.args.first());
    let name = name.and_then(|name| constants.text(name)).unwrap_or_else(|| function_name.into());
    let docstring = function.map(|function| Docstring::of(&function.body)).unwrap_or_default();
    constants.charge(function.map_or(0, |function| docstring::text(&function.body).len()));
    let description = option(&["description", "description_override"]).and_then(|text| constants.prose(text));
    let title = || option(&["title"]).and_then(|text| constants.prose(text));
    let description = description.or_else(|| docstring.description.is_empty().then(title)?);
    let mut entry = ConvertedTool::new(Tool {
        name,
        description: tidy(description.as_ref().unwrap_or(&docstring.description)),
        work: Work::Function,
        function: Function { name: function_name.into(), ..Function::default() },
        ..Tool::default()
    });
    entry.id = function_name.into();
    entry.tags = option(&["tags"]).and_then(|tags| constants.texts(tags)).unwrap_or_default();
    entry.preselected = option(&["enabled"]).and_then(|enabled| constants.value(enabled)) != Some(false.into());
    let hint = |names: [&str; 2]| names.iter().find_map(|name| constants.entry(option(&["annotations"])?, name));
    entry.effect = Effect::from_mcp_annotations(&json!({
        "readOnlyHint": hint(["readOnlyHint", "read_only_hint"]),
        "destructiveHint": hint(["destructiveHint", "destructive_hint"]),
    }));
    let given = options.iter().flat_map(|options| &options.keywords).filter_map(|keyword| keyword.arg.as_deref());
    entry.unread = given.filter(|option| !is_among(READ_OPTIONS, option)).map(String::from).collect();
    match function {
        Some(function) => {
            let excluded = option(&["exclude_args"]).and_then(|names| constants.texts(names)).unwrap_or_default();
            add_arguments(&mut entry, function, &docstring, &excluded, constants);
        }
        None => entry.unsupported = Some("It is not a function at the top level of this file. Move it there.".into()),
    }
    entry
}

fn add_arguments(
    entry: &mut ConvertedTool,
    function: &ast::StmtFunctionDef,
    docstring: &Docstring,
    excluded: &[String],
    constants: &Constants,
) {
    let ast::Parameters { vararg, kwarg, .. } = &*function.parameters;
    let left_out = |name: &str, why: &str| format!("{}: {} was left out, {why}.", quoted(&function.name), quoted(name));
    if function.parameters.len() > MAX_ARGUMENTS {
        entry.unsupported = Some(format!("It has more than {}.", count(MAX_ARGUMENTS, "parameter")));
        return;
    }
    for parameter in function.parameters.iter_non_variadic_params() {
        let name = parameter.name().as_str();
        if parameter.annotation().is_some_and(|hint| constants.symbols.is_context(hint))
            || excluded.iter().any(|it| it == name)
        {
            continue;
        }
        match argument(parameter, function, docstring, constants) {
            Ok(argument) => entry.tool.arguments.push(argument),
            Err(UnsupportedType(kind)) if parameter.default.is_some() => {
                entry.notes.push(left_out(name, &format!("since JSON has no {}", quoted(&kind))));
            }
            Err(UnsupportedType(kind)) => {
                entry.unsupported =
                    Some(format!("{} is of the type {}, which JSON does not have.", quoted(name), quoted(&kind)));
            }
        }
    }
    use_ascii_names(&mut entry.tool.arguments);
    for (stars, parameter) in [("*", vararg), ("**", kwarg)] {
        let name = parameter.as_ref().map(|parameter| format!("{stars}{}", parameter.name));
        entry.notes.extend(name.map(|name| left_out(&name, "since every argument of a tool has a name")));
    }
}

/// Python takes any letter in a name, and some providers do not.
fn use_ascii_names(arguments: &mut [Argument]) {
    let mut names = BTreeSet::from_iter(arguments.iter().map(|argument| argument.name.clone()));
    for argument in arguments.iter_mut().filter(|it| !it.name.is_ascii() && it.api_name.is_empty()) {
        let name = derive::numbered(&derive::attribute(&argument.name), "_", &|name| names.contains(name));
        names.insert(name.clone());
        argument.api_name = std::mem::replace(&mut argument.name, name);
        if argument.description.is_empty() {
            argument.description.clone_from(&argument.api_name);
        }
    }
}

fn argument(
    parameter: &ast::ParameterWithDefault,
    function: &ast::StmtFunctionDef,
    docstring: &Docstring,
    constants: &Constants,
) -> Result<Argument, UnsupportedType> {
    let (name, default) = (parameter.name().as_str(), parameter.default());
    let implied = parameter.annotation().is_none().then(|| implied_type(docstring.type_of(name), default)).flatten();
    let annotation = parameter.annotation().or(implied.as_ref());
    let description = docstring.description_of(name).into();
    Hints::new(constants, function.type_params.as_deref()).member(&Declaration {
        name,
        annotation,
        default,
        is_optional: false,
        description,
    })
}

/// The type of a parameter without a hint, going by its docstring or else its default.
fn implied_type(documented: &str, default: Option<&Expr>) -> Option<Expr> {
    let spelled = match documented.split_once(" of ") {
        Some((container @ ("list" | "List"), item)) => format!("{container}[{item}]"),
        _ => documented.replace(" or ", " | "),
    };
    let is_foreign = |part: &Expr| match part {
        Expr::Name(name) => !is_among(JSON_TYPES, &name.id),
        _ => !matches!(part, Expr::BinOp(_) | Expr::NoneLiteral(_) | Expr::Subscript(_) | Expr::Tuple(_)),
    };
    parse_annotation(&spelled).filter(|hint| !any_over_expr(hint, is_foreign)).or_else(|| {
        parse_annotation(match default? {
            Expr::StringLiteral(_) => "str",
            Expr::BooleanLiteral(_) => "bool",
            Expr::NumberLiteral(number) if number.value.is_int() => "int",
            Expr::NumberLiteral(_) => "float",
            _ => return None,
        })
    })
}
