//! Files that the user drops or chooses. Nothing here reads more than it is asked to.

use std::fmt;

use js_sys::{Array, ArrayBuffer, Function, Promise, Uint8Array};
use serde::{Deserialize, Serialize};
use toolsmith::archive::size_text;
use toolsmith::package;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, HtmlInputElement};

use super::Exception;

#[wasm_bindgen(module = "/js/files.js")]
extern "C" {
    #[wasm_bindgen(js_name = listDropped)]
    fn list_dropped(transfer: &DataTransfer, is_skipped: &Function) -> Promise;
    #[wasm_bindgen(js_name = listChosen)]
    fn list_chosen(files: &FileList, is_skipped: &Function) -> JsValue;
    #[wasm_bindgen(js_name = textOf)]
    fn text_of(file: &File) -> Promise;
    #[wasm_bindgen(js_name = hasChanged)]
    fn has_changed(files: &Array) -> Promise;
}

thread_local! {
    static IS_SKIPPED: Function =
        Closure::<dyn Fn(String) -> bool>::new(|name: String| is_skipped(&name)).into_js_value().into();
}

/// A release leaves out `.github` too, but it is the author's own work, and belongs in the project's download.
fn is_skipped(folder: &str) -> bool {
    package::is_skipped_folder(folder) && folder != ".github"
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Handle {
    pub path: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: File,
}

/// Some files, or the contents of the named folder.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub folder: Option<String>,
    pub handles: Vec<Handle>,
    /// Its one file is a zip that the page made of a folder, to store it.
    #[serde(default)]
    pub is_folder_copy: bool,
    /// In a stored copy, the files of secrets that it lacks.
    #[serde(default)]
    pub left_out: Option<Vec<String>>,
}

impl Selection {
    pub fn of_file(file: File) -> Self {
        Self { handles: vec![Handle { path: file.name(), file }], ..Self::default() }
    }

    pub fn of_bytes(name: &str, bytes: &[u8]) -> Self {
        Self::of_file(file_of(name, bytes))
    }

    /// Call this while the drop event is being handled: the browser empties `transfer` afterwards.
    pub fn dropped(transfer: &DataTransfer) -> impl Future<Output = Result<Self, Exception>> + use<> {
        let listing = IS_SKIPPED.with(|is_skipped| list_dropped(transfer, is_skipped));
        async { Self::from_js(JsFuture::from(listing).await?) }
    }

    /// Empties the chooser, so that the same file can be chosen again after a change.
    pub fn chosen(input: &HtmlInputElement) -> Option<Self> {
        let files = input.files()?;
        let selection = if input.webkitdirectory() {
            Self::from_js(IS_SKIPPED.with(|is_skipped| list_chosen(&files, is_skipped))).ok()
        } else {
            files.get(0).map(Self::of_file)
        };
        input.set_value("");
        selection
    }

    pub(super) fn from_js(value: JsValue) -> Result<Self, Exception> {
        serde_wasm_bindgen::from_value(value).map_err(|error| JsValue::from(error).into())
    }

    pub fn lone_file(&self) -> Option<&File> {
        match (&self.folder, self.handles.as_slice()) {
            (None, [only]) => Some(&only.file),
            _ => None,
        }
    }

    /// Whether one of the files has changed or moved since it was listed, or a dropped folder has gained one.
    pub async fn has_changed_on_disk(&self) -> bool {
        let files = self.handles.iter().map(|handle| &handle.file).collect();
        JsFuture::from(has_changed(&files)).await.is_ok_and(|changed| changed.is_truthy())
    }

    pub fn name(&self) -> String {
        self.folder.clone().or_else(|| Some(self.lone_file()?.name())).unwrap_or_else(|| "Dropped files".into())
    }
}

pub fn file_of(name: &str, bytes: &[u8]) -> File {
    File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)), name).expect("bytes make a file")
}

/// A file's bytes, unless it has more than `limit`.
pub async fn read(file: &File, limit: usize) -> Result<Vec<u8>, FileError> {
    Ok(Uint8Array::new(&read_buffer(file, limit).await?.into()).to_vec())
}

pub async fn read_buffer(file: &File, limit: usize) -> Result<ArrayBuffer, FileError> {
    Ok(read_with(file, limit, |file| file.array_buffer()).await?.unchecked_into())
}

/// A file's text: UTF-8, unless a byte order mark says otherwise.
pub async fn read_text(file: &File, limit: usize) -> Result<String, FileError> {
    Ok(read_with(file, limit, text_of).await?.as_string().unwrap_or_default())
}

async fn read_with(file: &File, limit: usize, reader: fn(&File) -> Promise) -> Result<JsValue, FileError> {
    if file.size() > limit as f64 {
        return Err(FileError::TooLarge { name: file.name(), limit });
    }
    JsFuture::from(reader(file))
        .await
        .map_err(|thrown| FileError::Unreadable { name: file.name(), cause: thrown.into() })
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileError {
    TooLarge {
        name: String,
        limit: usize,
    },
    Unreadable {
        name: String,
        cause: Exception,
    },
    /// A browser stops reading a folder's file once it has changed or moved.
    ChangedOnDisk(String),
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge { name, limit } => {
                write!(formatter, "`{name}` is larger than the limit of {}.", size_text(*limit as u64))
            }
            Self::ChangedOnDisk(path) => {
                write!(formatter, "`{path}` has changed on disk since its folder was read. Read the folder again.")
            }
            Self::Unreadable { name, cause } => {
                write!(formatter, "`{name}` could not be read. If it has changed or moved, choose it again. ({cause})")
            }
        }
    }
}

impl std::error::Error for FileError {}
