//! Joins alternatives into the simplest argument that takes them all.

use serde_json::Value;

use crate::recipe::design::{Argument, ArgumentKind, MAX_ARGUMENTS, typed};

pub fn of_kind(kind: ArgumentKind) -> Argument {
    Argument { kind, ..Argument::default() }
}

pub fn choice(values: &[Value]) -> Argument {
    Argument { choices: typed::write_list(values), ..of_kind(ArgumentKind::Choice) }
}

/// A choice of nothing but `null`. It lasts only until it is joined with the other alternatives.
pub fn null() -> Argument {
    Argument { nullable: true, ..choice(&[]) }
}

fn is_null(option: &Argument) -> bool {
    option.kind == ArgumentKind::Choice && option.choices.is_empty()
}

/// Whether two alternatives are of one kind, so that a value might fit both.
pub fn may_overlap(options: &[Argument]) -> bool {
    let mut kinds = ArgumentKind::ALL.iter().filter(|&&kind| kind != ArgumentKind::Choice);
    kinds.any(|&kind| options.iter().filter(|option| option.kind == kind).count() > 1)
}

pub fn union(mut options: Vec<Argument>) -> Argument {
    if options.len() <= 1 {
        return options.pop().unwrap_or_else(|| of_kind(ArgumentKind::Any));
    }
    let nullable = options.iter().any(|option| option.nullable);
    // A choice that is explained stays apart, so that the LLM still gets the explanation.
    let has_room = options.len() <= MAX_ARGUMENTS;
    let mut choices = Vec::new();
    let mut others: Vec<Argument> = Vec::new();
    for option in options.into_iter().filter(|option| !is_null(option)) {
        let option = Argument { nullable: false, ..option };
        if option.kind == ArgumentKind::Choice && (option.description.is_empty() || !has_room) {
            choices.extend(typed::list(&option.choices).unwrap_or_default());
        } else if !others.iter().take(MAX_ARGUMENTS).any(|other| *other == option) {
            others.push(option);
        }
    }
    if !choices.is_empty() || others.is_empty() {
        others.insert(0, choice(&choices));
    }
    let joined = match <[Argument; 1]>::try_from(others) {
        Ok([only]) => only,
        Err(options) => Argument { options, ..of_kind(ArgumentKind::OneOf) },
    };
    Argument { nullable, ..joined }
}

/// Limits the property that tells alternatives apart to the values that stand for the one at `reference`.
pub fn tag_with_discriminator(option: &mut Argument, reference: &str, discriminator: Option<&Value>) {
    let (Some(discriminator), Some((_, schema_name))) = (discriminator, reference.rsplit_once('/')) else { return };
    let is_tag =
        |field: &&mut Argument| discriminator["propertyName"] == *field.name && field.kind == ArgumentKind::Text;
    let Some(tag) = option.fields.iter_mut().find(is_tag) else { return };
    let mapping = discriminator["mapping"].as_object().into_iter().flatten();
    let mapped = mapping.filter(|&(_, target)| target == reference || target == schema_name);
    let values = Vec::from_iter(mapped.map(|(value, _)| Value::from(value.as_str())));
    tag.choices = typed::write_list(&if values.is_empty() { vec![schema_name.into()] } else { values });
    (tag.kind, tag.required) = (ArgumentKind::Choice, true);
}
