//! Loads the extension in Smarter's order, and then looks for what would fail later or deserves a warning.

mod dependencies;
mod lifecycle;
mod methods;
mod older_python;
mod paths;
mod settings;
mod tool;
mod unlisted;

use super::pydantic::Validator;
use super::reader::Reader;
use super::source::{Site, bare_string};
use super::tables::smarter;
use super::values::{Class, Value, last_part};
use super::{Reading, fold, problem};
use crate::files::BYTE_ORDER_MARK;
use crate::finding::rules::code as rules;
use crate::finding::{Edit, Finding, Severity};
use crate::manifest::EntryPoint;
use crate::platform::Tool;
use paths::{Paths, Role};

pub fn review(mut reader: Reader) -> Reading {
    let manifest = reader.project.manifest;
    let package = reader.import_own(reader.project.package).unwrap_or(Value::Reported);
    let classes: Vec<_> = manifest.tools.iter().map(|entry| entry_class(&mut reader, entry, smarter::TOOL)).collect();
    let lifecycle = manifest.lifecycle.as_ref().and_then(|entry| entry_class(&mut reader, entry, smarter::LIFECYCLE));
    let mut validators = Vec::new();
    let card =
        |class: &Option<_>| class.map(|class| tool::card(&mut reader, class, &mut validators)).unwrap_or_default();
    let mut tools: Vec<_> = classes.iter().map(card).collect();
    check_names_differ(&mut reader, &classes, &tools);
    let docstring = docstring(&mut reader, package);
    reader.note_exceeded_budget();

    let imports = reader.modules.outside.iter().filter_map(|(path, site)| site.map(|_| path.to_string())).collect();
    reader.diagnostics.has_loaded = true;
    if reader.diagnostics.is_lost() {
        tools.fill(Tool::default());
    } else {
        review_loaded(&mut reader, &Vec::from_iter(classes.into_iter().flatten()), lifecycle, &validators);
    }
    Reading { findings: reader.diagnostics.finish(), tools, docstring, imports }
}

/// What Smarter does not check when it installs the extension.
fn review_loaded<'a>(
    reader: &mut Reader<'a>,
    tools: &[&'a Class<'a>],
    lifecycle: Option<&'a Class<'a>>,
    validators: &[Validator<'a>],
) {
    let mut paths = Paths::default();
    tools.iter().for_each(|class| methods::check_tool(reader, class, &mut paths));
    lifecycle.into_iter().for_each(|class| lifecycle::check(reader, class, &mut paths));
    for Validator { function, is_early } in validators {
        paths.follow_validator(reader, function, if *is_early { Role::RawInput } else { Role::Input });
    }
    paths.follow_methods(reader);
    Vec::from_iter(reader.modules.loaded()).into_iter().for_each(|module| older_python::check(reader, module));
    // While a tool is missing or unwritten, so is the code that would use what is declared.
    let is_missing = |it: &Finding| it.severity < Severity::Advice || it.rule == rules::TOOL_NOT_WRITTEN.id;
    let is_whole = !reader.project.manifest.has_errors && !reader.diagnostics.findings().iter().any(is_missing);
    dependencies::check(reader, is_whole);
    if is_whole {
        settings::check_all_used(reader, &paths);
        unlisted::check(reader, tools);
    }
}

/// The class that an entry point names, if it inherits from `base`.
fn entry_class<'a>(reader: &mut Reader<'a>, entry: &'a EntryPoint, base: &str) -> Option<&'a Class<'a>> {
    (reader.here, reader.diagnostics.is_consequence) = (Site::Manifest(&entry.span), false);
    let Ok(Value::Module(module)) = reader.import_own(&entry.module) else { return None };
    let found = reader.module_attribute(module, &entry.class, problem::ATTRIBUTE_ERROR).ok()?;
    reader.here = module.scope.get(&entry.class).map_or(reader.here, |binding| binding.site);
    let (name, base_name) = (&entry.class, last_part(base));
    let (message, help) = match found {
        Value::Class(class) if class.inherits(base) => return Some(class),
        // The base class itself will do as a lifecycle whose hooks do nothing.
        Value::Named(smarter::LIFECYCLE) if base == smarter::LIFECYCLE => return None,
        Value::Reported => return None,
        Value::Class(class) if class.is_reported() => return None,
        Value::Class(_) => {
            (format!("`{name}` does not inherit from `{base_name}`."), format!("Write `class {name}({base_name}):`."))
        }
        Value::Opaque(_) | Value::CallResult(_) | Value::Generic(_) => {
            reader.unsure(format!("Reading cannot tell whether `{name}` is a subclass of `{base_name}`."));
            return None;
        }
        _ => (
            format!("`{name}` is {}, not a class of yours.", found.describe()),
            format!("Name a class that inherits from `{base_name}`."),
        ),
    };
    reader.refuse(reader.here.finding(&rules::NOT_A_SUBCLASS, message, help));
    None
}

fn check_names_differ<'a>(reader: &mut Reader<'a>, classes: &[Option<&'a Class<'a>>], tools: &[Tool]) {
    let mut seen = super::OrderedMap::default();
    for ((entry, class), tool) in reader.project.manifest.tools.iter().zip(classes).zip(tools) {
        let Some((class, name)) = class.zip(tool.name.as_ref()) else { continue };
        let Some(earlier) = seen.insert(name, class) else { continue };
        let (site, message, help) = if std::ptr::eq(earlier, class) {
            (
                Site::Manifest(&entry.span),
                format!("`tools` lists the class `{}` twice.", class.name),
                "Remove one entry.",
            )
        } else {
            let site = class.frame.scope.get("name").map_or(class.site, |binding| binding.site);
            (
                site,
                format!("`{}` and `{}` are both named `{name}`.", earlier.name, class.name),
                "Give each tool a `name` of its own.",
            )
        };
        reader.refuse(site.finding(&rules::TOOL_NAME_REPEATED, message, help));
    }
}

/// Smarter reads `__init__.py` once more, as UTF-8 text.
fn docstring(reader: &mut Reader, package: Value) -> Option<String> {
    let Value::Module(module) = package else { return None };
    let (source, _) = module.code.as_ref()?;
    let bytes = reader.project.files.bytes(source.path)?;
    if bytes.starts_with(BYTE_ORDER_MARK) {
        let (message, span) =
            ("`__init__.py` starts with a byte order mark, which Smarter cannot read there.", 0..BYTE_ORDER_MARK.len());
        let finding = Finding::new(&rules::SOURCE_ENCODING, message, "Save the file as plain UTF-8.")
            .at(source.path, span.clone());
        reader.report(finding.with_edit(Edit::replace("Remove the byte order mark", source.path, span, "")));
    } else if str::from_utf8(bytes).is_err() {
        return Some(String::new());
    }
    source.body.first().and_then(bare_string).map(fold::clean_docstring)
}
