//! A project's contents, which only the worker holds.

use std::rc::Rc;

use toolsmith::check::confirm::{self, Run};
use toolsmith::check::{self, CheckedProject, Completeness, InputKind, Options, Report};
use toolsmith::files::{File, Files};
use toolsmith::fix::{self, Changes};
use toolsmith::manifest;
use toolsmith::package::{self, Folder};
use toolsmith::platform::Platform;
use toolsmith::publish::ReleaseSource;

use super::JobResult;
use super::archive::DroppedArchive;
use super::folder::DroppedFolder;
use super::protocol::SentFile;
use super::scope::report_progress;
use crate::browser::files::{self, Selection};
use crate::project::{Edits, PlatformChoice};

enum Original {
    Created,
    Archive(DroppedArchive),
    TooLarge(u64),
    Manifest(Vec<u8>),
    Folder(DroppedFolder),
}

pub struct Workspace {
    original: Original,
    choice: Rc<PlatformChoice>,
    platform: Option<Platform>,
    pub run: Option<Rc<Run>>,
    /// The check of a dropped original by reading, less its files.
    checked: Option<CheckedProject>,
    /// With `edits` applied to them. `undo` takes those off again.
    files: Files,
    /// A folder's files outside the release are read only once they are needed.
    has_all_files: bool,
    edits: Rc<Edits>,
    undo: Changes,
}

impl Workspace {
    fn new(original: Original, files: Files) -> Self {
        let (choice, edits, undo) = Default::default();
        Self { original, choice, platform: None, run: None, checked: None, files, has_all_files: false, edits, undo }
    }

    pub fn created(sent: Vec<SentFile>) -> Self {
        let mut files = Files::new();
        for SentFile { path, contents, executable } in sent {
            files.insert_file(path, File { contents, executable });
        }
        Self::new(Original::Created, files)
    }

    pub async fn open(selection: Selection) -> JobResult<Self> {
        let original = match selection.lone_file() {
            None => Original::Folder(DroppedFolder::new(selection.handles)),
            Some(file) if check::unread(file.size() as u64, &Options::default()).is_some() => {
                Original::TooLarge(file.size() as u64)
            }
            Some(file) if InputKind::of_file(&file.name()) == InputKind::Manifest => {
                Original::Manifest(files::read(file, usize::MAX).await?)
            }
            Some(file) => Original::Archive(DroppedArchive::new(files::read_buffer(file, usize::MAX).await?)),
        };
        Ok(Self::new(original, Files::new()))
    }

    /// Brings the workspace in line with the page.
    pub async fn update(
        &mut self,
        edits: Rc<Edits>,
        choice: &Rc<PlatformChoice>,
        run: Option<Rc<Run>>,
    ) -> JobResult<()> {
        self.run = run;
        if *choice != self.choice {
            (self.platform, self.choice, self.checked) = (Some(choice.platform()?), choice.clone(), None);
        }
        if self.checked.is_none() && !matches!(self.original, Original::Created) {
            (self.files, self.edits, self.undo, self.has_all_files) = Default::default();
            let mut checked = self.check_original().await?;
            self.files = std::mem::take(&mut checked.files);
            self.checked = Some(checked);
        }
        if edits != self.edits {
            self.files()?;
            fix::apply(&mut self.files, std::mem::take(&mut self.undo));
            let changes = edits.changes(&self.files);
            (self.undo, self.edits) = (fix::apply(&mut self.files, changes), edits);
        }
        Ok(())
    }

    async fn check_original(&self) -> JobResult<CheckedProject> {
        let options = &Options { run: None, ..self.options() };
        Ok(match &self.original {
            Original::Created => check::files(&self.files, options),
            Original::Archive(archive) => {
                let mut checked = check::archive_without_digest(&archive.bytes, options, &mut report_progress);
                checked.report.sha256 = Some(archive.sha256().await);
                checked
            }
            Original::Manifest(bytes) => check::manifest(bytes, options),
            Original::Folder(folder) => check::folder(folder, options, &mut report_progress)?,
            Original::TooLarge(size) => check::unread(*size, options).expect("it was too large").into(),
        })
    }

    pub fn options(&self) -> Options<'_> {
        Options {
            platform: self.platform.as_ref().unwrap_or(Platform::newest()),
            run: self.run.as_deref(),
            ..Options::default()
        }
    }

    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    /// The files that the edits have added.
    pub fn added(&self) -> impl Iterator<Item = &String> {
        self.undo.iter().filter(|(_, original)| original.is_none()).map(|(path, _)| path)
    }

    /// The whole project, with its edits.
    pub fn files(&mut self) -> JobResult<&Files> {
        if let (Original::Folder(folder), Some(checked), false) = (&self.original, &self.checked, self.has_all_files) {
            folder.read_the_rest(&checked.origin, &mut self.files)?;
        }
        self.has_all_files = true;
        Ok(&self.files)
    }

    /// At least the files that a release holds, with their edits.
    pub fn released_files(&self) -> &Files {
        &self.files
    }

    /// One file, with its edits.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        match (&self.original, &self.checked) {
            (Original::Folder(folder), Some(checked)) if !self.has_all_files && !self.files.contains(path) => {
                Some(folder.read(&checked.origin.found_at(path)).ok()?.into())
            }
            _ => self.files.bytes(path).map(Vec::from),
        }
    }

    /// The whole project, without its edits.
    pub fn original_files(&mut self) -> JobResult<Files> {
        let mut files = self.files()?.clone();
        fix::apply(&mut files, self.undo.clone());
        Ok(files)
    }

    pub fn is_dropped(&self) -> bool {
        !matches!(self.original, Original::Created)
    }

    /// The bytes of a dropped archive, while nothing has been changed.
    pub fn untouched_archive(&self) -> Option<&[u8]> {
        match &self.original {
            Original::Archive(archive) if self.edits.is_empty() => Some(&archive.bytes),
            _ => None,
        }
    }

    fn completeness(&self) -> Completeness {
        self.checked.as_ref().map_or(Completeness::Complete, |checked| checked.completeness)
    }

    pub fn is_lone_manifest(&self) -> bool {
        self.completeness() == Completeness::ManifestOnly
    }

    /// False if part of a dropped project could not be read, so that editing or packing it would lose that part.
    pub fn is_complete(&self) -> bool {
        self.completeness() != Completeness::Partial
    }

    /// What a release leaves out of a dropped project.
    pub fn left_out(&self) -> &[String] {
        self.checked.as_ref().map_or(&[], |checked| &checked.left_out)
    }

    /// Whether a release archive holds every file that was edited, so that downloading one saves the edits.
    pub fn are_edits_released(&self) -> bool {
        let package = manifest::read(self.files.bytes(manifest::PATH).unwrap_or_default()).0.package;
        let mut edited = self.edits.files.keys().filter(|path| self.files.contains(path));
        edited.all(|path| package::holds(path, package.as_ref().map(|package| &*package.value)))
    }

    pub fn release_source(&self) -> ReleaseSource<'_> {
        ReleaseSource {
            files: &self.files,
            archive: self.untouched_archive(),
            completeness: self.completeness(),
            origin: self.checked.as_ref().map(|checked| &checked.origin),
        }
    }

    /// The report on what was dropped, while nothing has been changed.
    fn untouched_report(&self) -> Option<Report> {
        let checked = self.checked.as_ref().filter(|_| self.edits.is_empty())?;
        let mut report = checked.report.clone();
        confirm::apply(&mut report, &self.files, &checked.leaks, &self.options());
        Some(report)
    }

    /// The project as it now stands. Unless `packed`, an edited one is not zipped, and so has no digest.
    pub fn report(&self, packed: bool) -> Report {
        match self.untouched_report() {
            Some(report) => report,
            None if self.is_lone_manifest() => {
                check::manifest(self.files.bytes(manifest::PATH).unwrap_or_default(), &self.options()).report
            }
            None if packed => check::files(&self.files, &self.options()).report,
            None => check::project(&self.files, &self.options()),
        }
    }

    /// What a repair starts from.
    pub fn to_checked(&self) -> CheckedProject {
        match &self.checked {
            Some(checked) => {
                CheckedProject { report: self.report(false), files: self.files.clone(), ..checked.clone() }
            }
            None => CheckedProject { files: self.files.clone(), ..check::files(&self.files, &self.options()) },
        }
    }
}
