//! Code that is built to exhaust the reader gets an answer, and never a wrong one.

use crate::support;

use toolsmith::check::{self, Options, Report, Verdict};

fn check(init: &str) -> Report {
    check::project(&support::project_with([("demo/__init__.py", init)]), &Options::default())
}

fn assert_too_large(report: &Report) {
    assert_eq!((report.verdict, support::rules(report)), (Verdict::Undetermined, vec!["code-too-large"]));
}

/// `first`, and then `step` 60 times, with `@` for its number and `#` for the one before.
fn doubling(first: &str, step: &str) -> String {
    let line = |number: usize| step.replace('@', &number.to_string()).replace('#', &(number - 1).to_string());
    [first.into()].into_iter().chain((1..=60).map(line)).collect::<Vec<_>>().join("\n")
}

fn check_model(definitions: &str, field: &str) -> Report {
    let tools = support::project().text("demo/tools.py").unwrap().replace("who: str", &format!("who: {field}"));
    let tools = tools.replace("class Who", &format!("from typing import *\n{definitions}\nclass Who"));
    check::project(&support::project_with([("demo/tools.py", tools.as_str())]), &Options::default())
}

#[test]
fn a_huge_file_is_not_parsed() {
    assert_too_large(&check(&"x = 1\n".repeat(7_000_000)));
}

#[test]
fn dense_files_are_counted_by_their_tokens() {
    let dense = format!("x = [{}]", "\n".repeat(1_600_000));
    let files = [("demo/__init__.py", "from . import a, b"), ("demo/a.py", &dense), ("demo/b.py", &dense)];
    assert_too_large(&check::project(&support::project_with(files), &Options::default()));
}

#[test]
fn deep_syntax_is_measured_before_it_is_parsed() {
    let many = |part: &str| part.repeat(100_000);
    let chains = ["-", "not ", "1 + ", "2 ** ", "a.", "lambda a, b: ", "a if b else ", "await ", "f() and "];
    let suffixes = ["()", "[0]", "(a, b=1)"].map(|suffix| format!("x = f{}", many(suffix)));
    let wrapped = format!("x = {}1{}", "(".repeat(100), format!("{})", " + 1".repeat(100)).repeat(100));
    for code in chains.map(|chain| format!("x = {}a", many(chain))).into_iter().chain(suffixes).chain([wrapped]) {
        assert_too_large(&check(&code));
    }
}

#[test]
fn nesting_is_refused_where_cpython_refuses_it() {
    let brackets = |depth| check(&format!("x = {}{}", "[".repeat(depth), "]".repeat(depth))).verdict;
    let blocks = |depth: usize| {
        let heads: String = (0..depth).map(|level| format!("{}if True:\n", " ".repeat(level))).collect();
        check(&format!("{heads}{}pass", " ".repeat(depth))).verdict
    };
    assert_eq!([brackets(200), blocks(99)], [Verdict::Valid; 2]);
    assert_eq!([brackets(201), blocks(100)], [Verdict::Invalid; 2]);
}

#[test]
fn elif_branches_are_refused_where_they_overflow_cpythons_parser() {
    let chain = |count| format!("if x == 0: pass\n{}", " elif x == 1: pass\n".repeat(count));
    let verdicts = [3000, 5000, 7000].map(|count| check(&format!("def f(x):\n {}", chain(count))).verdict);
    assert_eq!(verdicts, [Verdict::Valid, Verdict::Undetermined, Verdict::Invalid]);
}

#[test]
fn long_flat_code_is_read() {
    let table =
        format!("T = {{{}}}", (0..20_000).map(|n| format!("'k{n}': (-{n}, lambda a, b: a),")).collect::<String>());
    let choices = format!("x = 1\nif x == 0: pass\n{}", "elif x == 2: pass\n".repeat(2000));
    let text = format!("x = 1\nT = (\n{})", "f'{x} and {x:>{x}} or {x!r} '\n".repeat(500));
    for code in [table, choices, text] {
        assert_eq!(check(&code).verdict, Verdict::Valid);
    }
}

#[test]
fn constants_that_double_are_given_up_on() {
    for (first, step) in [
        ("a0 = 'x'", "a@ = a# + a#"),
        ("a0 = 'x'", "a@ = f'{a#}{a#}'"),
        ("a0 = 'xx'", "a@ = a#.replace('x', a#)"),
        ("a0 = [1]", "a@ = a# + a#"),
        ("a0 = (1,)", "a@ = (*a#, *a#)"),
        ("a = [1]", "a.extend(a)"),
        ("a0 = 1", "a@ = (a#, a#); text = f'{a@}'"),
        ("def f0(): pass", "def f@(): f#(); f#()\nf@()"),
    ] {
        assert_too_large(&check(&doubling(first, step)));
    }
    assert_eq!(check("x = 10 ** 10 ** 10").verdict, Verdict::Undetermined);
    assert_eq!(check(&doubling("a0 = 3", "a@ = a# * a#")).verdict, Verdict::Undetermined);
    assert_too_large(&check("def f(): return f()\nf()"));
}

#[test]
fn types_and_defaults_that_double_are_given_up_on() {
    assert_too_large(&check_model(&doubling("A0 = int", "A@ = tuple[A#, A#]"), "A60"));
    assert_too_large(&check_model(&doubling("A0 = 1", "A@ = [A#, A#]"), "Any = A60"));
    assert_too_large(&check_model(&doubling("A0 = int", "class A@(BaseModel):\n a: A#\n b: A#"), "A60"));
    assert_too_large(&check_model("A = []\nA.append(A)", "Any = A"));
    assert_too_large(&check_model("A = list['A']", "A"));
}

#[test]
fn long_loops_are_given_up_on() {
    let nested = "t = 0\nfor a in range(1000):\n for b in range(1000):\n  for c in range(10): t += a * b";
    assert_too_large(&check(nested));
    assert_eq!(check("while True: pass").verdict, Verdict::Undetermined);
}

#[test]
fn a_long_chain_of_imports_is_given_up_on() {
    let mut files = support::project_with([("demo/__init__.py", "from . import m0"), ("demo/m1000.py", "")]);
    (0..1000).for_each(|n| files.insert(format!("demo/m{n}.py"), format!("from . import m{}", n + 1)));
    assert_too_large(&check::project(&files, &Options::default()));
}
