//! The package's files other than code: its icon, and the resources in `manifests/`.

mod resources;

use super::{Manifest, PATH, Spanned};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::rules::assets as rule;
use crate::finding::words::quoted;
pub(crate) use resources::{json_as_yaml, resource_files};

pub fn assets(files: &Files, manifest: &Manifest) -> Vec<Finding> {
    let mut findings = Vec::new();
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
