//! Modules and names from outside the package: the standard library, the platform's libraries, and Smarter.

use ruff_python_ast as ast;

use super::control::Handling;
use super::{Outcome, Reader, Stop};
use crate::finding::rules::code as rules;
use crate::platform::version::Version;
use crate::platform::{Library, Platform, stdlib};
use crate::python::problem::{ATTRIBUTE_ERROR, IMPORT_ERROR, MODULE_NOT_FOUND, Problem, list, meant, suggest};
use crate::python::tables::{self, Kind, Names, calls, smarter};
use crate::python::values::{Value, first_part};
use crate::python::{allowed, pydantic};

/// What `import *` takes from a module, where that is known.
pub fn exported_names(module: &str) -> Option<Vec<&'static str>> {
    tables::module(module).map(|names| names.exported().collect()).or_else(|| smarter::exports(module))
}

impl<'a> Reader<'a> {
    /// Whether the platform has a top-level module.
    pub(super) fn is_on_platform(&self, top: &str) -> Option<bool> {
        let platform = self.project.platform;
        match platform.providers(top).next() {
            _ if top == "smarter" || stdlib::is_module(top) && tables::module(top).is_some() => Some(true),
            Some(library) if !library.imports_guessed => Some(true),
            _ if top == "pip" || tables::is_unlisted(top) => None,
            _ if stdlib::is_module(top) || tables::dropped_in(top).is_some() => Some(false),
            _ => platform.libraries.iter().all(|library| !library.imports_guessed).then_some(false),
        }
    }

    /// Whether the tables are for the platform's version of a module's library. Smarter's API rests on Pydantic's.
    pub(super) fn has_table(&self, path: &str) -> bool {
        let (platform, top) = (self.project.platform, first_part(path));
        let is_known =
            |it: &Library| Platform::newest().library(&it.name).is_some_and(|known| known.version == it.version);
        !platform.own_libraries || pydantic::MODULES.contains(&top) || platform.providers(top).all(is_known)
    }

    pub(super) fn import_outside(&mut self, path: &'a str) -> Outcome<'a> {
        let top = first_part(path);
        match self.is_on_platform(top) {
            Some(true) => {}
            Some(false) => return Err(self.missing_library(top)),
            None => {
                return Err(self.unproven(top, format!("Whether `{top}` can be imported depends on Smarter's server.")));
            }
        }
        let is_optional = !self.diagnostics.has_loaded
            && !matches!(self.control.handling(Value::Named(MODULE_NOT_FOUND)), Handling::Uncaught);
        let first = self.modules.outside.entry(path).or_default();
        *first = first.or((!is_optional).then_some(self.here));
        if top == "smarter" {
            return if smarter::is_documented(path) { Ok(Value::Named(path)) } else { Err(self.undocumented(path)) };
        }
        for (end, _) in path.match_indices('.').skip(1).chain([(path.len(), "")]).filter(|_| path != top) {
            let module = &path[..end];
            let (parent, name) = module.rsplit_once('.').unwrap_or_default();
            match tables::module(parent).filter(|_| self.has_table(parent)).map(|names| names.find(name)) {
                Some(_) if tables::module(module).is_some() => {}
                Some(Some(entry)) if entry.kind == Kind::Module && entry.usual_path.is_none() => {}
                Some(entry)
                    if !name.starts_with('_')
                        && entry.is_none_or(|it| !matches!(it.kind, Kind::Module | Kind::Submodule)) =>
                {
                    let help = format!("If it is a name inside `{parent}`, write `from {parent} import ...`.");
                    let message = format!("There is no module `{module}`.");
                    return Err(self.fail(Problem::new(MODULE_NOT_FOUND, &rules::LIBRARY_NAME_MISSING, message, help)));
                }
                _ => {
                    return Err(self.unproven(module, format!("Reading cannot prove that `{module}` can be imported.")));
                }
            }
        }
        Ok(Value::Named(path))
    }

    fn undocumented(&mut self, path: &str) -> Stop<'a> {
        let is_allowed = smarter::SHARED_PACKAGES.iter().any(|package| path.starts_with(&format!("{package}.")));
        let (message, allowed) = (format!("Reading cannot prove that `{path}` exists"), list(smarter::SHARED_PACKAGES));
        self.unsure(match is_allowed {
            true => format!("{message}. Smarter allows the import, but does not list what is there."),
            false => format!("{message}. Smarter's guide allows imports only from {allowed}."),
        })
    }

    fn missing_library(&mut self, top: &str) -> Stop<'a> {
        let libraries = &self.project.platform.libraries;
        let (message, help) = if let Some(release) = tables::dropped_in(top) {
            (format!("Python {release} removed the module `{top}`."), "Use what replaced it, or do without it.".into())
        } else if stdlib::is_module(top) {
            (format!("The module `{top}` does not exist on Linux, where Smarter runs."), "Do without it.".into())
        } else if self.modules.is_file(top) {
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
    pub(super) fn check_smarter_module(&mut self, path: &str, names: &[ast::Alias]) -> Outcome<'a, ()> {
        let is_elsewhere = first_part(path) == "smarter" && smarter::exports(path).is_none();
        let misplaced = || {
            names.iter().find_map(|alias| {
                Some((&alias.name, smarter::home_of(&alias.name).filter(|it| !it.ends_with("exceptions"))?))
            })
        };
        let Some((name, home)) = (is_elsewhere && !smarter::is_internal(path)).then(misplaced).flatten() else {
            return Ok(());
        };
        let (message, help) = (format!("`{name}` is not in `{path}`."), format!("Import it from `{home}`."));
        Err(self.fail(Problem::new(IMPORT_ERROR, &rules::SMARTER_NAME_MISSING, message, help)))
    }

    /// `is_import` tells `from path import name` from `path.name`.
    pub(super) fn outside_attribute(&mut self, path: &'a str, name: &'a str, is_import: bool) -> Outcome<'a> {
        let error = if is_import { IMPORT_ERROR } else { ATTRIBUTE_ERROR };
        let whole = self.store.keep(&format!("{path}.{name}"));
        if smarter::is_documented(path) {
            return self.smarter_attribute(path, name, whole, error);
        }
        let has_table = self.has_table(path);
        if let Some(value) = self.constant(whole).filter(|_| has_table) {
            return Ok(value);
        }
        let names = tables::module(path).or_else(|| tables::class(path).filter(|_| !is_import)).filter(|_| has_table);
        let is_inside =
            |module: &&str| module.strip_prefix(whole).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        match (names, names.and_then(|names| names.find(name))) {
            (_, Some(entry)) if entry.kind == Kind::Submodule && is_import => self.import_outside(whole),
            (_, Some(entry)) if entry.kind == Kind::Submodule && !self.modules.outside.keys().any(is_inside) => {
                Err(self.unsure(format!("`{whole}` is used but never imported.")))
            }
            (_, Some(entry)) => match entry.usual_path {
                Some(usual) => Ok(self.constant(usual).unwrap_or(Value::Named(usual))),
                None if path == "typing_extensions" && tables::module("typing").is_some_and(|it| it.contains(name)) => {
                    self.outside_attribute("typing", name, is_import)
                }
                None => Ok(Value::Named(whole)),
            },
            _ if has_table && !calls::signatures(whole).is_empty() => Ok(Value::Named(whole)),
            _ if tables::kind(path) != Kind::Other && name == "__name__" => Ok(Value::SOME_TEXT),
            _ if name == "__doc__" => Ok(Value::OBJECT),
            (Some(names), None) if !name.starts_with('_') => {
                let message = format!("`{}` has no `{name}`.", path.trim_start_matches("builtins."));
                let help = missing_name_help(whole, name, names);
                Err(self.fail(Problem::new(error, &rules::LIBRARY_NAME_MISSING, message, help)))
            }
            _ => Err(self.unproven(path, format!("Reading cannot prove that `{path}` has `{name}`."))),
        }
    }

    fn smarter_attribute(&mut self, path: &str, name: &'a str, whole: &'a str, error: &'static str) -> Outcome<'a> {
        let (exports, platform) = (smarter::exports(path).unwrap_or_default(), self.project.platform);
        let exists = if name == "ExtensionCaller" { smarter::has_caller(platform) } else { Some(true) };
        let is_closed = path == smarter::API || path.ends_with(".protocol");
        let (message, help) = match (smarter::home_of(name), exists) {
            _ if smarter::is_documented(whole) => return Ok(Value::Named(whole)),
            (_, None) => {
                let (version, since) = (&platform.smarter_version, smarter::CALLER_SINCE);
                return Err(
                    self.unsure(format!("Whether Smarter {version} has `{name}` is not known; {since} has it."))
                );
            }
            (_, Some(false)) => (
                format!("Smarter {} has no `{name}`.", platform.smarter_version),
                format!("It came with {0}. Set `requires-smarter = \">={0}\"`.", smarter::CALLER_SINCE),
            ),
            (Some(home), _) if exports.contains(&name) => {
                return Ok(Value::Named(self.store.keep(&format!("{home}.{name}"))));
            }
            (Some(home), _) if is_closed => {
                (format!("`{name}` is not in `{path}`."), format!("Import it from `{home}`."))
            }
            (None, _)
                if !smarter::is_internal(whole)
                    && !name.starts_with('_')
                    && (path == smarter::API || meant(name, exports.clone()).is_some()) =>
            {
                let otherwise = format!("It has {}.", list(exports.clone()));
                (format!("Smarter's API has no `{name}`."), suggest(name, exports, &otherwise))
            }
            _ => return Err(self.undocumented(whole)),
        };
        Err(self.fail(Problem::new(error, &rules::SMARTER_NAME_MISSING, message, help)))
    }

    /// A constant whose value decides what code runs, or what a schema says.
    fn constant(&self, path: &str) -> Option<Value<'a>> {
        match path {
            "math.inf" => Some(Value::Float(f64::INFINITY)),
            "math.nan" => Some(Value::Float(f64::NAN)),
            "sys.version_info" => {
                let version = Version::parse(&self.project.platform.python_version)?;
                let parts = (0..3).map(|index| Value::Int(version.part(index).cast_signed()));
                Some(self.store.tuple(parts.chain([Value::Str("final"), Value::Int(0)]).collect()))
            }
            _ => allowed::attribute(self.store, path, None, self.here)
                .or_else(|| pydantic::bounded_number(self.store, path, self.here)),
        }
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
