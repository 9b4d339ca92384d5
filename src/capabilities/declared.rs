//! What the manifest and the package's SAM files ask of the platform.

use super::CapabilityKind::{Network, Resource, Secret, Unread};
use super::Risk::{High, Ordinary};
use super::{Access, Capability, Lines, hosts};
use crate::files::Files;
use crate::manifest::{self, Manifest, Setting, SettingType};
use crate::yaml::{self, Node};

/// Parts of the kinds of resources that grant access, or that change the platform beyond the extension's own chat.
const PRIVILEGED_KINDS: [&str; 11] =
    ["user", "account", "token", "apikey", "secret", "budget", "guardrail", "provider", "proxy", "domain", "host"];

pub(super) fn settings(manifest: &Manifest, source: &[u8]) -> Vec<Capability> {
    let lines = Lines::of(source);
    let capability = |Setting { name, kind, default, .. }: &Setting| {
        let host = default.as_ref().and_then(|default| hosts::in_url(default.as_str()?));
        let (access, detail) = match (kind, host) {
            (SettingType::Secret, _) => (Access(Secret, Ordinary, "Is given this secret setting"), name.value.clone()),
            (_, Some(host)) => (hosts::access(host, "Is the default of a setting"), format!("{}: {host}", name.value)),
            (SettingType::Url, None) => {
                (Access(Network, Ordinary, "Is a URL that an administrator sets"), name.value.clone())
            }
            _ => return None,
        };
        Some(access.at(&detail, manifest::PATH, Some(lines.at(name.span.start))))
    };
    manifest.settings.iter().filter_map(capability).collect()
}

pub(super) fn resources(files: &Files, package: &str) -> Vec<Capability> {
    let capability = |(path, bytes): (&str, &[u8])| match str::from_utf8(bytes).ok().and_then(resource) {
        Some((access, detail)) => {
            let kind_key = [&b"\nkind"[..], b"\"kind\""].iter().find_map(|key| memchr::memmem::find(bytes, key));
            access.at(&detail, path, Some(kind_key.map_or(1, |offset| Lines::of(bytes).at(offset + 1))))
        }
        None => Access(Unread, High, "Is a SAM manifest that could not be read").at(path, path, None),
    };
    manifest::resource_files(files, package).map(capability).collect()
}

/// What applying a SAM manifest does, and the resource's kind and name.
pub(super) fn resource(text: &str) -> Option<(Access, String)> {
    let document = yaml::load(manifest::json_as_yaml(text).as_deref().unwrap_or(text)).ok()?;
    let root = document.root()?;
    let kind = root.get("kind")?.text();
    let name = root.get("metadata").and_then(|metadata| metadata.get("name")).map_or("", Node::text);
    let access = if PRIVILEGED_KINDS.iter().any(|part| kind.to_lowercase().contains(part)) {
        Access(Resource, High, "Changes accounts, credentials or policy")
    } else {
        Access(Resource, Ordinary, "Creates a resource on the platform")
    };
    Some((access, format!("{kind}: {name}")))
}
