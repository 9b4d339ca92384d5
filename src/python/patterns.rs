//! Whether Python's `re` compiles a regular expression.

use super::problem::Problem;
use super::values::{Arguments, Value};
use crate::finding::rules::code as rules;
use crate::platform::names::is_identifier;

pub enum Validity {
    Accepted,
    Refused(Problem),
    Unsure,
}

/// What is wrong with a pattern, as the end of a sentence. `None` for syntax that is beyond this check.
type PatternError = Option<&'static str>;

/// Judges `re.compile(pattern, flags)`.
pub fn judge_call(arguments: &Arguments) -> Validity {
    let (mut flags, mut pending) = (String::new(), Vec::from_iter(arguments.get(1, "flags")));
    let is_plain = arguments.values().count() == 1 + pending.len();
    while let Some(flag) = pending.pop() {
        match flag {
            Value::CallResult(call) if call.class == "re.RegexFlag" && flags.len() < 100 => {
                // The first letter of a flag's name tells it from the others.
                flags.push(call.by.chars().nth("re.".len()).unwrap_or_default());
                pending.extend(&call.arguments.positional);
            }
            _ => return Validity::Unsure,
        }
    }
    let is_contradictory = flags.contains('A') && flags.contains('U');
    match arguments.get(0, "pattern") {
        Some(Value::Str(pattern)) if is_plain && !is_contradictory => judge(pattern, flags.contains(['X', 'V'])),
        _ => Validity::Unsure,
    }
}

pub fn judge(pattern: &str, is_verbose: bool) -> Validity {
    let leading = pattern.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
    let leading = leading.filter(|(flags, _)| !flags.is_empty() && flags.chars().all(|it| "imsx".contains(it)));
    let (flags, rest) = leading.unwrap_or(("", pattern));
    match check(rest, is_verbose || flags.contains('x')) {
        Ok(()) => Validity::Accepted,
        Err(None) => Validity::Unsure,
        Err(Some(fault)) => {
            let help = "To match a character such as `(`, `[` or `*` itself, put a backslash before it.";
            let message = format!("This regular expression {fault}.");
            Validity::Refused(Problem::new("re.error", &rules::PATTERN_INVALID, message, help))
        }
    }
}

fn check(pattern: &str, is_verbose: bool) -> Result<(), PatternError> {
    let mut rest = pattern;
    // For each open group: whether it looks behind, and its number if it has one.
    let (mut open, mut names, mut groups) = (Vec::<(bool, Option<u32>)>::new(), Vec::new(), 0);
    let (mut can_repeat, mut is_repeated) = (false, false);
    while let Some(character) = take(&mut rest) {
        if is_verbose && (character == '#' || " \t\n\r\x0b\x0c".contains(character)) {
            let comment = if character == '#' { rest.split('\n').next().unwrap_or_default() } else { "" };
            rest = rest.get(comment.len()..).filter(|_| !comment.ends_with('\\')).ok_or(None)?;
            continue;
        }
        let was_repeated = std::mem::take(&mut is_repeated);
        let count = (character == '{').then(|| counted_repetition(&mut rest)).flatten();
        let looks_behind = open.iter().any(|(looks_behind, _)| *looks_behind);
        match character {
            _ if open.len() > 50 => return Err(None),
            _ if matches!(character, '*' | '+' | '?') || count.is_some() => {
                match count {
                    _ if was_repeated => return Err(Some("repeats a repetition")),
                    _ if !can_repeat => return Err(Some("has nothing before a `*`, `+` or `?` to repeat")),
                    Some((least, most)) if least > 10_000 || most.is_some_and(|it| it > 1_000_000) => return Err(None),
                    Some((least, Some(most))) if least > most => {
                        return Err(Some("has a repetition whose minimum is above its maximum"));
                    }
                    _ if looks_behind && count.is_none_or(|(least, most)| Some(least) != most) => return Err(None),
                    _ => {}
                }
                rest = rest.strip_prefix(['?', '+']).unwrap_or(rest);
                is_repeated = true;
            }
            '\\' if let Some(group @ 1..) = rest.chars().next().and_then(|it| it.to_digit(10)) => {
                rest = &rest[1..];
                if looks_behind || rest.starts_with(|it: char| it.is_ascii_digit()) {
                    return Err(None);
                }
                if group > groups || open.iter().any(|(_, number)| *number == Some(group)) {
                    return Err(Some("refers to a group that it does not have"));
                }
                can_repeat = true;
            }
            '\\' if let Some(after) = rest.strip_prefix(['A', 'b', 'B', 'z', 'Z']) => {
                (rest, can_repeat) = (after, false)
            }
            '\\' => can_repeat = escape(&mut rest).map(|_| true)?,
            '[' => can_repeat = character_set(&mut rest).map(|()| true)?,
            '(' => {
                let prefixes = ["?:", "?=", "?!", "?>", "?<=", "?<!", "?P<", "?i:", "?s:"];
                let prefix = prefixes.into_iter().find(|it| rest.starts_with(it));
                rest = &rest[prefix.map_or(0, str::len)..];
                match prefix {
                    Some("?P<") => {
                        let (name, after) = rest.split_once('>').ok_or("does not end the name of a group")?;
                        if !is_identifier(name) || names.contains(&name) || names.len() > 100 {
                            return Err((names.len() <= 100)
                                .then_some("has a group whose name is repeated, or is no Python name"));
                        }
                        names.push(name);
                        rest = after;
                    }
                    None if rest.starts_with("?<") => {
                        return Err(Some("names a group with `(?<`, where Python needs `(?P<`"));
                    }
                    None if rest.starts_with("?i)") && !pattern.starts_with("(?") && !is_verbose => {
                        return Err(Some("sets flags elsewhere than at its start"));
                    }
                    None if rest.starts_with('?') => return Err(None),
                    _ => {}
                }
                let is_numbered = matches!(prefix, None | Some("?P<"));
                groups += u32::from(is_numbered);
                open.push((matches!(prefix, Some("?<=" | "?<!")), is_numbered.then_some(groups)));
                can_repeat = false;
            }
            ')' => can_repeat = open.pop().map(|_| true).ok_or("closes a parenthesis that it never opened")?,
            '|' if looks_behind => return Err(None),
            _ => can_repeat = !matches!(character, '|' | '^' | '$'),
        }
    }
    if open.is_empty() { Ok(()) } else { Err(Some("opens a parenthesis and never closes it")) }
}

fn take(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

/// Reads `2,5}`, if that is what follows a brace.
fn counted_repetition(rest: &mut &str) -> Option<(u64, Option<u64>)> {
    let (inside, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ',')?);
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    let bound = |text: &str| (!text.is_empty()).then(|| text.parse().unwrap_or(u64::MAX));
    *rest = after.strip_prefix('}').filter(|_| !inside.is_empty() && !most.contains(','))?;
    Some((bound(least).unwrap_or(0), bound(most)))
}

/// Reads what follows a backslash. Gives its character's code, or `None` for a class such as `\d`.
fn escape(rest: &mut &str) -> Result<Option<u32>, PatternError> {
    let escaped = take(rest).ok_or("ends with a lone backslash")?;
    match escaped {
        'd' | 'D' | 's' | 'S' | 'w' | 'W' => Ok(None),
        _ if let Some(index) = "abtnvfr".find(escaped) => Ok(Some(7 + index as u32)),
        'x' | 'u' | 'U' => {
            let length = if escaped == 'x' {
                2
            } else if escaped == 'u' {
                4
            } else {
                8
            };
            let (digits, after) = rest.split_at_checked(length).filter(|(it, _)| !it.starts_with('+')).ok_or(None)?;
            *rest = after;
            u32::from_str_radix(digits, 16).ok().filter(|code| *code <= 0x10_ffff).map(Some).ok_or(None)
        }
        'N' | '0'..='9' => Err(None),
        'a'..='z' | 'A'..='Z' => Err(Some("has a backslash before a letter that Python's `re` does not know")),
        _ => Ok(Some(escaped.into())),
    }
}

/// Reads up to the `]` that ends a set.
fn character_set(rest: &mut &str) -> Result<(), PatternError> {
    let member = |rest: &mut &str| match take(rest).ok_or("opens a square bracket and never closes it")? {
        '\\' => escape(rest),
        plain => Ok(Some(plain.into())),
    };
    *rest = rest.strip_prefix('^').unwrap_or(rest);
    loop {
        let first = member(rest)?;
        if let Some(after) = rest.strip_prefix('-').filter(|after| !after.starts_with(']')) {
            *rest = after;
            if first.zip(member(rest)?).is_none_or(|(first, last)| last < first) {
                return Err(Some("has a range in square brackets that runs backwards or from a class; put `-` last"));
            }
        }
        if let Some(after) = rest.strip_prefix(']') {
            *rest = after;
            return Ok(());
        }
    }
}
