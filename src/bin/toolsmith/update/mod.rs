//! `toolsmith update`.

mod git;
mod summary;
mod write;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use toolsmith::recipe::{Key, Recipe, Resolved};
use toolsmith::update::{self, ExistingProject, OpenError, Resolution, Resolutions, Status};

use crate::answers;
use crate::disk::Disk;
use crate::imports::{Imports, RecipeFailure};
use crate::output::{CommandError, CommandResult, print, print_stderr};

type Answers = Vec<(Key, String)>;

/// Change a project's answers, add tools, and bring its tooling up to date; your edits are kept
#[derive(clap::Args)]
#[command(override_usage = "toolsmith update [FOLDER] [KEY=VALUE]... [OPTIONS]", after_help = answers::keys_help())]
pub struct Update {
    /// The project's folder (the current one by default), and then new answers
    #[arg(value_name = "FOLDER | KEY=VALUE")]
    arguments: Vec<String>,
    /// A recipe or a Cookiecutter replay file to apply
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    #[command(flatten)]
    imports: Imports,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Resolve this file's conflicts with your version
    #[arg(long, value_name = "PATH")]
    keep_mine: Vec<String>,
    /// Resolve this file's conflicts with the generated version
    #[arg(long, value_name = "PATH")]
    use_new: Vec<String>,
    /// Change files even if they have edits that are not committed
    #[arg(long)]
    allow_dirty: bool,
}

impl Update {
    pub fn run(self) -> CommandResult {
        if self.imports.list {
            return self.imports.print_list().map_or_else(RecipeFailure::report, |()| Ok(ExitCode::SUCCESS));
        }
        let (folder, answers) = self.folder_and_answers()?;
        let (project, resolved) = match self.open(folder, answers) {
            Ok(opened) => opened,
            Err(stop) => return stop.report(),
        };
        if !resolved.is_ready() {
            answers::print_problems(&resolved);
            return refuse("");
        }
        let update = self.merge(folder, &project, &resolved)?;
        if update.open_conflicts().next().is_some() {
            print(&summary::conflicts(&update))?;
            return refuse(
                "Make your version the one that you want, or choose with --keep-mine PATH or --use-new PATH.\n",
            );
        }
        print(&summary::regressions(&update))?;
        if update.is_refused {
            return refuse("Smarter would refuse the updated project, for the reasons above.\n");
        }
        if !self.dry_run {
            let edited = update.changes.iter().filter(|change| change.status == Status::Merged && !self.allow_dirty);
            let unsaved = git::unsaved(folder, &Vec::from_iter(edited.map(|change| change.old_path())))?;
            if !unsaved.is_empty() {
                return refuse(&summary::unsaved(&unsaved));
            }
            write::all_or_nothing(folder, &update.changes)?;
        }
        print(&summary::changes(&update, self.dry_run))?;
        print_stderr(&summary::notes(&update));
        Ok(ExitCode::SUCCESS)
    }

    fn folder_and_answers(&self) -> Result<(&Path, Answers), CommandError> {
        let (folder, rest) = match self.arguments.split_first() {
            Some((first, rest)) if !first.contains('=') || Path::new(first).is_dir() => (Path::new(first), rest),
            _ => (Path::new("."), self.arguments.as_slice()),
        };
        if !folder.metadata().map_err(|error| CommandError::at(folder, error))?.is_dir() {
            return Err(CommandError::at(folder, "this is not a folder. Unpack the project, and give its folder."));
        }
        let parse = |text: &String| answers::parse(text).map_err(|cause| CommandError::new(format!("{text}: {cause}")));
        Ok((folder, rest.iter().map(parse).collect::<Result<_, _>>()?))
    }

    fn open(&self, folder: &Path, answers: Answers) -> Result<(ExistingProject, Resolved), RecipeFailure> {
        let project = ExistingProject::open(&Disk(folder)).map_err(|error| match error {
            OpenError::Unreadable(_) | OpenError::NoManifest => RecipeFailure::Failed(CommandError::at(folder, error)),
            _ => RecipeFailure::refused(folder, error),
        })?;
        let mut recipe = match &self.recipe {
            Some(path) => with_recipe(&project, answers::read_recipe(path)?),
            None => project.recipe.clone(),
        };
        let keys: Vec<Key> = answers.iter().map(|(key, _)| *key).collect();
        recipe.answers.extend(answers);
        let resolved = recipe.resolve();
        for key in keys.into_iter().filter(|&key| !resolved.asks(key)) {
            print_stderr(&format!(
                "note: {}: This is not used, since each tool of a design has its own.\n",
                key.name()
            ));
        }
        if !self.imports.is_empty() {
            // The starter's tool stays beside the imported ones.
            recipe.set_design(project.with_handwritten_tools(&resolved.design));
        }
        self.imports.add_to(&mut recipe)?;
        Ok((project, recipe.resolve()))
    }

    fn merge(
        &self,
        folder: &Path,
        project: &ExistingProject,
        resolved: &Resolved,
    ) -> Result<update::Update, CommandError> {
        let merge = |resolutions: &Resolutions| {
            project.update(&Disk(folder), resolved, resolutions).map_err(|error| CommandError::at(folder, error))
        };
        let update = merge(&Resolutions::new())?;
        let mut resolutions = Resolutions::new();
        for (paths, resolution) in [(&self.keep_mine, Resolution::Mine), (&self.use_new, Resolution::New)] {
            let is_chosen = |path: &str| paths.iter().any(|chosen| Path::new(chosen).ends_with(path));
            let chosen = update.conflicts.iter().filter(|conflict| is_chosen(&conflict.path));
            resolutions.extend(chosen.map(|conflict| (conflict.id.clone(), resolution.clone())));
        }
        if resolutions.is_empty() { Ok(update) } else { merge(&resolutions) }
    }
}

/// A recipe that names the extension is a whole one. Any other changes only what it has.
fn with_recipe(project: &ExistingProject, given: Recipe) -> Recipe {
    if given.get(Key::ExtensionName).is_some() {
        return project.with_hand_edits(given);
    }
    let Recipe { mut answers, design } = project.recipe.clone();
    answers.extend(given.answers);
    Recipe { answers, design: given.design.or(design) }
}

fn refuse(reason: &str) -> CommandResult {
    print_stderr(&format!("{reason}Nothing was written.\n"));
    Ok(ExitCode::FAILURE)
}
