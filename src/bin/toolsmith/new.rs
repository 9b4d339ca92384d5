//! `toolsmith new`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::files::Files;
use toolsmith::finding::words::escape_control;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::{Key, Recipe};

use crate::answers;
use crate::imports::{Imports, RecipeFailure};
use crate::output::{CommandError, CommandResult, already_exists, print, print_stderr, write_new};

/// Create a project; nothing is ever overwritten
#[derive(clap::Args)]
#[command(after_help = answers::keys_help())]
pub struct New {
    /// Answers, which win over a recipe's
    #[arg(value_name = "KEY=VALUE", value_parser = answers::parse)]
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
            return self.imports.print_list().map_or_else(RecipeFailure::report, |()| Ok(ExitCode::SUCCESS));
        }
        let recipe = match self.recipe() {
            Ok(recipe) => recipe,
            Err(stop) => return stop.report(),
        };
        let resolved = recipe.resolve();
        answers::print_problems(&resolved);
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

    fn recipe(&self) -> Result<Recipe, RecipeFailure> {
        let mut recipe = self.recipe.as_deref().map(answers::read_recipe).transpose()?.unwrap_or_default();
        for (key, text) in &self.answers {
            recipe.set(*key, text);
        }
        self.imports.add_to(&mut recipe)?;
        Ok(recipe)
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
