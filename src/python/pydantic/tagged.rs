//! Unions of models that are told apart by one of their fields.

use super::calls::FIELD;
use super::node::{Kind, Node, any_of, object};
use super::writer::{Gap, Writer};
use crate::finding::words::quoted;
use crate::python::JsonMap;
use crate::python::problem::Problem;
use crate::python::values::{Family, Value};

impl<'a> Writer<'_, 'a> {
    /// A union that is told apart by a field, or any other type if there is no `discriminator`.
    pub fn discriminated(&mut self, kind: Value<'a>, discriminator: Option<Value<'a>>) -> Node {
        let Some(discriminator) =
            discriminator.filter(|it| !matches!(it, Value::None) && !matches!(kind, Value::Reported))
        else {
            return self.node(kind);
        };
        let (Value::Str(name), Some(choices)) = (discriminator, kind.parts_of("typing.Union")) else {
            return self.unsure("Reading follows a `discriminator` only when it names a field of a union of models.");
        };
        let (mut mapping, mut references) = (JsonMap::new(), Vec::new());
        for choice in choices.iter().filter(|it| !matches!(it, Value::None)) {
            let choice = if let Value::Str(text) = choice { self.quoted(self.frame, text) } else { *choice };
            let Some(tags) = self.tags(choice, name) else { return Node::default() };
            let reference = self.node(choice).finish();
            for tag in tags {
                let target = reference.get("$ref").cloned().unwrap_or_default();
                if mapping.insert(tag.clone(), target).is_some() {
                    let message = format!("Two models of the union have the {} {}.", quoted(name), quoted(&tag));
                    return self.invalid(Problem::in_model(message, "Give each its own."));
                }
            }
            references.push(reference);
        }
        let is_nullable = references.len() < choices.len();
        let one_of = any_of(references.clone()).get("anyOf").cloned().unwrap_or_else(|| references.into());
        let tagging = object([("propertyName", name.into()), ("mapping", mapping.into())]);
        Node { is_nullable, ..Node::new(Kind::Missing, [("oneOf", one_of), ("discriminator", tagging.into())]) }
    }

    /// The values that a model's discriminating field may have.
    fn tags(&mut self, choice: Value<'a>, name: &str) -> Option<Vec<String>> {
        let help = format!("Give each model of the union a field such as `{name}: Literal[\"one\"]`.");
        let model =
            choice.as_class().filter(|it| it.family == Family::Model).and_then(|it| Some((it, it.record.get()?)));
        let Some((class, record)) = model.filter(|(_, record)| !record.is_broken.get()) else {
            if matches!(choice, Value::Reported) || model.is_some() {
                self.gap(Gap::Reported)
            } else {
                self.unsure("Reading follows a `discriminator` only among models.")
            };
            return None;
        };
        let Some(field) = record.fields.get(name) else {
            let message = format!("`{}` has no field `{name}` to be told apart by.", class.name);
            self.invalid(Problem::in_model(message, help));
            return None;
        };
        let kind = self.within(field.annotation.frame, field.annotation.site, |this| this.annotation(field.annotation));
        let info = field.assigned.and_then(|it| it.result_of(FIELD));
        let has_alias = info.is_some_and(|it| it.arguments.keyword("validation_alias").is_some());
        let is_renamed = has_alias
            || record
                .option("alias_generator")
                .is_some_and(|it| super::aliases::generate(it, name).as_deref() != Some(name));
        let is_validated =
            record.decorators.iter().any(|it| it.arguments.positional.iter().any(|it| it.as_str() == Some(name)));
        let tags = kind.parts_of("typing.Literal").filter(|_| !is_renamed && !is_validated).and_then(|values| {
            let tag = |it: &Value| {
                it.as_str()
                    .map(String::from)
                    .or(it.as_int().filter(|_| !matches!(it, Value::Bool(_))).map(|it| it.to_string()))
            };
            values.iter().map(tag).collect()
        });
        match kind {
            _ if tags.is_some() => return tags,
            Value::Named(_) | Value::Class(_) => {
                self.invalid(Problem::in_model(format!("The `{name}` of `{}` is not a `Literal`.", class.name), help))
            }
            Value::Reported => self.gap(Gap::Reported),
            _ => self.unsure(format!("Reading cannot tell which `{name}` marks a `{}`.", class.name)),
        };
        None
    }
}
