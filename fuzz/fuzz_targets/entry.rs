#![no_main]

use std::sync::LazyLock;

use toolsmith::check::{self, Options};
use toolsmith::package;
use toolsmith::publish::{self, Release};
use toolsmith_fuzz::project_with;

static RELEASE: LazyLock<Release> =
    LazyLock::new(|| Release::read(&package::pack(&project_with("README.md", b""), Some("demo")), &Options::default()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    publish::verify(text, Some("1.0.0.yaml"), &RELEASE);
    // The same YAML reader reads the package's resource manifests.
    check::project(&project_with("demo/manifests/a.yaml", text.as_bytes()), &Options::default());
});
