#![no_main]

use toolsmith::check::Options;
use toolsmith::fix;
use toolsmith_fuzz::check_zip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(repair) = fix::repair(&check_zip(bytes), &Options::default()) {
        assert_eq!(check_zip(&repair.archive).report.verdict, repair.report.verdict);
    }
});
