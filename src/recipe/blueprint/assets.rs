//! Checks the files that a design adds to the package: its icon, pages and SAM manifests.

use serde_json::Value;

use super::review::Review;
use crate::files::Files;
use crate::platform::names::API_VERSION;
use crate::recipe::design::{Design, Document, Icon, MAX_ASSET_BYTES, MAX_FILE_BYTES, MAX_ROWS, Step};
use crate::recipe::problem::Refusal;
use crate::recipe::text::{tidy, tidy_file};
use crate::recipe::{derive, reserved};

const FILE_NAME_LENGTH: usize = 80;

/// A folder of the package.
struct Folder {
    name: &'static str,
    endings: &'static [&'static str],
    check: fn(&Document) -> Result<(), Refusal>,
}

const DOCS: Folder = Folder { name: "docs", endings: &["md", "rst"], check: |_| Ok(()) };
const MANIFESTS: Folder = Folder { name: "manifests", endings: &["yaml", "yml", "json"], check: manifest };

/// Adds the files, and returns the icon's path.
pub fn add_assets(design: &Design, files: &mut Files, review: &mut Review) -> Option<String> {
    let icon = design.icon.as_ref().and_then(|image| review.accept(Step::Icon, icon(image))).map(|(path, bytes)| {
        files.insert(path.clone(), bytes);
        path
    });
    let mut total = 0;
    for (list, folder, documents) in [(Step::Docs, DOCS, &design.docs), (Step::Manifests, MANIFESTS, &design.manifests)]
    {
        review.each(list, documents, MAX_ROWS, &mut |document, review| {
            let path = review.accept(Step::Name, folder.path_for(&tidy(&document.name), files));
            total += document.text.len();
            if let (Some(text), Some(path)) = (review.accept(Step::Text, folder.text_of(document, total)), path) {
                files.insert(path, text);
            }
        });
    }
    icon
}

fn fits(length: usize) -> Result<(), Refusal> {
    if length <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Refusal::new(format!("This is over {} KiB. Add it to the project after the download.", MAX_FILE_BYTES >> 10)))
}

fn icon(icon: &Icon) -> Result<(String, Vec<u8>), Refusal> {
    let bytes = icon.bytes().unwrap_or_default();
    fits(bytes.len())?;
    let ending = match bytes.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        other if String::from_utf8_lossy(other).contains("<svg") => "svg",
        _ => return Err(Refusal::new("The icon must be an SVG, PNG, JPEG, GIF or WebP image.")),
    };
    Ok((format!("static/icon.{ending}"), bytes))
}

impl Folder {
    fn path_for(&self, name: &str, files: &Files) -> Result<String, Refusal> {
        let (stem, ending) = match name.rsplit_once('.') {
            Some((stem, ending)) if self.endings.contains(&ending) => (stem, Some(ending)),
            Some((stem, _)) => (stem, None),
            None => (name, None),
        };
        let is_plain = stem.len() <= FILE_NAME_LENGTH
            && stem.starts_with(|first: char| first.is_ascii_alphanumeric())
            && stem.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let named = |stem: &str| format!("{stem}.{}", ending.unwrap_or(self.endings[0]));
        let is_taken = |stem: &str| {
            let path = format!("{}/{}", self.name, named(stem));
            reserved::is_windows_device(stem) || files.paths().any(|other| other.eq_ignore_ascii_case(&path))
        };
        let rule = if !is_plain || ending.is_none() {
            format!(
                "A file's name has up to 80 letters, digits and hyphens, and ends in .{}.",
                self.endings.join(" or .")
            )
        } else if is_taken(stem) {
            "This name is used above, or Windows keeps it for a device.".into()
        } else {
            return Ok(format!("{}/{name}", self.name));
        };
        let plain = derive::hyphenated(stem, FILE_NAME_LENGTH - 4);
        Err(Refusal::new(rule).offering(plain.map(|stem| named(&derive::numbered(&stem, "-", &is_taken)))))
    }

    /// `total` is the size of this text and all those before it.
    fn text_of(&self, document: &Document, total: usize) -> Result<String, Refusal> {
        fits(document.text.len())?;
        if total > MAX_ASSET_BYTES {
            return Err(Refusal::new(format!(
                "Pages and manifests have at most {} MiB in all.",
                MAX_ASSET_BYTES >> 20
            )));
        }
        let text = tidy_file(&document.text);
        if text.is_empty() {
            return Err(Refusal::new("This is empty. Fill it in, or remove it."));
        }
        (self.check)(document).map(|()| text)
    }
}

/// Looks only at the top-level keys. Check reads the whole of the YAML, with a parser that is too large for the form.
fn manifest(document: &Document) -> Result<(), Refusal> {
    if document.declares_secret() {
        return Err(Refusal::new(
            "A Secret manifest would publish its value, so it is neither saved nor shared. Use a secret setting.",
        ));
    }
    let text = tidy_file(&document.text);
    let keys = if text.trim_start().starts_with('{') { json_keys(&text)? } else { yaml_keys(&text) };
    for wanted in ["apiVersion", "kind", "metadata", "spec"] {
        match keys.iter().filter(|(key, _)| key == wanted).count() {
            0 => return Err(Refusal::new(format!("A SAM manifest needs {wanted} at the top level."))),
            1 => {}
            _ => return Err(Refusal::new("Smarter applies one resource from each file. Add another manifest.")),
        }
    }
    let has_version = keys.iter().any(|(key, value)| key == "apiVersion" && value.contains(API_VERSION));
    if has_version { Ok(()) } else { Err(Refusal::new(format!("The apiVersion must be {API_VERSION}."))) }
}

fn json_keys(text: &str) -> Result<Vec<(String, String)>, Refusal> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| Refusal::new(format!("This is not JSON: {error}.")))?;
    let members = json.as_object().into_iter().flatten();
    Ok(members.map(|(key, value)| (key.clone(), value.as_str().unwrap_or_default().into())).collect())
}

fn yaml_keys(text: &str) -> Vec<(String, String)> {
    let pairs = text.lines().filter_map(|line| line.split_once(':'));
    pairs.map(|(key, value)| (key.trim_end().trim_matches(['"', '\'']).into(), value.into())).collect()
}
