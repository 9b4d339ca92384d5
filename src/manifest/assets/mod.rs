//! The package's files other than code: its icon, the resources in `manifests/`, and files of secrets.

mod resources;

use super::{Manifest, PATH, Spanned};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::rules::assets as rule;
use crate::finding::words::quoted;

/// Words in a variable's name that mark it as a secret.
const SECRET_WORDS: [&str; 7] = ["KEY", "APIKEY", "TOKEN", "SECRET", "PASSWORD", "PASS", "CREDENTIALS"];

pub fn assets(files: &Files, manifest: &Manifest) -> Vec<Finding> {
    let mut findings: Vec<_> = files.paths().filter_map(|path| env_file(files, path, manifest)).collect();
    if let Some(package) = &manifest.package {
        findings.extend(manifest.icon.as_ref().and_then(|icon| missing_icon(files, &package.value, icon)));
        findings.extend(resources::check(files, &package.value));
    }
    findings
}

fn missing_icon(files: &Files, package: &str, icon: &Spanned<String>) -> Option<Finding> {
    let path = format!("{package}/{}", icon.value.trim_start_matches("./"));
    if files.contains(&path) || !files.contains(&format!("{package}/__init__.py")) {
        return None;
    }
    let name = |path: &str| path.rsplit(['/', '\\']).next().map(str::to_lowercase);
    let wanted = name(&icon.value);
    let help = match files.under(package).find(|(path, _)| name(path) == wanted) {
        Some((found, _)) => {
            format!("The path counts from the package's folder: write {}.", quoted(&found[package.len() + 1..]))
        }
        None => "Add the file there, or delete this line. The path counts from the package's folder.".into(),
    };
    Some(
        Finding::new(&rule::ICON_MISSING, format!("There is no icon at {}.", quoted(&path)), help)
            .at(PATH, icon.span.clone()),
    )
}

/// `.env`, `.env.local` or `production.env`, if it gives a secret a value.
fn env_file(files: &Files, path: &str, manifest: &Manifest) -> Option<Finding> {
    let name = path.rsplit('/').next()?;
    let is_sample = ["example", "sample", "template"].iter().any(|word| name.contains(word));
    if is_sample || !(name.ends_with(".env") || name.starts_with(".env.")) {
        return None;
    }
    let text = String::from_utf8_lossy(files.bytes(path)?);
    let variable = text.lines().find_map(|line| {
        let (variable, value) = line.trim_start_matches('\u{feff}').split_once('=')?;
        let variable = variable.trim().trim_start_matches("export ");
        let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
        (!variable.starts_with('#') && names_secret(variable, manifest) && is_real_secret(value)).then_some(variable)
    })?;
    Some(shipped_secret(&format!("{} gives {} a value", quoted(path), quoted(variable))).in_file(path))
}

fn names_secret(variable: &str, manifest: &Manifest) -> bool {
    let is_setting = |setting: &super::Setting| {
        setting.kind == super::SettingType::Secret && setting.name.value.eq_ignore_ascii_case(variable)
    };
    variable.to_uppercase().split('_').any(|word| SECRET_WORDS.contains(&word))
        || manifest.settings.iter().any(is_setting)
}

/// Whether a value is more than a stand-in for one.
fn is_real_secret(value: &str) -> bool {
    let value = value.to_lowercase().replace(['-', '_', ' '], "");
    let stand_ins =
        ["your", "changeme", "replace", "setme", "placeholder", "example", "todo", "xxx", "...", "<", "$", "{{"];
    !value.is_empty() && !stand_ins.iter().any(|start| value.starts_with(start))
}

/// It has no span, so that no excerpt copies the value into a report.
fn shipped_secret(clause: &str) -> Finding {
    let help = "Leave it out, and declare a setting of type `secret` instead. If the archive has been shared, \
        replace the secret.";
    Finding::new(&rule::SECRET_SHIPPED, format!("{clause}, which anyone with the archive can read."), help)
}
