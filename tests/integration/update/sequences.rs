//! Seeded random sequences of edits and recipe changes.

use std::collections::BTreeSet;

use fastrand::Rng;
use toolsmith::generate::RECIPE_PATH;
use toolsmith::recipe::design::{Design, Hook, Switch};

use super::*;

/// What the author has done, all of which must show in the project after every update.
#[derive(Default)]
struct Edits {
    markers: Vec<String>,
    deleted: BTreeSet<String>,
}

#[test]
fn no_edit_is_lost_and_no_refusal_is_unannounced() {
    let seeds = if std::env::var_os("TOOLSMITH_EXHAUSTIVE").is_some() { 200 } else { 12 };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for first in 0..threads as u64 {
            scope.spawn(move || (first..seeds).step_by(threads).for_each(sequence_holds));
        }
    });
}

fn sequence_holds(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut files = match rng.u8(..5) {
        0 => first_release(),
        1 => foreign(),
        starter => generated(["web-api", "pure-function", "custom"][usize::from(starter) - 2]),
    };
    // Adopting records which files there are, so that one can count as deleted.
    if !files.contains(RECIPE_PATH) {
        update(&mut files, |_| ());
    }
    let mut edits = Edits::default();
    for step in 0..6 {
        (0..rng.usize(0..4)).for_each(|_| random_edit(&mut files, &mut edits, rng));
        step_holds(&mut files, &edits, rng, &format!("seed {seed}, step {step}"));
    }
}

fn step_holds(files: &mut Files, edits: &Edits, rng: &mut Rng, case: &str) {
    let verdict = |files: &Files| check::project(files, &Options::default()).verdict;
    let rng_seed = rng.u64(..);
    let update = plan(files, |recipe| random_change(recipe, &mut Rng::with_seed(rng_seed)), &Resolutions::new());
    let mut updated = files.clone();
    update.apply(&mut updated);

    let text: String = updated.paths().filter_map(|path| updated.text(path)).collect();
    for marker in &edits.markers {
        assert!(text.contains(marker), "{case}: {marker} is lost\n{}", update.patch());
    }
    assert_eq!(edits.deleted.iter().find(|path| updated.contains(path)), None, "{case}");
    let is_refused = verdict(&updated) == Verdict::Invalid && verdict(files) == Verdict::Valid;
    assert!(!is_refused || update.is_refused && !update.regressions.is_empty(), "{case}");
    // Comments and deleted tooling do not bear on loading, so only a conflict can excuse a refusal.
    assert!(!is_refused || !update.conflicts.is_empty(), "{case}: {:?}\n{}", update.regressions, update.patch());
    if !is_refused {
        *files = updated;
        assert_eq!(plan(files, |_| (), &Resolutions::new()).patch(), "", "{case}");
    }
}

fn random_edit(files: &mut Files, edits: &mut Edits, rng: &mut Rng) {
    let package = toolsmith::manifest::read(files.bytes(MANIFEST).unwrap()).0.package.unwrap().value;
    let is_loaded = |path: &str| path.starts_with(&format!("{package}/")) || path == MANIFEST;
    let is_likely = |path: &&str| is_loaded(path) || ["README.md", "tests/test_tools.py"].contains(path);
    let picks_likely = rng.u8(..4) > 0;
    let paths = Vec::from_iter(files.paths().filter(|path| *path != RECIPE_PATH && (!picks_likely || is_likely(path))));
    let path = rng.choice(paths).unwrap().to_owned();
    let text = files.text(&path).unwrap().to_owned();
    if !is_loaded(&path) && !text.contains("mine_") && rng.u8(..4) == 0 {
        files.remove(&path);
        edits.deleted.insert(path);
        return;
    }
    let marker = format!("mine_{}_", edits.markers.len());
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let at = rng.usize(..=lines.len());
    match rng.u8(..4) {
        0 if path.ends_with(".py") => lines.push(format!("\n\ndef {marker}():\n    return 1")),
        1 if at < lines.len() && !lines[at].ends_with('\\') => lines[at] += &format!("  # {marker}"),
        _ => lines.insert(at, format!("# {marker}")),
    }
    files.insert(path, lines.join("\n") + "\n");
    edits.markers.push(marker);
}

fn random_change(recipe: &mut Recipe, rng: &mut Rng) {
    let (mut design, number) = (Design::clone(&recipe.resolve().design), rng.u32(..1_000_000));
    let (name, tool) = (format!("tool_{number}"), rng.usize(..design.tools.len()));
    match rng.u8(..14) {
        0 => return recipe.set(Key::ExtensionName, format!("Tides {number}")),
        1 => return recipe.set(Key::Description, format!("Gives {number} tides.")),
        2 => return recipe.set(Key::Timeout, rng.u32(1..300).to_string()),
        3 => return recipe.set(Key::Layout, if rng.bool() { "minimal" } else { "full" }),
        4 => return recipe.set(Key::Starter, if rng.bool() { "web-api" } else { "pure-function" }),
        5 | 6 => return add_tool(&name, Work::Api)(recipe),
        7 => return add_tool(&name, Work::Compute)(recipe),
        8 if design.tools.len() > 1 => {
            design.tools.remove(tool);
            design.remove_unused_apis();
        }
        9 => design.tools[tool].name = name,
        10 => design.tools[tool].arguments.push(Argument { name, description: "More.".into(), ..Argument::default() }),
        11 => design.switches.push(Switch { name, ..Switch::default() }),
        12 => design.hooks = if design.hooks.is_empty() { Hook::ALL.into() } else { Vec::new() },
        _ => design.tools.reverse(),
    }
    recipe.set_design(design);
}
