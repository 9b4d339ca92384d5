//! The limits that Smarter enforces.

use std::ops::RangeInclusive;

pub const ARCHIVE_BYTES: u64 = 10 * 1024 * 1024;
pub const EXPANDED_BYTES: u64 = 50 * 1024 * 1024;
pub const FILE_COUNT: usize = 2000;

pub(crate) const TIMEOUT_SECONDS: RangeInclusive<u32> = 1..=300;
pub const DEFAULT_TIMEOUT_SECONDS: u32 = 30;

pub(crate) const SLUG_LENGTH: usize = 32;
pub(crate) const TOOL_NAME_LENGTH: usize = 48;
pub(crate) const SWITCH_NAME_LENGTH: usize = 64;
pub(crate) const FUNCTION_NAME_LENGTH: usize = 64;
pub(crate) const DESCRIPTION_LENGTH: usize = 1024;
pub(crate) const RESOURCE_NAME_LENGTH: usize = 50;

/// The width of the database columns for the display name and the joined authors.
pub(crate) const STORED_TEXT_LENGTH: usize = 255;
pub(crate) const STORED_VERSION_LENGTH: usize = 64;
/// For a switch's whole name, with `ext_` and the slug.
pub(crate) const STORED_SWITCH_LENGTH: usize = 100;

/// The most decimal digits that Python turns into an integer, or back.
pub(crate) const INTEGER_DIGITS: usize = 4300;
