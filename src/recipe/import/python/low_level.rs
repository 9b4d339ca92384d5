//! The tools of the MCP SDK's low-level server, which lists their schemas and has one handler for all calls.

use std::borrow::Cow;
use std::collections::BTreeSet;

use ruff_python_ast::helpers::any_over_body;
use ruff_python_ast::{self as ast, Expr, Stmt};
use serde_json::Value;

use super::constants::Constants;
use super::hints::Hints;
use super::pieces::{Piece, PieceKind};
use crate::recipe::derive;
use crate::recipe::design::{Function, Work};
use crate::recipe::import::convert::Converter;
use crate::recipe::import::converted::ConvertedTool;
use crate::recipe::import::definitions::Definition;

const READ_KEYWORDS: [&str; 4] = ["name", "description", "inputSchema", "input_schema"];

/// An entry for each `Tool(…)` in the module. Each gets a function among the pieces, which passes it to the handler.
pub fn entries(body: &[Stmt], handler: &str, constants: &Constants, pieces: &mut Vec<Piece>) -> Vec<ConvertedTool> {
    let (mut entries, mut converter, mut functions) = (Vec::new(), Converter::default(), BTreeSet::new());
    any_over_body(body, |expression| {
        if let Some(call) = expression.as_call_expr().filter(|it| constants.symbols.external_name(&it.func) == "Tool") {
            entries.push(entry(&call.arguments, constants, &mut converter));
        }
        false
    });
    for (number, ConvertedTool { tool, id, .. }) in entries.iter_mut().enumerate() {
        let is_taken = |name: &str| constants.symbols.named(name).is_some() || functions.contains(name);
        let mut stem = format!("call_{}", derive::attribute(id));
        if is_taken(&stem) {
            stem = format!("{stem}_{}", number + 1);
        }
        let name = derive::numbered(&stem, "_", &is_taken);
        pieces.push(Piece {
            text: format!("\n\ndef {name}(**arguments):\n    return {handler}({}, arguments)\n", Value::from(&**id)),
            kind: PieceKind::Function,
            defines: [name.clone()].into(),
            uses: [handler.into()].into(),
            ..Piece::default()
        });
        functions.insert(name.clone());
        (tool.work, tool.function) = (Work::Function, Function { name, ..Function::default() });
    }
    entries
}

fn entry(arguments: &ast::Arguments, constants: &Constants, converter: &mut Converter) -> ConvertedTool {
    let keyword = |name| Some(&arguments.find_keyword(name)?.value);
    let name = keyword("name").and_then(|name| constants.text(name));
    let schema = keyword("inputSchema").or(keyword("input_schema"));
    let parameters = schema.and_then(|schema| constants.value(schema));
    let model = schema.and_then(model_of).and_then(|model| Hints::new(constants, None).argument(model).ok());
    let given = arguments.keywords.iter().filter_map(|keyword| keyword.arg.as_deref());
    let definition = Definition {
        name: name.as_deref().unwrap_or("tool"),
        description: &keyword("description").and_then(|text| constants.prose(text)).unwrap_or_default(),
        parameters: parameters.as_ref().map(Cow::Borrowed),
        unread: given.filter(|keyword| !READ_KEYWORDS.contains(keyword)).map(String::from).collect(),
        ..Definition::default()
    };
    let mut entry = definition.into_entry(&Value::Null, converter);
    if name.is_none() || (parameters.is_none() && model.is_none()) {
        entry.unsupported = Some("Only running the code would give its name or its schema.".into());
    }
    if let Some(model) = model {
        (entry.tool.arguments, entry.tool.others) = (model.fields, model.others);
    }
    entry
}

/// The `Model` of `Model.model_json_schema()`.
fn model_of(schema: &Expr) -> Option<&Expr> {
    let method = schema.as_call_expr()?.func.as_attribute_expr()?;
    matches!(method.attr.as_str(), "model_json_schema" | "schema").then_some(&method.value)
}
