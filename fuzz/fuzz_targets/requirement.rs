#![no_main]

use toolsmith::platform::version::{Specifiers, Version, meant};
use toolsmith::platform::{Environment, Platform, Requirement};

const SERVER: Environment =
    Environment { python: "3.14.8", machine: "x86_64", kernel_release: "6.1.0", kernel_version: "#1 SMP" };

libfuzzer_sys::fuzz_target!(|text: &str| {
    let version = Version::parse(text).or(Version::parse("1!2.0rc1.post2+local")).unwrap();
    assert!(Version::parse(&version.to_string()) == Some(version.clone()));
    if let Some(specifiers) = Specifiers::parse(text) {
        specifiers.contains(&version);
    }
    if let Ok(requirement) = Requirement::parse(text) {
        requirement.specifiers.contains(&version);
        requirement.marker.map(|marker| marker.evaluate(&SERVER));
    }
    assert!(meant(text).is_none_or(|meant| Specifiers::parse(&meant).is_some()));
    let _ = Platform::with(None, Some(text));
});
