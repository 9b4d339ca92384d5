use std::rc::Rc;

use toolsmith::check::{self, Options, Verdict};
use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::{Key, Recipe};

use super::jobs::{Merge, Snapshot};
use super::protocol::SentFile;
use super::{Job, Workspace};
use crate::project::{Edits, FileEdit};

fn generated(recipe: &Recipe) -> Files {
    GeneratedProject::new(&recipe.resolve()).files()
}

fn workspace(files: Files, edits: Edits) -> Workspace {
    let sent = files.into_iter().map(|(path, file)| SentFile { path, contents: file.contents, executable: false });
    let mut workspace = Workspace::created(sent.collect());
    workspace.update(edits.into(), &Rc::default(), None).unwrap();
    workspace
}

/// The edits of the default draft, once they have been merged with a new name.
fn renamed(edits: Edits) -> (Files, Edits) {
    let mut recipe = Recipe::default();
    recipe.set(Key::ExtensionName, "Tides");
    let job = Merge { recipe: Some(recipe.to_json()), resolutions: Default::default() };
    let merged = job.run(&mut workspace(generated(&Recipe::default()), edits)).unwrap();
    (generated(&recipe), (*merged.edits).clone())
}

fn edit_of(path: &str, change: impl Fn(&str) -> String) -> Edits {
    let text = change(generated(&Recipe::default()).text(path).unwrap());
    Edits { files: [(path.into(), FileEdit::Text(text.into()))].into(), ..Edits::default() }
}

#[test]
fn a_deleted_file_follows_a_rename() {
    let path = "my_extension/tools.py";
    for (mut edits, is_edited) in [(Edits::default(), false), (edit_of(path, |text| format!("# Mine\n{text}")), true)] {
        edits.delete(path.into());
        let (files, mut edits) = renamed(edits);
        assert!(edits.trash.keys().eq(["tides/tools.py"]));
        edits.restore("tides/tools.py");
        let files = workspace(files, edits).files().unwrap().clone();
        assert_eq!(files.text("tides/tools.py").unwrap().starts_with("# Mine"), is_edited);
        assert_eq!(check::project(&files, &Options::default()).verdict, Verdict::Valid);
    }
}

#[test]
fn a_drafts_answers_do_not_overwrite_its_edited_manifest() {
    let (files, edits) = renamed(edit_of("pyproject.toml", |text| text.replace("timeout = 30", "timeout = 45")));
    assert!(workspace(files, edits).files().unwrap().text("pyproject.toml").unwrap().contains("timeout = 45"));
}

#[test]
fn what_is_stored_has_no_env_file() {
    let mut files = generated(&Recipe::default());
    let mut edits = Edits::default();
    for path in [".env", ".env.local", "tests/.env", ".env.example"] {
        files.insert(path, "KEY=value\n");
        edits.files.insert(path.into(), FileEdit::Text("KEY=other\n".into()));
    }
    let zip = Snapshot.run(&mut workspace(files, Edits::default())).unwrap();
    let stored = check::archive(&zip, None, &Options::default(), &mut |_| ()).files;
    assert!(stored.paths().filter(|path| path.contains(".env")).eq([".env.example"]));

    edits.delete(".env.local".into());
    let stored = edits.without_secrets();
    assert!(stored.paths_over([".env.local"]) == [".env.example"] && stored.trash.is_empty());
}
