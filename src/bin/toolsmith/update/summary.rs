//! An update for a terminal.

use toolsmith::finding::words::{count, escape_control};
use toolsmith::update::{Conflict, FileChange, Instruction, Status, Update};

use crate::text;

pub fn changes(update: &Update, is_dry_run: bool) -> String {
    if update.changes.is_empty() {
        return "The project is up to date.\n".into();
    }
    let line = |change: &FileChange| {
        let origin = change.moved_from.as_ref().map(|path| format!(" (was {path})")).unwrap_or_default();
        format!("  {}\n", escape_control(&format!("{}{origin}", change.path)))
    };
    let section = |status: Status| {
        let lines: String = update.changes.iter().filter(|change| change.status == status).map(line).collect();
        if lines.is_empty() { lines } else { format!("{}:\n{lines}", status.heading()) }
    };
    let files = count(update.changes.len(), "file");
    let ending = match is_dry_run {
        true => format!("{files} would change. Nothing was written.\n"),
        false => format!("{files} changed.\n{}", update.instructions.iter().map(instruction).collect::<String>()),
    };
    Status::ALL.map(section).concat() + &ending
}

fn instruction(Instruction { purpose, command }: &Instruction) -> String {
    format!("\n{purpose}:\n  {}\n", escape_control(command))
}

pub fn conflicts(update: &Update) -> String {
    let lines = |text: &str| text.lines().map(|line| escape_control(line) + "\n").collect::<String>();
    let shown = |conflict: &Conflict| {
        let Conflict { path, line, mine, new, .. } = conflict;
        let location = escape_control(path) + &line.map(|line| format!(":{line}")).unwrap_or_default();
        let warning = lines(&conflict.warning().unwrap_or_default());
        format!("conflict: {location}\n{warning}<<<<<<< mine\n{}=======\n{}>>>>>>> new\n\n", lines(mine), lines(new))
    };
    update.open_conflicts().map(shown).collect()
}

pub fn regressions(update: &Update) -> String {
    let findings = text::findings(&update.regressions);
    if findings.is_empty() { findings } else { format!("The updated project has new problems:\n\n{findings}") }
}

pub fn unsaved(paths: &[String]) -> String {
    let lines: String = paths.iter().map(|path| format!("  {}\n", escape_control(path))).collect();
    format!(
        "error: The update would change files with edits that git has not saved:\n{lines}Commit them, or pass --allow-dirty.\n"
    )
}

pub fn notes(update: &Update) -> String {
    let warnings = update.warnings().map(|warning| format!("warning: {}\n", escape_control(&warning)));
    warnings.chain(update.notes().iter().map(|note| format!("note: {}\n", escape_control(note)))).collect()
}
