//! What would fail inside the package's functions once they are called: an import, a name, or a call.

use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashSet;

use crate::finding::rules::code as rules;
use crate::finding::{Finding, Rule};
use crate::python::reader::{Reader, bind_parameters};
use crate::python::source::{Outline, Reference, Site, Source};
use crate::python::tables::{self, smarter};
use crate::python::values::{Arguments, Family, Frame, Module, ScopeKind, Value};

pub fn check(reader: &mut Reader) {
    // An import inside a function can add modules to the list.
    let mut index = 0;
    while let Some((_, module)) = reader.modules.get_index(index) {
        index += 1;
        if let Value::Module(module @ Module { code: Some((source, outline)), .. }) = *module {
            let site = Site::Code(source, TextRange::default());
            reader.within(Frame { module, scope: module.scope }, site, |reader| check_module(reader, source, outline));
        }
    }
}

fn check_module<'a>(reader: &mut Reader<'a>, source: &'a Source<'a>, outline: &'a Outline<'a>) {
    let (module, site) = (reader.frame.module, reader.here);
    let scripts = script_functions(module, outline);
    let can_run =
        |reader: &Reader, start| reader.defined_functions.contains(&(module.name, start)) && !scripts.contains(&start);

    for import in &outline.late_imports {
        let frame = Frame { module, scope: reader.store.scope(ScopeKind::Plain, Some(module.scope)) };
        let known = reader.outside_imports.len();
        let run = |reader: &mut Reader<'a>| {
            reader.attempt(|reader| reader.statement(import.statement, None).map(|_| Value::None))
        };
        match can_run(reader, import.function).then(|| reader.within(frame, site, run)) {
            Some(Err(failure)) if !import.is_guarded => {
                reader.report(later(&rules::IMPORT_FAILS_LATER, *failure.finding))
            }
            _ if import.is_guarded => reader.outside_imports.values_mut().skip(known).for_each(|site| *site = None),
            _ => {}
        }
    }
    let mut undefined = FxHashSet::default();
    let budget = &reader.store.budget;
    for reference in outline.references.iter().take_while(|_| !budget.is_exceeded()) {
        let name = reference.name.id.as_str();
        if !can_run(reader, reference.function)
            || outline.late_globals.contains(name)
            || module.scope.others.get().is_some()
        {
            continue;
        }
        if let Some(value) = module.settled(name) {
            check_reference(reader, reference, value);
        } else if !is_defined(module, name)
            && !["__class__", "__module__", "__qualname__"].contains(&name)
            && undefined.insert(name)
        {
            let problem = reader.undefined(name);
            reader.report(site.with(reference.name).finding(
                &rules::NAME_UNDEFINED_LATER,
                problem.message,
                problem.help,
            ));
        }
    }
    check_older_python(reader, source, outline);
}

fn is_defined(module: &Module, name: &str) -> bool {
    module.scope.get(name).is_some() || tables::builtin(name).is_some()
}

/// The same cause, in code that runs only when a tool is called.
fn later(rule: &Rule, finding: Finding) -> Finding {
    let message = finding.message.replace("while Smarter imports the package", "when the file is imported");
    let help = finding.help.replace("while Smarter imports the package", "when this runs");
    Finding { file: finding.file, span: finding.span, edit: finding.edit, ..Finding::new(rule, message, help) }
}

/// The functions that only `if __name__ == "__main__"` calls.
fn script_functions(module: &Module, outline: &Outline) -> FxHashSet<TextSize> {
    let read: FxHashSet<_> =
        outline.references.iter().filter(|_| !outline.script_names.is_empty()).map(|it| it.name.id.as_str()).collect();
    let functions = outline.script_names.iter().filter(|name| !read.contains(*name));
    functions.filter_map(|name| Some(module.scope.value(name)?.inner_function()?.start)).collect()
}

/// Follows `module.name(...)` as far as it names things that cannot change.
fn check_reference<'a>(reader: &mut Reader<'a>, reference: &Reference<'a>, mut value: Value<'a>) {
    for attribute in &reference.attributes {
        let is_fixed = match value {
            Value::Module(module) => {
                module.code.as_ref().is_some_and(|(_, it)| !it.late_globals.contains(attribute.as_str()))
                    && module.scope.get("__getattr__").is_none()
                    && (module.scope.get(attribute).is_some()
                        || reader.locate(&format!("{}.{attribute}", module.name)).is_none())
            }
            Value::Named(path) => {
                tables::module(path).is_some() || path.starts_with("datetime.") || smarter::is_documented(path)
            }
            Value::Class(class) => class.family == Family::Enum,
            _ => false,
        };
        if !is_fixed {
            return;
        }
        reader.here = reader.here.with(*attribute);
        match reader.attempt(|reader| reader.attribute(value, attribute)) {
            Ok(next) => value = next,
            Err(failure) => return reader.report(later(&rules::NAME_UNDEFINED_LATER, *failure.finding)),
        }
    }
    let is_plain = |call: &&ruff_python_ast::Arguments| {
        !call.args.iter().any(|it| it.is_starred_expr()) && call.keywords.iter().all(|it| it.arg.is_some())
    };
    if let (Value::Function(function), Some(call)) = (value, reference.call.filter(is_plain)) {
        let keywords = call.keywords.iter().filter_map(|it| Some((it.arg.as_deref()?, Value::Opaque))).collect();
        let arguments = Arguments { keywords, ..Arguments::of(vec![Value::Opaque; call.args.len()]) };
        if let Err(complaint) = bind_parameters(reader.store, function, arguments) {
            let site = reader.here.with(reference.name.range.cover(call.range));
            reader.report(site.finding(
                &rules::CALL_MISMATCHED,
                format!("`{}` {complaint}.", function.name),
                "Make the call and the function's parameters agree.",
            ));
        }
    }
}

/// One finding for a file that an older Python, which it is meant for too, cannot load.
fn check_older_python<'a>(reader: &mut Reader<'a>, source: &'a Source<'a>, outline: &Outline<'a>) {
    let (module, minor) = (reader.frame.module, reader.project.oldest_minor);
    let is_eager = minor < 14 && !outline.has_future_annotations && module.scope.others.get().is_none();
    let missing = outline.signature_names.iter().find(|it| is_eager && !is_defined(module, &it.id));
    let (range, message, help) = match (source.newer_syntax.first(), missing) {
        (Some((range, message)), _)
            if reader.project.is_read_by_registry(source.path) && minor > smarter::REGISTRY_PYTHON_MINOR =>
        {
            (
                *range,
                format!("{message}."),
                "The registry parses `__init__.py` with that Python. Move this code to another file.".into(),
            )
        }
        (Some((range, message)), _) => {
            (*range, format!("{message}."), "Write it the older way, or raise `requires-python`.".into())
        }
        (None, Some(name)) => {
            let help = "Import it, add `from __future__ import annotations`, or raise `requires-python` to 3.14.";
            (
                name.range(),
                format!("`{}` is not defined, which Python 3.{minor} refuses in a signature.", name.id),
                String::from(help),
            )
        }
        (None, None) => return,
    };
    reader.report(reader.here.with(range).finding(&rules::SYNTAX_TOO_NEW, message, help));
}
