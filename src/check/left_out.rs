//! What a release leaves out of a project, and where the code names any of that.

use std::collections::{BTreeMap, BTreeSet};

use memchr::memmem;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::Provenance;
use super::layout::{FINDER_FOLDER, third_party_folder_of, top};
use crate::files::Files;
use crate::finding::Finding;
use crate::finding::rules::assets::FILE_LEFT_OUT;
use crate::finding::words::quoted;
use crate::platform::{Platform, stdlib};
use crate::{package, python};

/// Code names these only to skip them.
const CLUTTER: [&str; 4] = [".DS_Store", ".git", "__pycache__", FINDER_FOLDER];

/// Functions whose text arguments are paths, or parts of one.
const PATH_FUNCTIONS: [&str; 10] =
    ["open", "Path", "join", "joinpath", "with_name", "glob", "rglob", "listdir", "scandir", "get_data"];

/// Bounds the search in a project that leaves out a great deal.
const MOST_NAMES: usize = 100;

/// Files, and folders with a final `/`, in order. A folder stands for its files only if none of them is kept.
pub fn left_out(files: &Files, origin: &Provenance, package: &str) -> Vec<String> {
    let (kept, dropped): (Vec<_>, Vec<_>) = files.paths().partition(|path| package::holds(path, Some(package)));
    let kept_tops: BTreeSet<&str> = kept.into_iter().chain([&*origin.prefix]).map(|path| top(path, 1)).collect();
    let left_out = origin.omitted.iter().map(String::as_str).chain(dropped).map(|path| {
        let whole_top = Some(top(path, 1)).filter(|top| !kept_tops.contains(top));
        whole_top.or_else(|| third_party_folder_of(path)).unwrap_or(path)
    });
    BTreeSet::from_iter(left_out).into_iter().map(String::from).collect()
}

/// A finding for each Python file of the release, and each part of `left_out` that it imports or has in a path.
pub fn named_in_code(files: &Files, package: &str, left_out: &[String], platform: &Platform) -> Vec<Finding> {
    let mut by_name: BTreeMap<&str, &str> =
        left_out.iter().filter_map(|path| Some((path.trim_end_matches('/').rsplit('/').next()?, &**path))).collect();
    by_name.retain(|name, _| !CLUTTER.contains(name));
    if by_name.is_empty() {
        return Vec::new();
    }
    let released = || files.iter().filter(|(path, _)| package::holds(path, Some(package)));
    // The code may as well mean the released file of the same name.
    released().flat_map(|(path, _)| path.split('/')).for_each(|name| _ = by_name.remove(name));
    let stems: Vec<_> =
        by_name.keys().take(MOST_NAMES).map(|name| memmem::Finder::new(name.trim_end_matches(".py"))).collect();

    let mut findings = Vec::new();
    for (path, file) in released().filter(|(path, _)| path.ends_with(".py")) {
        if stems.iter().any(|stem| stem.find(&file.contents).is_some()) {
            python::inspect(path, &file.contents, |source| {
                let mut search = Mentions { by_name: &by_name, platform, is_in_path: false, found: BTreeMap::new() };
                search.visit_body(&source.body);
                findings
                    .extend(search.found.into_iter().map(|(lost, range)| explain(lost).at(path, source.span(range))));
            });
        }
    }
    findings
}

fn explain(path: &str) -> Finding {
    let help = "Keep it inside the package, as a real file or folder whose name has no leading dot, and find it from \
        `Path(__file__).parent` or with a relative import.";
    Finding::new(&FILE_LEFT_OUT, format!("The code names {}, which a release leaves out.", quoted(path)), help)
}

struct Mentions<'a> {
    /// What is left out, by the last part of its path.
    by_name: &'a BTreeMap<&'a str, &'a str>,
    platform: &'a Platform,
    is_in_path: bool,
    /// The first mention of each.
    found: BTreeMap<&'a str, TextRange>,
}

impl Mentions<'_> {
    fn name(&mut self, name: &str, range: TextRange) {
        if let Some(path) = self.by_name.get(name) {
            self.found.entry(path).or_insert(range);
        }
    }

    /// Outside a path, a word such as `data` could be anything, but `rates.json` is a file.
    fn text(&mut self, text: &str, range: TextRange) {
        if !text.contains("://") && (self.is_in_path || (text.contains('.') && !text.contains(char::is_whitespace))) {
            text.split('/').for_each(|part| self.name(part, range));
        }
    }

    fn module(&mut self, module: &ast::Identifier) {
        let first = module.split('.').next().unwrap_or_default();
        if !stdlib::is_module(first) && self.platform.providers(first).next().is_none() {
            self.name(first, module.range());
            self.name(&format!("{first}.py"), module.range());
        }
    }
}

impl<'a> Visitor<'a> for Mentions<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.module(&alias.name)),
            Stmt::ImportFrom(ast::StmtImportFrom { module: Some(module), .. }) => self.module(module),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let is_path = match expression {
            Expr::StringLiteral(literal) => return self.text(literal.value.to_str(), literal.range()),
            Expr::FString(text) => {
                let literals = text.value.elements().filter_map(|element| element.as_literal());
                literals.for_each(|literal| self.text(&literal.value, literal.range()));
                false
            }
            Expr::BinOp(operation) => operation.op == Operator::Div || self.is_in_path,
            Expr::Call(call) => python::last_name(&call.func).is_some_and(|name| PATH_FUNCTIONS.contains(&name)),
            _ => false,
        };
        let outer = std::mem::replace(&mut self.is_in_path, is_path);
        visitor::walk_expr(self, expression);
        self.is_in_path = outer;
    }
}
