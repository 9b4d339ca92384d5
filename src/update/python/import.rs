//! An import statement that names can be added to and taken from.

use std::fmt;

use ruff_python_ast::{Alias, Stmt};

/// The generated projects' line length.
const COLUMNS: usize = 120;

#[derive(Clone)]
pub struct Import {
    /// What follows `from`, with its dots.
    pub module: Option<String>,
    /// Each name, and what follows its `as`.
    pub names: Vec<(String, Option<String>)>,
    /// The statement as it was written.
    pub source: String,
}

impl Import {
    pub fn of(statement: &Stmt) -> Option<Self> {
        let (module, aliases): (_, &[Alias]) = match statement {
            Stmt::Import(import) => (None, &import.names),
            Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().map_or("", |module| module.as_str());
                (Some(".".repeat(import.level as usize) + module), &import.names)
            }
            _ => return None,
        };
        let name = |alias: &Alias| (alias.name.to_string(), alias.asname.as_ref().map(ToString::to_string));
        Some(Self { module, names: aliases.iter().map(name).collect(), source: String::new() })
    }

    pub fn key(&self) -> String {
        self.module.as_ref().map_or_else(|| self.to_string(), |module| format!("from {module}"))
    }

    pub fn bound_names(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|name| bound_name(name).into())
    }

    /// The dotted path that it binds to the name.
    pub fn path_of(&self, name: &str) -> Option<String> {
        let (imported, alias) = self.names.iter().find(|it| bound_name(it) == name)?;
        Some(match &self.module {
            Some(module) => format!("{module}.{imported}"),
            None if alias.is_some() => imported.clone(),
            None => name.into(),
        })
    }

    pub fn keeping(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut kept = self.clone();
        kept.names.retain(|name| is_kept(bound_name(name)));
        kept
    }

    pub fn aliasing(&self, name: &str, alias: &str) -> Self {
        let mut aliased = self.clone();
        aliased.names.iter_mut().filter(|it| bound_name(it) == name).for_each(|it| it.1 = Some(alias.into()));
        aliased
    }

    /// With the names of both in isort's order: constants, classes, and then the rest.
    pub fn joined(&self, other: &Self) -> Self {
        let mut joined = self.clone();
        joined.names.extend(other.names.iter().cloned());
        joined.names.sort_by_key(|(name, _)| {
            (name.contains(char::is_lowercase), !name.starts_with(char::is_uppercase), name.to_lowercase())
        });
        joined.names.dedup();
        joined
    }
}

fn bound_name((name, alias): &(String, Option<String>)) -> &str {
    alias.as_deref().or(name.split('.').next()).unwrap_or_default()
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let written = |(name, alias): &(String, Option<String>)| match alias {
            Some(alias) => format!("{name} as {alias}"),
            None => name.clone(),
        };
        let names: Vec<String> = self.names.iter().map(written).collect();
        let Some(module) = &self.module else { return write!(f, "import {}", names.join(", ")) };
        let line = format!("from {module} import {}", names.join(", "));
        if line.len() <= COLUMNS && !self.source.contains('\n') {
            return f.write_str(&line);
        }
        write!(f, "from {module} import (\n    {},\n)", names.join(",\n    "))
    }
}
