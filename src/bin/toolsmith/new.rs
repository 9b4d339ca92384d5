//! `toolsmith new`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::files::Files;
use toolsmith::finding::words::escape_control;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::{self, Key, Kind, Problem, QUESTIONS, Recipe, Resolved};

use crate::imports::{Imports, Stop, read_up_to};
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
    #[command(flatten)]
    imports: Imports,
    /// The folder to put the project's folder in, or a path ending in .zip
    #[arg(long, value_name = "PATH", default_value = ".")]
    out: PathBuf,
}

impl New {
    pub fn run(self) -> CommandResult {
        if self.imports.list {
            return self.imports.print_list().map_or_else(Stop::report, |()| Ok(ExitCode::SUCCESS));
        }
        let recipe = match self.recipe() {
            Ok(recipe) => recipe,
            Err(stop) => return stop.report(),
        };
        let resolved = recipe.resolve();
        print_problems(&resolved);
        if !resolved.is_ready() {
            print_stderr("Nothing was written.\n");
            return Ok(ExitCode::FAILURE);
        }
        let project = GeneratedProject::new(&resolved);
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

    fn recipe(&self) -> Result<Recipe, Stop> {
        let mut recipe = Recipe::default();
        if let Some(path) = &self.recipe {
            let bytes = read_up_to(path, 4 * recipe::MAX_BYTES)?;
            // PowerShell saves a command's output as UTF-16, with a byte order mark.
            let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
            let bytes = if is_malformed { &bytes } else { text.as_bytes() };
            recipe = Recipe::read(bytes).map_err(|cause| Stop::refused(path, cause))?;
        }
        for (key, text) in &self.answers {
            recipe.set(*key, text);
        }
        self.imports.add_to(&mut recipe)?;
        Ok(recipe)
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
