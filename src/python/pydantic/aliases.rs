//! The name under which the LLM gives an argument.

use super::writer::Writer;
use crate::finding::rules::code as rules;
use crate::platform::text::title;
use crate::python::values::{Arguments, Class, Value};

/// What one of Pydantic's own alias generators makes of a name.
pub fn generate(generator: Value, name: &str) -> Option<String> {
    let pascal = || {
        let titled: Vec<_> = title(name)?.chars().collect();
        let joins = |at: usize| {
            let (before, after) = (at.checked_sub(1).map(|it| titled[it]), titled.get(at + 1));
            before.is_some_and(|it| it.is_ascii_alphanumeric())
                && after.is_some_and(|it| it.is_ascii_digit() || it.is_ascii_uppercase())
        };
        Some((0..titled.len()).filter(|at| titled[*at] != '_' || !joins(*at)).map(|at| titled[at]).collect::<String>())
    };
    let has_digit_before_letter =
        name.as_bytes().windows(2).any(|it| it[0].is_ascii_digit() && it[1].is_ascii_lowercase());
    let is_camel = name.starts_with(|it: char| it.is_ascii_lowercase())
        && name.bytes().all(|it| it.is_ascii_alphanumeric())
        && !has_digit_before_letter;
    match generator {
        _ if !name.starts_with(|it: char| it.is_ascii())
            || name.contains(|it: char| it.is_numeric() && !it.is_ascii()) =>
        {
            None
        }
        Value::Named("pydantic.alias_generators.to_pascal") => pascal(),
        Value::Named("pydantic.alias_generators.to_camel") if is_camel => Some(name.into()),
        Value::Named("pydantic.alias_generators.to_camel") => pascal().map(|it| it[..1].to_lowercase() + &it[1..]),
        _ => None,
    }
}

/// The names in an alias. A path into nested data is none, and without any the schema has the field's own.
fn spellings<'a>(alias: Value<'a>, name: &'a str) -> Vec<Value<'a>> {
    let choices = alias.result_of("pydantic.AliasChoices").map_or(vec![alias], |it| it.arguments.positional.clone());
    let single = |choice: Value<'a>| match choice.result_of("pydantic.AliasPath").map(|it| &it.arguments.positional[..])
    {
        None => Some(choice),
        Some([only]) if !choice.is_same(alias) => Some(*only),
        Some(_) => None,
    };
    Some(Vec::from_iter(choices.into_iter().filter_map(single)))
        .filter(|it| !it.is_empty())
        .unwrap_or(vec![Value::Str(name)])
}

impl<'a> Writer<'_, 'a> {
    /// The key of a field in the schema.
    pub fn key(&mut self, name: &'a str, owner: &Class<'a>, field: &Arguments<'a>) -> String {
        let first_generator = owner.record.get().and_then(|it| it.option("alias_generator"));
        let given = field.keyword("validation_alias").filter(|it| !matches!(it, Value::None));
        let aliases = match (given, self.option("alias_generator")) {
            _ if field.keyword("alias_priority").is_some() => {
                vec![Value::OBJECT]
            }
            // Such a field keeps the alias that the first generator gave it.
            (None, Some(generator))
                if field.keyword("serialization_alias").is_some()
                    && first_generator.is_some_and(|it| !it.is_same(generator)) =>
            {
                vec![Value::SOME_TEXT]
            }
            (Some(given), _) => spellings(given, name),
            (None, Some(generator)) => vec![match generate(generator, name) {
                Some(alias) => self.store.string(&alias),
                None => self.interpreter.apply(generator, Value::Str(name)).unwrap_or(Value::OBJECT),
            }],
            (None, None) => return name.into(),
        };
        let aliases @ [first, ..] =
            &aliases.iter().map(|it| it.as_str()).collect::<Option<Vec<_>>>().unwrap_or_default()[..]
        else {
            match aliases[..] {
                [vague] if vague.is_reported() || vague.outside_class() == Some("str") => {
                    self.not_known(vague, "the alias of this field")
                }
                _ => self.unsure("Reading cannot work out the alias of this field."),
            };
            return name.into();
        };
        let takes_names = ["populate_by_name", "validate_by_name", "serialize_by_alias"]
            .iter()
            .any(|it| self.option(it).is_some_and(|it| it.truth() != Some(false)));
        if self.is_deep && !takes_names && !aliases.contains(&name) {
            let message =
                format!("Smarter validates the arguments twice, and the second time `{first}` arrives as `{name}`.");
            let help = "The value is then lost. Add `model_config = ConfigDict(validate_by_name=True)` to the model.";
            let is_first = !std::mem::replace(&mut self.has_alias_fault, true);
            self.findings.extend(is_first.then(|| self.here.finding(&rules::ALIAS_LOSES_VALUE, message, help)));
        }
        (*first).into()
    }
}
