//! Checks a registry entry against an archive, with each of the registry's checks that needs no network.

use serde::{Deserialize, Serialize};

use super::Release;
use super::listing::{RegistryEntry, is_placeholder, is_taken, publisher_problem};
use super::url::{url_doubt, url_problem};
use crate::check::Verdict;
use crate::finding::words::{quoted, quoted_list};
use crate::platform::{limits, names};
use crate::yaml::{self, Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VerifyStatus {
    Passed,
    Failed,
    /// The registry may accept this, but it is probably a mistake.
    Warning,
    NotChecked,
}

/// One check. `detail` says what is wrong, or why it was not made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub title: String,
    pub outcome: VerifyStatus,
    pub detail: String,
}

type Objection = Option<(VerifyStatus, String)>;

fn failed(detail: impl Into<String>) -> Objection {
    Some((VerifyStatus::Failed, detail.into()))
}

fn verification(title: &str, objection: Objection) -> Verification {
    let (outcome, detail) = objection.unwrap_or((VerifyStatus::Passed, String::new()));
    Verification { title: title.into(), outcome, detail }
}

/// `file_name` is that of a dropped entry.
///
/// ```
/// use toolsmith::publish::{self, Release, VerifyStatus};
///
/// let release = Release::read(b"", &Default::default());
/// let checks = publish::verify("slug: demo", None, &release);
/// assert_eq!(checks[0].outcome, VerifyStatus::Failed);
/// assert!(checks[0].detail.starts_with("It lacks `version`"));
/// ```
pub fn verify(text: &str, file_name: Option<&str>, release: &Release) -> Vec<Verification> {
    const KEYS: &str = "It must have the five keys, and no others";
    let document = match yaml::load(text) {
        Ok(document) => document,
        Err(error) => {
            let line = text[..error.span.start].matches('\n').count() + 1;
            let outcome = if error.is_certain { VerifyStatus::Failed } else { VerifyStatus::Warning };
            return vec![verification(
                "It must be valid YAML",
                Some((outcome, format!("Line {line} cannot be read: {}.", error.cause))),
            )];
        }
    };
    let Some(entry) = document.root().filter(|root| root.kind() == Kind::Mapping) else {
        return vec![verification(
            KEYS,
            failed("An entry is five lines of `key: value`, with a space after each colon."),
        )];
    };
    let field = |key: &str, title: &str, check: &dyn Fn(&str) -> Objection| {
        let value = entry.get(key)?;
        let [first, second] = [not_text(key, value), check(value.text())];
        Some(verification(
            title,
            if matches!(first, Some((VerifyStatus::Failed, _))) { first } else { second.or(first) },
        ))
    };
    let written = |key: &str| entry.get(key).map_or("", Node::text);
    [
        Some(verification(KEYS, keys(entry))),
        field("slug", "The slug must be the archive's", &|text| slug(text, release)),
        field("version", "The version must be the archive's", &|text| {
            same_as("version", text, release.version.as_deref())
        }),
        field("publisher", "The publisher must be your id, and the slug nobody else's", &|text| {
            publisher(text, written("slug"))
        }),
        field("archive_url", "The URL must be this zip's, with https://", &|text| url(text, release)),
        field("sha256", "The sha256 must be the archive's", &|text| sha256(text, release)),
        Some(verification("The file must be named after the version", name(file_name, written("version")))),
        Some(verification("The registry must be able to read the archive", archive(release))),
        Some(verification("Smarter should install it", installable(release))),
        Some(verification(
            "The download, and the registry's own files",
            Some((VerifyStatus::NotChecked, NEEDS_NETWORK.into())),
        )),
    ]
    .into_iter()
    .flatten()
    .collect()
}

const NEEDS_NETWORK: &str = "Toolsmith downloads nothing. The URL must serve this archive, `publishers.yaml` must have \
    the publisher, and the version must be new.";

fn keys(entry: Node) -> Objection {
    let written: Vec<_> = entry.entries().iter().map(|(key, _)| key.text()).collect();
    let missing: Vec<_> = RegistryEntry::KEYS.into_iter().filter(|key| !written.contains(key)).collect();
    let extra: Vec<_> = written.into_iter().filter(|key| !RegistryEntry::KEYS.contains(key)).collect();
    let sentences: Vec<_> = [("It lacks", missing), ("The registry does not know", extra)]
        .iter()
        .filter(|(_, keys)| !keys.is_empty())
        .map(|(start, keys)| format!("{start} {}.", quoted_list(keys)))
        .collect();
    failed(sentences.join(" ")).filter(|_| !sentences.is_empty())
}

fn not_text(key: &str, value: Node) -> Objection {
    let (text, kind) = (value.text(), value.kind());
    // `1.2` survives being turned back into text, where `1.10` does not.
    let survives = key == "version"
        && (text.parse::<u64>().is_ok_and(|number| number.to_string() == text)
            || text.parse::<f64>().is_ok_and(|number| format!("{number:?}") == text));
    match kind {
        Kind::Text => None,
        _ if text.is_empty() => failed(format!("`{key}` must be text, but is {}.", kind.description())),
        _ => Some((
            if survives { VerifyStatus::Warning } else { VerifyStatus::Failed },
            format!(
                "Without quotes, {} is read as {}. Write {}.",
                quoted(text),
                kind.description(),
                quoted(&yaml::write(text))
            ),
        )),
    }
}

fn same_as(key: &str, written: &str, in_archive: Option<&str>) -> Objection {
    let Some(in_archive) = in_archive else {
        return Some((VerifyStatus::NotChecked, format!("The archive has no valid `{key}`.")));
    };
    failed(format!("The entry has {}, and the archive {}.", quoted(written), quoted(in_archive)))
        .filter(|_| written != in_archive)
}

fn slug(written: &str, release: &Release) -> Objection {
    if !names::has_slug_shape(written) {
        return failed(format!("{} is not lowercase words joined by hyphens.", quoted(written)));
    }
    same_as("slug", written, release.slug.as_deref())
}

fn publisher(written: &str, slug: &str) -> Objection {
    match written {
        "" => failed("The publisher is empty."),
        _ if is_placeholder(written) => failed(format!("{} is a placeholder.", quoted(written))),
        _ if is_taken(slug, written) => failed(format!("The registry lists {} under `smarter-sh`.", quoted(slug))),
        _ => failed(publisher_problem(written, slug)?),
    }
}

fn url(written: &str, release: &Release) -> Objection {
    match url_problem(written, release.version.as_deref()) {
        // The registry's download or digest would fail on each of these, if not at once then with the next release.
        Some(problem) => failed(problem),
        None => Some((VerifyStatus::Warning, url_doubt(written, release)?.into())),
    }
}

fn sha256(written: &str, release: &Release) -> Objection {
    let is_digest = written.len() == 64 && written.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    if !is_digest {
        return failed(
            "It must be exactly 64 digits and lowercase letters from `a` to `f`, with nothing before or after.",
        );
    }
    let detail = format!(
        "It is that of another file: even the same code, zipped again, has another. This archive's is `{}`.",
        release.sha256
    );
    failed(detail).filter(|_| written != release.sha256)
}

fn name(file_name: Option<&str>, version: &str) -> Objection {
    let wanted = format!("{version}.yaml");
    match file_name {
        None => Some((
            VerifyStatus::NotChecked,
            format!("Pasted text has no name. Save it as {}, in the slug's folder.", quoted(&wanted)),
        )),
        Some(name) => {
            failed(format!("It is named {}, and must be {}.", quoted(name), quoted(&wanted))).filter(|_| name != wanted)
        }
    }
}

fn archive(release: &Release) -> Objection {
    if release.size > limits::ARCHIVE_BYTES {
        return failed("It is larger than the 10 MiB that the registry downloads.");
    }
    failed(release.registry_error.clone()?)
}

fn installable(release: &Release) -> Objection {
    match release.verdict {
        Verdict::Valid if !release.has_leak => None,
        Verdict::Undetermined if !release.has_leak => {
            Some((VerifyStatus::NotChecked, "Reading could not settle it. Check says why.".into()))
        }
        _ => {
            let refusal = release.refusal.as_deref().unwrap_or_default();
            Some((
                VerifyStatus::Warning,
                format!("{refusal} The registry does not check that, and a listing is forever."),
            ))
        }
    }
}
