//! Writes the tools' arguments as Pydantic models.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use minijinja::{Value, context};
use serde_json::Value as Json;

use super::{escape, python};
use crate::recipe::blueprint::{Blueprint, Bound, Field, Lengths, Model, Shape, ToolSpec, Type, date};
use crate::recipe::design::Others;
use crate::recipe::text::cut;
use crate::recipe::{derive, reserved};

/// Nested names grow with each level, so they are cut to this.
const NAME_LENGTH: usize = 44;

/// The names and imports of the one module that holds every tool.
#[derive(Default)]
pub struct ToolsModule {
    /// Each name in use, with the last number that was put after it to make another.
    names: BTreeMap<String, usize>,
    /// What the code takes from `datetime`, `typing` and `pydantic`.
    pub imports: BTreeSet<&'static str>,
    /// For each tool, the name of its arguments model, and everything to define for it.
    pub models: Vec<(String, Value)>,
    /// The classes and type aliases of the current tool, each after those that it uses.
    definitions: Vec<Value>,
}

thread_local!(static LATEST: RefCell<(Arc<Blueprint>, Rc<ToolsModule>)> = RefCell::default());

impl ToolsModule {
    /// This is most of a preview's work, and few keystrokes change it, so the latest result is used again.
    pub fn of(blueprint: &Arc<Blueprint>) -> Rc<Self> {
        // This is all that `new` reads of a tool. Unchanged arguments keep their `Arc`.
        let has_same_model = |(one, other): (&ToolSpec, &ToolSpec)| {
            one.name == other.name && one.class == other.class && Arc::ptr_eq(&one.arguments, &other.arguments)
        };
        LATEST.with_borrow_mut(|(earlier, module)| {
            let tools = &blueprint.tools;
            if earlier.tools.len() != tools.len() || !earlier.tools.iter().zip(tools).all(has_same_model) {
                (*earlier, *module) = (blueprint.clone(), Self::new(tools).into());
            }
            module.clone()
        })
    }

    fn new(tools: &[ToolSpec]) -> Self {
        let mut module = Self { names: tools.iter().map(|tool| (tool.class.clone(), 1)).collect(), ..Self::default() };
        module.models = tools.iter().map(|tool| module.define_arguments(tool)).collect();
        module
    }

    fn define_arguments(&mut self, tool: &ToolSpec) -> (String, Value) {
        let name = self.claim(&format!("{}Arguments", tool.class));
        self.define_class(&name, &tool.class, &format!("The arguments of the {} tool.", tool.name), &tool.arguments);
        (name, std::mem::take(&mut self.definitions).into())
    }

    fn claim(&mut self, wanted: &str) -> String {
        let stem = if reserved::is_class(wanted) { format!("{wanted}Value") } else { wanted.into() };
        let mut name = stem.clone();
        while self.names.contains_key(&name) {
            let number = self.names.entry(stem.clone()).or_default();
            *number += 1;
            name = format!("{stem}{number}");
        }
        self.names.insert(name.clone(), 1);
        name
    }

    /// `stem` starts the names of whatever the fields need defined.
    fn define_class(&mut self, name: &str, stem: &str, docstring: &str, model: &Model) {
        let fields: Vec<Value> = model.fields.iter().map(|field| self.field(stem, field).into()).collect();
        let mut config = match model.others {
            Others::Ignore => vec![],
            Others::Keep => vec![r#"extra="allow""#],
            Others::Refuse => vec![r#"extra="forbid""#],
        };
        let has_aliases = model.fields.iter().any(|field| field.attribute != field.name);
        if has_aliases {
            config.push("populate_by_name=True");
        }
        if !config.is_empty() {
            self.imports.insert("ConfigDict");
        }
        self.definitions
            .push(context! { name, alias => "", docstring, config => config.join(", "), has_aliases, fields });
    }

    /// `write` is given the column at which its code starts.
    fn define_alias(&mut self, wanted: &str, write: &dyn Fn(usize) -> String) -> String {
        let name = self.claim(wanted);
        let code = write(name.len() + " = ".len());
        self.definitions.push(context! { name => name.as_str(), alias => code });
        name
    }

    fn field(&mut self, stem: &str, field: &Field) -> String {
        let Field { name, attribute, api_name, of, default } = field;
        let own = derive::capitalized(cut(attribute, NAME_LENGTH / 2));
        let wanted = format!("{}{own}", cut(stem, NAME_LENGTH - own.len()));
        let annotation = self.union(&wanted, &format!("The parts of {name}."), of).join(" | ");
        let mut options: Vec<String> = default.iter().flat_map(|default| default_options(default, of)).collect();
        if attribute != name {
            options.push(format!("alias={}", escape::python(name)));
        }
        if api_name != name {
            options.push(format!("serialization_alias={}", escape::python(api_name)));
        }
        options.extend(constraints(&of.shape));
        options.extend(description(of));
        let declaration = format!("{attribute}: {annotation}");
        let column = "     = ".len() + declaration.len();
        let value = match &options[..] {
            [] => return declaration,
            [only] => only.strip_prefix("default=").filter(|value| column + value.len() <= python::COLUMNS),
            _ => None,
        };
        let value = value.map_or_else(|| self.field_call(column, &options), String::from);
        python::indented(&format!("{declaration} = {value}"), 1)
    }

    fn field_call(&mut self, column: usize, options: &[String]) -> String {
        self.imports.insert("Field");
        python::bracketed_after(column, "Field(", options, ")")
    }

    /// The members of a type's annotation, without its constraints. An object's class gets the docstring.
    fn union(&mut self, wanted: &str, docstring: &str, of: &Type) -> Vec<String> {
        let mut members = match &of.shape {
            Shape::OneOf(options) => options.iter().flat_map(|option| self.part(wanted, docstring, option)).collect(),
            shape => vec![self.plain(wanted, docstring, shape)],
        };
        let is_nullable = of.nullable || members.iter().any(|member| member == "None");
        let mut seen = BTreeSet::from(["None".to_owned()]);
        members.retain(|member| seen.insert(member.clone()));
        if members.len() > 1 && members.join(" | ").len() > python::SHORT {
            members = vec![self.define_alias(wanted, &|column| python::union_after(column, &members))];
        }
        if is_nullable && !seen.contains("JsonValue") {
            members.push("None".into());
        }
        members
    }

    /// As `union`, for an item or an alternative. Having no field, it keeps its constraints in a type alias.
    fn part(&mut self, wanted: &str, docstring: &str, of: &Type) -> Vec<String> {
        if matches!(of.shape, Shape::Object(_)) && !of.description.is_empty() {
            return self.union(wanted, &of.description, of);
        }
        let members = self.union(wanted, docstring, of);
        let options: Vec<String> = constraints(&of.shape).into_iter().chain(description(of)).collect();
        if options.is_empty() {
            return members;
        }
        self.imports.insert("Annotated");
        let items = [members.join(" | "), self.field_call("    ,".len(), &options)];
        vec![self.define_alias(wanted, &|column| python::bracketed_after(column, "Annotated[", &items, "]"))]
    }

    fn plain(&mut self, wanted: &str, docstring: &str, shape: &Shape) -> String {
        let mut item = |item| self.part(cut(&format!("{wanted}Item"), NAME_LENGTH + 4), docstring, item).join(" | ");
        match shape {
            Shape::Text { .. } => "str".into(),
            Shape::Number(numbers) => if numbers.whole { "int" } else { "float" }.into(),
            Shape::Boolean => "bool".into(),
            Shape::List { item: of, .. } => format!("list[{}]", item(of)),
            Shape::Map(of) => format!("dict[str, {}]", item(of)),
            Shape::Any | Shape::OneOf(_) => "JsonValue".into(),
            Shape::Date => {
                self.imports.insert("datetime");
                "datetime.date".into()
            }
            Shape::Choice(choices) => {
                self.imports.insert("Literal");
                // Pydantic takes a float here, though the typing rules do not.
                let pragma = if choices.values.iter().any(Json::is_f64) { "  # type: ignore[valid-type]" } else { "" };
                let choices: Vec<String> = choices.values.iter().map(python::literal).collect();
                let code = python::bracketed("Literal[", &choices, "]");
                if !code.contains('\n') && pragma.is_empty() {
                    return code;
                }
                self.define_alias(wanted, &|column| {
                    let mut code = python::bracketed_after(column, "Literal[", &choices, "]");
                    code.insert_str(code.find('\n').unwrap_or(code.len()), pragma);
                    code
                })
            }
            Shape::Object(model) => {
                let name = self.claim(wanted);
                self.define_class(&name, &name, docstring, model);
                name
            }
        }
    }
}

fn description(of: &Type) -> Option<String> {
    (!of.description.is_empty()).then(|| format!("description={}", escape::python(&of.description)))
}

fn default_options(default: &Json, of: &Type) -> Vec<String> {
    if let (Shape::Date, Some([year, month, day])) = (&of.shape, default.as_str().and_then(date)) {
        return vec![format!("default=datetime.date({year}, {month}, {day})")];
    }
    let mut options = vec![format!("default={}", python::literal(default))];
    // mypy cannot match a list or an object to a union through `Field`, and does not try when it is validated.
    let confuses_mypy = (default.is_array() || default.is_object()) && (of.nullable || of.shape == Shape::Any);
    if !default.is_null() && (!is_plain_json(of) || confuses_mypy) {
        options.push("validate_default=True".into());
    }
    options
}

/// Whether Pydantic holds such a value as it is in JSON, and need not first make a date, model or alternative of it.
fn is_plain_json(of: &Type) -> bool {
    match &of.shape {
        Shape::Date | Shape::Object(_) | Shape::OneOf(_) => false,
        Shape::List { item, .. } | Shape::Map(item) => is_plain_json(item),
        _ => true,
    }
}

fn constraints(shape: &Shape) -> Vec<String> {
    let length_options = |Lengths { min, max }: Lengths| {
        [min.map(|min| format!("min_length={min}")), max.map(|max| format!("max_length={max}"))]
    };
    let bound_option = |bound: &Option<Bound>, inclusive: &str, exclusive: &str| {
        let Bound { number, exclusive: is_exclusive } = bound.clone()?;
        Some(format!("{}={}", if is_exclusive { exclusive } else { inclusive }, python::literal(&number.into())))
    };
    let options = match shape {
        Shape::Text { lengths, pattern, format } => {
            let [min, max] = length_options(*lengths);
            let pattern = pattern.as_ref().map(|pattern| format!("pattern={}", python::pattern(&pattern.source)));
            let format =
                (!format.is_empty()).then(|| format!("json_schema_extra={{\"format\": {}}}", escape::python(format)));
            vec![min, max, pattern, format]
        }
        Shape::Number(numbers) => vec![
            bound_option(&numbers.min, "ge", "gt"),
            bound_option(&numbers.max, "le", "lt"),
            numbers.multiple_of.clone().map(|step| format!("multiple_of={}", python::literal(&step.into()))),
        ],
        Shape::List { lengths, .. } => length_options(*lengths).into(),
        _ => Vec::new(),
    };
    options.into_iter().flatten().collect()
}
