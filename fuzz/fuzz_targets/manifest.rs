#![no_main]

use toolsmith_fuzz::{check_and_fix, project_with};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_and_fix(project_with("pyproject.toml", bytes)));
