//! Lists what a document offers, and imports a selection from it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use toolsmith::recipe::Design;
use toolsmith::recipe::design::{Api, Auth};
use toolsmith::recipe::import::{self, ImportError, Imported, Listing, Selection, Source};
use web_sys::{File, FileReaderSync};

use crate::browser::files::FileError;
use crate::worker::{Job, JobResult, Workspace};

/// A file or a paste. The page never reads it, and the worker parses it once.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ImportFile {
    pub id: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    file: File,
}

impl ImportFile {
    pub fn new(file: File) -> Self {
        thread_local!(static LAST_ID: Cell<u32> = const { Cell::new(0) });
        LAST_ID.set(LAST_ID.get() + 1);
        Self { id: LAST_ID.get(), file }
    }

    /// Empty for a paste.
    pub fn name(&self) -> String {
        self.file.name()
    }

    fn source(&self) -> JobResult<Rc<Source>> {
        thread_local!(static PARSED: RefCell<Option<(u32, Rc<Source>)>> = const { RefCell::new(None) });
        // An earlier document is freed before this one is read.
        let parsed = PARSED.take().filter(|(id, _)| *id == self.id);
        let source = match parsed {
            Some((_, source)) => source,
            None => Source::read(&self.bytes()?, &self.name())?.into(),
        };
        PARSED.set(Some((self.id, source.clone())));
        Ok(source)
    }

    fn bytes(&self) -> JobResult<Vec<u8>> {
        if self.file.size() > import::MAX_BYTES as f64 {
            return Err(ImportError::TooLarge.into());
        }
        let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&self.file));
        let buffer = buffer.map_err(|thrown| FileError::Unreadable { name: self.name(), cause: thrown.into() })?;
        Ok(Uint8Array::new(&buffer).to_vec())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ListCandidates(pub ImportFile);

impl Job for ListCandidates {
    const NAME: &'static str = "list-candidates";
    type Output = Rc<Listing>;

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        Ok(self.0.source()?.listing().clone().into())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ImportTools {
    pub file: ImportFile,
    pub selection: Selection,
    /// The design that the tools join.
    #[serde(with = "as_json")]
    pub design: Design,
}

#[derive(Serialize, Deserialize)]
pub struct ImportedTools(#[serde(with = "as_json")] pub Imported);

impl Job for ImportTools {
    const NAME: &'static str = "import-tools";
    type Output = ImportedTools;

    fn run(self, _: &mut Workspace) -> JobResult<Self::Output> {
        Ok(ImportedTools(self.file.source()?.import(&self.selection, &self.design)?))
    }
}

/// Tells what an import would do, without sending its whole design to the page.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PreviewImport(pub ImportTools);

#[derive(Serialize, Deserialize)]
pub struct ImportPreview {
    /// Those that the design does not have yet, each with the number of tools that call it.
    pub apis: Vec<(DetectedApi, usize)>,
    pub notes: Rc<[String]>,
}

/// What the author may correct about an API before importing it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct DetectedApi {
    pub base_url: String,
    pub auth: Auth,
    pub auth_name: String,
}

impl DetectedApi {
    pub fn new(api: &Api, design: &Design) -> Self {
        Self { base_url: design.base_url(api).into(), auth: api.auth, auth_name: api.auth_name.clone() }
    }
}

impl Job for PreviewImport {
    const NAME: &'static str = "preview-import";
    type Output = ImportPreview;

    fn run(self, workspace: &mut Workspace) -> JobResult<Self::Output> {
        let known_apis = self.0.design.apis.len();
        let ImportedTools(Imported { design, notes }) = self.0.run(workspace)?;
        let detected = |api: &Api| (DetectedApi::new(api, &design), design.tools_calling(api.id).count());
        let apis = design.apis.iter().skip(known_apis).map(detected).collect();
        Ok(ImportPreview { apis, notes: notes.into() })
    }
}

/// The page reads and writes designs as JSON anyway, and a second encoding would add to its download.
mod as_json {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(value).expect("a design is plain data"))
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
