//! Loading one of the package's own modules, and reading a name from it.

use std::cell::Cell;

use ruff_text_size::TextRange;

use super::failure::recover;
use super::modules::Location;
use super::{Outcome, Reader, Stop};
use crate::finding::Severity;
use crate::finding::rules::code as rules;
use crate::platform::names::is_dunder;
use crate::python::problem::{Failure, MODULE_NOT_FOUND, Problem, suggest};
use crate::python::source::Site;
use crate::python::values::{Arguments, CallResult, Frame, Module, ScopeKind, Value, last_part};

impl<'a> Reader<'a> {
    /// Imports a module of the package by its whole name, after the packages above it.
    pub fn import_own(&mut self, name: &str) -> Outcome<'a> {
        if let Some(module) = self.modules.own.get(name) {
            return Ok(*module);
        }
        // An import takes CPython several frames, and the reader too.
        let _levels = [self.descend()?, self.descend()?, self.descend()?];
        let parent = match name.rsplit_once('.').map(|(parent, _)| self.import_own(parent)).transpose()? {
            Some(Value::Module(parent)) => Some(parent),
            Some(reported) => return Ok(reported),
            None => None,
        };
        if let Some(module) = self.modules.own.get(name) {
            return Ok(*module);
        }
        let name = self.store.keep(name);
        let Some(location) = self.modules.locate(name).filter(|_| parent.is_none_or(|parent| parent.is_package)) else {
            return Err(self.missing_module(name));
        };
        let module = recover(self.load(name, location)).inspect_err(|_| _ = self.modules.own.shift_remove(name))?;
        self.modules.own.insert(name, module);
        parent.into_iter().for_each(|parent| parent.scope.define(last_part(name), module, self.here));
        Ok(module)
    }

    fn missing_module(&mut self, name: &str) -> Stop<'a> {
        let path = name.replace('.', "/");
        let (folder, wanted) = path.rsplit_once('/').unwrap_or_default();
        let siblings = || self.project.files.under(folder).map(|(path, _)| &path[folder.len() + 1..]);
        let is_compiled =
            |file: &str| file.split('.').next() == Some(wanted) && [".so", ".pyc"].iter().any(|it| file.ends_with(it));
        if siblings().any(is_compiled) {
            return self.lose_track(format!("`{name}` is a compiled module, which cannot be read."));
        }
        let modules = siblings().filter_map(|file| file.strip_suffix("/__init__.py").or(file.strip_suffix(".py")));
        let help = suggest(wanted, modules, "Check the file's name, and that it is in the package's folder.");
        let rule =
            if matches!(self.here, Site::Manifest(_)) { &rules::ENTRY_POINT_MISSING } else { &rules::MODULE_MISSING };
        self.fail(Problem::new(MODULE_NOT_FOUND, rule, format!("There is no file `{path}.py`."), help))
    }

    fn load(&mut self, name: &'a str, location: Location<'a>) -> Outcome<'a> {
        let (code, is_package) = match location {
            Location::Folder => (None, true),
            Location::File { path, bytes, is_package } => match self.modules.compile(path, bytes) {
                Ok(code) => (Some(code), is_package),
                Err(finding) if finding.severity == Severity::Refused => {
                    return Err(self.raise(Failure { error: Value::Named("builtins.SyntaxError"), finding }));
                }
                Err(finding) => {
                    self.diagnostics.lose_track();
                    self.report(*finding);
                    return Err(Stop::GaveUp);
                }
            },
        };
        let scope = self.store.scope(ScopeKind::Plain, None);
        let module = &*self.store.modules.alloc(Module { name, is_package, code, scope, is_loading: Cell::new(true) });
        self.modules.own.insert(name, Value::Module(module));
        if let Some((source, _)) = module.code {
            let site = Site::Code(source, TextRange::default());
            let arguments = Arguments::of([Value::Str(source.path)]);
            let file = self.store.call.alloc(CallResult { by: "__file__", class: "str", arguments, wraps: None, site });
            scope.define("__name__", self.store.string(&format!("smarter_extensions.{name}")), site);
            scope.define("__doc__", self.docstring(&source.body), site);
            scope.define("__file__", Value::CallResult(file), site);
            scope.define("__package__", Value::SOME_TEXT, site);
            let others = ["__spec__", "__loader__", "__builtins__"].into_iter().chain(is_package.then_some("__path__"));
            others.for_each(|name| scope.define(name, Value::OBJECT, site));
            self.within(Frame { module, scope }, site, |this| this.body(&source.body))?;
        }
        module.is_loading.set(false);
        Ok(Value::Module(module))
    }

    /// `error` is what Python raises if the module lacks the name.
    pub fn module_attribute(&mut self, module: &'a Module<'a>, name: &'a str, error: &'static str) -> Outcome<'a> {
        if let Some(value) = module.scope.value(name) {
            return Ok(value);
        }
        if module.scope.is_open.get() || module.scope.get("__getattr__").is_some() || name == "__dict__" {
            return Err(self.unsure(format!("Reading cannot tell whether `{}` has `{name}`.", module.name)));
        }
        let file = module.code.as_ref().map_or(module.name, |(source, _)| source.path);
        let is_written = module.outline().is_some_and(|outline| outline.top.names.contains_key(name));
        let submodule = format!("{}.{name}", module.name);
        if (is_written || self.modules.own.contains_key(submodule.as_str())) && module.is_loading.get() {
            let message =
                format!("`{name}` does not exist yet: `{file}` is itself waiting for this file to be imported.");
            let help = "Move what both files need into a third, or import it inside the function that uses it.";
            return Err(self.fail(Problem::new(error, &rules::CIRCULAR_IMPORT, message, help)));
        }
        let help = if is_written {
            "The file sets it only in a block that does not run on Smarter. Move it out of that block.".into()
        } else if module.is_package && self.modules.locate(&submodule).is_some() {
            "That module exists, but nothing has imported it yet.".into()
        } else {
            let known = module.scope.some_names().into_iter().filter(|name| !is_dunder(name));
            suggest(name, known, "It may have been renamed, or moved to another file.")
        };
        let rule =
            if matches!(self.here, Site::Manifest(_)) { &rules::ENTRY_POINT_MISSING } else { &rules::NAME_MISSING };
        Err(self.fail(Problem::new(error, rule, format!("`{file}` has no `{name}`."), help)))
    }
}
