//! Tools that the author has added to the code and the manifest by hand.
//!
//! A design lists them only while new tools get their names. They are neither generated nor stored in the recipe.

use super::{OpenError, adopt};
use crate::manifest::Manifest;
use crate::package::Folder;
use crate::recipe::design::{MAX_TOOLS, Tool, Work};
use crate::recipe::{Design, Resolved};

#[derive(Clone, Debug, Default)]
pub struct HandwrittenTools(Vec<Tool>);

impl HandwrittenTools {
    pub fn find(folder: &dyn Folder, manifest: &Manifest, recorded: &Resolved) -> Result<Self, OpenError> {
        let known = &recorded.blueprint.tools;
        if manifest.tools.iter().all(|entry_point| known.iter().any(|tool| tool.class == entry_point.class)) {
            return Ok(Self::default());
        }
        let mut tools = adopt::tools(folder, manifest)?;
        tools.retain(|tool| known.iter().all(|other| other.class != tool.class && other.name != tool.name));
        Ok(Self(tools))
    }

    pub fn add_to(&self, design: &mut Design) {
        for tool in &self.0 {
            if design.tools.len() < MAX_TOOLS && design.tools.iter().all(|other| other.name != tool.name) {
                design.tools.push(tool.clone());
            }
        }
    }

    pub fn remove_from(&self, resolved: &Resolved) -> Resolved {
        let is_one = |tool: &Tool| tool.work == Work::Handwritten && self.0.iter().any(|own| own.class == tool.class);
        if !resolved.design.tools.iter().any(is_one) {
            return resolved.clone();
        }
        let (mut recipe, mut design) = (resolved.recipe(), Design::clone(&resolved.design));
        for (tool, spec) in design.tools.iter_mut().zip(&resolved.blueprint.tools) {
            // Its class may have got a number to avoid one of theirs.
            if self.0.iter().any(|own| spec.class.starts_with(&own.class)) {
                tool.class.clone_from(&spec.class);
            }
        }
        design.tools.retain(|tool| !is_one(tool));
        recipe.set_design(design);
        recipe.resolve()
    }
}
