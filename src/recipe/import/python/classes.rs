//! The members of a module's enums, and the fields of its models, dataclasses, typed dicts and named tuples.

use ruff_python_ast::helpers::{map_callable, map_subscript};
use ruff_python_ast::{Expr, Stmt, StmtClassDef};
use serde_json::Value;

use super::constants::Constants;
use super::docstring::{self, Docstring};
use super::symbols::{Symbol, Symbols, assignment};
use crate::recipe::design::Others;

/// No more are followed, so that a class that inherits from itself ends.
const MAX_ANCESTORS: usize = 50;

/// A class that Pydantic can fill from a JSON object.
#[derive(Default)]
pub struct ClassFields<'a> {
    pub fields: Vec<Declaration<'a>>,
    pub others: Others,
}

/// A field of a class, or a parameter of a function.
pub struct Declaration<'a> {
    pub name: &'a str,
    pub annotation: Option<&'a Expr>,
    pub default: Option<&'a Expr>,
    /// Whether it may be left out although it has no default, as in a typed dict that is not total.
    pub is_optional: bool,
    /// What a docstring says of it.
    pub description: String,
}

/// Each member's name, and its value if that is known. `None` if the class is no enum.
pub fn enum_members<'a>(class: &'a StmtClassDef, constants: &Constants) -> Option<Vec<(&'a str, Option<Value>)>> {
    let symbols = constants.symbols;
    if !inherits(class, symbols, &["Enum", "IntEnum", "StrEnum", "Flag", "IntFlag"]) {
        return None;
    }
    let [is_str_enum, is_flag, is_text] =
        [&["StrEnum"][..], &["Flag", "IntFlag"], &["str"]].map(|it| inherits(class, symbols, it));
    let mut last_number = 0_i64;
    let member = |(name, value): (&'a str, &Expr)| {
        let value = match symbols.external_name(map_callable(value)) {
            "auto" if is_str_enum => Some(name.to_lowercase().into()),
            "auto" if is_flag => Some(last_number.saturating_mul(2).max(1).into()),
            "auto" => Some(last_number.saturating_add(1).into()),
            _ => constants.value(value),
        };
        last_number = value.as_ref().and_then(Value::as_i64).unwrap_or(last_number);
        (name, value.map(|value| if is_text && value.is_number() { value.to_string().into() } else { value }))
    };
    constants.charge(class.body.len());
    Some(class.body.iter().filter_map(assignment).filter(|(name, _)| !name.starts_with('_')).map(member).collect())
}

pub fn record<'a>(class: &'a StmtClassDef, constants: &Constants<'a>) -> Option<ClassFields<'a>> {
    let symbols = constants.symbols;
    let lineage = lineage(class, symbols);
    let mut decorators = lineage.iter().flat_map(|class| &class.decorator_list);
    let is_dataclass = decorators.any(|it| symbols.external_name(map_callable(&it.expression)) == "dataclass");
    if !is_dataclass && !inherits(class, symbols, &["BaseModel", "BaseSettings", "TypedDict", "NamedTuple"]) {
        return None;
    }
    let mut record = ClassFields::default();
    for class in lineage.into_iter().rev() {
        for field in own_fields(class, constants) {
            constants.charge(record.fields.len());
            match record.fields.iter_mut().find(|inherited| inherited.name == field.name) {
                Some(inherited) => *inherited = field,
                None => record.fields.push(field),
            }
        }
        record.others = match option(class, "extra", constants).as_ref().and_then(Value::as_str) {
            Some("allow") => Others::Keep,
            Some("forbid") => Others::Refuse,
            Some(_) => Others::Ignore,
            None => record.others,
        };
    }
    Some(record)
}

/// The `T` of a class that inherits from `RootModel[T]`.
pub fn root_type<'a>(class: &'a StmtClassDef, symbols: &Symbols) -> Option<&'a Expr> {
    let base = class.bases().iter().find(|base| symbols.external_name(map_subscript(base)) == "RootModel")?;
    let declared = class.body.iter().find_map(|statement| Some(&*statement.as_ann_assign_stmt()?.annotation));
    base.as_subscript_expr().map(|generic| &*generic.slice).or(declared)
}

fn own_fields<'a>(class: &'a StmtClassDef, constants: &Constants) -> Vec<Declaration<'a>> {
    let docstring = Docstring::of(&class.body);
    constants.charge(docstring::text(&class.body).len() + class.body.len());
    let is_optional = option(class, "total", constants) == Some(false.into());
    let field = |(index, statement): (usize, &'a Stmt)| {
        let declaration = statement.as_ann_assign_stmt()?;
        let name = declaration.target.as_name_expr()?.id.as_str();
        let qualifier = constants.symbols.external_name(map_subscript(&declaration.annotation));
        let init = declaration.value.as_ref().and_then(|value| value.as_call_expr()?.arguments.find_keyword("init"));
        let is_computed = init.is_some_and(|init| constants.value(&init.value) == Some(false.into()));
        if name.starts_with('_') || name == "model_config" || qualifier == "ClassVar" || is_computed {
            return None;
        }
        let below = docstring::text(&class.body[index + 1..]);
        Some(Declaration {
            name,
            annotation: Some(&declaration.annotation),
            default: declaration.value.as_deref(),
            is_optional: qualifier == "NotRequired" || (is_optional && qualifier != "Required"),
            description: if below.is_empty() { docstring.description_of(name) } else { below }.into(),
        })
    };
    class.body.iter().enumerate().filter_map(field).collect()
}

/// An option from the class's own line, its `model_config` or its inner `Config`.
fn option(class: &StmtClassDef, name: &str, constants: &Constants) -> Option<Value> {
    let in_line = class.arguments.as_ref().and_then(|arguments| arguments.find_keyword(name));
    let in_body = |statement: &Stmt| match (statement, assignment(statement)) {
        (_, Some(("model_config", config))) => constants.entry(config, name),
        (Stmt::ClassDef(inner), _) if inner.name.as_str() == "Config" => {
            constants.value(inner.body.iter().filter_map(assignment).find(|(key, _)| *key == name)?.1)
        }
        _ => None,
    };
    in_line.and_then(|keyword| constants.value(&keyword.value)).or_else(|| class.body.iter().find_map(in_body))
}

fn inherits<'a>(class: &'a StmtClassDef, symbols: &Symbols<'a>, externals: &[&str]) -> bool {
    let mut bases = lineage(class, symbols).into_iter().flat_map(StmtClassDef::bases);
    bases.any(|base| externals.contains(&symbols.external_name(map_subscript(base))))
}

/// The class, and then those of the module that it inherits from.
fn lineage<'a>(class: &'a StmtClassDef, symbols: &Symbols<'a>) -> Vec<&'a StmtClassDef> {
    let mut lineage = vec![class];
    for index in 0..MAX_ANCESTORS {
        for base in lineage.get(index).copied().into_iter().flat_map(StmtClassDef::bases).take(MAX_ANCESTORS) {
            if let Some(Symbol::Class(parent)) =
                symbols.get(map_subscript(base)).filter(|_| lineage.len() < MAX_ANCESTORS)
            {
                lineage.push(parent);
            }
        }
    }
    lineage
}
