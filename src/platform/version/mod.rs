//! PEP 440 versions and specifiers, as Python's `packaging` reads them.

mod meant;
mod specifiers;

use std::cmp::Ordering;
use std::fmt;

pub use meant::meant;
pub(super) use specifiers::Specifier;
pub use specifiers::Specifiers;

use super::limits;
use super::scanner::Scanner;
use super::text::is_space;

const SEPARATORS: [&str; 3] = [".", "-", "_"];

/// A whole number of any size. Without leading zeros, the longer one is the larger.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Number {
    length: usize,
    digits: String,
}

impl Number {
    fn new(digits: &str) -> Self {
        let digits = digits.trim_start_matches('0');
        Self { length: digits.len(), digits: digits.into() }
    }

    fn scan(scanner: &mut Scanner) -> Option<Self> {
        scanner.attempt(|scanner| {
            let digits = scanner.take_while(|character| character.is_ascii_digit());
            (1..=limits::INTEGER_DIGITS).contains(&digits.len()).then(|| Self::new(digits))
        })
    }

    fn is_zero(&self) -> bool {
        self.length == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Alpha,
    Beta,
    Candidate,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum LocalPart {
    Word(String),
    Number(Number),
}

/// Compares as PEP 440 says, so `1.0` equals `1`. Displays as it was written.
#[derive(Clone, Debug, Default)]
pub struct Version {
    text: String,
    epoch: Number,
    release: Vec<Number>,
    pre: Option<(Phase, Number)>,
    post: Option<Number>,
    dev: Option<Number>,
    local: Vec<LocalPart>,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let mut scanner = Scanner::new(text.trim_matches(is_space));
        Self::scan(&mut scanner).filter(|_| scanner.is_done())
    }

    /// The dotted number at this index: 0 is the major version. A huge one gives `u64::MAX`.
    pub fn part(&self, index: usize) -> u64 {
        let number = self.release.get(index).filter(|number| !number.is_zero());
        number.map_or(0, |number| number.digits.parse().unwrap_or(u64::MAX))
    }

    pub fn is_prerelease(&self) -> bool {
        self.pre.is_some() || self.dev.is_some()
    }

    /// Reads the longest version that comes next.
    fn scan(scanner: &mut Scanner) -> Option<Self> {
        let start = scanner.position();
        scanner.eat("v");
        let epoch = scanner.attempt(|scanner| Number::scan(scanner).filter(|_| scanner.eat("!"))).unwrap_or_default();
        let mut release = vec![Number::scan(scanner)?];
        while let Some(number) = number_after(scanner, ".") {
            release.push(number);
        }
        let pre = labeled(scanner, &["alpha", "a", "beta", "b", "preview", "pre", "c", "rc"]);
        let pre = pre.map(|(label, number)| match label {
            "alpha" | "a" => (Phase::Alpha, number),
            "beta" | "b" => (Phase::Beta, number),
            _ => (Phase::Candidate, number),
        });
        let post = number_after(scanner, "-").or_else(|| Some(labeled(scanner, &["post", "rev", "r"])?.1));
        let dev = labeled(scanner, &["dev"]).map(|(_, number)| number);
        let mut local = Vec::new();
        while let Some(part) = local_part(scanner, if local.is_empty() { &["+"] } else { &SEPARATORS }) {
            local.push(part);
        }
        Some(Self { text: scanner.since(start).into(), epoch, release, pre, post, dev, local })
    }

    /// The epoch and the dotted numbers, without trailing zeros.
    fn base(&self) -> (&Number, &[Number]) {
        let length = self.release.iter().rposition(|number| !number.is_zero()).map_or(0, |last| last + 1);
        (&self.epoch, &self.release[..length])
    }

    /// Compares everything but the local label.
    fn cmp_public(&self, other: &Self) -> Ordering {
        // `1.0.dev1` comes before `1.0a1`, which comes before `1.0`.
        let rank = |version: &Self| match (&version.pre, &version.post, &version.dev) {
            (None, None, Some(_)) => 0,
            (Some(_), ..) => 1,
            (None, ..) => 2,
        };
        (self.base().cmp(&other.base()))
            .then(rank(self).cmp(&rank(other)))
            .then(self.pre.cmp(&other.pre))
            .then(self.post.cmp(&other.post))
            .then(self.dev.is_none().cmp(&other.dev.is_none()))
            .then(self.dev.cmp(&other.dev))
    }
}

fn number_after(scanner: &mut Scanner, separator: &str) -> Option<Number> {
    scanner.attempt(|scanner| scanner.eat(separator).then(|| Number::scan(scanner))?)
}

/// A label such as `.post1`, whose separators and number are optional.
fn labeled(scanner: &mut Scanner, labels: &[&'static str]) -> Option<(&'static str, Number)> {
    scanner.attempt(|scanner| {
        scanner.eat_any(&SEPARATORS);
        let label = scanner.eat_any(labels)?;
        scanner.eat_any(&SEPARATORS);
        Some((label, Number::scan(scanner).unwrap_or_default()))
    })
}

fn local_part(scanner: &mut Scanner, separators: &[&'static str]) -> Option<LocalPart> {
    scanner.attempt(|scanner| {
        scanner.eat_any(separators)?;
        match scanner.take_while(|character| character.is_ascii_alphanumeric()) {
            "" => None,
            part if part.bytes().all(|byte| byte.is_ascii_digit()) => Some(LocalPart::Number(Number::new(part))),
            part => Some(LocalPart::Word(part.to_ascii_lowercase())),
        }
    })
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cmp_public(other).then_with(|| self.local.cmp(&other.local))
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Version {}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_sort_as_pep_440_says() {
        let rising =
            "1.0.dev1 1.0a1.dev1 1.0a1 1.0b1 1.0rc1 1 1.0+a 1.0+2 1.0-1 1.9 1.10 1.99999999999999999999999 1!0";
        let versions: Vec<_> = rising.split(' ').map(|text| Version::parse(text).unwrap()).collect();
        assert!(versions.windows(2).all(|pair| pair[0] < pair[1]));
    }

    #[test]
    fn other_schemes_are_not_versions() {
        for text in ["", "1.0.", "1.0.0-SNAPSHOT", "1.*", "1.0.dev1.post1", "latest"] {
            assert_eq!(Version::parse(text), None, "{text}");
        }
    }
}
