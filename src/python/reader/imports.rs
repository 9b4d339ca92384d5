//! Import statements.

use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::failure::recover;
use super::{Outcome, Reader};
use crate::finding::Edit;
use crate::finding::rules::code as rules;
use crate::python::problem::{ATTRIBUTE_ERROR, Failure, IMPORT_ERROR, MODULE_NOT_FOUND, Problem};
use crate::python::values::{Value, first_part};

impl<'a> Reader<'a> {
    pub(super) fn import(&mut self, statement: &'a ast::StmtImport, alias: &'a ast::Alias) -> Outcome<'a, ()> {
        let path = alias.name.as_str();
        let top = first_part(path);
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
                if is_whole { module } else { Value::Reported }
            }
            None => match recover(self.import_outside(path))? {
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
        let module = recover(if it.level > 0 {
            self.import_relatively(it, path)
        } else if let Some((own, written)) = self.meant_own(path).zip(it.module.as_ref()) {
            self.import_absolutely(&own, path, Some((written.range, self.relative(&own))))
        } else {
            self.check_smarter_module(path, &it.names).and_then(|()| self.import_outside(path))
        })?;
        for alias in &it.names {
            self.at(&alias.name);
            if &alias.name == "*" {
                return self.import_all(module);
            }
            let value = recover(self.import_name(module, &alias.name))?;
            self.bind(alias.asname.as_ref().unwrap_or(&alias.name), value);
        }
        Ok(())
    }

    fn import_name(&mut self, from: Value<'a>, name: &'a str) -> Outcome<'a> {
        match from {
            Value::Module(module) => {
                let submodule = format!("{}.{name}", module.name);
                if module.is_package && module.scope.get(name).is_none() && self.modules.locate(&submodule).is_some() {
                    return self.import_own(&submodule);
                }
                self.module_attribute(module, name, IMPORT_ERROR)
            }
            Value::Named(path) => self.outside_attribute(path, name, true),
            reported => Ok(reported),
        }
    }

    fn import_all(&mut self, from: Value<'a>) -> Outcome<'a, ()> {
        let is_public = |name: &&str| !name.starts_with('_');
        let names: Option<Vec<_>> = match from {
            Value::Module(module) if module.scope.is_open.get() => None,
            Value::Module(module) if let Some(all) = module.scope.value("__all__") => {
                self.iterate(all)?.into_iter().map(Value::as_str).collect()
            }
            Value::Module(module) => Some(module.scope.bindings().iter().map(|it| it.0).filter(is_public).collect()),
            Value::Named(path) if self.has_table(path) => super::libraries::exported_names(path),
            _ => None,
        };
        let Some(names) = names.filter(|names| self.store.budget.spend(names.len())) else {
            self.diagnostics.is_consequence = from.is_reported();
            self.unsure("Reading cannot tell which names this `import *` brings in.");
            self.frame.scope.is_open.set(true);
            return Ok(());
        };
        for name in names {
            let value = recover(match from {
                Value::Module(module) if !module.is_package => self.module_attribute(module, name, ATTRIBUTE_ERROR),
                _ => self.import_name(from, name),
            })?;
            self.bind(name, value);
        }
        Ok(())
    }

    /// The package that the current file is in.
    fn current_package(&self) -> &'a str {
        let module = self.frame.module;
        if module.is_package { module.name } else { module.name.rsplit_once('.').unwrap_or_default().0 }
    }

    fn import_relatively(&mut self, it: &ast::StmtImportFrom, path: &str) -> Outcome<'a> {
        let (level, first) = (it.level as usize, it.module.as_ref().unwrap_or(&it.names[0].name));
        let mut parts: Vec<_> = self.current_package().split('.').collect();
        if level <= parts.len() {
            parts.truncate(parts.len() + 1 - level);
            parts.extend((!path.is_empty()).then_some(path));
            return self.import_own(&parts.join("."));
        }
        if level == parts.len() + 1 && first_part(first) == self.project.package {
            return Err(
                self.lose_track("This import leaves the package and enters it again, which Smarter may not allow.")
            );
        }
        let help = "One dot is this file's folder, and each further dot goes up one. Move the module into the package.";
        let message = "This import reaches above the package, where Smarter loads nothing.";
        Err(self.fail(Problem::new(IMPORT_ERROR, &rules::MODULE_MISSING, message, help)))
    }

    /// The module of the package that an absolute import means, if nothing on the platform has that name.
    fn meant_own(&self, path: &str) -> Option<String> {
        let top = first_part(path);
        if self.is_on_platform(top) == Some(true) {
            return None;
        }
        let beside = [self.current_package(), self.project.package].map(|package| format!("{package}.{path}"));
        let is_file = |name: &String| self.modules.is_file(name) && name != self.frame.module.name;
        if top == self.project.package { Some(path.into()) } else { beside.into_iter().find(is_file) }
    }

    /// A module's name as a relative import in the current file spells it.
    fn relative(&self, name: &str) -> String {
        let (here, there): (Vec<_>, Vec<_>) = (self.current_package().split('.').collect(), name.split('.').collect());
        let shared = here.iter().zip(&there).take_while(|(a, b)| a == b).count();
        ".".repeat(here.len() - shared + 1) + &there[shared..].join(".")
    }

    /// Fails, and then reads on as if the import had been relative.
    fn import_absolutely(&mut self, own: &str, written: &str, correction: Option<(TextRange, String)>) -> Outcome<'a> {
        let message = format!("Smarter loads the package under a private name, so `{written}` cannot be imported.");
        let help = format!("Import it relatively, as in `from {} import ...`.", self.relative(own));
        let mut finding = self.here.finding(&rules::PACKAGE_IMPORTED_ABSOLUTELY, message, help);
        if let Some((range, text)) = correction.filter(|_| self.modules.locate(own).is_some()) {
            let (file, span) = self.here.with(range).location();
            finding = finding.with_edit(Edit::replace(format!("Import `{written}` relatively"), file, span, text));
        }
        recover(Err(self.raise(Failure { error: Value::Named(MODULE_NOT_FOUND), finding: Box::new(finding) })))?;
        recover(if self.modules.locate(own).is_some() { self.import_own(own) } else { Ok(Value::Reported) })
    }
}
