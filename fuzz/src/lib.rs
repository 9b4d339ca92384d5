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
    let checked = check::archive(bytes, None, &Options::default(), &mut |_| ());
    assert_eq!(checked.report.verdict == Verdict::Invalid, checked.report.has(toolsmith::finding::Severity::Refused));
    checked
}

/// Whatever is imported must make a design without errors.
pub fn import(bytes: &[u8], file_name: &str) {
    // Those that write are not preselected, and they have the bodies.
    let first_ten = Selection { candidates: (0..10).collect() };
    let import = |source: Source| source.import(&first_ten, &Design::default());
    let Ok(imported) = Source::read(bytes, file_name).and_then(import) else { return };
    let mut recipe = Recipe::default();
    recipe.set_design(imported.design);
    let resolved = recipe.resolve();
    assert!(resolved.is_ready(), "{:?}", resolved.problems);
    GeneratedProject::new(&resolved).file(&format!("{}/tools.py", resolved.answer(Key::PackageName).value));
}
