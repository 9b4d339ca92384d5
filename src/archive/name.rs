//! How a member's name becomes text.

use std::borrow::Cow;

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

/// Python ends a name at its first NUL.
pub fn cut_at_nul(name: Cow<str>) -> Cow<str> {
    match name.split_once('\0') {
        Some((before, _)) => before.to_owned().into(),
        None => name,
    }
}
