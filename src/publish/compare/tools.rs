//! Matches the tools of two releases by name, and compares each pair.

use super::{Differences, Impact, schema};
use crate::finding::words::quoted;
use crate::platform::Tool;
use crate::publish::Release;

pub(super) fn compare(previous: &Release, next: &Release, found: &mut Differences) {
    let Some((previous, next)) = named_tools(previous).zip(named_tools(next)) else {
        let message = "The tools could not be compared, since reading did not find them all.";
        return found.add(Impact::Unknown, message.into());
    };
    let mut added: Vec<_> = next.iter().filter(|(name, _)| previous.iter().all(|(old, _)| old != name)).collect();
    for (name, old) in &previous {
        let shown = quoted(name);
        if let Some((_, new)) = next.iter().find(|(new, _)| new == name) {
            compare_pair(&shown, old, new, found);
        } else if let Some(position) = added.iter().position(|(_, new)| is_alike(old, new)) {
            let new = quoted(added.remove(position).0);
            let message = format!(
                "The tool {shown} is gone, and seems to be renamed to {new}. Prompts that name it stop working."
            );
            found.add(Impact::Breaks, message);
        } else {
            found.add(Impact::Breaks, format!("The tool {shown} is gone."));
        }
    }
    for (name, _) in added {
        found.add(Impact::Compatible, format!("The tool {} is new.", quoted(name)));
    }
}

fn named_tools(release: &Release) -> Option<Vec<(&str, &Tool)>> {
    let tools = release.tools.as_ref().filter(|tools| !tools.is_empty())?;
    tools.iter().map(|tool| Some((tool.name.as_deref()?, tool))).collect()
}

fn is_alike(old: &Tool, new: &Tool) -> bool {
    (old.description.is_some() && old.description == new.description)
        || (old.parameters.is_some() && old.parameters == new.parameters)
}

fn compare_pair(quoted_name: &str, old: &Tool, new: &Tool, found: &mut Differences) {
    if old.description != new.description {
        found.add(Impact::Patch, format!("The tool {quoted_name} has another description."));
    }
    if let Some((old, new)) = old.parameters.as_ref().zip(new.parameters.as_ref()) {
        schema::compare(quoted_name, old, new, found);
    } else {
        let message = format!("Only running the code can tell whether the arguments of {quoted_name} changed.");
        found.add(Impact::Unknown, message);
    }
}
