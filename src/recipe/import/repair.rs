//! Checks imported tools as the form would, and mends or drops each rule that it refuses.

use std::mem;

use crate::finding::words::quoted;
use crate::recipe::Problem;
use crate::recipe::blueprint::Blueprint;
use crate::recipe::design::{Argument, ArgumentKind, Design, Tool};

/// Mending one rule can show another to be wrong, but never for long.
const MAX_ROUNDS: usize = 40;

pub fn repair(tools: Vec<Tool>, notes: &mut Vec<String>) -> Result<Vec<Tool>, String> {
    let mut design = Design { tools, ..Design::default() };
    for _ in 0..MAX_ROUNDS {
        let (_, mut problems) = Blueprint::new(&design, "");
        problems.retain(Problem::is_error);
        if problems.is_empty() {
            return Ok(design.tools);
        }
        for problem in &problems {
            let (argument, place, field) = locate(&mut design, &problem.path).ok_or_else(|| problem.message.clone())?;
            let change =
                mend(argument, field, problem).ok_or_else(|| format!("{}: {}", quoted(&place), problem.message))?;
            notes.extend((!change.is_empty()).then(|| format!("{}: {change}", quoted(&place))));
        }
    }
    Err("These definitions have too many rules that contradict each other.".into())
}

/// The argument that a problem's path leads to, its name for a note, and the field.
fn locate<'a, 'p>(design: &'a mut Design, path: &'p str) -> Option<(&'a mut Argument, String, &'p str)> {
    let (way, field) = path.rsplit_once('.')?;
    let mut steps = way.split('.').skip(1);
    let index = |step: Option<&str>| step?.parse::<usize>().ok();
    let tool = design.tools.get_mut(index(steps.next())?)?;
    let mut argument = tool.arguments.get_mut(index(steps.nth(1))?)?;
    let mut place = format!("{}.{}", tool.name, argument.name);
    while let Some(step) = steps.next() {
        argument = match step {
            "item" => argument.item.as_mut()?,
            "fields" => argument.fields.get_mut(index(steps.next())?)?,
            _ => argument.options.get_mut(index(steps.next())?)?,
        };
        match step {
            "item" => place.push_str("[]"),
            "fields" => place.extend([".", &argument.name]),
            _ => {}
        }
    }
    Some((argument, place, field))
}

/// Says what was changed, if that is worth saying. `None` for a limit, which no change can meet.
fn mend(argument: &mut Argument, field: &str, problem: &Problem) -> Option<String> {
    let (text, rule) = match field {
        "pattern" => (&mut argument.pattern, "the pattern"),
        "default" => (&mut argument.default, "the default"),
        "min" => (&mut argument.min, "the lower bound"),
        "max" => (&mut argument.max, "the upper bound"),
        "multiple_of" => (&mut argument.multiple_of, "`multipleOf`"),
        "example" if !argument.example.is_empty() => {
            argument.example.clear();
            return Some(String::new());
        }
        "example" => return Some(loosen(argument)),
        "choices" => {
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
