//! The regular expressions that Python's `re` refuses.

use super::problem::Problem;
use super::values::Arguments;
use crate::finding::rules::code as rules;
use crate::platform::names::is_identifier;

/// The functions of `re` that take a pattern first, and the position of their flags.
const FUNCTIONS: [(&str, usize); 8] = [
    ("re.compile", 1),
    ("re.match", 2),
    ("re.search", 2),
    ("re.fullmatch", 2),
    ("re.findall", 2),
    ("re.finditer", 2),
    ("re.split", 3),
    ("re.sub", 4),
];

/// What `re` would raise for a call with a plainly malformed pattern.
pub fn problem_in_call(path: &str, arguments: &Arguments) -> Option<Problem> {
    let (_, position) = FUNCTIONS.iter().find(|(function, _)| *function == path)?;
    let flags = arguments.get(*position, "flags");
    let flags = flags.map_or(Vec::new(), |flags| flags.parts_of("typing.Union").map_or(vec![flags], <[_]>::to_vec));
    let names: Vec<_> = flags.iter().map(|it| it.path()).collect::<Option<_>>()?;
    python_problem(
        arguments.get(0, "pattern")?.as_str()?,
        names.iter().any(|name| ["re.X", "re.VERBOSE"].contains(name)),
    )
}

pub fn python_problem(pattern: &str, is_verbose: bool) -> Option<Problem> {
    let flags = pattern.strip_prefix("(?").and_then(|rest| rest.split(|it: char| !it.is_ascii_lowercase()).next());
    let fault = python_fault(pattern, is_verbose || flags.is_some_and(|flags| flags.contains('x'))).err()?;
    let help = "To match a character such as `(`, `[` or `*` itself, put a backslash before it.";
    Some(Problem::new("re.error", &rules::PATTERN_INVALID, format!("This regular expression {fault}."), help))
}

/// `Ok` also where the rest of the pattern is beyond this check.
fn python_fault(pattern: &str, is_verbose: bool) -> Result<(), &'static str> {
    let mut rest = pattern;
    // For each open group: whether it looks behind.
    let (mut open, mut names, mut groups) = (Vec::new(), Vec::new(), 0);
    let (mut can_repeat, mut is_repeated) = (false, false);
    while let Some(character) = take(&mut rest) {
        let was_repeated = std::mem::take(&mut is_repeated);
        let count = (character == '{').then(|| counted_repetition(&mut rest)).flatten();
        match character {
            '#' if is_verbose => rest = rest.split_once('\n').unwrap_or_default().1,
            _ if is_verbose && character.is_ascii_whitespace() => {}
            _ if matches!(character, '*' | '+' | '?') || count.is_some() => {
                match count {
                    _ if was_repeated => return Err("repeats a repetition"),
                    _ if !can_repeat => return Err("has nothing before a `*`, `+` or `?` to repeat"),
                    Some((least, most)) if least > most => {
                        return Err("has a repetition whose least is above its most");
                    }
                    _ if open.last() == Some(&true) && count.is_none_or(|(least, most)| least != most) => {
                        return Err("looks behind for something of no fixed length");
                    }
                    _ => {}
                }
                rest = rest.strip_prefix(['?', '+']).unwrap_or(rest);
                is_repeated = true;
            }
            '\\' => {
                let escaped = escape(&mut rest, "AbBzZ")?;
                let is_reference = escaped.to_digit(10).is_some_and(|group| group > groups);
                if is_reference && !rest.starts_with(|next: char| next.is_ascii_digit()) {
                    return Err("refers to a group that it does not have");
                }
                can_repeat = !"AbBzZ".contains(escaped);
            }
            '[' => can_repeat = character_set(&mut rest).map(|()| true)?,
            '(' => {
                let prefix = ["?:", "?=", "?!", "?>", "?<=", "?<!", "?P<"].into_iter().find(|it| rest.starts_with(it));
                rest = &rest[prefix.map_or(0, str::len)..];
                match prefix {
                    Some("?P<") => {
                        let (name, after) = rest.split_once('>').ok_or("does not end the name of a group")?;
                        if !is_identifier(name) || names.iter().take(100).any(|it| *it == name) {
                            return Err("has a group whose name is repeated, or is no Python name");
                        }
                        names.push(name);
                        (rest, groups) = (after, groups + 1);
                    }
                    None if rest.starts_with("?<") => {
                        return Err("names a group with `(?<`, where Python needs `(?P<`");
                    }
                    None if let Some(flags) = rest.strip_prefix('?') => {
                        let is_first = rest.len() + 1 == pattern.len();
                        match flags.trim_start_matches(|c| "aimsux".contains(c)).strip_prefix(')') {
                            Some(after) if is_first => rest = after,
                            Some(_) if !pattern.starts_with("(?") && !is_verbose => {
                                return Err("sets flags elsewhere than at its start");
                            }
                            None if !flags
                                .trim_start_matches(|it| "aimsux-".contains(it))
                                .starts_with([':', '#', '(', ')'])
                                && !flags.starts_with("P=") =>
                            {
                                return Err("has something after `(?` that Python's `re` does not know");
                            }
                            _ => return Ok(()),
                        }
                        continue;
                    }
                    None => groups += 1,
                    Some(_) => {}
                }
                open.push(matches!(prefix, Some("?<=" | "?<!")));
                can_repeat = false;
            }
            ')' => can_repeat = open.pop().map(|_| true).ok_or("closes a bracket that it never opened")?,
            _ => can_repeat = !matches!(character, '|' | '^' | '$'),
        }
    }
    if open.is_empty() { Ok(()) } else { Err("opens a round bracket and never closes it") }
}

fn take(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Reads `2,5}`, if that is what follows a brace.
fn counted_repetition(rest: &mut &str) -> Option<(u64, u64)> {
    let (inside, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ',')?);
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    let bound = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let count = (bound(least, 0)?, bound(most, u64::MAX)?);
    *rest = after.strip_prefix('}').filter(|_| !inside.is_empty())?;
    Some(count)
}

/// Reads what follows a backslash. `anchors` are the letters allowed here besides the usual ones.
fn escape(rest: &mut &str, anchors: &str) -> Result<char, &'static str> {
    let escaped = take(rest).ok_or("ends with a lone backslash")?;
    let is_known = !escaped.is_ascii_alphabetic() || "afnrtvxuUNdDsSwW".contains(escaped) || anchors.contains(escaped);
    if escaped == 'N' {
        *rest = rest.split_once('}').map_or(rest, |(_, after)| after);
    }
    if is_known { Ok(escaped) } else { Err("has a backslash before a letter that Python's `re` does not know") }
}

/// Reads up to the `]` that ends a set.
fn character_set(rest: &mut &str) -> Result<(), &'static str> {
    const UNCLOSED: &str = "opens a square bracket and never closes it";
    // A character, and whether a backslash stands before it.
    let member = |rest: &mut &str| match take(rest).ok_or(UNCLOSED)? {
        '\\' => escape(rest, "b").map(|escaped| (escaped, true)),
        plain => Ok((plain, false)),
    };
    *rest = rest.strip_prefix('^').unwrap_or(rest);
    // After a numeric escape, the digits that follow are not characters of their own.
    let mut has_codes = false;
    loop {
        let first = member(rest)?;
        let is_range = rest.starts_with('-') && !rest.starts_with("-]");
        let last = if is_range { take(rest).map(|_| member(rest)).transpose()? } else { None };
        let any = |letters: &str| {
            [Some(first), last].iter().flatten().any(|(it, is_escaped)| *is_escaped && letters.contains(*it))
        };
        has_codes |= any("xuUN01234567abfnrtv");
        if last.is_some_and(|last| any("dDsSwW") || !has_codes && last.0 < first.0) {
            return Err("has a range in square brackets that runs backwards or from a class; put `-` last");
        }
        if let Some(after) = rest.strip_prefix(']') {
            *rest = after;
            return Ok(());
        }
    }
}
