//! Reads docstrings in Google's, Sphinx's and NumPy's styles.

use ruff_python_ast::Stmt;
use rustc_hash::FxHashMap;

use crate::platform::names::is_among;
use crate::recipe::text::tidy;

/// The headings of the sections that describe parameters or fields.
const PARAMETER_HEADINGS: [&str; 9] = [
    "args",
    "arguments",
    "attributes",
    "keyword args",
    "keyword arguments",
    "other parameters",
    "parameters",
    "params",
    "optional args",
];
/// The headings of the sections that are written for Python programmers. Any other section stays in the description.
const SKIPPED_HEADINGS: [&str; 11] = [
    "example",
    "examples",
    "methods",
    "raise",
    "raises",
    "references",
    "return",
    "returns",
    "see also",
    "yield",
    "yields",
];
const SPHINX_PARAMETERS: &str = "arg argument ivar key keyword param parameter var";
const SPHINX_SKIPPED: &str = "except exception meta raise raises return returns rtype vartype yield yields ytype";

#[derive(Default)]
pub struct Docstring {
    /// The prose outside the sections, on one line.
    pub description: String,
    parameters: FxHashMap<String, ParameterDoc>,
}

#[derive(Default)]
struct ParameterDoc {
    type_name: String,
    description: String,
}

/// The string that a body starts with, if any.
pub fn text(body: &[Stmt]) -> &str {
    let literal = body.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
    literal.map_or("", |literal| literal.value.to_str())
}

impl Docstring {
    pub fn of(body: &[Stmt]) -> Self {
        Self::parse(text(body))
    }

    pub fn description_of(&self, name: &str) -> &str {
        self.parameters.get(name).map_or("", |parameter| &parameter.description)
    }

    /// Without a trailing `, optional`.
    pub fn type_of(&self, name: &str) -> &str {
        let given = self.parameters.get(name).map_or("", |parameter| &parameter.type_name);
        given.split(", optional").next().and_then(|it| it.split(", default").next()).unwrap_or_default().trim()
    }

    fn parse(text: &str) -> Self {
        let lines = dedented(text);
        let mut docstring = Self::default();
        let mut rest = &lines[..];
        while !rest.is_empty() {
            let used = docstring.numpy_section(rest);
            let used = used.or_else(|| docstring.google_section(rest)).or_else(|| docstring.sphinx_field(rest));
            let used = used.or_else(|| doctest(rest)).unwrap_or_else(|| {
                docstring.description.extend([rest[0], " "]);
                1
            });
            rest = &rest[used..];
        }
        Self { description: tidy(&docstring.description), ..docstring }
    }

    /// Like the two below, this gives the number of lines that it read.
    fn numpy_section(&mut self, lines: &[&str]) -> Option<usize> {
        let heading = numpy_heading(lines)?;
        let end = (2..lines.len()).find(|&start| numpy_heading(&lines[start..]).is_some()).unwrap_or(lines.len());
        if is_listed(&PARAMETER_HEADINGS, heading) {
            for (first, more) in entries(&lines[2..end]) {
                let (names, type_name) = first.split_once(':').unwrap_or((first, ""));
                names.split(',').take(20).for_each(|name| self.add(name, type_name, &more));
            }
        } else if !is_listed(&SKIPPED_HEADINGS, heading) {
            self.description.extend([heading, ": "]);
            return Some(2);
        }
        Some(end)
    }

    fn google_section(&mut self, lines: &[&str]) -> Option<usize> {
        let (heading, inline) = lines[0].split_once(':')?;
        let has_parameters = is_listed(&PARAMETER_HEADINGS, heading);
        if !has_parameters && !is_listed(&SKIPPED_HEADINGS, heading) {
            return None;
        }
        let mut length = indented_under(lines).len();
        if length == 0 && inline.trim().is_empty() {
            // The entries are not indented, so only a blank line ends them.
            length = lines[1..].iter().take_while(|line| !line.is_empty()).count();
        }
        let inline = [inline.trim()];
        for (first, more) in entries(&inline).chain(entries(&lines[1..=length])).filter(|_| has_parameters) {
            let (name, type_name, description) = google_entry(first);
            self.add(name, type_name, &format!("{description} {more}"));
        }
        Some(1 + length)
    }

    fn sphinx_field(&mut self, lines: &[&str]) -> Option<usize> {
        let (label, first) = lines[0].trim_start().strip_prefix([':', '@'])?.split_once(':')?;
        let (kind, subject) = label.split_once(' ').unwrap_or((label, ""));
        if kind != "type" && !is_among(SPHINX_PARAMETERS, kind) && !is_among(SPHINX_SKIPPED, kind) {
            return None;
        }
        let more = indented_under(lines);
        let text = format!("{first} {}", more.join(" "));
        if kind == "type" {
            self.add(subject, &text, "");
        } else if is_among(SPHINX_PARAMETERS, kind) {
            let (type_name, name) = subject.trim().rsplit_once(' ').unwrap_or(("", subject));
            self.add(name, type_name, &text);
        }
        Some(1 + more.len())
    }

    fn add(&mut self, name: &str, type_name: &str, description: &str) {
        let parameter = self.parameters.entry(name.trim_matches([' ', '-', '*', '`']).into()).or_default();
        for (own, given) in [(&mut parameter.type_name, type_name), (&mut parameter.description, description)] {
            if own.is_empty() {
                *own = tidy(given);
            }
        }
    }
}

/// The lines without the indentation that all but the first share.
fn dedented(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    let shared = lines.clone().skip(1).filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    lines
        .enumerate()
        .map(|(at, line)| if at == 0 { line.trim_start() } else { &line[shared.min(line.len())..] })
        .collect()
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn is_listed(headings: &[&str], heading: &str) -> bool {
    headings.iter().any(|listed| listed.eq_ignore_ascii_case(heading.trim_matches([' ', '\t', '*', '#', ':'])))
}

fn numpy_heading<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let underline = lines.get(1)?.trim();
    let is_underline = underline.len() >= 3 && underline.bytes().all(|byte| byte == b'-');
    Some(lines[0].trim()).filter(|heading| is_underline && !heading.is_empty())
}

fn doctest(lines: &[&str]) -> Option<usize> {
    lines[0].trim_start().starts_with(">>>").then(|| lines.iter().take_while(|line| !line.is_empty()).count())
}

/// The lines after the first that are indented further, without blank ones at the end.
fn indented_under<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let depth = indentation(lines[0]);
    let length = lines[1..].iter().take_while(|line| line.is_empty() || indentation(line) > depth).count();
    &lines[1..=lines[..=length].iter().rposition(|line| !line.is_empty()).unwrap_or(0)]
}

/// Each outermost line, with the text that is indented under it.
fn entries<'a>(mut lines: &[&'a str]) -> impl Iterator<Item = (&'a str, String)> {
    std::iter::from_fn(move || {
        lines = &lines[lines.iter().position(|line| !line.is_empty())?..];
        let (first, more) = (lines[0].trim(), indented_under(lines));
        lines = &lines[1 + more.len()..];
        Some((first, more.join(" ")))
    })
}

/// Splits `name (type): description`, in which the type is optional and a dash may stand for the colon.
fn google_entry(line: &str) -> (&str, &str, &str) {
    let line = line.trim_start_matches(['-', '*', '`', ' ']);
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len()));
    let rest = rest.trim_start_matches(['*', '`', ' ']);
    let typed = rest.strip_prefix('(').and_then(|rest| rest.split_once("):").or(rest.split_once(')')));
    let (type_name, description) = typed.unwrap_or(("", rest));
    let description = description.trim_start();
    let after_separator = [":", "-- ", "- "].iter().find_map(|separator| description.strip_prefix(separator));
    (name, type_name, after_separator.unwrap_or(description))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_says_the_same() {
        for sections in [
            "Args:\n    port (str): A port: any\n        one.\n    days: -1 is all.\n\nReturns:\n    The tides.",
            "Parameters:\n- `port` (str, optional) - A port: any one.\n- days: -1 is all.\n\nReturns: The tides.",
            ":param str port: A port: any\n    one.\n:param days: -1 is all.\n:returns: The tides.\n:rtype: list",
            "@param port: A port: any one.\n@type port: str\n@param days: -1 is all.\n\n>>> tides()\n[]",
            "Parameters\n----------\nport : str, optional\n    A port: any\n    one.\ndays\n    -1 is all.\n\n\
             Returns\n-------\nlist\n    The tides.",
        ] {
            let text = format!("Gives the tides.\n\nNote: in\n:class:`UTC`.\n\n{sections}\n").replace('\n', "\n    ");
            let docstring = Docstring::parse(&text);
            assert_eq!(docstring.description, "Gives the tides. Note: in :class:`UTC`.", "{text}");
            assert_eq!(docstring.description_of("port"), "A port: any one.", "{text}");
            assert_eq!(docstring.description_of("days"), "-1 is all.", "{text}");
            assert_eq!([docstring.type_of("port"), docstring.type_of("days")], ["str", ""], "{text}");
        }
    }
}
