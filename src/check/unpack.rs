//! The archive stage for a zip: holds it to Smarter's rules, and takes out the project wherever that lies.

use std::collections::BTreeSet;

use super::Sizes;
use super::layout::{Package, Root, find_package, find_root, is_in_foreign_folder};
use super::project::{Origin, Project, is_released, package_name, weigh_parts, within_budget};
use crate::archive::{self, Entry, Failure, Weight, Zip};
use crate::files::File;
use crate::finding::Finding;
use crate::finding::rules::{archive as rules, layout as layout_rules};
use crate::finding::words::{list, quoted};
use crate::manifest;
use crate::platform::limits;

type Progress<'a> = &'a mut dyn FnMut(u64, u64);

pub fn unpack(bytes: &[u8], progress: Progress) -> Project {
    unpack_layer(bytes, true, progress)
}

fn unpack_layer(bytes: &[u8], is_outermost: bool, progress: Progress) -> Project {
    let zipped = bytes.len() as u64;
    let zip = match Zip::open(bytes) {
        Ok(zip) => zip,
        Err(problem) => {
            let sizes = Some(Sizes { zipped: Some(zipped), expanded: None, files: None });
            return Project { sizes, ..Project::refused(archive::explain_unreadable(bytes, &problem)) };
        }
    };
    let total = Weight { zipped, ..zip.entries.iter().map(weight).fold(Weight::default(), Weight::plus) };
    let paths = zip.entries.iter().map(|entry| archive::clean_path(&entry.name)).collect();
    let project = if zip.entries.is_empty() {
        let help = "Zip the project's folder again. `zip` takes a folder's files only when it is given `-r`.";
        Project::refused(Finding::new(&rules::EMPTY_ARCHIVE, "The zip holds no files.", help))
    } else {
        Members { zip, paths, total }.unpack(is_outermost, progress)
    };
    Project { sizes: Some(total.into()), ..project }
}

fn weight(entry: &Entry) -> Weight {
    Weight::of_file(entry.compressed_size, entry.size)
}

struct Members<'a> {
    zip: Zip<'a>,
    /// Each entry's clean path.
    paths: Vec<Option<String>>,
    total: Weight,
}

impl Members<'_> {
    fn unpack(&self, is_outermost: bool, progress: Progress) -> Project {
        let (root, mut curable) = self.find_root();
        if root.is_none()
            && is_outermost
            && let Some(project) = self.unpack_inner_zip(progress)
        {
            return project;
        }
        let mut project = Project::default();
        let has_root = root.is_some();
        let root = root.unwrap_or_else(|| Root { prefix: String::new(), manifest: manifest::PATH.into() });
        let manifest_entry = self.entry_at(&format!("{}{}", root.prefix, root.manifest)).filter(|_| has_root);
        if let Some(text) = manifest_entry.and_then(|index| self.extract_alone(index)) {
            let (manifest, findings) = manifest::read(&text);
            (project.manifest, project.findings) = (Some(manifest), findings);
        }

        let inside: Vec<&str> = self.clean_paths().filter_map(|path| path.strip_prefix(&root.prefix)).collect();
        let (package, package_finding) = find_package(&inside, package_name(project.manifest.as_ref()));
        project.origin = Origin::new(&root, &package);
        project.has_code = package.name().is_some();
        project.complete =
            project.manifest.is_some() && !self.zip.entries.iter().any(|entry| archive::leaves_folder(&entry.name));
        curable.extend(manifest_entry.and_then(|index| self.explain_spelling(index, &root, &package)));

        let places: Vec<Option<String>> =
            self.paths.iter().map(|path| project.origin.project_path(path.as_ref()?)).collect();
        let mut member_findings = archive::path_findings(&self.zip.entries, &self.paths);
        member_findings.extend(self.extract(&places, &package, &mut project, progress));
        for finding in &mut member_findings {
            finding.file = finding.file.take().and_then(|path| project.origin.project_path(&path));
        }
        curable.extend(member_findings);

        if let Some(finding) = self.explain_size(&places, &package, has_root) {
            if finding.rule == rules::WHOLE_REPOSITORY.name {
                // A virtual environment is full of links: they are the same cause.
                curable.retain(|finding| finding.rule != rules::SYMBOLIC_LINK.name || !project.complete);
                curable.push(finding);
            } else {
                project.findings.push(finding);
            }
        }
        project.add_curable(curable);
        project.add_package_finding(&package, package_finding);
        project
    }

    fn clean_paths(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().flatten().map(String::as_str)
    }

    /// Of several entries at one path, the one that is spelt as Smarter looks for it.
    fn entry_at(&self, path: &str) -> Option<usize> {
        let exact = self.zip.entries.iter().rposition(|entry| entry.name == path);
        exact.or_else(|| self.paths.iter().rposition(|clean| clean.as_deref() == Some(path)))
    }

    fn extract_alone(&self, index: usize) -> Option<Vec<u8>> {
        let entry = &self.zip.entries[index];
        (entry.size <= limits::EXPANDED_BYTES && !entry.is_link()).then(|| self.zip.extract(index).ok())?
    }

    fn find_root(&self) -> (Option<Root>, Vec<Finding>) {
        // A path that leaves the folder has a finding already, and is no second top folder as well.
        let entries = self.zip.entries.iter().zip(&self.paths);
        let staying = entries.filter(|(entry, _)| !archive::leaves_folder(&entry.name));
        match find_root(&staying.filter_map(|(_, path)| path.as_deref()).collect::<Vec<_>>()) {
            (None, findings) => match find_root(&self.clean_paths().collect::<Vec<_>>()) {
                (None, _) => (None, findings),
                (root, _) => (root, Vec::new()),
            },
            found => found,
        }
    }

    fn unpack_inner_zip(&self, progress: Progress) -> Option<Project> {
        let is_zip = |path: &&str| path.to_ascii_lowercase().ends_with(".zip") && !is_in_foreign_folder(path);
        let [path] = self.clean_paths().filter(is_zip).collect::<Vec<_>>()[..] else { return None };
        let mut project = unpack_layer(&self.extract_alone(self.entry_at(path)?)?, false, progress);
        project.manifest.as_ref()?;
        project.origin.omitted.extend(self.clean_paths().filter(|&other| other != path).map(String::from));
        project.add_curable([Finding::new(
            &layout_rules::ZIP_IN_ZIP,
            format!("The manifest is inside {}, a second zip within this one.", quoted(path)),
            "Unpack this archive once, and use the zip that is in it.",
        )]);
        Some(project)
    }

    /// Smarter looks the manifest and `__init__.py` up by name, so `./` or `//` hides them.
    fn explain_spelling(&self, manifest_entry: usize, root: &Root, package: &Package) -> Option<Finding> {
        let misspelt = |index: usize| {
            let name = &self.zip.entries[index].name;
            (Some(name.as_ref()) != self.paths[index].as_deref() && !archive::is_unsafe(name)).then_some(name)
        };
        let (rule, name) = match (misspelt(manifest_entry), package) {
            (Some(name), _) => (&layout_rules::DOT_SLASH_PATHS, name),
            (None, Package::Found { folder, .. }) => {
                (&rules::DOT_SLASH_PACKAGE, misspelt(self.entry_at(&format!("{}{folder}/__init__.py", root.prefix))?)?)
            }
            (None, Package::Unknown { .. }) => return None,
        };
        let (extra, help) = if name.starts_with("./") {
            (
                "leading `./`",
                "`bsdtar`, the `tar` of macOS and Windows, writes this when asked to zip `.`. Name the files instead, or build a release archive.",
            )
        } else {
            ("extra `/`", "Write each path with one `/` between its parts, or build a release archive.")
        };
        Some(Finding::new(rule, format!("The {extra} hides {} from Smarter.", quoted(name)), help))
    }

    /// Smarter extracts every member, so all are tried. Past its limits the verdict is settled, and only the project's are.
    fn choose(&self, places: &[Option<String>], package: &Package) -> Vec<usize> {
        if self.total.fits() {
            return (0..places.len()).collect();
        }
        let is_own = |path: &str| !is_in_foreign_folder(path) || is_released(path, package);
        let (indices, files): (Vec<usize>, Vec<(&str, u64)>) = (places.iter().zip(&self.zip.entries).enumerate())
            .filter_map(|(index, (place, entry))| {
                Some((index, (place.as_deref().filter(|path| is_own(path))?, entry.size)))
            })
            .unzip();
        within_budget(&files, package).into_iter().map(|position| indices[position]).collect()
    }

    /// Fills `project.files`. `places` holds each entry's path in the project.
    fn extract(
        &self,
        places: &[Option<String>],
        package: &Package,
        project: &mut Project,
        progress: Progress,
    ) -> Vec<Finding> {
        let mut failures: Vec<(&str, Failure)> = Vec::new();
        let mut is_kept = vec![false; places.len()];
        let mut names = BTreeSet::new();
        for (index, result) in self.zip.extract_all(&self.choose(places, package), progress) {
            let entry = &self.zip.entries[index];
            let failure = result.as_ref().err().copied().or(self.zip.failure_in_python(index));
            failures.extend(failure.map(|failure| (self.paths[index].as_deref().unwrap_or(&entry.name), failure)));
            let (Ok(contents), Some(path)) = (result, &places[index]) else { continue };
            if entry.is_link() || archive::is_too_long(path) {
                continue;
            }
            // Smarter settles two spellings of one path, by extracting in order. Only the author can settle the rest.
            let is_unsettled = !names.insert(&entry.name) || archive::is_unsafe(&entry.name);
            let differs = project.files.bytes(path).is_some_and(|earlier| earlier != contents);
            if differs && is_unsettled && is_released(path, package) {
                project.complete = false;
            }
            // The manifest is read by its exact name, whatever overwrites it.
            if !(differs && path == manifest::PATH && self.entry_at(&project.origin.found_at(path)) != Some(index)) {
                project.files.insert_file(path, File { contents, executable: entry.is_executable() });
            }
            is_kept[index] = true;
        }

        for (index, (entry, place)) in self.zip.entries.iter().zip(places).enumerate() {
            let released = place.as_deref().filter(|path| is_released(path, package));
            // A linked README or licence is one more link outside the package.
            let needed = released.filter(|path| path.contains('/') || !entry.is_link());
            if let Some(path) = needed
                && (!is_kept[index] || project.files.under(path).next().is_some())
            {
                project.lose(path);
            }
            if !is_kept[index] {
                project.origin.omitted.extend(place.as_ref().or(self.paths[index].as_ref()).cloned());
            }
        }
        archive::explain_failures(&failures)
    }

    fn explain_size(&self, places: &[Option<String>], package: &Package, has_root: bool) -> Option<Finding> {
        if self.total.fits() {
            return None;
        }
        let entries = || self.zip.entries.iter().zip(places).zip(&self.paths);
        let mut weights =
            entries().filter_map(|((entry, place), path)| Some((place.as_deref().or(path.as_deref())?, weight(entry))));
        let parts = weigh_parts(&mut weights, package.name());
        let released =
            entries().filter(|((_, place), _)| place.as_ref().is_some_and(|path| is_released(path, package)));
        let release = released.map(|((entry, _), _)| weight(entry)).fold(Weight::default(), Weight::plus);
        // What the release's own headers take is unknown here, so the archive's are counted in.
        let members: u64 = self.zip.entries.iter().fold(0, |sum, entry| sum.saturating_add(entry.compressed_size));
        let headers = self.total.zipped.saturating_sub(members) / self.total.files as u64 * release.files as u64;
        if !has_root
            || release.files == self.total.files
            || !release.plus(Weight { zipped: headers, ..Weight::default() }).fits()
        {
            return archive::limit_finding(self.total, &parts);
        }
        let figures: Vec<String> = archive::exceeded_limits(self.total).into_iter().map(|(_, text)| text).collect();
        Some(Finding::new(
            &rules::WHOLE_REPOSITORY,
            format!("The archive holds more than the extension, and is too large: {}.", list(&figures)),
            format!(
                "{} A release archive leaves out all that Smarter does not need, and fits.",
                archive::what_takes_the_space(self.total, &parts)
            ),
        ))
    }
}
