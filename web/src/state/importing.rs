//! Adds imported tools to the design.

use std::cell::Cell;

use toolsmith::recipe::Recipe;
use toolsmith::recipe::design::{Design, MAX_TOOLS};
use toolsmith::recipe::import::Imported;

use crate::worker;
use crate::worker::jobs::Import;

/// What an import did, or why it did nothing.
pub type ImportOutcome = Result<Imported, String>;

#[derive(PartialEq)]
pub struct LatestImport {
    pub outcome: ImportOutcome,
    /// Whether the page has led the user to it yet.
    pub is_shown: Cell<bool>,
}

pub async fn read(definitions: Vec<u8>) -> ImportOutcome {
    let (tools, notes) = worker::ask(None, Import(definitions)).await.map_err(|error| error.to_string())?;
    let tools = serde_json::from_str(&tools).map_err(|error| error.to_string())?;
    Ok(Imported { design: Design { tools, ..Design::default() }, notes })
}

/// The tools take the place of a starter's, and join the author's own.
pub fn with_tools(recipe: &Recipe, imported: &Imported) -> Result<Recipe, String> {
    let mut recipe = recipe.clone();
    let mut design = recipe.design.take().unwrap_or_default();
    design.tools.extend_from_slice(&imported.design.tools);
    if design.tools.len() > MAX_TOOLS {
        return Err(format!("That would make {} tools, and the limit is {MAX_TOOLS}.", design.tools.len()));
    }
    recipe.set_design(design);
    Ok(recipe)
}
