//! PEP 508 requirements, such as `requests[socks]>=2; os_name == "posix"`, as Python's `packaging` reads them.

use std::fmt;

use super::marker::Marker;
use super::scanner::Scanner;
use super::version::{Specifier, Specifiers};

#[derive(Clone, Debug)]
pub struct Requirement {
    /// Normalized as in PEP 503.
    pub name: String,
    pub specifiers: Specifiers,
    pub marker: Option<Marker>,
}

/// The part of a requirement that could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequirementError {
    Name,
    Extras,
    Url,
    /// The range that starts at this offset.
    Range(usize),
    Marker,
}

impl fmt::Display for RequirementError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = match self {
            Self::Name => "name",
            Self::Extras => "list of extras",
            Self::Url => "URL",
            Self::Range(_) => "version range",
            Self::Marker => "marker",
        };
        write!(f, "The requirement's {part} is not valid.")
    }
}

impl std::error::Error for RequirementError {}

impl Requirement {
    pub fn parse(text: &str) -> Result<Self, RequirementError> {
        let scanner = &mut Scanner::new(text);
        scanner.skip_blanks();
        let name = normalize_name(identifier(scanner).ok_or(RequirementError::Name)?);
        scanner.skip_blanks();
        if scanner.eat("[") {
            extras(scanner).ok_or(RequirementError::Extras)?;
            scanner.skip_blanks();
        }
        let (specifiers, error) = if scanner.eat("@") {
            scanner.skip_blanks();
            let url = scanner.take_while(|character| !matches!(character, ' ' | '\t'));
            ((!url.is_empty()).then(Specifiers::default), RequirementError::Url)
        } else {
            let start = scanner.position();
            (range(scanner), RequirementError::Range(start))
        };
        let specifiers = specifiers.ok_or(error)?;
        scanner.skip_blanks();
        let marker = match scanner.rest().strip_prefix(';') {
            Some(marker) => Some(Marker::parse(marker).ok_or(RequirementError::Marker)?),
            None if scanner.is_done() => None,
            None => return Err(error),
        };
        Ok(Self { name, specifiers, marker })
    }
}

/// PEP 503: lower case, with one hyphen for each run of `-`, `_` and `.`.
pub fn normalize_name(name: &str) -> String {
    let mut normal = name.to_lowercase().replace(['_', '.'], "-").into_bytes();
    normal.dedup_by(|next, last| *next == b'-' && *last == b'-');
    String::from_utf8_lossy(&normal).into_owned()
}

fn identifier<'a>(scanner: &mut Scanner<'a>) -> Option<&'a str> {
    let name = scanner.take_while(|character| character.is_alphanumeric() || matches!(character, '.' | '_' | '-'));
    let has_ends = name.starts_with(char::is_alphanumeric) && !name.ends_with(['.', '-']);
    (has_ends && name.is_ascii()).then_some(name)
}

/// Reads up to and including the closing bracket.
fn extras(scanner: &mut Scanner) -> Option<()> {
    scanner.skip_blanks();
    if scanner.eat("]") {
        return Some(());
    }
    loop {
        scanner.skip_blanks();
        identifier(scanner)?;
        scanner.skip_blanks();
        if !scanner.eat(",") {
            return scanner.eat("]").then_some(());
        }
    }
}

fn range(scanner: &mut Scanner) -> Option<Specifiers> {
    let is_enclosed = scanner.eat("(");
    scanner.skip_blanks();
    let start = scanner.position();
    while scanner.attempt(Specifier::scan).is_some() {
        scanner.skip_blanks();
        if !scanner.eat(",") {
            break;
        }
        scanner.skip_blanks();
    }
    // Read again, since `===` swallows commas on the first pass.
    let specifiers = Specifiers::parse(scanner.since(start))?;
    (!is_enclosed || scanner.eat(")")).then_some(specifiers)
}
