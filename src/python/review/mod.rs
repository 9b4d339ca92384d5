//! Loads the extension in Smarter's order, and then looks for what would fail later or is worth a look.

mod dependencies;
mod functions;
mod lifecycle;
mod methods;
mod settings;
mod tool;
mod unlisted;
mod uses;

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

pub fn review(reader: &mut Reader) -> Reading {
    let manifest = reader.project.manifest;
    let package = reader.import_own(reader.project.package).unwrap_or(Value::Broken);
    let classes: Vec<_> = manifest.tools.iter().map(|entry| entry_class(reader, entry, smarter::TOOL)).collect();
    let lifecycle = manifest.lifecycle.as_ref().and_then(|entry| entry_class(reader, entry, smarter::LIFECYCLE));
    let tools: Vec<_> =
        classes.iter().map(|class| class.map(|class| tool::card(reader, class)).unwrap_or_default()).collect();
    check_names_differ(reader, &classes, &tools);
    let docstring = docstring(reader, package);
    reader.note_exceeded_budget();

    let is_lost = reader.is_lost;
    reader.has_loaded = true;
    if !is_lost {
        let classes: Vec<_> = classes.iter().flatten().copied().collect();
        functions::check(reader);
        let mut uses = uses::Uses::default();
        classes.iter().for_each(|class| methods::check_tool(reader, class, &mut uses));
        lifecycle.into_iter().for_each(|class| lifecycle::check(reader, class, &mut uses));
        // While a tool is missing or unwritten, so is the code that would use what is declared.
        let is_whole = !manifest.has_errors
            && !reader
                .findings
                .iter()
                .any(|it| it.severity < Severity::Advice || it.rule == rules::TOOL_NOT_WRITTEN.name);
        dependencies::check(reader, is_whole);
        if is_whole {
            settings::check_all_used(reader, &uses);
            unlisted::check(reader, &classes);
        }
    }
    let tools = if is_lost { vec![Tool::default(); tools.len()] } else { tools };
    Reading { findings: without_settled_doubts(std::mem::take(&mut reader.findings)), tools, docstring }
}

/// The class that an entry point names, if it inherits from `base`.
fn entry_class<'a>(reader: &mut Reader<'a>, entry: &'a EntryPoint, base: &str) -> Option<&'a Class<'a>> {
    reader.here = Site::Manifest(&entry.span);
    let Ok(Value::Module(module)) = reader.import_own(&entry.module) else { return None };
    let found = reader.module_attribute(module, &entry.class, problem::ATTRIBUTE_ERROR).ok()?;
    reader.here = module.scope.get(&entry.class).map_or(reader.here, |binding| binding.site);
    let (name, base_name) = (&entry.class, last_part(base));
    let (message, help) = match found {
        Value::Class(class) if class.inherits(base) => return Some(class),
        // The base class itself will do as a lifecycle whose hooks do nothing.
        Value::Named(smarter::LIFECYCLE) if base == smarter::LIFECYCLE => return None,
        Value::Broken => return None,
        _ if found.as_class().is_some_and(|class| matches!(class.vague_ancestor(), Some(Value::Broken))) => {
            return None;
        }
        Value::Class(class) if class.vague_ancestor().is_none() => {
            (format!("`{name}` does not inherit from `{base_name}`."), format!("Write `class {name}({base_name}):`."))
        }
        Value::Opaque | Value::Unknown | Value::Made(_) | Value::Class(_) => {
            reader.doubt(format!("Reading cannot tell whether `{name}` is a subclass of `{base_name}`."));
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
    } else if let Err(error) = str::from_utf8(bytes) {
        let finding = Finding::new(
            &rules::SOURCE_ENCODING,
            "Smarter reads `__init__.py` as UTF-8, which it is not.",
            "Save the file as plain UTF-8.",
        );
        reader.report(finding.at(source.path, error.valid_up_to()..error.valid_up_to() + 1));
    }
    source.body.first().and_then(bare_string).map(fold::clean_docstring)
}

/// Drops "may fail" where the same place turned out to fail for certain.
fn without_settled_doubts(mut findings: Vec<Finding>) -> Vec<Finding> {
    let refusals = findings.iter().filter(|it| it.severity == Severity::Refused);
    let settled: rustc_hash::FxHashSet<_> = refusals.map(|it| (it.file.clone(), it.span.clone())).collect();
    findings.retain(|it| it.severity != Severity::NeedsRun || !settled.contains(&(it.file.clone(), it.span.clone())));
    findings
}
