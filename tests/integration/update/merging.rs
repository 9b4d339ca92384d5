//! Particular edits, each met by a particular change.

use toolsmith::recipe::design::{Design, Hook};
use toolsmith::recipe::import::Source;
use toolsmith::update::Resolution;

use toolsmith::files::decode;

use super::*;

fn change_design(change: impl Fn(&mut toolsmith::recipe::Design)) -> impl Fn(&mut Recipe) {
    move |recipe| {
        let mut design = Design::clone(&recipe.resolve().design);
        change(&mut design);
        recipe.set_design(design);
    }
}

fn afresh(files: &Files) -> Files {
    GeneratedProject::new(&ExistingProject::open(files).unwrap().recipe.resolve()).files()
}

#[test]
fn a_starters_tool_keeps_its_code_when_another_joins_it() {
    for (starter, code) in [("web-api", "services.search("), ("pure-function", "arguments.text.split()")] {
        let mut files = generated(starter);
        update(&mut files, add_tool("moon", Work::Api));
        assert_has(&files, TOOLS, code);
        assert_eq!(files, afresh(&files));
    }
}

#[test]
fn edited_files_come_out_as_the_generated_ones_with_the_edit() {
    for starter in ["web-api", "pure-function", "custom"] {
        let mut files = generated(starter);
        let paths = [TOOLS, MANIFEST, "tests/test_tools.py", "tide_times/__init__.py", "README.md"];
        let comment = |files: &mut Files| {
            paths.iter().for_each(|path| files.insert(*path, format!("# Mine\n{}", files.text(path).unwrap())));
        };
        comment(&mut files);
        update(&mut files, add_tool("moon", Work::Api));
        update(&mut files, add_tool("sun", Work::Compute));
        let mut expected = afresh(&files);
        comment(&mut expected);
        paths.iter().for_each(|path| assert_eq!(files.text(path), expected.text(path), "{starter} {path}"));
    }
}

#[test]
fn a_tool_joins_a_module_that_was_rewritten() {
    let mut files = generated("pure-function");
    let rewritten = "from smarter.apps.llmtool.extension import SmarterExtensionTool  # Mine\nfrom pydantic import BaseModel\n\
        class Text(BaseModel):\n    text: str\n\
        class TideTimes(SmarterExtensionTool):\n    'Shouts.'\n    name = 'tide_times'\n    arguments_model = Text\n\
        \x20   def call(self, arguments, context): return arguments.text.upper()";
    files.insert(TOOLS, rewritten);
    files.insert("README.md", "All my own.\n");
    update(&mut files, add_tool("moon", Work::Api));
    assert_eq!(tool_names(&files), ["tide_times", "moon"]);
    assert_has(&files, TOOLS, "import ExtensionContext, SmarterExtensionTool  # Mine\n");
    assert_has(&files, TOOLS, "return arguments.text.upper()\n");
    assert_eq!(files.text("README.md"), Some("All my own.\n"));
}

#[test]
fn a_new_name_reaches_the_authors_own_files() {
    let mut files = generated("web-api");
    append(&mut files, MANIFEST, "# Mine\n");
    edit(&mut files, TOOLS, "        results = ", "        # Ask tide_times.example first.\n        results = ");
    files.insert("tide_times/data.bin", [0xff, 0]);
    files.insert("tests/test_mine.py", "from tide_times.tools import TideTimes\n\nprint(TideTimes, 'TideTimes')\n");
    update(&mut files, answer(Key::ExtensionName, "Moon Phases"));
    assert_eq!(files.under("tide_times").count(), 0);
    assert_eq!(files.bytes("moon_phases/data.bin"), Some(&[0xff, 0][..]));
    assert_has(&files, "moon_phases/tools.py", "# Ask tide_times.example first.");
    assert_has(
        &files,
        "tests/test_mine.py",
        "from moon_phases.tools import MoonPhases\n\nprint(MoonPhases, 'TideTimes')",
    );
    assert_eq!(tool_names(&files), ["moon_phases"]);
}

#[test]
fn a_package_that_was_renamed_by_hand_is_followed() {
    let renamed = |text: &str| text.replace("tide_times/", "tides/").replace("tide_times.", "tides.");
    let files = generated("pure-function");
    let mut files: Files = files.paths().map(|path| (renamed(path), renamed(files.text(path).unwrap()))).collect();
    edit(&mut files, MANIFEST, "package = \"tide_times\"", "package = \"tides\"");
    update(&mut files, add_tool("moon", Work::Api));
    assert_eq!(tool_names(&files), ["tide_times", "moon"]);
}

#[test]
fn the_manifest_keeps_its_comments_and_its_spelling() {
    let mut files = generated("web-api");
    edit(&mut files, MANIFEST, "timeout = 30", "# Why so long\ntimeout   = 30 # seconds");
    edit(&mut files, MANIFEST, "TideTimes\"]", "TideTimes\" # The first\n]");
    edit(&mut files, MANIFEST, "\"requests>=2.31\"", "'requests>=2.20'");
    update(&mut files, answer(Key::Timeout, "60"));
    update(&mut files, add_tool("moon", Work::Api));
    assert_has(&files, MANIFEST, "# Why so long\ntimeout   = 60 # seconds");
    assert_has(&files, MANIFEST, "TideTimes\", # The first\n    \"tide_times.tools:Moon\"\n]");
    assert_has(&files, MANIFEST, "dependencies = ['requests>=2.20']");
}

#[test]
fn line_endings_and_byte_order_marks_are_kept_and_are_no_edit() {
    let saved = |files: &Files| -> Files {
        let mark = |path: &str| if path == TOOLS { "\u{feff}" } else { "" };
        files
            .paths()
            .map(|path| (path, mark(path).to_owned() + &files.text(path).unwrap().replace('\n', "\r\n")))
            .collect()
    };
    let mut plain = generated("web-api");
    append(&mut plain, TOOLS, "# Mine\n");
    let mut files = saved(&plain);
    update(&mut plain, add_tool("moon", Work::Api));
    update(&mut files, add_tool("moon", Work::Api));
    assert_eq!(files, saved(&plain));
}

#[test]
fn a_project_is_merged_alike_however_its_files_were_saved() {
    let mut plain = generated("web-api");
    append(&mut plain, TOOLS, "# Café\n");
    edit(&mut plain, MANIFEST, "Gives the next", "Gives all");
    let texts = |files: &Files| -> Files {
        let text = |path| decode(files.bytes(path).unwrap()).unwrap().replace("\r\n", "\n");
        files.paths().map(|path| (path, text(path))).collect()
    };
    let merged = |mut files: Files| {
        let update = plan(&files, add_tool("moon", Work::Api), &Resolutions::new());
        assert_eq!(update.conflicts, []);
        update.apply(&mut files);
        texts(&files)
    };
    let expected = merged(plain.clone());
    for save in support::WAYS_TO_SAVE {
        let found = merged(plain.paths().map(|path| (path, save(plain.text(path).unwrap()))).collect());
        assert_eq!(Vec::from_iter(found.paths().filter(|path| found.get(path) != expected.get(path))), [""; 0]);
    }
}

#[test]
fn a_conflict_has_both_versions_and_takes_any_resolution() {
    let mut files = generated("pure-function");
    edit(&mut files, TOOLS, "cache_ttl = 0", "cache_ttl = 5");
    let change = answer(Key::CacheTtl, "60");
    let [conflict] = &plan(&files, &change, &Resolutions::new()).conflicts[..] else { panic!("one conflict") };
    assert_eq!((&*conflict.mine, &*conflict.new), ("    cache_ttl = 5\n", "    cache_ttl = 60\n"));
    assert_eq!(files.text(TOOLS).unwrap().lines().nth(conflict.line.unwrap() - 1), Some("    cache_ttl = 5"));
    for (resolution, seconds) in
        [(Resolution::Mine, 5), (Resolution::New, 60), (Resolution::Text("    cache_ttl = 7".into()), 7)]
    {
        let (update, mut files) = (plan(&files, &change, &[(conflict.id.clone(), resolution)].into()), files.clone());
        assert_eq!(update.open_conflicts().count(), 0);
        update.apply(&mut files);
        assert_has(&files, TOOLS, &format!("    cache_ttl = {seconds}\n"));
    }
}

#[test]
fn a_new_setting_is_never_combined_with_the_authors_of_the_same_name() {
    let mut files = generated("pure-function");
    append(&mut files, MANIFEST, "[[tool.smarter.settings]]\nname = \"api_key\"\ntype = \"secret\"\n");
    let update = plan(&files, add_tool("moon", Work::Api), &Resolutions::new());
    assert!(matches!(&update.conflicts[..], [conflict] if conflict.mine.contains("api_key")));
}

#[test]
fn what_the_author_deleted_stays_deleted() {
    let mut files = generated("web-api");
    files.remove("CLAUDE.md");
    update(&mut files, add_tool("moon", Work::Compute));
    update(&mut files, answer(Key::Layout, "minimal"));
    update(&mut files, answer(Key::Layout, "full"));
    assert!(!files.contains("CLAUDE.md") && files.contains("CONTRIBUTING.md"));
}

#[test]
fn an_edited_file_outlives_its_generation() {
    let mut files = generated("custom");
    update(&mut files, change_design(|design| design.hooks.push(Hook::ALL[0])));
    append(&mut files, "tide_times/lifecycle.py", "# Mine\n");
    assert_eq!(update(&mut files, change_design(|design| design.hooks.clear())).leftovers, ["tide_times/lifecycle.py"]);
    assert!(!files.contains("tests/test_lifecycle.py"));
}

#[test]
fn what_the_authors_code_uses_outlives_the_tool_that_brought_it() {
    let mut files = generated("custom");
    update(&mut files, add_tool("moon", Work::Api));
    append(&mut files, TOOLS, "\n\ndef ping(context):\n    return services.moon(context).send('GET')\n");
    let remove = change_design(|design| drop(design.tools.pop()));
    plan(&files, remove, &Resolutions::new()).apply(&mut files);
    assert_eq!(tool_names(&files), ["tide_times"]);
    assert_has(&files, TOOLS, "from . import services\n");
    assert_has(&files, "tide_times/services.py", "def moon(");
    assert!(files.contains("tide_times/client.py"));
}

#[test]
fn removing_an_edited_tool_is_a_conflict() {
    let mut files = generated("pure-function");
    update(&mut files, add_tool("moon", Work::Compute));
    edit(&mut files, TOOLS, "# TODO: write this tool", "# Begun");
    let update = plan(&files, change_design(|design| drop(design.tools.pop())), &Resolutions::new());
    assert!(
        matches!(&update.conflicts[..], [conflict] if conflict.mine.contains("# Begun") && conflict.new.is_empty())
    );
}

#[test]
fn a_result_that_smarter_would_refuse_is_announced() {
    let mut files = generated("pure-function");
    edit(&mut files, TOOLS, "name = \"tide_times\"", "name = \"moon\"");
    let update = plan(&files, add_tool("moon", Work::Compute), &Resolutions::new());
    assert!(update.is_refused && update.conflicts.is_empty());
    assert_eq!(update.regressions[0].rule.as_str(), "tool-name-repeated");
}

#[test]
fn a_new_name_reaches_plain_imports_in_any_folder() {
    let mut files = generated("pure-function");
    let module = |name: &str| {
        format!("import os, {name}\nimport {name} as t\n\nprint({name}.__doc__, os.tide_times, files('{name}'))\n")
    };
    let [own, others] = [["tests/test_mine.py", "examples/a/demo.py"], ["env/lib/a.py", "build/lib/a.py"]];
    own.iter().chain(&others).for_each(|path| files.insert(*path, module("tide_times")));
    files.insert("env/pyvenv.cfg", "");
    files.insert("examples/variable.py", "tide_times = 1\n");
    update(&mut files, answer(Key::ExtensionName, "Moon Phases"));
    own.iter().for_each(|path| assert_has(&files, path, &module("moon_phases")));
    others.iter().for_each(|path| assert_has(&files, path, &module("tide_times")));
    assert_has(&files, "examples/variable.py", "tide_times = 1");
}

#[test]
fn answers_that_were_changed_in_the_manifest_are_the_projects() {
    let mut files = generated("web-api");
    edit(&mut files, MANIFEST, "timeout = 30", "timeout = 45");
    edit(&mut files, MANIFEST, "\"Tide Times\"", "\"Tides\"");
    edit(&mut files, MANIFEST, "Gives the next tides at a harbor.", "Gives tides.");
    edit(&mut files, TOOLS, "Gives the next tides at a harbor.", "For the LLM.");
    let project = ExistingProject::open(&files).unwrap();
    let resolved = project.recipe.resolve();
    let keys = [Key::Timeout, Key::ExtensionName, Key::Description, Key::ExtensionSlug, Key::ToolName];
    assert_eq!(keys.map(|key| resolved.value(key)), ["45", "Tides", "Gives tides.", "tide-times", "tide_times"]);
    let stored = Recipe::read(files.bytes(toolsmith::generate::RECIPE_PATH).unwrap()).unwrap();
    assert_eq!(project.with_hand_edits(stored), project.recipe);

    for seconds in ["30", "45", "60"] {
        let mut files = files.clone();
        assert_eq!(update(&mut files, answer(Key::Timeout, seconds)).notes(), [""; 0]);
        assert_has(&files, MANIFEST, &format!("timeout = {seconds}\n"));
        assert_has(&files, "tide_times/services.py", &format!("TIMEOUT_SECONDS = {seconds}\n"));
        assert_has(&files, "README.md", "Gives tides.");
        assert_has(&files, TOOLS, "For the LLM.");
    }
}

#[test]
fn a_constant_of_the_authors_is_not_taken_for_an_imported_one() {
    let mut files = generated("pure-function");
    files.insert("tide_times/rates.py", "RATE = 100\n");
    let module = b"RATE = 3\ndef cost(hours: int) -> int:\n    'Gives the cost.'\n    return hours * RATE\n";
    let source = Source::read(module, "rates.py").unwrap();
    let import = change_design(|design| *design = source.import(&source.select(&[]).unwrap(), design).unwrap().design);
    let conflicts = plan(&files, import, &Resolutions::new()).conflicts;
    assert!(
        matches!(&conflicts[..], [it] if it.mine == "RATE = 100\n" && it.new.contains("RATE = 3")),
        "{conflicts:?}"
    );
}

#[test]
fn a_note_names_the_files_in_which_a_rename_leaves_the_old_package() {
    let mut files = generated("web-api");
    files.insert("Dockerfile", "COPY tide_times /app/tide_times\n");
    files.insert("docs/design.md", "See `tide_times.services`.\n");
    files.insert("docs/other.md", "Nothing of tide_times_2.\n");
    append(&mut files, "Makefile", "count:\n\twc tide_times/*.py\n");
    assert!(update(&mut files, answer(Key::Timeout, "60")).naming_old_package.is_empty());
    let update = update(&mut files, answer(Key::ExtensionName, "Moon"));
    assert_eq!(update.naming_old_package, ["Dockerfile", "Makefile", "docs/design.md"]);
    assert!(update.notes().iter().any(|note| note.contains("old name") && note.contains("`Dockerfile`")));
}

#[test]
fn a_conflict_comes_with_the_lines_around_it() {
    let mut files = generated("web-api");
    edit(&mut files, TOOLS, "cache_ttl = 0", "cache_ttl = 5");
    let conflict = plan(&files, answer(Key::CacheTtl, "60"), &Resolutions::new()).conflicts.remove(0);
    let shown = [conflict.before, conflict.mine, conflict.after].concat();
    assert_eq!(shown.lines().count(), 9);
    assert_has(&files, TOOLS, &shown);
}

#[test]
fn a_script_goes_with_the_lines_of_an_edited_file_that_named_it() {
    let mut files = generated("web-api");
    edit(&mut files, "Makefile", "help:", "# Mine\nhelp:");
    update(&mut files, answer(Key::Layout, "minimal"));
    assert!(!files.contains("scripts/run-tests.sh"));
}

#[test]
fn a_new_module_goes_beside_the_authors_of_the_same_name() {
    let mut files = generated("pure-function");
    let own = ["client", "services", "sizing", "lifecycle"].map(|name| format!("tide_times/{name}.py"));
    let own = Vec::from_iter(own.into_iter().chain(["tests/test_client.py".into()]));
    own.iter().for_each(|path| files.insert(path, "MINE = 1\n"));
    assert_eq!(update(&mut files, |_| ()).patch(), "");
    update(&mut files, add_tool("moon", Work::Api));
    update(&mut files, change_design(|design| design.hooks.push(Hook::ALL[0])));
    own.iter().for_each(|path| assert_eq!(files.text(path), Some("MINE = 1\n")));
    assert_has(&files, "tests/test_api_client.py", "import api_client as client, result_sizing as sizing\n");
    assert_has(&files, "tests/test_lifecycle.py", "from tide_times.lifecycle_hooks import");
    assert_has(&files, "README.md", "`api_client.py` sends");
}

#[test]
fn a_resolution_outlasts_a_new_name() {
    let mut files = generated("pure-function");
    edit(&mut files, TOOLS, "cache_ttl = 0", "cache_ttl = 5");
    let id = plan(&files, answer(Key::CacheTtl, "60"), &Resolutions::new()).conflicts.remove(0).id;
    let both =
        |recipe: &mut Recipe| recipe.answers.extend([(Key::CacheTtl, "60".into()), (Key::ExtensionName, "Sea".into())]);
    plan(&files, both, &[(id, Resolution::Text("    cache_ttl = 7".into()))].into()).apply(&mut files);
    assert_has(&files, "sea/tools.py", "cache_ttl = 7\n");
}
