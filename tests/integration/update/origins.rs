//! Projects that an earlier Toolsmith made, or that Toolsmith did not make.

use serde_json::Value;
use toolsmith::files::sha256;
use toolsmith::fix::Changes;
use toolsmith::generate::RECIPE_PATH;
use toolsmith::update::{OpenError, Resolution, Status, migrate_draft};

use super::*;

fn change_record(files: &mut Files, change: impl Fn(&mut Value)) {
    let mut stored: Value = serde_json::from_slice(files.bytes(RECIPE_PATH).unwrap()).unwrap();
    change(&mut stored["generated"]);
    files.insert(RECIPE_PATH, stored.to_string());
}

/// Makes it seem that an earlier template gave the file this text.
fn backdate(files: &mut Files, path: &str, text: &str) {
    files.insert(path, text);
    change_record(files, |record| record["files"][path] = sha256(text.as_bytes()).into());
}

#[test]
fn an_untouched_file_of_an_earlier_template_is_replaced_or_removed() {
    let mut files = generated("web-api");
    backdate(&mut files, "scripts/call.py", "print('old')\n");
    backdate(&mut files, "scripts/gone.py", "print('old')\n");
    update(&mut files, |_| ());
    assert_eq!(files, generated("web-api"));
}

#[test]
fn an_edited_script_of_an_earlier_template_keeps_the_scripts_that_it_works_with() {
    let mut files = generated("web-api");
    backdate(&mut files, "scripts/call.py", "print('old')\n");
    backdate(&mut files, "scripts/loading.py", "print('old')\n");
    append(&mut files, "scripts/call.py", "# Mine\n");
    assert_eq!(update(&mut files, |_| ()).outdated, ["scripts/call.py", "scripts/loading.py"]);
    assert_eq!(files.text("scripts/loading.py"), Some("print('old')\n"));
}

#[test]
fn a_project_of_a_newer_toolsmith_is_not_taken_back() {
    let mut files = generated("web-api");
    change_record(&mut files, |record| record["toolsmith"] = "99.0.0".into());
    assert!(matches!(ExistingProject::open(&files), Err(OpenError::NewerToolsmith(_))));
}

#[test]
fn a_project_of_the_first_release_gets_todays_tooling_and_keeps_its_code() {
    let (mut files, today) = (first_release(), generated("web-api"));
    files.remove("codecov.yml");
    update(&mut files, |_| ());
    for (path, _) in today.under("scripts").chain(today.under("standin")) {
        assert_eq!(files.text(path), today.text(path), "{path}");
    }
    assert_has(&files, MANIFEST, "[dependency-groups]");
    assert_has(&files, ".github/workflows/release.yml", "scripts/init.py");
    assert!(["codecov.yml", ".coveragerc", "requirements/local.txt"].iter().all(|path| !files.contains(path)));
    assert!(files.under("tide_times").eq(first_release().under("tide_times")));
}

#[test]
fn a_project_of_the_first_release_takes_new_tools_and_answers() {
    let mut files = first_release();
    edit(&mut files, TOOLS, "        settings = ", "        # Mine\n        settings = ");
    append(&mut files, "README.md", "\nMine\n");
    edit(&mut files, MANIFEST, "version = \"0.0.0\"", "version = \"1.4.0\" # Mine");
    update(&mut files, add_tool("moon", Work::Api));
    update(&mut files, add_tool("sun", Work::Compute));
    update(&mut files, answer(Key::Description, "Gives tides."));
    assert_eq!(tool_names(&files), ["tide_times", "moon", "sun"]);
    [TOOLS, MANIFEST, "README.md"].iter().for_each(|path| assert_has(&files, path, "Mine\n"));
    assert_has(&files, "README.md", "| `moon` |");
    assert_has(&files, "tide_times/services.py", "class ServiceError");
}

#[test]
fn adopting_takes_the_answers_from_the_manifest_and_only_adds_files() {
    let mut files = foreign();
    let resolved = ExistingProject::open(&files).unwrap().recipe.resolve();
    let answers = [Key::ExtensionName, Key::GithubOwner, Key::License].map(|key| resolved.value(key));
    assert_eq!(answers, ["Harbor News", "sam", "MIT"]);
    let update = update(&mut files, |_| ());
    assert!(update.changes.iter().all(|change| change.status == Status::Added));
    assert!(!update.instructions.is_empty());
    assert_eq!(ExistingProject::open(&files).unwrap().recipe.resolve().design.tools[0].work, Work::Handwritten);
    assert_eq!(files.under("harbor_news").count(), 3);
}

#[test]
fn an_adopted_project_takes_tools_with_settings_of_their_own() {
    for adopts_first in [false, true] {
        let mut files = foreign();
        if adopts_first {
            update(&mut files, |_| ());
        }
        update(&mut files, add_tool("moon", Work::Api));
        update(&mut files, add_tool("sun", Work::Api));
        assert_eq!(tool_names(&files), ["harbor_news", "moon", "sun"]);
        assert_has(&files, "harbor_news/services.py", "context.settings.moon_key");
        assert_has(&files, "harbor_news/services.py", "def search(");
    }
}

#[test]
fn tools_join_an_adopted_project_that_keeps_its_own_elsewhere() {
    let mut files = foreign();
    let module = files.remove("harbor_news/tools.py").unwrap();
    files.insert("harbor_news/news.py", module.contents);
    edit(&mut files, MANIFEST, ".tools:", ".news:");
    edit(&mut files, "tests/test_tools.py", "news.tools ", "news.news ");
    update(&mut files, add_tool("moon", Work::Api));
    assert_eq!(tool_names(&files), ["harbor_news", "moon"]);
    assert!(!files.text("harbor_news/tools.py").unwrap().contains("HarborNews"));
}

#[test]
fn new_code_gives_way_to_a_name_of_the_authors_where_no_other_module_can_tell() {
    for (path, own, new) in [
        ("harbor_news/services.py", "client = requests.Session()\n", "-> client_.Api:"),
        ("harbor_news/services.py", "from http import client\n", "from . import client as client_\n"),
        ("harbor_news/services.py", "from . import client  # Mine\n", "-> client.Api:"),
        ("harbor_news/tools.py", "services = ['news']\n", "services_.sun(context)"),
        ("tests/test_tools.py", "def response():\n    return 1\n", "[response_(200"),
    ] {
        let mut files = foreign();
        append(&mut files, path, own);
        update(&mut files, add_tool("moon", Work::Api));
        update(&mut files, add_tool("sun", Work::Api));
        update(&mut files, answer(Key::Description, "Finds news."));
        [own, new].iter().for_each(|text| assert_has(&files, path, text));
    }
}

#[test]
fn any_other_clash_of_names_is_a_conflict_with_a_warning_however_it_is_resolved() {
    for (path, own, new) in [
        ("harbor_news/tools.py", "from json import JSONDecoder as Moon\n", "class Moon("),
        ("harbor_news/services.py", "def moon():\n    return 1\n", "def moon(context"),
    ] {
        let mut files = foreign();
        append(&mut files, path, own);
        let conflicts = plan(&files, add_tool("moon", Work::Api), &Resolutions::new()).conflicts;
        assert!(matches!(&conflicts[..], [it] if it.mine == own && it.new.starts_with(new)), "{conflicts:?}");
        assert!(conflicts[0].warning().unwrap().contains("rename yours"));
        for (resolution, kept, lost) in [(Resolution::Mine, own, new), (Resolution::New, new, own)] {
            let update = plan(&files, add_tool("moon", Work::Api), &[(conflicts[0].id.clone(), resolution)].into());
            assert!(update.warnings().any(|warning| warning.contains("may fail")));
            let mut files = files.clone();
            update.apply(&mut files);
            assert_has(&files, path, kept);
            assert!(!files.text(path).unwrap().contains(lost));
        }
    }
}

#[test]
fn a_project_that_cannot_be_adopted_is_told_why() {
    let in_src = |path: String| if path.starts_with("harbor_news/") { format!("src/{path}") } else { path };
    let files: Files = foreign().into_iter().map(|(path, file)| (in_src(path), file.contents)).collect();
    assert!(matches!(ExistingProject::open(&files), Err(OpenError::PackageElsewhere(_))));

    let mut files = foreign();
    edit(&mut files, MANIFEST, "package = \"harbor_news\"", "package = \"calendar\"");
    assert!(ExistingProject::open(&files).unwrap_err().to_string().contains("already uses this name"));
}

#[test]
fn a_time_limit_that_never_followed_the_timeout_is_left_alone() {
    let mut adopted = foreign();
    update(&mut adopted, add_tool("moon", Work::Api));
    for (mut files, services) in [(first_release(), "tide_times/services.py"), (adopted, "harbor_news/services.py")] {
        update(&mut files, answer(Key::Timeout, "60"));
        assert_has(&files, MANIFEST, "timeout = 60\n");
        assert_has(&files, services, "TIMEOUT_SECONDS = 10\n");
    }
}

#[test]
fn a_note_names_the_targets_that_an_edited_makefile_lacks() {
    let mut files = first_release();
    append(&mut files, "Makefile", "# Mine\n");
    let notes = update(&mut files, |_| ()).notes();
    assert!(
        notes.iter().any(|note| note.starts_with("Your Makefile lacks") && note.ends_with(": `mcp`.")),
        "{notes:?}"
    );
}

#[test]
fn new_code_does_not_use_a_time_limit_that_is_no_number() {
    for (mut files, services) in [(first_release(), "tide_times/services.py"), (foreign(), "harbor_news/services.py")] {
        edit(&mut files, services, "TIMEOUT_SECONDS = 10", "TIMEOUT_SECONDS = (3, 10)");
        update(&mut files, add_tool("moon", Work::Api));
        update(&mut files, add_tool("sun", Work::Api));
        update(&mut files, answer(Key::Timeout, "60"));
        for text in ["TIMEOUT_SECONDS = (3, 10)\n", "TIMEOUT_SECONDS_ = 60\n"] {
            assert_has(&files, services, text);
        }
        assert_eq!(files.text(services).unwrap().matches("TIMEOUT_SECONDS_").count(), 3);
    }
}

#[test]
fn a_line_of_a_listing_that_the_readme_lacks_joins_no_other() {
    let mut files = first_release();
    for name in ["moon", "sun", "stars"] {
        update(&mut files, add_tool(name, Work::Api));
    }
    assert_has(&files, "README.md", "| `stars_key` |");
    assert!(!files.text("README.md").unwrap().contains("_KEY=..."));
}

/// A draft of the first release with this name, in which these files got a comment while it was "Tide Times".
fn migrated(name: &str, edited: &[&str]) -> Files {
    let old = first_release();
    let mut recipe = Recipe::read(old.bytes(RECIPE_PATH).unwrap()).unwrap();
    recipe.set(Key::ExtensionName, name);
    let text = |path: &str| format!("{}# Mine\n", old.text(path).unwrap_or_default());
    let edits = Changes::from_iter(edited.iter().map(|path| (path.to_string(), Some(text(path).into()))));
    migrate_draft(&GeneratedProject::new(&recipe.resolve()).files(), |_| edits.clone()).unwrap()
}

#[test]
fn a_draft_that_was_renamed_after_its_edits_has_them_under_the_new_name() {
    let [services, tests] = ["tide_times/services.py", "tests/test_tools.py"];
    for edited in
        [&[TOOLS][..], &[MANIFEST], &[TOOLS, MANIFEST], &[services], &[tests], &[MANIFEST, "sea_times/own.py"]]
    {
        let mut files = migrated("Sea Times", edited);
        edited.iter().for_each(|path| assert_has(&files, &path.replace("tide_", "sea_"), "# Mine\n"));
        assert_eq!(files.under("tide_times").count(), 0, "{edited:?}");
        assert_has(&files, MANIFEST, "\"Sea Times\"");
        assert_has(&files, tests, "from sea_times.tools import SeaTimes");
        update(&mut files, add_tool("moon", Work::Api));
        assert_eq!(tool_names(&files), ["sea_times", "moon"]);
    }
}

#[test]
fn a_drafts_own_modules_stay_as_they_are() {
    let own = ["helpers/tools.py", "tide_times/client.py"];
    let mut files = migrated("Tide Times", &[TOOLS, own[0], own[1]]);
    update(&mut files, add_tool("moon", Work::Api));
    own.iter().for_each(|path| assert_eq!(files.text(path), Some("# Mine\n")));
}
