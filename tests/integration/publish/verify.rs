use toolsmith::check::Options;
use toolsmith::publish::{RegistryEntry, Release, VerifyStatus, verify};

use super::{MANIFEST, release};

fn entry(release: &Release) -> String {
    RegistryEntry::new(release, "pat", "https://a.org/a.zip").unwrap().to_yaml()
}

/// The details of the checks with this outcome.
fn details(outcome: VerifyStatus, text: &str, name: Option<&str>, release: &Release) -> Vec<String> {
    verify(text, name, release).into_iter().filter(|check| check.outcome == outcome).map(|check| check.detail).collect()
}

#[test]
fn our_own_entry_passes_however_it_is_saved() {
    let release = release(MANIFEST);
    let entry = entry(&release).replace("a.zip", "demo-1.0.0.zip");
    for text in [
        entry.clone(),
        format!("\u{feff}---\r\n# Mine\r\n{}", entry.replace('\n', "  \r\n")),
        entry.replace("pat", "'pat'"),
    ] {
        assert_eq!(details(VerifyStatus::Failed, &text, Some("1.0.0.yaml"), &release), [""; 0]);
        assert_eq!(details(VerifyStatus::Warning, &text, Some("1.0.0.yaml"), &release), [""; 0]);
    }
}

#[test]
fn each_mistake_fails_one_check() {
    let release = release(&MANIFEST.replace("1.0.0", "1.10"));
    let (entry, digest) = (entry(&release), &release.sha256);
    for (right, wrong, words) in [
        ("\"1.10\"", "1.10", "read as a number"),
        ("\"1.10\"", "v1.10", "the archive `1.10`"),
        ("slug: demo", "slug: other", "the archive `demo`"),
        ("pat", "no", "true or false"),
        ("archive_url", "url", "lacks `archive_url`. The registry does not know `url`"),
        ("https", "http", "https://"),
        ("a.zip", "demo-1.9.zip", "another version"),
        ("a.zip", "demo-1.10-rc1.zip", "another version"),
        ("a.org/a.zip", "github.com/sam/demo/archive/refs/heads/main.zip", "each commit"),
        ("a.org/a.zip", "github.com/<owner>/demo/releases/download/v1.10/demo-1.10.zip", "placeholder"),
        ("a.zip", "demo-1.10.zip.sha256", "checksum file"),
        ("a.org/a.zip", "a.org/", "web page"),
        ("a.org/a.zip", "github.com/sam/demo", "web page"),
        ("a.org/a.zip", "www.github.com/sam/demo/releases", "web page"),
        ("a.org/a.zip", "github.com/sam/demo/archive/refs/tags/v1.9.zip", "another version"),
        ("pat", "your-github-account", "placeholder"),
        ("pat", "<publisher-id>", "placeholder"),
        ("pat", "Pat Lee", "one word"),
        (digest, &"a".repeat(64), "another file"),
        (digest, &digest.to_uppercase(), "lowercase"),
        (digest, &format!("sha256:{digest}"), "nothing before"),
        ("publisher: ", "publisher:\t", "Line 3"),
        (&entry, "slug:demo", "a space after each colon"),
    ] {
        let failures = details(VerifyStatus::Failed, &entry.replace(right, wrong), None, &release);
        assert!(matches!(&failures[..], [only] if only.contains(words)), "{wrong}: {failures:?}");
    }
    assert!(details(VerifyStatus::Failed, &entry, Some("1.10.yml"), &release)[0].contains("must be `1.10.yaml`"));
}

#[test]
fn an_archive_that_only_smarter_refuses_gets_a_warning() {
    let (sound, invalid) = (release(MANIFEST), release(&format!("{MANIFEST}timeout = 600")));
    let entry = entry(&sound).replace(&sound.sha256, &invalid.sha256).replace("a.zip", "demo-1.0.0.zip");
    assert_eq!(details(VerifyStatus::Failed, &entry, None, &invalid), [""; 0]);
    assert!(details(VerifyStatus::Warning, &entry, None, &invalid)[0].contains("timeout"));
}

#[test]
fn the_registry_opens_the_archive() {
    let page = Release::read(b"<html>Not found</html>", &Options::default());
    assert!(
        details(VerifyStatus::Failed, &entry(&release(MANIFEST)), None, &page)
            .contains(&"The archive is not a zip file.".into())
    );
}

/// `FUZZ_ROUNDS` makes it run for longer.
#[test]
fn a_mangled_entry_gets_an_answer() {
    let release = release(MANIFEST);
    let pieces: Vec<_> = "\"'[]{}:,-?&*!|>%#<= \n\n\r\t\u{feff}é0".split_inclusive(|_| true).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap()) {
        let mut text = entry(&release);
        for _ in 0..random.usize(1..8) {
            text.insert_str(text.floor_char_boundary(random.usize(..90)), pieces[random.usize(..pieces.len())]);
        }
        let checks = verify(&text, None, &release);
        assert!(
            checks.iter().all(|check| (check.outcome == VerifyStatus::Passed) == check.detail.is_empty()),
            "{text:?}"
        );
    }
}

#[test]
fn a_doubtful_url_gets_a_warning_and_a_right_one_none() {
    let release = release(MANIFEST);
    for (url, warnings) in [
        ("github.com/sam/demo/releases/download/v1.0.0/demo-1.0.0.zip", 0),
        ("a.org/demo-1.0.0.zip?token=1", 0),
        ("a.org/other-1.0.0.zip", 1),
        ("a.org/v2/demo-2.zip", 1),
        ("github.com/sam/demo/releases/download/v2/demo-1.0.0.zip", 1),
        ("github.com/sam/demo/archive/refs/tags/v1.0.0.zip", 1),
        ("github.com/sam/demo/releases/download/v0.9.0/demo-1.0.0.zip", 1),
        ("gitlab.com/sam/demo", 1),
    ] {
        let entry = entry(&release).replace("a.org/a.zip", url);
        let counts =
            [VerifyStatus::Failed, VerifyStatus::Warning].map(|status| details(status, &entry, None, &release).len());
        assert_eq!(counts, [0, warnings], "{url}");
    }
}
