//! Turns type hints into arguments.
//!
//! An argument may accept more than its hint, never less: when a tool is called, the hint itself validates the value.

use ruff_python_ast::{self as ast, Expr, Operator};
use serde_json::Value;

use super::classes::{self, Declaration};
use super::constants::Constants;
use super::docstring::{self, Docstring};
use super::imports::{Availability, ImportedName};
use super::metadata::Metadata;
use super::scalars::scalar;
use super::symbols::Symbol;
use crate::platform::names::is_among;
use crate::recipe::design::{Argument, ArgumentKind, MAX_DEPTH, typed};
use crate::recipe::import::unions::{choice, null, of_kind, union};

const LISTS: &str = "AbstractSet Collection Deque FrozenSet Iterable List MutableSequence MutableSet Sequence Set \
    conlist conset deque frozenset list set";
const MAPS: &str = "Counter DefaultDict Dict Mapping MutableMapping OrderedDict defaultdict dict";
/// These say nothing about the JSON of the type inside them.
const QUALIFIERS: &str = "Final InitVar NotRequired ReadOnly Required SkipJsonSchema SkipValidation";
/// The work of one argument, which ends up as a field of a model.
const ARGUMENT_COST: usize = 50;

/// A type that no JSON can stand for, by name.
pub struct UnsupportedType(pub String);

pub struct Hints<'a> {
    constants: &'a Constants<'a>,
    /// The classes and aliases that are being read, outermost first.
    open: Vec<String>,
    type_variables: Vec<&'a str>,
    /// How many lists, objects and unions are around the current type.
    depth: usize,
}

impl<'a> Hints<'a> {
    pub fn new(constants: &'a Constants<'a>, generics: Option<&'a ast::TypeParams>) -> Self {
        let type_variables = type_variables(generics).collect();
        Self { constants, open: Vec::new(), type_variables, depth: 0 }
    }

    /// The argument for a parameter or a field. If it has an alias, `api_name` holds its own name.
    pub fn member(&mut self, member: &Declaration) -> Result<Argument, UnsupportedType> {
        self.constants.charge(ARGUMENT_COST);
        let mut metadata = Metadata::default();
        let mut argument = match member.annotation {
            Some(annotation) => self.annotated(annotation, &mut metadata)?,
            None => of_kind(ArgumentKind::Any),
        };
        if let Some(default) = member.default {
            metadata.read_default(default, self.constants);
        }
        if !member.description.is_empty() && !metadata.has_description() {
            argument.description.clone_from(&member.description);
        }
        metadata.apply_to(&mut argument);
        argument.required = !member.is_optional && !metadata.has_default;
        // The default of an untyped parameter may be a tuple or an enum, which nothing would turn JSON back into.
        let is_faithful = argument.kind != ArgumentKind::Any || member.default.is_some_and(Expr::is_literal_expr);
        let default = metadata.default.filter(|default| is_faithful && !default.is_null());
        argument.default = default.as_ref().map(typed::write).unwrap_or_default();
        let name = metadata.alias.as_deref().unwrap_or(member.name);
        argument.name = typed::write(&name.into());
        if name != member.name && self.depth == 0 {
            argument.api_name = member.name.into();
        }
        Ok(argument)
    }

    pub fn argument(&mut self, hint: &Expr) -> Result<Argument, UnsupportedType> {
        let mut metadata = Metadata::default();
        let mut argument = self.annotated(hint, &mut metadata)?;
        metadata.apply_to(&mut argument);
        Ok(argument)
    }

    /// The type itself. What `Annotated` says of it goes into `metadata`.
    fn annotated(&mut self, hint: &Expr, metadata: &mut Metadata) -> Result<Argument, UnsupportedType> {
        let constants = self.constants;
        constants.charge(ARGUMENT_COST);
        let read = || match hint {
            Expr::NoneLiteral(_) => Ok(null()),
            Expr::StringLiteral(quoted) => match super::parse_quoted(quoted) {
                Some(inner) => self.annotated(&inner, metadata),
                None => Ok(of_kind(ArgumentKind::Any)),
            },
            Expr::BinOp(either) if either.op == Operator::BitOr => self.union(&alternatives(hint), false),
            Expr::Subscript(generic) => match &*generic.slice {
                Expr::Tuple(parts) => self.named(&generic.value, &parts.elts, metadata),
                part => self.named(&generic.value, std::slice::from_ref(part), metadata),
            },
            Expr::Call(call) => {
                metadata.read(hint, constants);
                self.named(&call.func, &call.arguments.args, metadata)
            }
            _ => self.named(hint, &[], metadata),
        };
        constants.nested(read).unwrap_or_else(|| Ok(of_kind(ArgumentKind::Any)))
    }

    /// `parts` are what stands in brackets after the name.
    fn named(&mut self, hint: &Expr, parts: &[Expr], metadata: &mut Metadata) -> Result<Argument, UnsupportedType> {
        let symbols = self.constants.symbols;
        let own_name = hint.as_name_expr().map_or("", |name| &name.id);
        let is_open = self.open.iter().any(|open| open == own_name);
        match symbols.get(hint) {
            Some(Symbol::Class(_)) if is_open => Ok(of_kind(ArgumentKind::Object)),
            _ if is_open || self.type_variables.contains(&own_name) => Ok(of_kind(ArgumentKind::Any)),
            Some(Symbol::Class(class)) => self.opening(own_name, |hints| hints.class(class)),
            Some(Symbol::Value(alias)) => self.opening(own_name, |hints| hints.annotated(alias, metadata)),
            _ => match symbols.external(hint) {
                Some(external) => match self.external(external.name, parts, metadata) {
                    Some(argument) => argument,
                    None if external.import.is_some_and(may_hold_json_types) => Ok(of_kind(ArgumentKind::Any)),
                    None => Err(UnsupportedType(external.name.into())),
                },
                None => Ok(of_kind(ArgumentKind::Any)),
            },
        }
    }

    /// `None` if the name is not known.
    fn external(
        &mut self,
        name: &str,
        parts: &[Expr],
        metadata: &mut Metadata,
    ) -> Option<Result<Argument, UnsupportedType>> {
        Some(match (name, parts) {
            ("Annotated", [inner, extras @ ..]) => {
                let argument = self.annotated(inner, metadata);
                extras.iter().for_each(|extra| metadata.read(extra, self.constants));
                argument
            }
            ("NewType" | "TypeAliasType", [_, inner]) => self.annotated(inner, metadata),
            (_, [inner]) if is_among(QUALIFIERS, name) => self.annotated(inner, metadata),
            ("Optional" | "Union", _) => self.union(&Vec::from_iter(parts), name == "Optional"),
            ("Literal", _) => Ok(choice_of(parts.iter().map(|part| self.constants.value(part)).collect())),
            ("tuple" | "Tuple", [] | [_, Expr::EllipsisLiteral(_)]) => {
                self.container(ArgumentKind::List, parts.first())
            }
            ("tuple" | "Tuple", _) => self.tuple(parts),
            _ if is_among(LISTS, name) => self.container(ArgumentKind::List, parts.first()),
            _ if is_among(MAPS, name) => self.container(ArgumentKind::Object, parts.get(1)),
            _ => Ok(scalar(name)?),
        })
    }

    fn union(&mut self, members: &[&Expr], with_null: bool) -> Result<Argument, UnsupportedType> {
        let is_optional_only = members.iter().filter(|member| !member.is_none_literal_expr()).count() == 1;
        self.inside(usize::from(!is_optional_only), |hints| {
            // `str | Callable` can still be given a string.
            let (mut options, mut refusal) = (Vec::from_iter(with_null.then(null)), None);
            for member in members {
                match hints.argument(member) {
                    Ok(option) => options.push(option),
                    Err(not_json) => refusal = Some(not_json),
                }
            }
            refusal.filter(|_| options.iter().all(|option| *option == null())).map_or(Ok(union(options)), Err)
        })
    }

    fn container(&mut self, kind: ArgumentKind, item: Option<&Expr>) -> Result<Argument, UnsupportedType> {
        self.inside(1, |hints| {
            let item = item.map_or(Ok(of_kind(ArgumentKind::Any)), |item| hints.argument(item))?;
            Ok(Argument { item: Some(Box::new(item)), ..of_kind(kind) })
        })
    }

    /// A list of fixed length. Providers do not all take a type for each position, so the order is put into words.
    fn tuple(&mut self, parts: &[Expr]) -> Result<Argument, UnsupportedType> {
        self.inside(2, |hints| {
            let items: Vec<Argument> = parts.iter().map(|part| hints.argument(part)).collect::<Result<_, _>>()?;
            let order = Vec::from_iter(items.iter().map(|item| item.kind.label())).join(", ");
            let mut item = union(items);
            if item.kind == ArgumentKind::OneOf {
                item.description = format!("In this order: {order}.");
            }
            let length = parts.len().to_string();
            Ok(Argument { min: length.clone(), max: length, item: Some(Box::new(item)), ..of_kind(ArgumentKind::List) })
        })
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) -> Result<Argument, UnsupportedType> {
        let constants = self.constants;
        constants.charge(docstring::text(&class.body).len());
        self.type_variables.extend(type_variables(class.type_params.as_deref()));
        let argument = if let Some(members) = classes::enum_members(class, constants) {
            choice_of(members.into_iter().map(|(_, value)| value).collect())
        } else if let Some(root) = classes::root_type(class, constants.symbols) {
            self.argument(root)?
        } else {
            let record = classes::record(class, constants).ok_or_else(|| UnsupportedType(class.name.to_string()))?;
            self.inside(1, |hints| {
                let fields = record.fields.iter().filter_map(|field| match hints.member(field) {
                    Err(_) if field.default.is_some() || field.is_optional => None,
                    result => Some(result),
                });
                let fields = fields.collect::<Result<_, _>>()?;
                Ok(Argument { fields, others: record.others, ..of_kind(ArgumentKind::Object) })
            })?
        };
        Ok(Argument { description: Docstring::of(&class.body).description, ..argument })
    }

    fn opening<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let known_variables = self.type_variables.len();
        self.open.push(name.into());
        let result = read(self);
        self.open.pop();
        self.type_variables.truncate(known_variables);
        result
    }

    /// What lies deeper than a design can nest takes any JSON.
    fn inside(
        &mut self,
        levels: usize,
        read: impl FnOnce(&mut Self) -> Result<Argument, UnsupportedType>,
    ) -> Result<Argument, UnsupportedType> {
        if self.depth + levels >= MAX_DEPTH {
            return Ok(of_kind(ArgumentKind::Any));
        }
        self.depth += levels;
        let result = read(self);
        self.depth -= levels;
        result
    }
}

/// Nothing is known of a module that is missing, such as another of the author's.
fn may_hold_json_types(import: &ImportedName) -> bool {
    import.package().starts_with("pydantic") || matches!(import.availability(), Availability::Missing)
}

fn type_variables(parameters: Option<&ast::TypeParams>) -> impl Iterator<Item = &str> {
    parameters.into_iter().flat_map(|all| all.iter()).map(|parameter| parameter.name().as_str())
}

/// The members of `a | b | c`.
fn alternatives(hint: &Expr) -> Vec<&Expr> {
    match hint {
        Expr::BinOp(it) if it.op == Operator::BitOr => [alternatives(&it.left), alternatives(&it.right)].concat(),
        _ => vec![hint],
    }
}

/// Takes any JSON unless every value is known, and is a string, a number, a boolean or null.
fn choice_of(values: Option<Vec<Value>>) -> Argument {
    let Some(mut values) = values.filter(|all| !all.iter().any(|value| value.is_array() || value.is_object())) else {
        return of_kind(ArgumentKind::Any);
    };
    let nullable = values.contains(&Value::Null);
    values.retain(|value| !value.is_null());
    Argument { nullable, ..choice(&values) }
}
