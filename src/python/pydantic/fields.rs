//! The schema of one field: its type, its default, and what its `Field` says.

use ruff_python_ast::Expr;
use ruff_python_ast::helpers::any_over_expr;

use super::calls::FIELD;
use super::node::Node;
use super::round_trip::Declared;
use super::writer::Writer;
use crate::finding::rules::code as rules;
use crate::platform::text::{is_space, title};
use crate::python::problem::Problem;
use crate::python::values::{Arguments, Class, Family, Field, Value};
use crate::python::{Json, JsonMap, OrderedMap, fold};

pub struct Property {
    pub key: String,
    pub json: JsonMap,
    pub is_required: bool,
}

impl<'a> Writer<'_, 'a> {
    pub fn property(&mut self, class: &'a Class<'a>, name: &'a str, field: &Field<'a>) -> Property {
        self.within(field.annotation.frame, field.annotation.site, |this| {
            let start = this.gaps.len();
            let written = this.annotation(field.annotation);
            let (kind, metadata) = split_annotated(written);
            let mut info = this.merge(field, &metadata);
            let own = field.assigned.filter(|it| it.result_of(FIELD).is_some());
            let node = match field.assigned {
                Some(assigned)
                    if assigned.is_same(written) && !written.is_vague() && !matches!(written, Value::None) =>
                {
                    this.invalid(Problem::hidden_type())
                }
                _ if class.family != Family::TypedDict
                    && ["Required", "NotRequired", "ReadOnly"]
                        .iter()
                        .any(|it| written.parts_of(&format!("typing.{it}")).is_some()) =>
                {
                    let message = "`Required`, `NotRequired` and `ReadOnly` are only for a `TypedDict`.";
                    this.invalid(Problem::in_model(message, "A field with a default is optional."))
                }
                _ => this.field_node(class, name, kind, &info, own.into_iter().chain(metadata)),
            };
            this.soften_gaps(start);
            let is_field = |name: &str| class.fields().is_some_and(|it| it.fields.contains_key(name));
            let names_field = |it: &Expr| it.as_name_expr().is_some_and(|it| is_field(&it.id));
            if matches!(kind, Value::None)
                && field.annotation.expression.is_some_and(|it| any_over_expr(it, &names_field))
            {
                let message =
                    format!("`{name}` can only be null, because a field that is set to `None` hides its type.");
                this.findings.push(this.here.finding(&rules::TYPE_HIDDEN, message, Problem::hidden_type().help));
            }
            let key = if class.family == Family::Model {
                this.key(name, field.owner, &info)
            } else {
                this.plain_key(name, &info)
            };
            let (is_titled, mut json) = (node.is_titled, node.finish());

            let (default, findings) = (info.keyword("default"), this.findings.len());
            json.extend(default.and_then(|it| this.default(name, it, &json)).map(|it| ("default".into(), it)));
            if this.is_deep && this.findings.len() == findings {
                this.check_round_trip(class, &Declared { name, field, written, info: &info, schema: &json });
            }
            let has_docstrings = field.owner.record.get().is_some_and(|it| it.has_option("use_attribute_docstrings"));
            info.keywords.retain(|(keyword, value)| *keyword != "description" || !matches!(value, Value::None));
            let is_described = info.keyword("description").is_some();
            if let Some(text) = field.annotation.docstring.filter(|_| has_docstrings && !is_described) {
                info.keywords.push(("description", this.store.string(&fold::clean_docstring(text))));
            }
            json.extend(this.notes(&info));
            if !is_titled && !json.contains_key("title") {
                let title = title(&key).map(|it| it.replace('_', " ").trim_matches(is_space).into());
                let title = title.unwrap_or_else(|| this.unknown("Reading cannot work out this title.").json.into());
                json.insert("title".into(), title);
            }
            this.definitions.drop_repeats(&mut json);
            let has_default =
                default.is_some() || info.keyword("default_factory").is_some_and(|it| !matches!(it, Value::None));
            Property { key, json, is_required: !has_default && is_required_key(field, written) }
        })
    }

    fn plain_key(&mut self, name: &str, info: &Arguments<'a>) -> String {
        if info.keyword("validation_alias").is_some() {
            self.unknown("Reading follows an alias only in a model.");
        }
        name.into()
    }

    /// The keywords of every `Field` that describes a field, the last one winning.
    fn merge(&mut self, field: &Field<'a>, metadata: &[Value<'a>]) -> Arguments<'a> {
        let mut merged = OrderedMap::<&str, Value>::default();
        let assigned = field.default().filter(|it| !matches!(it, Value::Ellipsis));
        let fields = metadata.iter().copied().chain(assigned).filter_map(|it| it.result_of(FIELD));
        for &(name, value) in fields.flat_map(|it| &it.arguments.keywords) {
            let entries = |it| fold::entries(self.store, it).filter(|_| name == "json_schema_extra");
            let both = merged.get(name).and_then(|earlier| entries(*earlier)).zip(entries(value));
            merged.insert(name, both.map_or(value, |(earlier, later)| self.store.dict([earlier, later].concat())));
        }
        merged.extend(assigned.filter(|it| it.result_of(FIELD).is_none()).map(|it| ("default", it)));
        merged.extend(field.option("default_factory").map(|it| ("default_factory", it)));
        let factory = merged.get("default_factory").filter(|it| !matches!(it, Value::None));
        let is_contradicted = matches!(field.assigned, Some(Value::Ellipsis)) && merged.contains_key("default");
        if factory.is_some_and(|it| it.builtin_type().is_some()) {
            self.unknown("This `default_factory` is no function.");
        }
        if is_contradicted
            || factory.is_some() && merged.contains_key("default")
            || field.option("metadata").is_some()
            || matches!(assigned, Some(Value::CallResult(call)) if call.wraps.is_some())
        {
            self.unsure("Pydantic may not accept how this field gets its default.");
        }
        Arguments { keywords: merged.into_iter().collect(), ..Arguments::default() }
    }

    fn field_node(
        &mut self,
        class: &'a Class<'a>,
        name: &str,
        kind: Value<'a>,
        info: &Arguments<'a>,
        metadata: impl Iterator<Item = Value<'a>>,
    ) -> Node {
        let node = self.discriminated(kind, info.keyword("discriminator"));
        let node = metadata.fold(node, |node, item| self.apply(node, item));
        let decorators = class.record.get().map_or(&[][..], |record| &record.decorators);
        self.store.budget.spend(decorators.len() / 8);
        let mut own = decorators.iter().map(|it| &it.arguments).filter(|it| {
            it.positional.iter().any(|it| it.is_vague() || matches!(it.as_str(), Some(it) if it == name || it == "*"))
        });
        let reshapes = |it: &Arguments| {
            matches!(it.keyword("mode"), Some(Value::Str("plain"))) || it.keyword("json_schema_input_type").is_some()
        };
        if own.clone().any(|it| it.positional.iter().any(|it| it.is_vague())) {
            self.unsure("Reading cannot tell whether Pydantic accepts this field's validator.")
        } else if own.any(reshapes) {
            self.unknown("Reading does not follow what this field's validator does to its schema.")
        } else {
            node
        }
    }

    /// A default as JSON. `None` if the schema shows none.
    fn default(&mut self, name: &str, default: Value<'a>, json: &JsonMap) -> Option<Json> {
        let takes_tuple = || {
            json.is_empty() || Json::from(json.clone()).to_string().contains("\"array\"") || json.contains_key("$ref")
        };
        if let Value::Tuple([only]) = default
            && (only.result_of(FIELD).is_some() || !takes_tuple())
        {
            let message = format!("The comma at the end of this line makes the default of `{name}` a tuple.");
            let help = "Remove the comma. With it, the argument is optional, and loses its description and limits.";
            self.findings.push(self.here.finding(&rules::STRAY_COMMA, message, help));
        }
        if self.option("json_encoders").is_some() && default.builtin_type().is_none() {
            self.unknown("Reading does not follow `json_encoders`.");
        }
        self.default_json(default, &format!("the default of `{name}`"))
    }
}

/// The type and the metadata of a field, without qualifiers such as `NotRequired`.
pub fn split_annotated(mut kind: Value) -> (Value, Vec<Value>) {
    let mut metadata = Vec::new();
    let wrappers = ["typing.Annotated", "typing.Final", "typing.Required", "typing.NotRequired", "typing.ReadOnly"];
    while let Some([inner, more @ ..]) = wrappers.iter().find_map(|it| kind.parts_of(it)) {
        metadata.splice(..0, more.iter().copied());
        kind = *inner;
    }
    (kind, metadata)
}

/// Whether a typed dictionary must have the key. True for the fields of other classes.
fn is_required_key(field: &Field, mut kind: Value) -> bool {
    while let Some([inner, ..]) = kind.parts_of("typing.Annotated").or(kind.parts_of("typing.ReadOnly")) {
        kind = *inner;
    }
    let is_total = field.owner.record.get().and_then(|it| it.option("total")).and_then(Value::truth) != Some(false);
    kind.parts_of("typing.Required").is_some() || is_total && kind.parts_of("typing.NotRequired").is_none()
}
