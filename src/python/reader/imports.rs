//! Import statements, and the package's own modules.

use std::cell::Cell;

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::attributes::is_dunder;
use super::loops::Items;
use super::{Failure, Outcome, Reader};
use crate::finding::rules::code as rules;
use crate::finding::{Edit, Finding, Severity};
use crate::python::limits;
use crate::python::problem::{ATTRIBUTE_ERROR, IMPORT_ERROR, MODULE_NOT_FOUND, Problem, suggest};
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

    pub(super) fn import(&mut self, statement: &'a ast::StmtImport, alias: &'a ast::Alias) -> Outcome<'a, ()> {
        let path = alias.name.as_str();
        let top = path.split('.').next().unwrap_or(path);
        self.at(&alias.name);
        let module = match self.meant_own(path) {
            Some(own) => {
                let is_whole = statement.names.len() == 1 && (alias.asname.is_some() || path == top);
                let relative = own.rsplit_once('.').filter(|_| is_whole).map(|(parent, name)| {
                    let renamed = alias.asname.as_ref().filter(|it| *it != name).map(|it| format!(" as {it}"));
                    (
                        statement.range,
                        format!("from {} import {name}{}", self.relative(parent), renamed.unwrap_or_default()),
                    )
                });
                let module = self.import_absolutely(&own, path, relative)?;
                if is_whole { module } else { Value::Broken }
            }
            None => match self.import_outside(path)? {
                Value::Named(_) if alias.asname.is_none() => Value::Named(top),
                module => module,
            },
        };
        self.bind(alias.asname.as_deref().unwrap_or(top), module);
        Ok(())
    }

    pub(super) fn import_from(&mut self, it: &'a ast::StmtImportFrom) -> Outcome<'a, ()> {
        let path = it.module.as_deref().unwrap_or_default();
        self.at(it.module.as_ref().map_or(it.range, Ranged::range));
        let module = if it.level > 0 {
            self.import_relatively(it.level as usize, path)?
        } else if let Some((own, written)) = self.meant_own(path).zip(it.module.as_ref()) {
            self.import_absolutely(&own, path, Some((written.range, self.relative(&own))))?
        } else if let Some(elsewhere) = self.misplaced_smarter_names(path, &it.names)? {
            elsewhere
        } else {
            self.import_outside(path)?
        };
        for alias in &it.names {
            self.at(&alias.name);
            if &alias.name == "*" {
                return self.import_all(module);
            }
            let value = self.import_name(module, &alias.name)?;
            self.bind(alias.asname.as_ref().unwrap_or(&alias.name), value);
        }
        Ok(())
    }

    fn import_name(&mut self, from: Value<'a>, name: &'a str) -> Outcome<'a> {
        match from {
            Value::Module(module) => {
                let submodule = format!("{}.{name}", module.name);
                let is_unbound = module.scope.get(name).is_none_or(|binding| !binding.is_sure);
                if module.is_package && is_unbound && self.locate(&submodule).is_some() {
                    return self.import_own(&submodule);
                }
                self.module_attribute(module, name, IMPORT_ERROR)
            }
            Value::Named(path) => self.outside_attribute(path, name, true),
            vague => Ok(vague),
        }
    }

    fn import_all(&mut self, from: Value<'a>) -> Outcome<'a, ()> {
        let names: Option<Vec<_>> = match from {
            Value::Module(module) if module.scope.others.get().is_some() => None,
            Value::Module(module) => match module.scope.value("__all__").map(|all| self.iterate(all)).transpose()? {
                Some(Items::Exact(names)) => names.into_iter().map(Value::as_str).collect(),
                Some(Items::Like(_)) => None,
                None => {
                    let public = module.scope.bindings().into_iter().filter(|(name, _)| !name.starts_with('_'));
                    let public: Vec<_> = public.collect();
                    self.store.budget.spend(public.len());
                    public.into_iter().for_each(|(name, binding)| self.put(self.frame.scope, name, Some(binding)));
                    return Ok(());
                }
            },
            Value::Named(path) => super::libraries::exported_names(path),
            _ => None,
        };
        match (names, from) {
            (Some(names), _) => {
                for name in names {
                    let value = match from {
                        Value::Module(module) if !module.is_package => {
                            self.module_attribute(module, name, ATTRIBUTE_ERROR)?
                        }
                        _ => self.import_name(from, name)?,
                    };
                    self.bind(name, value);
                }
            }
            (None, Value::Module(_)) => _ = self.lose("Reading cannot tell which names this `import *` brings in."),
            (None, _) => self.frame.scope.others.set(Some(from)),
        }
        Ok(())
    }

    /// The package that the current file is in.
    fn current_package(&self) -> &'a str {
        let module = self.frame.module;
        if module.is_package { module.name } else { module.name.rsplit_once('.').unwrap_or_default().0 }
    }

    fn import_relatively(&mut self, level: usize, path: &str) -> Outcome<'a> {
        let mut parts: Vec<_> = self.current_package().split('.').collect();
        if level <= parts.len() {
            parts.truncate(parts.len() + 1 - level);
            parts.extend((!path.is_empty()).then_some(path));
            return self.import_own(&parts.join("."));
        }
        if level == parts.len() + 1 && (path.is_empty() || self.locate(path).is_some()) {
            return Ok(self.doubt("This import reaches above the package, where Smarter promises nothing."));
        }
        let help = "One dot is the folder that this file is in, and each further dot goes up one folder.";
        self.fail(Problem::new(
            IMPORT_ERROR,
            &rules::MODULE_MISSING,
            "This import has more dots than there are folders.",
            help,
        ))
    }

    /// The module of the package that an absolute import means, if nothing on the platform has that name.
    fn meant_own(&self, path: &str) -> Option<String> {
        let top = path.split('.').next()?;
        if self.is_on_platform(top) {
            return None;
        }
        let beside = [self.current_package(), self.project.package].map(|package| format!("{package}.{path}"));
        let is_file =
            |name: &String| matches!(self.locate(name), Some(Location::File { .. })) && name != self.frame.module.name;
        if top == self.project.package { Some(path.into()) } else { beside.into_iter().find(is_file) }
    }

    /// A module's name as a relative import in the current file spells it.
    fn relative(&self, name: &str) -> String {
        let (here, there): (Vec<_>, Vec<_>) = (self.current_package().split('.').collect(), name.split('.').collect());
        let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
        ".".repeat(here.len() - shared + 1) + &there[shared..].join(".")
    }

    /// Fails, and then reads on as if the import had been relative.
    fn import_absolutely(&mut self, own: &str, written: &str, cure: Option<(TextRange, String)>) -> Outcome<'a> {
        let message = format!("Smarter loads the package under a private name, so `{written}` cannot be imported.");
        let help = format!("Import it relatively, as in `from {} import ...`.", self.relative(own));
        let mut finding = self.here.finding(&rules::PACKAGE_IMPORTED_ABSOLUTELY, message, help);
        if let Some((range, text)) = cure.filter(|_| self.locate(own).is_some()) {
            let (file, span) = self.here.with(range).place();
            finding = finding.with_edit(Edit::replace(format!("Import `{written}` relatively"), file, span, text));
        }
        match self.raise(Failure { error: Value::Named(MODULE_NOT_FOUND), finding: Box::new(finding) })? {
            Value::Broken if self.locate(own).is_some() => self.import_own(own),
            vague => Ok(vague),
        }
    }
}
