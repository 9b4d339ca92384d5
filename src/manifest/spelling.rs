//! Finds the word that was meant.

/// The one known word that differs only in case, punctuation or a slip of the fingers.
pub fn meant<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    let written = letters(written);
    let distance = |word: &str| {
        let word = letters(word);
        let allowed = if word.len() < 8 { 1 } else { 2 };
        let is_near = written.len().abs_diff(word.len()) <= allowed;
        is_near.then(|| strsim::osa_distance(&written, &word)).filter(|distance| *distance <= allowed)
    };
    let least = known.iter().filter_map(|word| distance(word)).min()?;
    let mut nearest = known.iter().filter(|word| distance(word) == Some(least));
    nearest.next().copied().filter(|_| nearest.next().is_none())
}

fn letters(word: &str) -> String {
    word.to_lowercase().replace(['-', '_', ' '], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_near_word_is_offered() {
        assert_eq!(meant("displayName", &["display-name", "slug"]), Some("display-name"));
        assert_eq!(meant("timeuot", &["timeout", "tools"]), Some("timeout"));
        assert_eq!(meant("colour", &["tools", "icon"]), None);
        assert_eq!(meant("nape", &["name", "tape"]), None);
    }
}
