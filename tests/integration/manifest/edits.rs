//! An edit gives exactly the manifest that was meant, or is not offered.

use super::{VALID, ending, findings, project, repaired, rules};

#[track_caller]
fn assert_repair(wrong: &str, right: &str) {
    for line_end in ["\n", "\r\n"] {
        let [wrong, right] = [wrong, right].map(|text| text.replace('\n', line_end));
        assert_eq!(String::from_utf8(repaired(wrong)).unwrap(), right);
        assert_eq!(rules(right), [""; 0]);
    }
}

#[test]
fn encodings_and_pasted_characters() {
    let right = project("description = \"Pat’s “best” tool, #1\"  # “kept”");
    assert_repair(&format!("\u{feff}{right}"), &right);
    assert_repair(&right.replace("= \"demo\"", "=\u{a0}“demo”").replace("1.0.0\"", "1.0.0”"), &right);
    assert_repair(&project("description = ‘It’s, #1’"), &project("description = 'It’s, #1'"));
    assert_eq!(repaired(right.replace('\n', "\r")), right.as_bytes());
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            repaired(format!("\u{feff}{right}").encode_utf16().flat_map(unit).collect::<Vec<_>>()),
            right.as_bytes()
        );
    }
}

#[test]
fn toml_1_1() {
    assert_repair(&project("authors = [{ name = 'Pat', }] # me"), &project("authors = [{ name = 'Pat' }] # me"));
    assert_repair(
        &project("urls = {\n  Docs = 'a', # first\n  Source = 'b',\n}"),
        &project("# first\nurls = { Docs = 'a', Source = 'b' }"),
    );
    assert_repair(&project(r#"x = ["\e[1m\x41\\x", 07:30]"#), &project(r#"x = ["\u001B[1m\u0041\\x", 07:30:00]"#));
}

#[test]
fn spellings() {
    let right = ending(
        "display-name = 'A' # b\n[[tool.smarter.settings]]\nname = 'a'\ntype = 'integer'\n\n[[tool.smarter.settings]]\nname = 'b'\n",
    );
    for (meant, written) in [
        ("display-name", "displayName"),
        ("integer", "int"),
        ("[tool.", "[tools."),
        ("[tool.smarter]", "[tool.Smarter]"),
        ("[tool.smarter]", "[smarter]"),
        ("[project]", "[Project]"),
        ("version", "verison"),
        ("settings", "setting"),
        ("[[tool.smarter.settings]]", "[tool.smarter.settings]"),
        ("tools:Hello", "tools.Hello"),
        ("\"1.0.0\"", "1.0.0"),
    ] {
        let wrong = right.replace(meant, written);
        assert_eq!(findings(&wrong).len(), 1, "{wrong}");
        assert_repair(&wrong, &right);
    }
}

#[test]
fn bare_versions() {
    assert_repair(&ending("requires-smarter = '^0.27'"), &ending("requires-smarter = '>=0.27'"));
    assert_repair(&project("requires-python = 3.12"), &project("requires-python = \">=3.12\""));
    assert_repair(&project("dependencies = ['requests 2.0']"), &project("dependencies = ['requests>=2.0']"));
}

#[test]
fn misplaced_keys() {
    let setting = "\n# The key.\n[[tool.smarter.settings]]\nname = 'a'\n";
    assert_repair(&ending(&format!("{setting}timeout = 9 # s")), &ending(&format!("timeout = 9 # s\n{setting}")));
    assert_repair(
        &ending(&format!("timeout = 9\n{setting}timeout = 9\n")),
        &ending(&format!("timeout = 9\n{setting}")),
    );
    assert_repair(&ending("dependencies = [\n  'requests',\n]\n"), &project("dependencies = [\n  'requests',\n]"));
}

#[test]
fn what_needs_the_authors_judgment_is_left() {
    for text in [
        VALID.replace("slug = \"demo", "slug = \"My Demo"),
        ending("timeout = 1\ntimeout = 2"),
        ending("timeout = 1\ntimeOut = 2"),
        ending("timeout = 1\n[[tool.smarter.settings]]\nname = 'a'\ntimeout = 2"),
        ending("requires-smarter = '>=0.27,<1.0'"),
        ending("settings = [{ name = 'a', type = 'number' }]"),
        ending("[tool.smarter.settings]\napi_key = 'a'"),
        project(r#"description = "In C:\extensions""#),
    ] {
        assert_eq!(findings(&text).len(), 1, "{text}");
        assert_eq!(repaired(text.clone()), text.as_bytes());
    }
}
