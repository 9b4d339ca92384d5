//! Reads a pattern as JSON Schema means it, and respells it for Rust's `regex`, which Pydantic uses.

use super::{Class, Member, Node, Pattern};

const MAX_LENGTH: usize = 4000;
const MAX_NESTING: usize = 32;

type Parsed<T> = Result<T, &'static str>;

/// How `\w` and `\d` are spelled. ASCII is what JSON Schema means by them, and compiles far smaller.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    Unicode,
    Ascii,
}

struct Parser<'a> {
    rest: &'a str,
    source: String,
    words: Words,
    group_names: Vec<&'a str>,
}

pub fn pattern(text: &str, words: Words) -> Parsed<Pattern> {
    if text.len() > MAX_LENGTH {
        return Err("A pattern has at most 4,000 characters.");
    }
    let mut parser = Parser { rest: text, source: String::new(), words, group_names: Vec::new() };
    let ignores_case = parser.copy("(?i)");
    let root = parser.alternatives(0)?;
    if !parser.rest.is_empty() {
        return Err("A ) has no ( before it.");
    }
    Ok(Pattern { source: parser.source, root, ignores_case })
}

fn single(c: char) -> Member {
    Member::Range(c, c)
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    /// Moves past `read`, if it comes next, and writes `written` in its place.
    fn respell(&mut self, read: &str, written: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(read) else { return false };
        self.rest = rest;
        self.source.push_str(written);
        true
    }

    fn copy(&mut self, text: &str) -> bool {
        self.respell(text, text)
    }

    fn alternatives(&mut self, nesting: usize) -> Parsed<Node> {
        let mut options = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                let atom = self.atom(nesting)?;
                sequence.push(self.repeated(atom)?);
            }
            options.push(Node::Sequence(sequence));
            if !self.copy("|") {
                return Ok(Node::Either(options));
            }
        }
    }

    fn atom(&mut self, nesting: usize) -> Parsed<Node> {
        if self.rest.starts_with(['*', '+', '?']) || self.counts().is_some() {
            return Err("A *, +, ? or {n} has nothing before it to repeat.");
        }
        Ok(if self.copy("(") {
            self.group(nesting + 1)?
        } else if self.respell("[^]", r"[\s\S]") || self.copy(".") {
            Node::Set { members: vec![single('\n')], negated: true }
        } else if self.copy("[") {
            self.set()?
        } else if self.copy("^") || self.copy(r"\A") {
            Node::Start
        } else if self.copy("$") || self.copy(r"\z") || self.respell(r"\Z", r"\z") {
            Node::End
        } else if self.copy(r"\b") {
            Node::WordEdge { negated: false }
        } else if self.copy(r"\B") {
            Node::WordEdge { negated: true }
        } else if self.respell("{", r"\{") {
            Node::Set { members: vec![single('{')], negated: false }
        } else {
            Node::Set { members: self.members(["[", "]"])?, negated: false }
        })
    }

    fn group(&mut self, nesting: usize) -> Parsed<Node> {
        if nesting > MAX_NESTING {
            return Err("A pattern's groups nest at most 32 deep.");
        }
        if ["?=", "?!", "?<=", "?<!"].iter().any(|opening| self.rest.starts_with(opening)) {
            return Err("Pydantic refuses a pattern that looks ahead or behind.");
        }
        if self.copy("?P<") || self.copy("?<") {
            let name = self.rest.split('>').next().unwrap_or_default();
            let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_name || self.group_names.contains(&name) || !(self.copy(name) && self.copy(">")) {
                return Err("A group's name must be one word, used once.");
            }
            self.group_names.push(name);
        } else if !self.copy("?:") && self.rest.starts_with('?') {
            return Err("Of the groups that start with (?, only (?:…), named groups and an opening (?i) can be used.");
        }
        let inside = self.alternatives(nesting)?;
        if self.copy(")") { Ok(inside) } else { Err("A ( is never closed.") }
    }

    /// The `{n}`, `{n,}` or `{n,m}` that comes next: its text, and its counts.
    fn counts(&self) -> Option<(&'a str, usize, Option<usize>)> {
        let (inside, _) = self.rest.strip_prefix('{')?.split_once('}')?;
        let count = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
        let (min, max) = inside.split_once(',').unwrap_or((inside, inside));
        let max = if max.is_empty() { None } else { Some(count(max)?) };
        Some((&self.rest[..inside.len() + 2], count(min)?, max))
    }

    fn repeated(&mut self, node: Node) -> Parsed<Node> {
        let (text, min, max) = match self.rest.chars().next() {
            Some('*') => ("*", 0, None),
            Some('+') => ("+", 1, None),
            Some('?') => ("?", 0, Some(1)),
            _ => match self.counts() {
                Some(counts) => counts,
                None => return Ok(node),
            },
        };
        if max.is_some_and(|max| max < min) {
            return Err("In {n,m}, n cannot be more than m.");
        }
        self.copy(text);
        self.copy("?");
        Ok(Node::Repeat { node: Box::new(node), min, max })
    }

    fn set(&mut self) -> Parsed<Node> {
        let negated = self.copy("^");
        let mut members = Vec::new();
        while members.is_empty() || !self.copy("]") {
            let first = self.set_members(members.is_empty())?;
            let is_range = self.rest.starts_with('-') && !self.rest.starts_with("-]") && !self.hyphen_meets_class();
            match first[..] {
                [Member::Range(low, end)] if is_range && low == end => {
                    self.copy("-");
                    match self.set_members(false)?[..] {
                        [Member::Range(high, _)] if low <= high => members.push(Member::Range(low, high)),
                        _ => return Err("A range in […] must go upwards, like a-z."),
                    }
                }
                _ => members.extend(first),
            }
        }
        Ok(Node::Set { members, negated })
    }

    fn hyphen_meets_class(&self) -> bool {
        self.rest.strip_prefix("-\\").is_some_and(|rest| rest.starts_with(['d', 'D', 'w', 'W', 's', 'S', 'p', 'P']))
    }

    /// To Rust, `[` opens another set, and a doubled `&`, `~` or `-` is an operator.
    fn set_members(&mut self, is_first: bool) -> Parsed<Vec<Member>> {
        let next = self.rest.chars().next().ok_or("A [ is never closed.")?;
        let is_doubled = self.source.ends_with(next) || self.rest[next.len_utf8()..].starts_with(next);
        let needs_escape = match next {
            '[' | ']' => true,
            '&' | '~' => is_doubled,
            '-' => is_doubled || !(is_first || self.rest.starts_with("-]")),
            _ => false,
        };
        if needs_escape {
            self.source.push('\\');
        }
        self.members(["", ""])
    }

    /// One character or escape. `brackets` go around a class that is spelled out.
    fn members(&mut self, [open, close]: [&str; 2]) -> Parsed<Vec<Member>> {
        if self.words == Words::Ascii {
            let digits = Member::Range('0', '9');
            if self.respell(r"\d", &format!("{open}0-9{close}")) {
                return Ok(vec![digits]);
            }
            if self.respell(r"\w", &format!("{open}A-Za-z0-9_{close}")) {
                return Ok(vec![Member::Range('a', 'z'), Member::Range('A', 'Z'), digits, single('_')]);
            }
        }
        let start = self.rest;
        let member = match self.next() {
            Some('\\') => self.escape()?,
            other => single(other.ok_or("The pattern ends too soon.")?),
        };
        match (&start[..start.len() - self.rest.len()], member) {
            (r"\0", _) => self.source.push_str(r"\x00"),
            // Escaped, these would be the edges of a word, or an error.
            (read, Member::Range(c, _)) if read.ends_with(['<', '>']) || !read.is_ascii() => self.source.push(c),
            (read, _) => self.source.push_str(read),
        }
        Ok(vec![member])
    }

    fn escape(&mut self) -> Parsed<Member> {
        let letter = self.next().ok_or(r"A \ at the end escapes nothing.")?;
        let class = |class| Member::Class { class, negated: letter.is_uppercase() };
        Ok(match letter {
            'd' | 'D' => class(Class::Digit),
            's' | 'S' => class(Class::Space),
            'w' | 'W' => class(Class::Word),
            'p' | 'P' => class(self.property()?),
            'n' => single('\n'),
            'r' => single('\r'),
            't' => single('\t'),
            'f' => single('\x0c'),
            'v' => single('\x0b'),
            'x' => self.code_point(2)?,
            'u' => self.code_point(4)?,
            '0' if !self.rest.starts_with(|c: char| c.is_ascii_digit()) => single('\0'),
            '0'..='9' | 'k' => return Err("Pydantic refuses a pattern that refers back to a group."),
            _ if letter.is_ascii_alphabetic() => return Err(r"A \ stands before a letter that it cannot escape."),
            _ => single(letter),
        })
    }

    fn property(&mut self) -> Parsed<Class> {
        const NAMES: [(&str, Class); 5] = [
            ("{L}", Class::Letter),
            ("{Lu}", Class::Upper),
            ("{Ll}", Class::Lower),
            ("{N}", Class::Digit),
            ("{Nd}", Class::Digit),
        ];
        let known = NAMES.into_iter().find(|(name, _)| self.respell(name, ""));
        known.map(|(_, class)| class).ok_or(r"Of the \p{…} classes, only L, Lu, Ll, N and Nd can be used.")
    }

    fn code_point(&mut self, digits: usize) -> Parsed<Member> {
        let hex = self.rest.get(..digits).filter(|hex| !hex.starts_with('+'));
        let c = hex.and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        let c = c.ok_or(r"\x takes two hex digits and \u four, which cannot be half of a surrogate pair.")?;
        self.rest = &self.rest[digits..];
        Ok(single(c))
    }
}
