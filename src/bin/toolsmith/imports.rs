//! The options `--import`, `--list` and `--only`.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use toolsmith::finding::words::{escape_control, number};
use toolsmith::recipe::import::{self, Candidate, Effect, ImportError, Source};
use toolsmith::recipe::{Recipe, Starter};

use crate::output::{CommandError, CommandResult, print_data, print_stderr};

const HOW_TO_CHOOSE: &str = "--list shows what there is, and --only chooses from it.";

#[derive(clap::Args)]
pub struct Imports {
    /// An OpenAPI document, a Python file or tool definitions to make the tools from
    #[arg(long = "import", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List what could be imported, and write nothing
    #[arg(long, requires = "files")]
    pub list: bool,
    /// Import this name, operation id, "GET /path" or tag; the tools come in the order given
    #[arg(long, value_name = "ID", requires = "files")]
    only: Vec<String>,
}

struct OpenedFile<'a> {
    path: &'a Path,
    source: Source,
    /// The ids that apply to this file.
    only: Vec<String>,
}

/// Why no recipe could be made.
pub enum RecipeFailure {
    /// A file was read, and what it holds cannot be used.
    Refused(CommandError),
    Failed(CommandError),
}

impl RecipeFailure {
    pub fn refused(path: &Path, cause: impl Into<Box<dyn Error>>) -> Self {
        Self::Refused(CommandError::at(path, cause))
    }

    fn import_error(path: &Path, error: ImportError) -> Self {
        match error {
            ImportError::NoMatch { .. } | ImportError::NothingPreselected(_) | ImportError::TooManyTools(_) => {
                Self::refused(path, format!("{error} {HOW_TO_CHOOSE}"))
            }
            _ => Self::refused(path, error),
        }
    }

    pub fn report(self) -> CommandResult {
        match self {
            Self::Refused(cause) => {
                cause.report();
                Ok(ExitCode::FAILURE)
            }
            Self::Failed(failure) => Err(failure),
        }
    }
}

impl Imports {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The tools take the place of a starter's, and join the author's own. A Python file that was imported before
    /// takes the place of its earlier version.
    pub fn add_to(&self, recipe: &mut Recipe) -> Result<(), RecipeFailure> {
        let files = self.read()?;
        if recipe.resolve().starter() == Starter::Custom
            && let Some(design) = recipe.design.as_mut().map(Arc::make_mut)
        {
            files.iter().for_each(|file| print_notes(&file.source.refresh(design)));
        }
        for OpenedFile { path, source, only } in files {
            let is_custom = recipe.resolve().starter() == Starter::Custom;
            let design = recipe.design.take().filter(|_| is_custom).unwrap_or_default();
            let mut selection = source.select(&only).map_err(|error| RecipeFailure::import_error(path, error))?;
            let selected = selection.candidates.len();
            selection.candidates.retain(|&index| !source.is_in(index, &design));
            let present = selected - selection.candidates.len();
            if present > 0 {
                print_stderr(&format!("note: The project has {present} of the {selected} selected tools already.\n"));
            }
            if present > 0 && selection.candidates.is_empty() {
                recipe.set_design(design);
                continue;
            }
            let imported =
                source.import(&selection, &design).map_err(|error| RecipeFailure::import_error(path, error))?;
            print_notes(&imported.notes);
            if only.is_empty() {
                let supported = source.listing().candidates.iter().filter(|each| each.unsupported.is_none()).count();
                let added = imported.design.tools.len() - design.tools.len();
                if added + present < supported {
                    print_stderr(&format!("note: {added} of {supported} were imported. {HOW_TO_CHOOSE}\n"));
                }
            }
            recipe.set_design(imported.design);
        }
        Ok(())
    }

    /// Prints a line for each candidate, with a `*` before those that the same command would import.
    pub fn print_list(&self) -> Result<(), RecipeFailure> {
        for OpenedFile { path, source, only } in self.read()? {
            let selected = match source.select(&only) {
                Err(error @ ImportError::NoMatch { .. }) => return Err(RecipeFailure::import_error(path, error)),
                selection => selection.unwrap_or_default().candidates,
            };
            let candidates = source.listing().candidates.iter().enumerate();
            let rows = Vec::from_iter(candidates.map(|(index, candidate)| row(candidate, selected.contains(&index))));
            print_data(&table(&rows)).map_err(RecipeFailure::Failed)?;
        }
        Ok(())
    }

    /// Each file that something is wanted from. An id that matches in no file applies to all, so that it is reported.
    fn read(&self) -> Result<Vec<OpenedFile<'_>>, RecipeFailure> {
        let mut files = Vec::new();
        for path in &self.files {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let source = Source::read(&read_up_to(path, import::MAX_BYTES + 1)?, &file_name);
            let source = source.map_err(|error| RecipeFailure::refused(path, error))?;
            files.push(OpenedFile { path, source, only: Vec::new() });
        }
        for id in &self.only {
            let has_id = |file: &OpenedFile| file.source.has(id);
            let is_unknown = !files.iter().any(has_id);
            files.iter_mut().filter(|file| is_unknown || has_id(file)).for_each(|file| file.only.push(id.clone()));
        }
        files.retain(|file| self.only.is_empty() || !file.only.is_empty());
        Ok(files)
    }
}

fn print_notes(notes: &[String]) {
    notes.iter().for_each(|note| print_stderr(&format!("note: {}\n", escape_control(note))));
}

/// Reads no more of a file than the library needs to refuse it as too large.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, RecipeFailure> {
    let size = path.metadata().map_or(0, |metadata| metadata.len());
    let mut bytes = Vec::with_capacity(size.min(limit as u64) as usize);
    let read = File::open(path).and_then(|file| file.take(limit as u64).read_to_end(&mut bytes));
    read.map_err(|error| RecipeFailure::Failed(CommandError::at(path, error)))?;
    Ok(bytes)
}

type ListRow = [String; 7];

fn row(candidate: &Candidate, is_selected: bool) -> ListRow {
    let Candidate { name, id, endpoint, tags, summary, effect, unsupported, tokens, .. } = candidate;
    let effect = match effect {
        Effect::Unknown | Effect::Reads => "",
        Effect::Writes => "writes",
        Effect::Deletes => "deletes",
    };
    let mark = if is_selected && unsupported.is_none() { '*' } else { ' ' };
    [
        format!("{mark} {name}"),
        if id == name { String::new() } else { id.clone() },
        endpoint.as_ref().map(ToString::to_string).unwrap_or_default(),
        if tags.is_empty() { String::new() } else { format!("[{}]", tags.join(", ")) },
        effect.into(),
        if unsupported.is_some() { String::new() } else { format!("{} tokens", number(*tokens as u64)) },
        unsupported.as_ref().map_or_else(|| summary.clone(), |reason| format!("Not supported: {reason}")),
    ]
    .map(|cell| escape_control(&cell))
}

/// Aligns the columns and leaves out the empty ones. A very long cell only pushes the rest of its own line along.
fn table(rows: &[ListRow]) -> String {
    const MAX_WIDTH: usize = 50;
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(MAX_WIDTH);
    let widths: [usize; 7] = std::array::from_fn(width);
    let line = |row: &ListRow| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let cells = Vec::from_iter(cells.map(|(cell, width)| format!("{cell:width$}")));
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
