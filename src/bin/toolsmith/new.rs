//! `toolsmith new`.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::files::Files;
use toolsmith::finding::words::escape_control;
use toolsmith::generate::Project;
use toolsmith::recipe::{self, Key, Kind, Problem, QUESTIONS, Recipe, Resolved, Starter, import};

use crate::output::{CommandError, CommandResult, already_exists, print, print_stderr, write_new};

/// Create a project; nothing is ever overwritten
#[derive(clap::Args)]
#[command(after_help = keys_help())]
pub struct New {
    /// Answers, which win over a recipe's
    #[arg(value_name = "KEY=VALUE", value_parser = answer)]
    answers: Vec<(Key, String)>,
    /// A recipe, such as a project's .toolsmith.json, or a Cookiecutter replay file
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// OpenAI, Anthropic or MCP tool definitions to make the tools from
    #[arg(long, value_name = "FILE")]
    import: Vec<PathBuf>,
    /// The folder to put the project's folder in, or a path ending in .zip
    #[arg(long, value_name = "PATH", default_value = ".")]
    out: PathBuf,
}

impl New {
    pub fn run(self) -> CommandResult {
        let Some(recipe) = self.recipe()? else { return Ok(ExitCode::FAILURE) };
        let resolved = recipe.resolve();
        print_problems(&resolved);
        if !resolved.is_ready() {
            print_stderr("Nothing was written.\n");
            return Ok(ExitCode::FAILURE);
        }
        let project = Project::new(&resolved);
        if self.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            write_new(&self.out, &project.zip())?;
            print(&format!("Wrote {}\n", escape_control(&self.out.to_string_lossy())))?;
        } else {
            let folder = self.out.join(project.folder());
            write_folder(&folder, &project.files())?;
            print(&format!(
                "Created {}\nIn it, run: git init -b main && make init && make test\n",
                escape_control(&folder.to_string_lossy())
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// `None` if a file holds bad answers, after saying why.
    fn recipe(&self) -> Result<Option<Recipe>, CommandError> {
        let refused = |path: &Path, cause: &str| {
            print_stderr(&format!(
                "error: {}\n",
                escape_control(&CommandError::at(path, cause.to_string()).to_string())
            ));
            Ok(None)
        };
        let mut recipe = Recipe::default();
        if let Some(path) = &self.recipe {
            recipe = match Recipe::read(&read_up_to(path, recipe::MAX_BYTES)?) {
                Ok(recipe) => recipe,
                Err(cause) => return refused(path, &cause.to_string()),
            };
        }
        for (key, text) in &self.answers {
            recipe.set(*key, text);
        }
        for path in &self.import {
            let imported = match import::read(&read_up_to(path, import::MAX_BYTES)?) {
                Ok(imported) => imported,
                Err(cause) => return refused(path, &cause),
            };
            imported.notes.iter().for_each(|note| print_stderr(&format!("note: {}\n", escape_control(note))));
            let is_custom = recipe.resolve().starter() == Starter::Custom;
            let mut design = recipe.design.take().filter(|_| is_custom).unwrap_or_default();
            design.tools.extend(imported.tools);
            recipe.set_design(design);
        }
        Ok(Some(recipe))
    }
}

fn answer(argument: &str) -> Result<(Key, String), String> {
    let (name, text) = argument.split_once('=').ok_or("write KEY=VALUE, as in extension_name=\"Tide Times\"")?;
    let names = || QUESTIONS.each_ref().map(|question| question.name).join(", ");
    let key = Key::from_name(name).ok_or_else(|| format!("the keys are {}", names()))?;
    Ok((key, text.into()))
}

fn keys_help() -> String {
    let line = |question: &recipe::Question| {
        let detail = match question.kind {
            Kind::Choice(choices) => choices.iter().map(|choice| choice.value).collect::<Vec<_>>().join(", "),
            _ => question.hint.into(),
        };
        format!("\n  {:<17} {}: {detail} [default: {}]", question.name, question.label, question.default)
    };
    format!("Keys:{}", QUESTIONS.iter().map(line).collect::<String>())
}

/// Reads enough of a file for the library to refuse one that is over `limit`, or that is not text.
fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, CommandError> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(4 * limit as u64).read_to_end(&mut bytes));
    read.map_err(|error| CommandError::at(path, error))?;
    // PowerShell saves a command's output as UTF-16, with a byte order mark.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    Ok(if is_malformed { bytes } else { text.as_bytes().into() })
}

fn print_problems(resolved: &Resolved) {
    for problem @ Problem { field, message, correction, .. } in &resolved.problems {
        let level = if problem.is_error() { "error" } else { "note" };
        let offer = correction.as_ref().map(|text| format!(" Try {text:?}.")).unwrap_or_default();
        print_stderr(&format!("{level}: {field}: {}{offer}\n", escape_control(message)));
    }
    for question in
        QUESTIONS.iter().filter(|question| !resolved.asks(question.key) && resolved.answer(question.key).is_set)
    {
        print_stderr(&format!("note: {}: This is not used, since each tool of a design has its own.\n", question.name));
    }
}

/// Leaves no half-written project.
fn write_folder(folder: &Path, files: &Files) -> Result<(), CommandError> {
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent).map_err(|error| CommandError::at(parent, error))?;
    }
    fs::create_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => already_exists(folder),
        _ => CommandError::at(folder, error),
    })?;
    write_files(folder, files).map_err(|error| {
        let _ = fs::remove_dir_all(folder);
        CommandError::at(folder, error)
    })
}

fn write_files(folder: &Path, files: &Files) -> io::Result<()> {
    let mut made = "";
    for (path, file) in files.iter() {
        if let Some((parent, _)) = path.rsplit_once('/').filter(|&(parent, _)| parent != made) {
            fs::create_dir_all(folder.join(parent))?;
            made = parent;
        }
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if file.executable { 0o777 } else { 0o666 });
        options.write(true).create_new(true).open(folder.join(path))?.write_all(&file.contents)?;
    }
    Ok(())
}
