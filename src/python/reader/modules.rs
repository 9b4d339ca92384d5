//! The package's own modules: finding one, loading it, and reading a name from it.

use std::cell::Cell;

use ruff_text_size::TextRange;

use super::{Failure, Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::finding::{Finding, Severity};
use crate::platform::names::is_dunder;
use crate::python::limits;
use crate::python::problem::{ATTRIBUTE_ERROR, MODULE_NOT_FOUND, Problem, suggest};
use crate::python::source::{self, Site};
use crate::python::values::{Arguments, Frame, Module, ScopeKind, Value, last_part};

/// Where the package keeps a module.
pub enum Location<'a> {
    File { path: &'a str, bytes: &'a [u8], is_package: bool },
    Folder,
}

impl<'a> Reader<'a> {
    pub fn locate(&self, name: &str) -> Option<Location<'a>> {
        let (files, base) = (self.project.files, name.replace('.', "/"));
        let file = |path: String, is_package| {
            files.bytes(&path).map(|bytes| Location::File { path: self.store.keep(&path), bytes, is_package })
        };
        file(format!("{base}/__init__.py"), true)
            .or_else(|| file(format!("{base}.py"), false))
            .or_else(|| files.under(&base).next().map(|_| Location::Folder))
    }

    /// Imports a module of the package by its whole name, after the packages above it.
    pub fn import_own(&mut self, name: &str) -> Outcome<'a> {
        if let Some(module) = self.modules.get(name) {
            return Ok(*module);
        }
        // An import takes CPython several frames, and the reader too.
        let Some(_levels) = (0..3).map(|_| self.store.budget.descend()).collect::<Option<Vec<_>>>() else {
            return Ok(Value::Broken);
        };
        let parent = match name.rsplit_once('.').map(|(parent, _)| self.import_own(parent)).transpose()? {
            Some(Value::Module(parent)) => Some(parent),
            Some(vague) => return Ok(vague),
            None => None,
        };
        if let Some(module) = self.modules.get(name) {
            return Ok(*module);
        }
        let name = self.store.keep(name);
        let Some(location) = self.locate(name).filter(|_| parent.is_none_or(|parent| parent.is_package)) else {
            return self.missing_module(name);
        };
        let module = self.load(name, location).inspect_err(|_| _ = self.modules.shift_remove(name))?;
        self.modules.insert(name, module);
        parent.into_iter().for_each(|parent| self.set(parent.scope, last_part(name), module));
        Ok(module)
    }

    fn missing_module(&mut self, name: &str) -> Outcome<'a> {
        let path = name.replace('.', "/");
        let (folder, wanted) = path.rsplit_once('/').unwrap_or_default();
        let siblings = || self.project.files.under(folder).map(|(path, _)| &path[folder.len() + 1..]);
        let is_compiled =
            |file: &str| file.split('.').next() == Some(wanted) && [".so", ".pyc"].iter().any(|it| file.ends_with(it));
        if siblings().any(is_compiled) {
            return Ok(self.lose(format!("`{name}` is a compiled module, which cannot be read.")));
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
            Location::File { path, bytes, is_package } => match self.compile(path, bytes) {
                Ok(code) => (Some(code), is_package),
                Err(finding) if finding.severity == Severity::Refused => {
                    return self.raise(Failure { error: Value::Named("builtins.SyntaxError"), finding });
                }
                Err(finding) => {
                    self.is_lost |= !self.has_loaded;
                    self.report(*finding);
                    return Ok(Value::Broken);
                }
            },
        };
        let scope = self.store.scope(ScopeKind::Plain, None);
        let module = &*self.store.modules.alloc(Module { name, is_package, code, scope, is_loading: Cell::new(true) });
        self.modules.insert(name, Value::Module(module));
        if let Some((source, _)) = module.code {
            let site = Site::Code(source, TextRange::default());
            let private_name = format!("{}.{name}", self.project.private_name.unwrap_or("smarter_extensions"));
            scope.define("__name__", self.store.string(&private_name), site);
            scope.define("__doc__", self.docstring(&source.body), site);
            let others = ["__file__", "__package__", "__spec__", "__loader__", "__builtins__", "__path__"];
            others.into_iter().for_each(|name| scope.define(name, Value::Opaque, site));
            self.within(Frame { module, scope }, site, |this| this.body(&source.body))?;
        }
        module.is_loading.set(false);
        Ok(Value::Module(module))
    }

    fn compile(
        &mut self,
        path: &'a str,
        bytes: &'a [u8],
    ) -> Result<(&'a source::Source<'a>, source::Outline<'a>), Box<Finding>> {
        let too_large = |what: &str, limit: usize| {
            let message = format!("{what} more than {} MiB of Python, which is Toolsmith's limit.", limit >> 20);
            let help = "Use \"Run to confirm\", or move large tables into data files that are read when needed.";
            Err(Box::new(Finding::new(&rules::CODE_TOO_LARGE, message, help).in_file(path)))
        };
        if bytes.len() > limits::FILE_BYTES {
            return too_large("The file holds", limits::FILE_BYTES);
        }
        self.parsed_bytes += bytes.len();
        if self.parsed_bytes > limits::TOTAL_BYTES {
            return too_large("With this file, the package imports", limits::TOTAL_BYTES);
        }
        self.store.budget.earn(bytes.len());
        let source = &*self.store.sources.alloc(source::parse(
            path,
            bytes,
            self.project.oldest_minor(path),
            &mut self.parsed_tokens,
        )?);
        Ok((source, source::compile(source)?))
    }

    /// `error` is what Python raises if the module lacks the name.
    pub fn module_attribute(&mut self, module: &'a Module<'a>, name: &'a str, error: &'static str) -> Outcome<'a> {
        if let Some(binding) = module.scope.get(name) {
            return Ok(self.bound_value(name, binding));
        }
        if let Some(fallback) = module.scope.value("__getattr__") {
            let ask = |this: &mut Self| this.call(fallback, Arguments::of([Value::Str(name)]));
            match self.guarded(vec![Value::Named(ATTRIBUTE_ERROR)], ask) {
                (Err(failure), _) if failure.error.is_named(ATTRIBUTE_ERROR) => {}
                (_, true) => {
                    return Ok(self.doubt(format!("Reading cannot tell whether `{}` has `{name}`.", module.name)));
                }
                (answer, false) => return answer,
            }
        }
        match module.scope.others.get() {
            Some(Value::Broken) => return Ok(Value::Broken),
            _ if name == "__dict__" => return Ok(self.lose("Reading does not follow `__dict__`.")),
            Some(_) => return Ok(self.doubt(format!("Reading cannot tell whether `import *` brings in `{name}`."))),
            None => {}
        }
        let file = module.code.as_ref().map_or(module.name, |(source, _)| source.path);
        let is_written = module.code.as_ref().is_some_and(|(_, outline)| outline.top.names.contains_key(name));
        let submodule = format!("{}.{name}", module.name);
        if (is_written || self.modules.contains_key(submodule.as_str())) && module.is_loading.get() {
            let message =
                format!("`{name}` does not exist yet: `{file}` is itself waiting for this file to be imported.");
            let help = "Move what both files need into a third, or import it inside the function that uses it.";
            return self.fail(Problem::new(error, &rules::CIRCULAR_IMPORT, message, help));
        }
        let help = if is_written {
            "The file sets it only in a block that does not run on Smarter. Move it out of that block.".into()
        } else if module.is_package && self.locate(&submodule).is_some() {
            "That module exists, but nothing has imported it yet.".into()
        } else {
            let known = module.scope.some_names().into_iter().filter(|name| !is_dunder(name));
            suggest(name, known, "It may have been renamed, or moved to another file.")
        };
        let rule =
            if matches!(self.here, Site::Manifest(_)) { &rules::ENTRY_POINT_MISSING } else { &rules::NAME_MISSING };
        self.fail(Problem::new(error, rule, format!("`{file}` has no `{name}`."), help))
    }
}
