use toolsmith::check::Options;
use toolsmith::files::sha256;
use toolsmith::publish::{self, RegistryEntry, Release};
use toolsmith::{archive, package};

use super::{MANIFEST, project, release, release_of};

const URL: &str = "https://github.com/Pat-Lee/tides/releases/download/v1.0.0/demo-1.0.0.zip";

#[test]
fn a_version_changes_nothing_else_in_the_archive() {
    let manifest = MANIFEST.replace('\n', "\r\n");
    let stamped = publish::build(&project(&manifest), Some("1.10")).unwrap();
    assert_eq!(stamped, package::pack(&project(&manifest.replace("1.0.0", "1.10")), Some("demo")));
}

#[test]
fn a_version_that_cannot_be_listed_is_explained() {
    let problem = |version| publish::build(&project(MANIFEST), Some(version)).unwrap_err().to_string();
    assert!(problem("v1.2").contains("Write `1.2`"));
    assert!(problem("1\"\n[x]").contains("not a version"));
    assert!(release(&MANIFEST.replace("1.0.0", "v1.0.0")).refusal.unwrap().contains("Write `1.0.0`"));
}

#[test]
fn the_entry_describes_the_exact_bytes() {
    let bytes = archive::write_project("demo-main", &project(MANIFEST));
    let release = Release::read(&bytes, &Options::default());
    let publisher = release.likely_publisher().unwrap();
    assert_eq!(publish::archive_url(&release, &publisher).as_deref(), Some(URL));

    assert_eq!(RegistryEntry::new(&release, &publisher, &URL.replace("1.0.0", "0.9.0")), None);
    assert!(RegistryEntry::new(&release, &publisher, "https://a.org/a.zip").unwrap().warning().is_some());
    let entry = RegistryEntry::new(&release, &publisher, URL).unwrap();
    assert_eq!(entry.warning(), None);
    let yaml =
        format!("slug: demo\nversion: 1.0.0\npublisher: pat-lee\narchive_url: {URL}\nsha256: {}\n", sha256(&bytes));
    assert_eq!((entry.path().as_str(), entry.to_yaml()), ("extensions/demo/1.0.0.yaml", yaml));
}

#[test]
fn what_would_be_refused_gets_no_entry() {
    let invalid = release(&format!("{MANIFEST}timeout = 600"));
    assert!(invalid.refusal.as_ref().unwrap().contains("timeout"));
    assert_eq!(RegistryEntry::new(&invalid, "pat", URL), None);
    assert_eq!(RegistryEntry::new(&release(&MANIFEST.replace("slug = \"demo", "slug = \"weather")), "pat", URL), None);
    for (publisher, url) in
        [("", URL), ("@pat", URL), ("pat", "http://a.org/a.zip"), ("pat", &URL.replace("download", "tag"))]
    {
        assert_eq!(RegistryEntry::new(&release(MANIFEST), publisher, url), None);
    }
}

#[test]
fn the_registrys_older_python_must_parse_the_package() {
    let mut files = project(MANIFEST);
    files.insert("demo/__init__.py", "try:\n    pass\nexcept KeyError, OSError:\n    pass\n");
    assert!(release_of(&files, None).refusal.unwrap().contains("Python 3.12"));
    files.insert("demo/__init__.py", "def f(lazily: Unknown): ...\n");
    assert_eq!(release_of(&files, None).refusal, None);
}

#[test]
fn an_unfinished_project_is_cautioned() {
    assert_eq!(release(MANIFEST).warnings, [""; 0]);
    let manifest = MANIFEST.replace("Pat-Lee", "your-github-account") + "settings = [{ name = '_a' }]";
    let release = release_of(&project(&manifest), Some("0.0.0"));
    assert_eq!((release.warnings.len(), release.likely_publisher()), (2, None));
    assert!(
        RegistryEntry::new(&release, "sam", &URL.replace("1.0.0", "0.0.0"))
            .unwrap()
            .warning()
            .unwrap()
            .contains("never released")
    );
    assert!(publish::archive_url(&release, "sam").unwrap().starts_with("https://github.com/sam/tides/"));
}

#[test]
fn the_publishers_are_edited_on_the_entrys_branch() {
    let link = publish::publishers_link("Pat-Lee:new/demo#1");
    assert_eq!(link.unwrap(), "https://github.com/Pat-Lee/extensions-registry/edit/new/demo%231/publishers.yaml");
    for wrong in ["patch-1", "pat:", ":patch-1", "pat: patch-1", "pat:../main"] {
        assert_eq!(publish::publishers_link(wrong), None, "{wrong}");
    }
}

#[test]
fn a_release_that_lost_what_the_code_names_is_not_ready() {
    use toolsmith::check::{self, Options};

    let options = Options::default();
    for (code, is_lost) in [("def rates(name): return open(f'data/{name}.csv')", true), ("", false)] {
        let files = crate::support::project_with([("data/a.csv", "1"), ("demo/rates.py", code)]);
        for checked in [crate::support::check_zip(&crate::support::zip::of(&files)), check::files(&files, &options)] {
            let source = toolsmith::publish::ReleaseSource {
                files: &checked.files,
                archive: None,
                completeness: checked.completeness,
                origin: Some(&checked.origin),
            };
            let release = source.prepare(None, &options).unwrap().release;
            assert_eq!((release.is_ready(), release.warnings.concat().contains("`data/`")), (!is_lost, is_lost));
        }
    }
}
