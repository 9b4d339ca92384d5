//! Checks imported tools' arguments as the form would, and fixes or drops each rule that it refuses.

use std::mem;

use super::ledger::{Notes, SchemaError};
use crate::finding::words::quoted;
use crate::recipe::Problem;
use crate::recipe::blueprint::Blueprint;
use crate::recipe::design::{Argument, ArgumentKind, Design, Step, Tool, Work};

/// Fixing one rule can show another to be wrong, but never for long.
const MAX_ROUNDS: usize = 40;

pub fn repair(mut tools: Vec<Tool>, sentences: &mut Vec<String>) -> Result<Vec<Tool>, SchemaError> {
    // The tools are checked without their APIs and modules, as if they computed their results.
    let works = Vec::from_iter(tools.iter_mut().map(|tool| mem::replace(&mut tool.work, Work::Compute)));
    let (mut design, mut notes) = (Design { tools, ..Design::default() }, Notes::default());
    for round in 0.. {
        let (_, mut problems) = Blueprint::new(&design, "", "");
        problems.retain(Problem::is_error);
        if problems.is_empty() {
            break;
        }
        for problem in &problems {
            let refused = |part: String| SchemaError::Refused { part, message: problem.message.clone() };
            let (argument, part, field) =
                locate(&mut design, problem).ok_or_else(|| refused(problem.field.to_string()))?;
            match fix(argument, field, problem).filter(|_| round < MAX_ROUNDS) {
                None => return Err(refused(part)),
                Some(change) if change.is_empty() => {}
                Some(change) => notes.add(&part, change),
            }
        }
    }
    sentences.extend(notes.into_sentences());
    Ok(design.tools.into_iter().zip(works).map(|(tool, work)| Tool { work, ..tool }).collect())
}

/// The argument that a problem's path leads to, its name for a note, and the field.
fn locate<'a>(design: &'a mut Design, problem: &Problem) -> Option<(&'a mut Argument, String, Step)> {
    let [Step::Tools, Step::Row(tool), Step::Arguments, Step::Row(argument), way @ .., field] =
        problem.design_path()?.steps()
    else {
        return None;
    };
    let tool = design.tools.get_mut(*tool)?;
    let mut argument = tool.arguments.get_mut(*argument)?;
    let mut part = format!("{}.{}", tool.name, argument.name);
    let mut way = way;
    loop {
        (argument, way) = match way {
            [] => return Some((argument, part, *field)),
            [Step::Item, rest @ ..] => {
                part.push_str("[]");
                (&mut **argument.item.as_mut()?, rest)
            }
            [Step::Fields, Step::Row(index), rest @ ..] => {
                let field = argument.fields.get_mut(*index)?;
                part.extend([".", &field.name]);
                (field, rest)
            }
            [Step::Options, Step::Row(index), rest @ ..] => (argument.options.get_mut(*index)?, rest),
            _ => return None,
        };
    }
}

/// Says what was changed, if that is worth saying. `None` for a limit, which no change can meet.
fn fix(argument: &mut Argument, field: Step, problem: &Problem) -> Option<String> {
    let (text, rule) = match field {
        Step::Pattern => (&mut argument.pattern, "the pattern"),
        Step::Default => (&mut argument.default, "the default"),
        Step::Min => (&mut argument.min, "the lower bound"),
        Step::Max => (&mut argument.max, "the upper bound"),
        Step::MultipleOf => (&mut argument.multiple_of, "`multipleOf`"),
        Step::Example if !argument.example.is_empty() => {
            argument.example.clear();
            return Some(String::new());
        }
        Step::Example => return Some(loosen(argument)),
        Step::Choices => {
            argument.kind = ArgumentKind::Any;
            return Some("it can only be null, which is not enforced.".into());
        }
        _ => return None,
    };
    let old = quoted(&mem::replace(text, problem.correction.clone().unwrap_or_default()));
    Some(match &problem.correction {
        Some(new) => format!("{rule} {old} became {}.", quoted(new)),
        None => format!("{rule} {old} was left out. {}", problem.message),
    })
}

/// Drops a rule from an argument for which no value can be found.
fn loosen(argument: &mut Argument) -> String {
    let rules = [
        (&mut argument.pattern, "the pattern"),
        (&mut argument.multiple_of, "`multipleOf`"),
        (&mut argument.min, "the lower bound"),
    ];
    if let Some((text, rule)) = rules.into_iter().find(|(text, _)| !text.is_empty()) {
        return format!("{rule} {} was left out, because no value that fits was found.", quoted(&mem::take(text)));
    }
    argument.kind = ArgumentKind::Any;
    "any value is accepted, because none that fits was found.".into()
}
