//! The range that was meant by one in another tool's notation.

use super::{Specifiers, Version};

/// Corrects text that is no range: `0.27`, `^0.27` and `=>0.27` all give `>=0.27`.
pub fn meant(text: &str) -> Option<String> {
    let mut clauses = Vec::new();
    let mut operator = String::new();
    for word in text.split([',', ';', ' ', '\t']).filter(|word| !matches!(*word, "" | "and" | "&&")) {
        let (signs, version) = word.split_at(word.find(|c: char| c.is_alphanumeric()).unwrap_or(word.len()));
        operator.push_str(signs);
        if !version.is_empty() {
            clauses.push((std::mem::take(&mut operator), version));
        }
    }
    // Two bare versions could be a range or a choice.
    if !operator.is_empty() || (clauses.len() > 1 && clauses.iter().any(|(operator, _)| operator.is_empty())) {
        return None;
    }
    let clauses: Option<Vec<_>> = clauses.iter().map(|(operator, version)| clause(operator, version)).collect();
    Some(clauses?.join(",")).filter(|range| !range.is_empty() && Specifiers::parse(range).is_some())
}

fn clause(operator: &str, written: &str) -> Option<String> {
    let series = [".*", ".x", ".X"].iter().find_map(|wildcard| written.strip_suffix(wildcard));
    let version = series.unwrap_or(written).trim_end_matches('+').trim_start_matches(['v', 'V']);
    Version::parse(version)?;
    let operator = match operator {
        "" | "=" | "==" if series.is_some() => return Some(format!("=={version}.*")),
        "!=" if series.is_some() => return Some(format!("!={version}.*")),
        "~=" | "~>" if version.contains('.') => "~=",
        "" | "^" | "~" | "~=" | "~>" | "=>" | "≥" => ">=",
        "=<" | "≤" => "<=",
        "=" => "==",
        other => other,
    };
    Some(format!("{operator}{version}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_notations_are_corrected() {
        for text in ["0.27", "^0.27", "~0.27", "=> 0.27", "v0.27", "0.27+", "≥0.27", ">=0.27.*"] {
            assert_eq!(meant(text).as_deref(), Some(">=0.27"), "{text}");
        }
        assert_eq!(meant(">= 0.27 <2").as_deref(), Some(">=0.27,<2"));
        assert_eq!(meant("1.x").as_deref(), Some("==1.*"));
        assert_eq!(meant("=2.0").as_deref(), Some("==2.0"));
    }

    #[test]
    fn nothing_is_guessed() {
        for text in ["soon", "", "*", "0.27 - 1.0", "3.12, 3.13", "^1 || ^2", ">="] {
            assert_eq!(meant(text), None, "{text}");
        }
    }
}
