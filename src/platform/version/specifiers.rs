//! Ranges of versions, such as `>=0.27,<2`. Pre-releases always count, as they do for Smarter.

use super::{Number, Version};
use crate::platform::scanner::Scanner;
use crate::platform::text::is_space;

/// Specifiers that must all hold. None at all allows every version.
#[derive(Clone, Debug, Default)]
pub struct Specifiers(Vec<Specifier>);

impl Specifiers {
    pub fn parse(text: &str) -> Option<Self> {
        let parts = text.split(',').filter(|part| !part.chars().all(is_space));
        parts.map(Specifier::parse).collect::<Option<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, version: &Version) -> bool {
        self.0.iter().all(|specifier| specifier.contains(version))
    }

    /// The highest version named as a lower bound, by `>=`, `>`, `~=` or `==`.
    pub fn minimum(&self) -> Option<&Version> {
        let bounds = self.0.iter().filter_map(|specifier| match specifier {
            Specifier::Compare(">=" | ">" | "~=" | "==", version) | Specifier::Prefix(true, version) => Some(version),
            _ => None,
        });
        bounds.max()
    }
}

#[derive(Clone, Debug)]
pub(in crate::platform) enum Specifier {
    Compare(&'static str, Version),
    /// `==1.*` when true, `!=1.*` when false.
    Prefix(bool, Version),
    /// `===text`.
    Identical(String),
}

impl Specifier {
    pub const OPERATORS: [&str; 8] = ["===", "==", "~=", "!=", "<=", ">=", "<", ">"];

    pub fn parse(text: &str) -> Option<Self> {
        let mut scanner = Scanner::new(text.trim_matches(is_space));
        Self::scan(&mut scanner).filter(|_| scanner.is_done())
    }

    pub fn scan(scanner: &mut Scanner) -> Option<Self> {
        let operator = scanner.eat_any(&Self::OPERATORS)?;
        scanner.take_while(is_space);
        if operator == "===" {
            return Some(Self::Identical(scanner.take_while(|c| !is_space(c) && c != ';' && c != ')').into()));
        }
        let version = Version::scan(scanner)?;
        let is_plain = !version.is_prerelease() && version.post.is_none() && version.local.is_empty();
        match operator {
            "==" | "!=" if is_plain && scanner.eat(".*") => Some(Self::Prefix(operator == "==", version)),
            "==" | "!=" => Some(Self::Compare(operator, version)),
            "~=" if version.release.len() < 2 => None,
            _ => version.local.is_empty().then_some(Self::Compare(operator, version)),
        }
    }

    /// Like `contains`, for text that may be no version.
    pub fn contains_text(&self, text: &str) -> bool {
        match self {
            Self::Identical(wanted) => wanted.to_lowercase() == text.to_lowercase(),
            _ => Version::parse(text).is_some_and(|version| self.contains(&version)),
        }
    }

    fn contains(&self, version: &Version) -> bool {
        match self {
            Self::Compare(operator, bound) => compare(version, operator, bound),
            Self::Prefix(wanted, prefix) => starts_with(version, &prefix.epoch, &prefix.release) == *wanted,
            Self::Identical(_) => self.contains_text(&version.text),
        }
    }
}

fn compare(version: &Version, operator: &str, bound: &Version) -> bool {
    let order = if bound.local.is_empty() { version.cmp_public(bound) } else { version.cmp(bound) };
    match operator {
        "==" => order.is_eq(),
        "!=" => order.is_ne(),
        "<=" => order.is_le(),
        ">=" => order.is_ge(),
        "~=" => order.is_ge() && starts_with(version, &bound.epoch, &bound.release[..bound.release.len() - 1]),
        "<" if bound.is_prerelease() => order.is_lt(),
        // `<1.0` also excludes the pre-releases of 1.0, and `>1.0` its post-releases.
        "<" => version.cmp_public(&Version { dev: Some(Number::default()), ..bound.clone() }).is_lt(),
        _ if bound.post.is_some() || bound.dev.is_some() => order.is_gt(),
        _ => order.is_gt() && (version.base() != bound.base() || version.pre != bound.pre),
    }
}

fn starts_with(version: &Version, epoch: &Number, prefix: &[Number]) -> bool {
    let matches =
        |(index, wanted): (usize, &Number)| version.release.get(index).map_or(wanted.is_zero(), |n| n == wanted);
    version.epoch == *epoch && prefix.iter().enumerate().all(matches)
}
