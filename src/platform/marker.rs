//! The condition after a requirement's semicolon, as Python's `packaging` reads and evaluates it.

use super::requirement::normalize_name;
use super::scanner::Scanner;
use super::version::Specifier;

/// Python's own parser runs out of stack at about this many parentheses.
const DEPTH: usize = 490;

const VERSION_VARIABLES: [&str; 4] =
    ["python_version", "python_full_version", "implementation_version", "platform_release"];
const TEXT_VARIABLES: [&str; 10] = [
    "os_name",
    "sys_platform",
    "platform_system",
    "platform_version",
    "platform_machine",
    "platform_python_implementation",
    "implementation_name",
    "extra",
    "extras",
    "dependency_groups",
];

/// The values that a marker can ask about, on Linux with CPython.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub python: &'a str,
    pub machine: &'a str,
    pub kernel_release: &'a str,
    pub kernel_version: &'a str,
}

impl Environment<'_> {
    fn get(&self, variable: &str) -> Option<&str> {
        Some(match variable {
            "python_version" => self.python.match_indices('.').nth(1).map_or(self.python, |(at, _)| &self.python[..at]),
            "python_full_version" | "implementation_version" => self.python,
            "os_name" => "posix",
            "sys_platform" => "linux",
            "platform_system" => "Linux",
            "platform_machine" => self.machine,
            "platform_release" => self.kernel_release,
            "platform_version" => self.kernel_version,
            "platform_python_implementation" => "CPython",
            "implementation_name" => "cpython",
            "extra" => "",
            _ => return None,
        })
    }
}

/// Kept flat, so that nothing recurses. `and` is implied between neighbors.
#[derive(Clone, Debug)]
pub struct Marker(Vec<MarkerStep>);

#[derive(Clone, Debug)]
enum MarkerStep {
    Open,
    Close,
    Or,
    Compare(Operand, &'static str, Operand),
}

#[derive(Clone, Debug)]
struct Operand {
    text: String,
    is_variable: bool,
}

impl Marker {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let scanner = &mut Scanner::new(text);
        let mut steps = Vec::new();
        let mut depth = 0;
        loop {
            while sign(scanner, "(") {
                depth += 1;
                steps.push(MarkerStep::Open);
            }
            if depth > DEPTH {
                return None;
            }
            steps.push(MarkerStep::Compare(operand(scanner)?, operator(scanner)?, operand(scanner)?));
            while sign(scanner, ")") {
                depth = depth.checked_sub(1)?;
                steps.push(MarkerStep::Close);
            }
            match word(scanner) {
                "and" => {}
                "or" => steps.push(MarkerStep::Or),
                "" if scanner.is_done() && depth == 0 => return Some(Self(steps)),
                _ => return None,
            }
        }
    }

    /// The processor and kernel of a platform's server are not known, so two very different ones are tried.
    pub fn on_likely_servers(&self, python: &str) -> [Option<bool>; 2] {
        [
            Environment { python, machine: "x86_64", kernel_release: "4.14.0", kernel_version: "#1 SMP" },
            Environment {
                python,
                machine: "aarch64",
                kernel_release: "6.12.0-generic",
                kernel_version: "#1-Ubuntu SMP",
            },
        ]
        .map(|server| self.evaluate(&server))
    }

    /// `None` where Python raises an error, as for `os_name ~= "posix"`.
    pub fn evaluate(&self, environment: &Environment) -> Option<bool> {
        // Whether an earlier alternative held, and whether the present one does so far.
        let (mut earlier, mut present) = (false, true);
        let mut outer = Vec::new();
        for step in &self.0 {
            (earlier, present) = match step {
                MarkerStep::Open => {
                    outer.push((earlier, present));
                    (false, true)
                }
                MarkerStep::Close => outer.pop().map(|(before, around)| (before, around && (earlier || present)))?,
                MarkerStep::Or => (earlier || present, true),
                MarkerStep::Compare(left, operator, right) => {
                    (earlier, compare(left, operator, right, environment)? && present)
                }
            };
        }
        Some(earlier || present)
    }
}

fn compare(left: &Operand, operator: &str, right: &Operand, environment: &Environment) -> Option<bool> {
    // `packaging` takes one side as the variable and the other as text, whatever they are.
    let (variable, other) = if left.is_variable { (left, right) } else { (right, left) };
    let value = environment.get(&variable.text)?;
    let text = if variable.text == "extra" { normalize_name(&other.text) } else { other.text.clone() };
    let (left, right) = if left.is_variable { (value, text.as_str()) } else { (text.as_str(), value) };
    if VERSION_VARIABLES.contains(&variable.text.as_str())
        && let Some(specifier) = Specifier::parse(&format!("{operator}{right}"))
    {
        return Some(specifier.contains_text(left));
    }
    match operator {
        "in" => Some(right.contains(left)),
        "not in" => Some(!right.contains(left)),
        "==" | "<=" | ">=" => Some(left == right),
        "!=" => Some(left != right),
        "<" | ">" => Some(false),
        _ => None,
    }
}

fn sign(scanner: &mut Scanner, sign: &str) -> bool {
    scanner.skip_blanks();
    scanner.eat(sign)
}

fn word<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    scanner.skip_blanks();
    scanner.take_while(|character| character.is_alphanumeric() || matches!(character, '_' | '.'))
}

fn operator(scanner: &mut Scanner) -> Option<&'static str> {
    match word(scanner) {
        "in" => Some("in"),
        "not" => (word(scanner) == "in").then_some("not in"),
        "" => scanner.eat_any(&Specifier::OPERATORS),
        _ => None,
    }
}

fn operand(scanner: &mut Scanner) -> Option<Operand> {
    let name = match word(scanner) {
        "" => return quoted(scanner).map(|text| Operand { text, is_variable: false }),
        "python_implementation" | "platform.python_implementation" => "platform_python_implementation".into(),
        old @ ("os.name" | "sys.platform" | "platform.version" | "platform.machine") => old.replace('.', "_"),
        name => name.into(),
    };
    let is_known = VERSION_VARIABLES.contains(&name.as_str()) || TEXT_VARIABLES.contains(&name.as_str());
    is_known.then_some(Operand { text: name, is_variable: true })
}

/// Text between quotes, which `packaging` hands to Python as a string literal.
fn quoted(scanner: &mut Scanner) -> Option<String> {
    let quote = scanner.eat_any(&["'", "\""])?;
    let body = scanner.take_while(if quote == "'" { |c| c != '\'' } else { |c| c != '"' });
    if !scanner.eat(quote) {
        return None;
    }
    let mut text = String::new();
    let mut characters = body.chars();
    while let Some(character) = characters.next() {
        match character {
            '\0' | '\n' | '\r' => return None,
            '\\' => match characters.next()? {
                '\n' => {}
                letter @ ('x' | 'u' | 'U') => {
                    let length = [2, 4, 8]["xuU".find(letter)?];
                    let (digits, rest) = characters.as_str().split_at_checked(length)?;
                    text.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
                    characters = rest.chars();
                }
                // No variable's value holds what the other escapes stand for.
                other => text.extend(['\\', other]),
            },
            other => text.push(other),
        }
    }
    Some(text)
}
