//! Checks the files that a design adds to the package: its icon, pages and SAM manifests.

use serde_json::Value;

use super::review::Review;
use crate::files::Files;
use crate::platform::names::API_VERSION;
use crate::recipe::design::{Design, Document, Icon, MAX_ASSET_BYTES, MAX_FILE_BYTES, MAX_ROWS, Step};
use crate::recipe::problem::InvalidInput;
use crate::recipe::text::{tidy, tidy_file};
use crate::recipe::{derive, reserved};

const FILE_NAME_LENGTH: usize = 80;

/// A folder of the package.
struct AssetFolder {
    name: &'static str,
    extensions: &'static [&'static str],
    check: fn(&Document) -> Result<(), InvalidInput>,
}

const DOCS: AssetFolder = AssetFolder { name: "docs", extensions: &["md", "rst"], check: |_| Ok(()) };
const MANIFESTS: AssetFolder = AssetFolder { name: "manifests", extensions: &["yaml", "yml", "json"], check: manifest };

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

fn fits(length: usize) -> Result<(), InvalidInput> {
    if length <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(InvalidInput::new(format!(
        "This is over {} KiB. Add it to the project after the download.",
        MAX_FILE_BYTES >> 10
    )))
}

fn icon(icon: &Icon) -> Result<(String, Vec<u8>), InvalidInput> {
    let bytes = icon.bytes().unwrap_or_default();
    fits(bytes.len())?;
    let extension = match bytes.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        other if String::from_utf8_lossy(other).contains("<svg") => "svg",
        _ => return Err(InvalidInput::new("The icon must be an SVG, PNG, JPEG, GIF or WebP image.")),
    };
    Ok((format!("static/icon.{extension}"), bytes))
}

impl AssetFolder {
    fn path_for(&self, name: &str, files: &Files) -> Result<String, InvalidInput> {
        let (stem, extension) = match name.rsplit_once('.') {
            Some((stem, extension)) if self.extensions.contains(&extension) => (stem, Some(extension)),
            Some((stem, _)) => (stem, None),
            None => (name, None),
        };
        let is_plain = stem.len() <= FILE_NAME_LENGTH
            && stem.starts_with(|first: char| first.is_ascii_alphanumeric())
            && stem.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let named = |stem: &str| format!("{stem}.{}", extension.unwrap_or(self.extensions[0]));
        let is_taken = |stem: &str| {
            let path = format!("{}/{}", self.name, named(stem));
            reserved::is_windows_device(stem) || files.paths().any(|other| other.eq_ignore_ascii_case(&path))
        };
        let rule = if !is_plain || extension.is_none() {
            format!(
                "A file's name has up to 80 letters, digits and hyphens, and ends in .{}.",
                self.extensions.join(" or .")
            )
        } else if is_taken(stem) {
            "This name is used above, or Windows reserves it for a device.".into()
        } else {
            return Ok(format!("{}/{name}", self.name));
        };
        let plain = derive::hyphenated(stem, FILE_NAME_LENGTH - 4);
        Err(InvalidInput::new(rule).with_correction(plain.map(|stem| named(&derive::numbered(&stem, "-", &is_taken)))))
    }

    /// `total` is the size of this text and all those before it.
    fn text_of(&self, document: &Document, total: usize) -> Result<String, InvalidInput> {
        fits(document.text.len())?;
        if total > MAX_ASSET_BYTES {
            return Err(InvalidInput::new(format!(
                "Pages and manifests have at most {} MiB in all.",
                MAX_ASSET_BYTES >> 20
            )));
        }
        let text = tidy_file(&document.text);
        if text.is_empty() {
            return Err(InvalidInput::new("This is empty. Fill it in, or remove it."));
        }
        (self.check)(document).map(|()| text)
    }
}

/// Looks only at the top-level keys. Check reads the whole of the YAML, with a parser that is too large for the form.
fn manifest(document: &Document) -> Result<(), InvalidInput> {
    if document.declares_secret() {
        return Err(InvalidInput::new(
            "A Secret manifest would publish its value, so it is neither saved nor shared. Use a secret setting.",
        ));
    }
    let text = tidy_file(&document.text);
    let keys = if text.trim_start().starts_with('{') { json_keys(&text)? } else { yaml_keys(&text) };
    for wanted in ["apiVersion", "kind", "metadata", "spec"] {
        match keys.iter().filter(|(key, _)| key == wanted).count() {
            0 => return Err(InvalidInput::new(format!("A SAM manifest needs {wanted} at the top level."))),
            1 => {}
            _ => return Err(InvalidInput::new("Smarter applies one resource from each file. Add another manifest.")),
        }
    }
    let has_version = keys.iter().any(|(key, value)| key == "apiVersion" && value.contains(API_VERSION));
    if has_version { Ok(()) } else { Err(InvalidInput::new(format!("The apiVersion must be {API_VERSION}."))) }
}

fn json_keys(text: &str) -> Result<Vec<(String, String)>, InvalidInput> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| InvalidInput::new(format!("This is not JSON: {error}.")))?;
    let members = json.as_object().into_iter().flatten();
    Ok(members.map(|(key, value)| (key.clone(), value.as_str().unwrap_or_default().into())).collect())
}

fn yaml_keys(text: &str) -> Vec<(String, String)> {
    let pairs = text.lines().filter_map(|line| line.split_once(':'));
    pairs.map(|(key, value)| (key.trim_end().trim_matches(['"', '\'']).into(), value.into())).collect()
}
