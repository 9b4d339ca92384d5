//! How a member's name becomes text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

const UTF8_FLAG: u16 = 1 << 11;

/// Code page 437, from byte 0x80 on.
const UPPER_HALF: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                          └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// `None` if the name is flagged as UTF-8 and is not.
pub fn decode(name: &[u8], flags: u16) -> Option<Cow<'_, str>> {
    if flags & UTF8_FLAG != 0 || name.is_ascii() {
        return str::from_utf8(name).ok().map(Cow::Borrowed);
    }
    let upper_half: Vec<char> = UPPER_HALF.chars().collect();
    let character = |&byte: &u8| if byte.is_ascii() { byte.into() } else { upper_half[usize::from(byte - 0x80)] };
    Some(name.iter().map(character).collect())
}

/// The path that was meant, if a part of it is UTF-8 that was read as code page 437. Real names never look like that.
pub fn restore_name(path: &str) -> Option<String> {
    let byte = |character: char| match character.is_ascii() {
        true => Some(character as u8),
        false => UPPER_HALF.chars().position(|known| known == character).map(|index| 0x80 + index as u8),
    };
    let restore_part = |part: &str| {
        let meant = String::from_utf8(part.chars().map(byte).collect::<Option<_>>()?).ok()?;
        // macOS stores `ü` as two characters, and the code that names the file has it as one.
        Some(meant.nfc().collect::<String>())
    };
    if path.is_ascii() {
        return None;
    }
    let parts: Vec<String> = path.split('/').map(|part| restore_part(part).unwrap_or_else(|| part.into())).collect();
    Some(parts.join("/")).filter(|restored| restored != path)
}

/// Whether a sign of code page 437 touches a letter, as where the letters of another code page were misread.
pub fn looks_garbled(path: &str) -> bool {
    let is_sign =
        |character: char| "¢¥₧ƒ⌐¬∞∩≡⌠⌡∙√".contains(character) || ('\u{2500}'..='\u{259f}').contains(&character);
    let mut pairs = path.chars().zip(path.chars().skip(1));
    !path.is_ascii() && pairs.any(|(a, b)| (is_sign(a) && b.is_alphabetic()) || (a.is_alphabetic() && is_sign(b)))
}

/// Python ends a name at its first NUL.
pub fn cut_at_nul(name: Cow<str>) -> Cow<str> {
    match name.split_once('\0') {
        Some((before, _)) => before.to_owned().into(),
        None => name,
    }
}
