//! Deep, huge and mangled manifests get an answer.

use toolsmith::finding::Severity;

use super::{VALID, ending, findings, project, repaired, rules};

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("x = {}1{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn depth_is_judged_as_python_judges_it() {
    let elsewhere = |line: String| rules(ending(&format!("[tool.other]\n{line}")));
    assert_eq!(elsewhere(nested("[", "]", 440)), [""; 0]);
    assert_eq!(elsewhere(nested("{a=", "}", 295)), [""; 0]);
    assert_eq!(elsewhere(nested("[", "]", 480)), ["manifest-too-complex"]);
    assert_eq!(elsewhere(nested("[", "]", 500)), ["manifest-too-deep"]);
    assert_eq!(elsewhere(nested("{a=", "}", 340)), ["manifest-too-deep"]);
    assert_eq!(elsewhere(nested("[", "", 100_000)), ["manifest-too-deep"]);
    assert_eq!(elsewhere(format!("{}a = 1", "a.".repeat(100_000))), ["manifest-too-deep"]);
    assert_eq!(elsewhere(format!("[{}a]", "a.".repeat(100_000))), ["manifest-too-deep"]);
    assert_eq!(rules(project(&nested("[", "]", 254))), [""; 0]);
    assert_eq!(rules(project(&nested("[", "]", 255))), ["manifest-too-deep"]);
}

#[test]
fn sizes_have_limits() {
    assert_eq!(rules(project(&format!("x = {}", "9".repeat(4300)))), [""; 0]);
    assert_eq!(rules(project(&format!("x = {}", "9".repeat(4301)))), ["toml-syntax"]);
    assert_eq!(rules(ending(&"# comment\n".repeat(200_000))), ["manifest-too-complex"]);
    let condition = format!("dependencies = [\"a; {}\"]", "(".repeat(100_000));
    assert_eq!(rules(project(&condition)), ["invalid-dependency"]);
}

/// `FUZZ_ROUNDS` makes it run for longer.
#[test]
fn a_mangled_manifest_has_sound_places_and_edits() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let settings = "timeout = 30\n[[tool.smarter.settings]]\nname = 'é'\ntype = \"choice\" # c\nchoices = [\n'a',\n]\ndefault = 'a'\n";
    let original =
        project("authors = [{ name = \"Jörg\" }]\ndependencies = [\"requests[a]>=2; os_name == 'posix'\"]") + settings;
    let mut pieces: Vec<_> = "\"'“”‘’[]{}=,.#\\ \n\r\t\0\u{feff}\u{a0}é1xe".split_inclusive(|_| true).collect();
    pieces.extend(["\"\"\"", "", "07:30", "[tool.smarter.settings]\n", "timeout = 1\n"]);
    pieces.extend(VALID.split_inclusive('\n'));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds {
        let mut text = original.clone();
        for _ in 0..random.usize(1..6) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(start + random.usize(..3));
            text.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        let found = findings(&text);
        assert!(
            found.iter().filter_map(|finding| finding.span.clone()).all(|span| text.get(span).is_some()),
            "{text:?}"
        );
        let after = String::from_utf8(repaired(text.clone())).unwrap();
        assert!(after == text || found.iter().any(|finding| finding.severity == Severity::Refused), "{text:?}");
    }
}
