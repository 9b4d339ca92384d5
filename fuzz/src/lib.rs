//! What the fuzz targets share.

use toolsmith::check::{self, CheckedProject, Options, Verdict};
use toolsmith::files::Files;
use toolsmith::fix;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::import::{Selection, Source};
use toolsmith::recipe::{Design, Key, Recipe};

const MANIFEST: &str = "[project]\nname = 'demo'\nversion = '1.0.0'\n\
                        [tool.smarter]\nslug = 'demo'\npackage = 'demo'\ntools = ['demo.tools:Run']\n";
const TOOLS: &str = "from smarter.apps.llmtool.extension import SmarterExtensionTool\n\
                     class Run(SmarterExtensionTool):\n    'Runs.'\n    name = 'run'\n";

/// A small project, with `contents` as its file `path`.
pub fn project_with(path: &str, contents: &[u8]) -> Files {
    let mut files =
        Files::from_iter([("pyproject.toml", MANIFEST), ("demo/__init__.py", ""), ("demo/tools.py", TOOLS)]);
    files.insert(path, contents);
    files
}

/// Checks and fixes a project. Fixing twice must change nothing more.
pub fn check_and_fix(mut files: Files) {
    let options = Options::default();
    let report = check::project(&files, &options);
    report.to_markdown();
    if report.findings.iter().any(|finding| finding.edit.is_some()) {
        let changes = fix::all(&files, &options).changes;
        fix::apply(&mut files, changes);
        assert_eq!(fix::all(&files, &options).changes, fix::Changes::new());
    }
}

/// A refusal and the verdict `invalid` go together.
pub fn check_zip(bytes: &[u8]) -> CheckedProject {
    let checked = check::archive(bytes, &Options::default(), &mut |_| ());
    assert_eq!(checked.report.verdict == Verdict::Invalid, checked.report.has(toolsmith::finding::Severity::Refused));
    checked
}

/// Whatever is imported must make a design without errors, and a package that is not `invalid`.
pub fn import(bytes: &[u8], file_name: &str) {
    let Ok(source) = Source::read(bytes, file_name) else { return };
    // Those that write are not preselected, and they have the bodies.
    let first_ten = Selection { candidates: (0..source.listing().candidates.len().min(10)).collect() };
    let Ok(imported) = source.import(&first_ten, &Design::default()) else { return };
    let mut recipe = Recipe::default();
    recipe.set_design(imported.design);
    let resolved = recipe.resolve();
    assert!(resolved.is_ready(), "{:?}", resolved.problems);

    let project = GeneratedProject::new(&resolved);
    let package = &resolved.answer(Key::PackageName).value;
    let mut files = Files::default();
    for path in project.paths().filter(|path| *path == "pyproject.toml" || path.starts_with(package)) {
        files.insert(path, project.file(path).expect("a listed file exists").contents);
    }
    assert_not_invalid(&files);
}

pub fn assert_not_invalid(files: &Files) {
    let report = check::project(files, &Options::default());
    assert_ne!(report.verdict, Verdict::Invalid, "{}", report.to_markdown());
}
