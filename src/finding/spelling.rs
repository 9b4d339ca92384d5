//! Finds the word that was meant.

/// The one known word that differs only in case, punctuation or a typo.
pub fn meant<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    let (written_length, written_set) = outline(written);
    let written: String = letters(written).collect();
    let distance = |word: &str| {
        let (length, set) = outline(word);
        let allowed = if length < 8 { 1 } else { 2 };
        // A typo changes the length by at most one, and the set of letters by at most two. Most words stop here.
        let is_near = written_length.abs_diff(length) <= allowed && (written_set ^ set).count_ones() <= 2 * allowed;
        let distance = || strsim::osa_distance(&written, &letters(word).collect::<String>());
        is_near.then(distance).filter(|distance| *distance <= allowed as usize)
    };
    let least = known.iter().filter_map(|word| distance(word)).min()?;
    let mut nearest = known.iter().filter(|word| distance(word) == Some(least));
    nearest.next().copied().filter(|_| nearest.next().is_none())
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|letter| !matches!(letter, '-' | '_' | ' ')).map(|letter| letter.to_ascii_lowercase())
}

/// How many letters a word has, and a bit for each kind.
fn outline(word: &str) -> (u32, u64) {
    letters(word).fold((0, 0), |(length, set), letter| (length + 1, set | 1 << (letter as u32 % 64)))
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
