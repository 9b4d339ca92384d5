//! Turns what the package's files use into capabilities.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::CapabilityKind::{DynamicCode, Environment, Files as FileAccess, Hook, Network, Platform, Unread};
use super::Risk::{High, Ordinary};
use super::names::may_export;
use super::uses::{self, FileUses, Use, UseKind};
use super::{Access, Capability, declared, hosts, screen, table};
use crate::files::Files;
use crate::{python, threads};

/// Python past this much is listed as not read.
const TOTAL_BYTES: usize = 16 * 1024 * 1024;
/// Bounds how far a name is followed from one of the package's modules to the next.
const STEPS: usize = 32;

const COMPILED_ENDINGS: [&str; 7] = [".so", ".pyd", ".dll", ".dylib", ".exe", ".pyc", ".pyo"];
const ELF_SIGNATURE: &[u8] = b"\x7fELF";

/// By dotted name, counted from the package: `.tools`, `.sub.__init__`.
type Modules<'a> = FxHashMap<String, &'a FileUses>;

pub(super) fn capabilities(files: &Files, package: &str, has_lifecycle: bool) -> Vec<Capability> {
    let mut found: Vec<_> = files.under(package).filter_map(|(path, file)| compiled(path, &file.contents)).collect();
    let mut total = 0;
    let mut sources = Vec::new();
    for (path, file) in files.under(package) {
        if let Some(module) = path[package.len()..].strip_suffix(".py") {
            total += file.contents.len();
            sources.push((path, module.replace('/', "."), (total <= TOTAL_BYTES).then_some(&file.contents)));
        }
    }
    let read = |(path, module, contents): &(&str, String, Option<&Vec<u8>>)| {
        let contents = (*contents)?;
        if screen::has_nothing_to_list(contents) {
            return Some(FileUses::default());
        }
        python::inspect(path, contents, |source| uses::collect(source, &module[..module.rfind('.').unwrap_or(0)]))?
    };
    let read = threads::map(&sources, total as u64, || read, &mut || ());
    let modules: Modules =
        sources.iter().zip(&read).filter_map(|((_, name, _), uses)| Some((name.clone(), uses.as_ref()?))).collect();

    let mut named_hosts = Vec::new();
    for ((path, ..), file) in sources.iter().zip(&read) {
        let Some(file) = file else {
            found.push(Access(Unread, High, "Is Python that could not be read").at(path, path, None));
            continue;
        };
        let (used, contacted) = in_file(path, file, &modules);
        found.extend(used);
        let others = file.hosts.iter().filter(|(host, _)| !contacted.contains(&**host));
        named_hosts.extend(
            others.map(|(host, line)| hosts::access(host, "Is a host that the code names").at(host, path, Some(*line))),
        );
        let hook = Access(Hook, Ordinary, "Runs when an administrator acts, without any tool call");
        found.extend(
            file.hooks.iter().filter(|_| has_lifecycle).map(|(name, line)| hook.at(name.name(), path, Some(*line))),
        );
    }
    // In code that has no way to reach it, a URL is only a link.
    if found.iter().any(|capability| capability.kind == Network || capability.high_risk) {
        found.extend(named_hosts);
    }
    found
}

fn compiled(path: &str, contents: &[u8]) -> Option<Capability> {
    let is_compiled =
        COMPILED_ENDINGS.iter().any(|ending| path.ends_with(ending)) || contents.starts_with(ELF_SIGNATURE);
    let access = if path.contains("/__pycache__/") && path.ends_with(".pyc") {
        Access(Unread, Ordinary, "Is cached bytecode, which Python may run in place of the source")
    } else {
        Access(Unread, High, "Is compiled code")
    };
    is_compiled.then(|| access.at(path, path, None))
}

/// The capabilities of a file's uses, and the hosts that those name.
fn in_file<'a>(path: &str, file: &'a FileUses, modules: &Modules) -> (Vec<Capability>, BTreeSet<&'a str>) {
    let (mut found, mut imported, mut contacted) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut followed = FxHashMap::default();
    for used in &file.uses {
        for name in &*followed.entry(&used.name).or_insert_with(|| outside_names(&used.name, modules)) {
            let name = table::spelled(name, used.is_passed_on);
            let Some((access, operand)) = describe(&name, used) else { continue };
            let name = name.strip_prefix("builtins.").filter(|name| *name != table::COMPUTED).unwrap_or(&name);
            let name = name.trim_start_matches('?');
            let detail = operand.as_ref().map_or_else(|| name.into(), |operand| format!("{name}: {operand}"));
            let list = if used.kind == UseKind::Import { &mut imported } else { &mut found };
            list.push(access.at(&detail, path, Some(used.line)));
            contacted.extend(host_of(used).filter(|_| access.0 == Network));
        }
    }
    // An import stands for the uses that were not seen.
    let seen = BTreeSet::from_iter(found.iter().map(|it| (it.kind, it.high_risk)));
    imported.retain(|import: &Capability| {
        !seen.iter().any(|&(kind, is_high)| kind == import.kind && is_high >= import.high_risk)
    });
    found.extend(imported);
    (found, contacted)
}

/// Follows a name that one of the package's modules has imported or aliased, to the libraries' names behind it.
fn outside_names(name: &str, modules: &Modules) -> BTreeSet<String> {
    let (mut names, mut pending) = (BTreeSet::new(), vec![name.to_owned()]);
    for _ in 0..STEPS {
        let Some(name) = pending.pop() else { break };
        if !name.starts_with('.') {
            names.insert(name);
            continue;
        }
        let module_at = |dot: usize| {
            let module = modules.get(&name[..dot]).or_else(|| modules.get(&format!("{}.__init__", &name[..dot])))?;
            Some((module, &name[dot + 1..]))
        };
        let Some((module, rest)) = name.rmatch_indices('.').find_map(|(dot, _)| module_at(dot)) else { continue };
        let (variable, attributes) = rest.split_at(rest.find('.').unwrap_or(rest.len()));
        match module.exports.get(variable) {
            Some(targets) => pending.extend(targets.iter().take(STEPS).map(|target| format!("{target}{attributes}"))),
            None => {
                let candidates = module.star_imports.iter().take(STEPS).map(|star| (star, format!("{star}.{rest}")));
                pending.extend(candidates.filter(|(star, name)| may_export(star, name)).map(|(_, name)| name));
            }
        }
    }
    names
}

fn host_of(used: &Use) -> Option<&str> {
    used.texts.iter().find_map(|text| hosts::in_argument(text))
}

/// What a use of a library's name gives access to, and the host, variable, path or resource if that is known.
fn describe(name: &str, used: &Use) -> Option<(Access, Option<String>)> {
    let (covering, access @ Access(kind, _, effect)) = table::look_up(name)?;
    let is_type_or_constant =
        name[covering.len()..].rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase));
    Some(match kind {
        _ if used.kind == UseKind::Mention && is_type_or_constant && kind != Platform => return None,
        Network
            if access.1 == Ordinary
                && let Some(host) = host_of(used) =>
        {
            (hosts::access(host, effect), Some(host.into()))
        }
        Network if access.1 == Ordinary && used.takes_arguments => {
            (Access(kind, access.1, "Contacts a URL that the LLM chooses"), None)
        }
        Environment => (access, used.literal.clone()),
        // Pandas and others read a URL as they do a path.
        FileAccess
            if access == table::READS
                && let Some(host) = used.texts.iter().find_map(|text| hosts::in_url(text)) =>
        {
            (hosts::access(host, "Reads from a URL"), Some(host.into()))
        }
        FileAccess => (file_access(access, used), used.texts.first().cloned()),
        DynamicCode if access == table::IMPORTS && used.literal.is_some() => {
            (Access(kind, Ordinary, "Imports a module by name"), used.literal.clone())
        }
        _ if access == table::APPLIES
            && let Some((access, resource)) = used.literal.as_deref().and_then(declared::resource) =>
        {
            (access, Some(resource))
        }
        _ => (access, None),
    })
}

fn file_access(access: Access, used: &Use) -> Access {
    let is_outside = |path: &String| path.starts_with(['/', '~']) || path.split('/').any(|part| part == "..");
    let writes = access == table::WRITES || (access == table::OPENS && used.has_write_mode);
    let access = match (writes, used.is_temporary) {
        (true, true) => table::TEMPORARY,
        (true, false) => table::WRITES,
        (false, _) => access,
    };
    if access.1 == Ordinary && used.takes_arguments {
        Access(FileAccess, High, "Reads a path that the LLM chooses")
    } else if access.1 == Ordinary && used.texts.iter().any(is_outside) {
        table::READS_OUTSIDE
    } else {
        access
    }
}
