//! Checks the author's own Python modules, and the tools that call their functions.

use super::review::Review;
use crate::files::Files;
use crate::platform::names::{is_identifier, is_keyword};
use crate::recipe::derive;
use crate::recipe::design::{Document, Function, MAX_MODULE_BYTES, MAX_ROWS, Step};
use crate::recipe::problem::InvalidInput;
use crate::recipe::text::tidy;

/// Adds each module to the package's files, and returns their names without `.py`.
pub fn modules(designed: &[Document], files: &mut Files, review: &mut Review) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    review.each(Step::Modules, designed, MAX_ROWS, &mut |module, review| {
        let file_name = tidy(&module.name);
        let stem = file_name.strip_suffix(".py").unwrap_or(&file_name);
        let name = derive::module(stem, &|name| names.iter().any(|other| other == name));
        if file_name != format!("{name}.py") {
            let rule = "A module needs a lowercase Python name that the project does not use yet, followed by .py.";
            review.reject(Step::Name, InvalidInput::new(rule).with_correction(format!("{name}.py")));
        }
        if module.text.len() > MAX_MODULE_BYTES {
            review.error(Step::Text, &format!("A module has at most {} MiB.", MAX_MODULE_BYTES >> 20));
        }
        files.insert(format!("{name}.py"), module.text.trim_start_matches('\u{feff}'));
        names.push(name);
    });
    names
}

/// Only the names are checked. Whether the module has such a function is left to the generated test.
pub fn function(designed: &Function, modules: &[String], review: &mut Review) -> Function {
    let module = Some(tidy(&designed.module)).filter(|module| modules.contains(module));
    let module =
        module.ok_or_else(|| InvalidInput::new("Name one of the imported modules, or import the Python file."));
    let name = Some(tidy(&designed.name)).filter(|name| is_identifier(name) && !is_keyword(name));
    let name = name.ok_or_else(|| InvalidInput::new("Name a function of the module."));
    review.within(Step::Function, |review| Function {
        module: review.accept_or(Step::Module, module, "missing_module"),
        name: review.accept_or(Step::Name, name, "missing_function"),
    })
}
