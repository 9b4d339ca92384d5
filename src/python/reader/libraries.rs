//! Modules and names from outside the package: the standard library, the platform's libraries, and Smarter.

use ruff_python_ast as ast;

use super::{Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::platform::names::is_dunder;
use crate::platform::stdlib;
use crate::platform::version::Version;
use crate::python::problem::{ATTRIBUTE_ERROR, IMPORT_ERROR, MODULE_NOT_FOUND, Problem, list, meant, suggest};
use crate::python::tables::{self, Listing, Names, smarter};
use crate::python::values::{Value, first_part};

/// What `import *` takes from a module, where that is known.
pub fn exported_names(module: &str) -> Option<Vec<&'static str>> {
    match tables::module(module) {
        Some(Listing::Names(names)) => Some(names.exported().collect()),
        _ => smarter::exports(module),
    }
}

impl<'a> Reader<'a> {
    pub(super) fn is_on_platform(&self, top: &str) -> bool {
        top == "smarter" || tables::module(top).is_some() || self.project.platform.providers(top).next().is_some()
    }

    pub(super) fn import_outside(&mut self, path: &'a str) -> Outcome<'a> {
        let top = first_part(path);
        if !self.is_on_platform(top) {
            return self.missing_library(top);
        }
        let site = (!self.expects_import_error() || self.has_loaded).then_some(self.here);
        let first = self.outside_imports.entry(path).or_default();
        *first = first.or(site);
        if top == "smarter" && !smarter::is_documented(path) {
            return Ok(self.doubt(format!("`{path}` is not part of Smarter's API for extensions, and may not exist.")));
        }
        let mut parent = None;
        for module in path.match_indices('.').map(|(end, _)| &path[..end]).chain([path]) {
            match (tables::module(module), parent) {
                (Some(Listing::Names(_)), _) => parent = Some(module),
                (Some(Listing::Unlisted), _) | (None, None | Some("encodings")) => break,
                (None, Some(parent)) if !module.contains("._") => {
                    let help = format!("If it is a name inside `{parent}`, write `from {parent} import ...`.");
                    let message = format!("There is no module `{module}`.");
                    return self.fail(Problem::new(MODULE_NOT_FOUND, &rules::LIBRARY_NAME_MISSING, message, help));
                }
                _ => return Ok(self.doubt(format!("Whether `{module}` can be imported depends on Smarter's server."))),
            }
        }
        Ok(Value::Named(path))
    }

    fn missing_library(&mut self, top: &str) -> Outcome<'a> {
        let libraries = &self.project.platform.libraries;
        let (message, help) = if let Some(release) = tables::dropped_in(top) {
            (format!("Python {release} removed the module `{top}`."), "Use what replaced it, or do without it.".into())
        } else if stdlib::is_module(top) {
            (format!("The module `{top}` does not exist on Linux, where Smarter runs."), "Do without it.".into())
        } else if top == "pip" || libraries.iter().any(|library| library.imports_guessed) {
            return Ok(
                self.doubt(format!("No library that Toolsmith knows provides `{top}`, but the platform has others."))
            );
        } else if self.locate(top).is_some_and(|it| matches!(it, super::modules::Location::File { .. })) {
            let help = format!("Move it into `{}/`, and import it relatively.", self.project.package);
            (format!("`{top}` lies outside the package, where Smarter does not look for modules."), help)
        } else {
            let known = libraries.iter().flat_map(|library| &library.imports).map(String::as_str);
            let otherwise =
                "An extension cannot bring libraries of its own. Use one that the platform has, or copy the code in.";
            (format!("Smarter has no library that provides `{top}`."), suggest(top, known, otherwise))
        };
        self.fail(Problem::new(MODULE_NOT_FOUND, &rules::LIBRARY_MISSING, message, help))
    }

    /// Fails if names of Smarter's API are imported from a module of Smarter that does not have them.
    pub(super) fn misplaced_smarter_names(
        &mut self,
        path: &str,
        names: &[ast::Alias],
    ) -> Outcome<'a, Option<Value<'a>>> {
        let is_elsewhere = first_part(path) == "smarter" && smarter::exports(path).is_none();
        let misplaced = || names.iter().find_map(|alias| Some((&alias.name, smarter::home_of(&alias.name)?)));
        let Some((name, home)) = (is_elsewhere && !smarter::is_internal(path)).then(misplaced).flatten() else {
            return Ok(None);
        };
        let (message, help) = (format!("`{name}` is not in `{path}`."), format!("Import it from `{home}`."));
        self.fail(Problem::new(IMPORT_ERROR, &rules::SMARTER_NAME_MISSING, message, help)).map(Some)
    }

    /// `is_import` tells `from path import name` from `path.name`.
    pub(super) fn outside_attribute(&mut self, path: &'a str, name: &'a str, is_import: bool) -> Outcome<'a> {
        let error = if is_import { IMPORT_ERROR } else { ATTRIBUTE_ERROR };
        let whole = self.store.keep(&format!("{path}.{name}"));
        if smarter::is_documented(path) {
            return self.smarter_attribute(path, name, whole, error);
        }
        if let Some(value) = self.special_name(whole, is_import) {
            return Ok(value);
        }
        let names = match (tables::module(path), is_import) {
            _ if whole == "builtins.object.__setattr__" => return Ok(Value::Named(whole)),
            _ if is_dunder(name) => return Ok(Value::Opaque),
            (Some(Listing::Names(names)), _) => names,
            (None, false) if let Some(names) = tables::class(path) => names,
            _ => return Ok(Value::Named(whole)),
        };
        let is_inside =
            |module: &&str| module.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        match names.find(name) {
            Some(Some(usual)) => Ok(Value::Named(usual)),
            Some(None)
                if path == "typing_extensions"
                    && matches!(tables::module("typing"), Some(Listing::Names(it)) if it.contains(name)) =>
            {
                self.outside_attribute("typing", name, is_import)
            }
            Some(None) => Ok(Value::Named(whole)),
            None if tables::module(whole).is_some() && is_import => self.import_outside(whole),
            None if self.outside_imports.keys().any(is_inside) => Ok(Value::Named(whole)),
            None if tables::module(whole).is_some() => Ok(self.doubt(format!("`{whole}` is used but never imported."))),
            None if name.starts_with('_') => Ok(self.doubt(format!("`{whole}` is private, and may not exist."))),
            None => {
                let message = format!("`{}` has no `{name}`.", path.trim_start_matches("builtins."));
                self.fail(Problem::new(
                    error,
                    &rules::LIBRARY_NAME_MISSING,
                    message,
                    missing_name_help(whole, name, names),
                ))
            }
        }
    }

    fn smarter_attribute(&mut self, path: &str, name: &'a str, whole: &'a str, error: &'static str) -> Outcome<'a> {
        let exports = smarter::exports(path).unwrap_or_default();
        let is_too_new = name == "ExtensionCaller" && smarter::has_caller(self.project.platform) != Some(true);
        let (message, help) = match smarter::home_of(name) {
            _ if smarter::is_documented(whole) => return Ok(Value::Named(whole)),
            _ if is_too_new && smarter::has_caller(self.project.platform).is_some() => (
                format!("Smarter {} has no `{name}`.", self.project.platform.smarter_version),
                format!("It came with {0}. Set `requires-smarter = \">={0}\"`.", smarter::CALLER_SINCE),
            ),
            Some(home) if exports.contains(&name) && !is_too_new => {
                return Ok(Value::Named(self.store.keep(&format!("{home}.{name}"))));
            }
            Some(home) if path == smarter::API || path.ends_with(".protocol") && !is_too_new => {
                (format!("`{name}` is not in `{path}`."), format!("Import it from `{home}`."))
            }
            None if !smarter::is_internal(whole)
                && !name.starts_with('_')
                && (path == smarter::API || meant(name, exports.clone()).is_some()) =>
            {
                let otherwise = format!("It has {}.", list(exports.clone()));
                (format!("Smarter's API has no `{name}`."), suggest(name, exports, &otherwise))
            }
            _ => {
                return Ok(
                    self.doubt(format!("`{whole}` is not part of this Smarter's documented API, and may not exist."))
                );
            }
        };
        self.fail(Problem::new(error, &rules::SMARTER_NAME_MISSING, message, help))
    }

    /// Constants that decide what code runs or what a schema says, and doors to what reading cannot see.
    fn special_name(&mut self, path: &str, is_import: bool) -> Option<Value<'a>> {
        Some(match path {
            "typing.TYPE_CHECKING" | "typing_extensions.TYPE_CHECKING" => Value::Bool(false),
            "sys.platform" => Value::Str("linux"),
            "os.name" => Value::Str("posix"),
            "os.sep" => Value::Str("/"),
            "sys.maxsize" => Value::Int(i64::MAX),
            "sys.version_info" => {
                let version = Version::parse(&self.project.platform.python_version)?;
                let parts = (0..3).map(|index| Value::Int(version.part(index).cast_signed()));
                self.store.tuple(parts.chain([Value::Str("final"), Value::Int(0)]).collect())
            }
            "math.pi" => Value::Float(std::f64::consts::PI),
            "math.tau" => Value::Float(std::f64::consts::TAU),
            "math.e" => Value::Float(std::f64::consts::E),
            "math.inf" => Value::Float(f64::INFINITY),
            "string.digits" => Value::Str("0123456789"),
            "string.ascii_lowercase" => Value::Str("abcdefghijklmnopqrstuvwxyz"),
            "string.ascii_uppercase" => Value::Str("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
            "string.ascii_letters" => Value::Str("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
            _ if let Some(bounded) = self.bounded_number(path) => bounded,
            "sys.path" | "sys.modules" | "sys.meta_path" if !self.has_loaded => {
                self.lose(format!("`{path}` decides what Python imports, and reading does not follow it."))
            }
            _ if !is_import && (path.starts_with("os.environ.") || path.starts_with("django.conf.settings.")) => {
                self.reach_outside("reads the environment")
            }
            _ => return None,
        })
    }
}

fn missing_name_help(whole: &str, name: &str, names: Names) -> String {
    match whole {
        "pydantic.BaseSettings" => {
            "It moved to `pydantic_settings`. An extension gets `context.settings` instead.".into()
        }
        _ if whole.starts_with("datetime.datetime.")
            && exported_names("datetime").is_some_and(|it| it.contains(&name)) =>
        {
            "Here `datetime` is the class, not the module. Write `import datetime`, or import the name itself.".into()
        }
        _ if whole.starts_with("datetime.")
            && tables::class("datetime.datetime").is_some_and(|it| it.contains(name)) =>
        {
            format!("Here `datetime` is the module, not the class. Write `datetime.datetime.{name}`.")
        }
        _ => suggest(name, names.all(), "Check the spelling. It may also belong to another version of the module."),
    }
}
