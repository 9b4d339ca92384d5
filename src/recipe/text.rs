//! Cleans typed and pasted text.

/// One line, with single spaces, and without the invisible characters that pasting brings along.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return Vec::from_iter(text.split_ascii_whitespace()).join(" ");
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()) {
        let word = word.trim_matches(|c| is_invisible(c) || is_joiner(c));
        if !line.is_empty() && !word.is_empty() {
            line.push(' ');
        }
        line.extend(word.chars().filter(|&c| !is_invisible(c)));
    }
    line
}

pub fn is_blank(text: &str) -> bool {
    tidy(text).is_empty()
}

/// A whole file with LF line endings, a final one, and no byte order mark.
pub fn tidy_file(text: &str) -> String {
    text.trim_start_matches('\u{feff}').trim_end().lines().flat_map(|line| [line, "\n"]).collect()
}

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// These are kept inside a word, because emoji and Persian need them.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// The runs of ASCII letters and digits in a text, with accents and apostrophes dropped and `&` spelled out.
pub fn ascii_words(text: &str) -> Vec<String> {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            '&' => plain.push_str(" and "),
            _ if c.is_ascii_alphanumeric() => plain.push(c),
            _ if c.is_uppercase() => plain.push_str(&unaccented(c).to_ascii_uppercase()),
            _ => plain.push_str(unaccented(c)),
        }
    }
    plain.split_ascii_whitespace().map(String::from).collect()
}

/// The ASCII spelling of a Latin letter, and a space for anything else.
fn unaccented(c: char) -> &'static str {
    const SPELLINGS: &str = "a:àáâãäåāăąạảấầẩẫậắằẳẵặ ae:æ c:çćĉċč d:ďđð e:èéêëēĕėęěẹẻẽếềểễệ g:ĝğġģ h:ĥħ \
        i:ìíîïĩīĭįıỉị j:ĵ k:ķ l:ĺļľŀł n:ñńņň o:òóôõöøōŏőơọỏốồổỗộớờởỡợ oe:œ r:ŕŗř s:śŝşšș ss:ß t:ţťŧț th:þ \
        u:ùúûüũūŭůűųưụủứừửữự w:ŵ y:ýÿŷỳỵỷỹ z:źżž";
    if c.is_ascii() {
        return " ";
    }
    let lower = c.to_lowercase().next().unwrap_or(c);
    let mut groups = SPELLINGS.split(' ').filter(|group| group.contains(lower));
    groups.find_map(|group| group.split(':').next()).unwrap_or(" ")
}

/// The first `length` characters.
pub fn cut(text: &str, length: usize) -> &str {
    if text.len() <= length {
        return text;
    }
    text.char_indices().nth(length).map_or(text, |(end, _)| &text[..end])
}
