//! Lets the Python tests put questions to the library: one JSON list a line in, one JSON answer a line out.

use std::collections::BTreeMap;
use std::{fs, io};

use serde_json::{Value, json};
use toolsmith::archive::Zip;
use toolsmith::check::{self, Options};
use toolsmith::files::{Files, sha256};
use toolsmith::generate::GeneratedProject;
use toolsmith::platform::limits::EXPANDED_BYTES;
use toolsmith::platform::version::{Specifiers, Version};
use toolsmith::platform::{Environment, Platform, Requirement};
use toolsmith::publish::{self, Publisher, RegistryEntry, Release};
use toolsmith::recipe::{Recipe, response};
use toolsmith::{manifest, update};

const SERVER: Environment =
    Environment { python: "3.14.8", machine: "x86_64", kernel_release: "6.1.0", kernel_version: "#1 SMP" };

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let question: Vec<String> = serde_json::from_str(&line?)?;
        let question: Vec<&str> = question.iter().map(String::as_str).collect();
        println!("{}", answer(&question).unwrap_or_default());
    }
    Ok(())
}

/// `None` for text that cannot be parsed.
fn answer(question: &[&str]) -> Option<Value> {
    Some(match question {
        ["compare", one, other] => json!(Version::parse(one)?.cmp(&Version::parse(other)?) as i8),
        ["contains", range, version] => json!(Specifiers::parse(range)?.contains(&Version::parse(version)?)),
        ["requirement", text, version] => {
            let Requirement { name, specifiers, marker } = Requirement::parse(text).ok()?;
            let applies = marker.map_or(Some(true), |marker| marker.evaluate(&SERVER));
            json!([name, specifiers.contains(&Version::parse(version)?), applies])
        }
        ["manifest", text] => {
            let (manifest, mut findings) = manifest::read(text.as_bytes());
            findings.extend(manifest::compatibility(&manifest, Platform::newest()));
            json!({ "timeout": manifest.timeout, "findings": findings })
        }
        ["resource", text] => {
            let (manifest, _) = manifest::read(b"tool.smarter.package = 'demo'");
            json!(manifest::assets(&Files::from_iter([("demo/manifests/a.yaml", *text)]), &manifest))
        }
        ["project", files] => {
            let files: BTreeMap<String, String> = serde_json::from_str(files).ok()?;
            json!(check::project(&Files::from_iter(files), &Options::default()))
        }
        ["draft", recipe, edits] => {
            let generated = GeneratedProject::new(&Recipe::read(recipe.as_bytes()).ok()?.resolve()).files();
            let edits: BTreeMap<String, Option<String>> = serde_json::from_str(edits).ok()?;
            let changes =
                |_: &Files| edits.clone().into_iter().map(|(path, text)| (path, text.map(Vec::from))).collect();
            let files = update::migrate_draft(&generated, changes).ok()?;
            files.paths().map(|path| (path, files.text(path))).collect()
        }
        ["entry", text] => json!(publish::verify(text, None, &release("demo", "1.0.0"))),
        ["listing", slug, version, name] => listing(slug, version, name)?,
        ["preview", sample, limits] => {
            let preview = response::preview(sample, &serde_json::from_str(limits).ok()?).ok()?;
            json!({ "result": preview.result, "before": preview.before, "after": preview.after })
        }
        ["archive", path] => archive(&fs::read(path).ok()?),
        _ => panic!("unknown question: {question:?}"),
    })
}

/// A release whose digest has only digits.
fn release(slug: &str, version: &str) -> Release {
    let (slug, version) = (Some(slug.into()), Some(version.into()));
    Release { slug, version, sha256: "1".repeat(64), refusal: None, ..Release::read(b"", &Options::default()) }
}

/// Every YAML text that publishing writes. The slug is also the publisher.
fn listing(slug: &str, version: &str, name: &str) -> Option<Value> {
    let entry = RegistryEntry::new(&release(slug, version), slug, "https://example.com/a.zip?b=c&d#e")?;
    Some(json!({
        "entry": entry.to_yaml(),
        "link": entry.github_link(),
        "publisher": Publisher { id: slug, name, url: "" }.to_yaml(),
        "client": publish::client_manifest(slug, name),
    }))
}

/// The check's stages, and each member's name and digest, which is null where Python would fail to extract it.
fn archive(bytes: &[u8]) -> Value {
    let members = Zip::open(bytes).ok().map(|zip| {
        let member = |(index, entry): (usize, &toolsmith::archive::ZipEntry)| {
            let is_read = entry.size <= EXPANDED_BYTES && entry.failure_in_python_only().is_none();
            json!([entry.name, is_read.then(|| zip.extract(index).ok()).flatten().as_deref().map(sha256)])
        };
        zip.entries.iter().enumerate().map(member).collect::<Vec<_>>()
    });
    json!({ "members": members, "stages": check::archive(bytes, &Options::default(), &mut |_| ()).report.stages })
}
