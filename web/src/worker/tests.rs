use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use toolsmith::check::{self, Options, Verdict};
use toolsmith::files::Files;
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::{Key, Recipe};

use super::jobs::{Merge, ReadAnswers, Snapshot};
use super::protocol::SentFile;
use super::{Job, Workspace};
use crate::project::{Edits, FileEdit};

fn generated(recipe: &Recipe) -> Files {
    GeneratedProject::new(&recipe.resolve()).files()
}

fn workspace(files: Files, edits: Edits) -> Workspace {
    let sent = files.into_iter().map(|(path, file)| SentFile { path, contents: file.contents, executable: false });
    let mut workspace = Workspace::created(sent.collect());
    let updated =
        pin!(workspace.update(edits.into(), &Rc::default(), None)).poll(&mut Context::from_waker(Waker::noop()));
    assert!(matches!(updated, Poll::Ready(Ok(()))));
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
fn a_drafts_answers_follow_its_edited_manifest() {
    let edits = edit_of("pyproject.toml", |text| text.replace("timeout = 30", "timeout = 45"));
    let json = ReadAnswers.run(&mut workspace(generated(&Recipe::default()), edits)).unwrap();
    assert_eq!(Recipe::read(json.as_bytes()).unwrap().get(Key::Timeout), Some("45"));
}

#[test]
fn a_merge_migrates_the_edits_of_the_first_release_once() {
    let old_call = |text: &str| text.replace("query, context)", "query, 'https://example.com', 'key')");
    let (files, edits) = renamed(Edits { need_migration: true, ..edit_of("my_extension/tools.py", old_call) });
    assert!(!edits.need_migration);
    let files = workspace(files, edits).files().unwrap().clone();
    assert!(files.text("tides/services.py").unwrap().contains("def search(query: str, api_url: str, api_key: str)"));
}

#[test]
fn what_is_stored_has_no_file_of_secrets() {
    let secrets = [".env", ".env.local", "config/secrets.toml", "id_rsa", "prod.env", "tests/.envrc"];
    let others = [".env.example", "my_extension/secrets.py"];
    let mut files = generated(&Recipe::default());
    let mut edits = Edits::default();
    for path in secrets.into_iter().chain(others) {
        files.insert(path, "KEY=value\n");
        edits.files.insert(path.into(), FileEdit::Text("KEY=other\n".into()));
    }
    let (zip, left_out) = Snapshot.run(&mut workspace(files, Edits::default())).unwrap();
    let stored = check::archive(&zip, &Options::default(), &mut |_| ()).files;
    assert_eq!(left_out, secrets);
    assert_eq!(Vec::from_iter(stored.paths().filter(|path| stored.text(path) == Some("KEY=value\n"))), others);

    edits.delete(".env.local".into());
    let stored = edits.without_secrets();
    assert!(stored.paths_over([".env.local"]) == others && stored.trash.is_empty());
}
