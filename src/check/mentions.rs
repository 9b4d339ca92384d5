//! The modules that a Python file imports, and the texts that it seems to use as paths.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use crate::python::last_name;

use crate::platform::names::is_among;

/// Functions whose arguments are the parts of one path.
const JOINING_FUNCTIONS: &str = "Path PurePath join joinpath";
/// Other functions that take a path, beside those whose names start with `read_`.
const PATH_FUNCTIONS: &str = "open with_name glob iglob rglob listdir scandir walk get_data abspath realpath load \
    loadtxt genfromtxt load_dotenv load_workbook ZipFile PdfReader";
const COMPARING_METHODS: &str = "startswith endswith removeprefix removesuffix find count";
/// The last words of variables and keywords that hold a path. `path` itself is as often part of a URL.
const PATH_WORDS: &str = "dir directory folder file filename";

pub enum Mention<'a> {
    /// The first part of a dotted name.
    Module(&'a str),
    Path(String),
}

pub fn collect(body: &[Stmt]) -> Vec<(Mention<'_>, TextRange)> {
    let mut search = Search::default();
    search.visit_body(body);
    while let Some(variable) = search.path_variables.pop() {
        search.values.remove(variable).into_iter().flatten().for_each(|value| search.visit_as(Role::Path, value));
    }
    search.found
}

/// What the expression that is being visited is used for.
#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    Path,
    Compared,
    #[default]
    Other,
}

#[derive(Default)]
struct Search<'a> {
    role: Role,
    /// What is assigned to each variable or attribute, in any scope.
    values: FxHashMap<&'a str, Vec<&'a Expr>>,
    /// Those whose values are still to be visited as paths.
    path_variables: Vec<&'a str>,
    found: Vec<(Mention<'a>, TextRange)>,
}

fn holds_path(variable: &str) -> bool {
    is_among(PATH_WORDS, &variable.rsplit('_').next().unwrap_or_default().to_lowercase())
}

fn literal(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str())
}

impl<'a> Search<'a> {
    fn visit_as(&mut self, role: Role, expression: &'a Expr) {
        let outer = std::mem::replace(&mut self.role, role);
        self.visit_expr(expression);
        self.role = outer;
    }

    fn assign(&mut self, variable: Option<&'a str>, value: Option<&'a Expr>) {
        if let Some((variable, value)) = variable.zip(value) {
            self.values.entry(variable).or_default().push(value);
            self.path_variables.extend(holds_path(variable).then_some(variable));
        }
    }

    fn import(&mut self, module: &'a ast::Identifier) {
        self.found.push((Mention::Module(module.as_str().split('.').next().unwrap_or_default()), module.range()));
    }

    fn text(&mut self, text: &str, range: TextRange) {
        let is_path = match self.role {
            Role::Path => true,
            Role::Compared => false,
            // `data` could be anything and `.env` an ending, but `rates.json` is a file.
            Role::Other => {
                let has_dot =
                    text.trim_start_matches('.').contains('.') || (text.starts_with('.') && text.contains('/'));
                has_dot && !text.contains(char::is_whitespace)
            }
        };
        if is_path && !text.contains("://") {
            self.found.push((Mention::Path(text.into()), range));
        }
    }

    /// Two parts in a row tell more than each alone.
    fn join(&mut self, folder: &Expr, name: &Expr) {
        if let Some((start, end)) = literal(folder).zip(literal(name)) {
            self.found.push((Mention::Path(format!("{start}/{end}")), folder.range()));
        }
    }

    fn role_of_arguments(&self, call: &ast::ExprCall) -> Role {
        let name = last_name(&call.func).unwrap_or_default();
        let is_text_method = call.func.as_attribute_expr().is_some_and(|method| method.value.is_string_literal_expr());
        let is_url = call.arguments.args.first().and_then(literal).is_some_and(|text| text.contains("://"));
        let takes_path =
            is_among(JOINING_FUNCTIONS, name) || is_among(PATH_FUNCTIONS, name) || name.starts_with("read_");
        match name {
            "str" | "format" => self.role,
            _ if is_among(COMPARING_METHODS, name) => Role::Compared,
            _ if takes_path && !is_text_method && !is_url => Role::Path,
            _ => Role::Other,
        }
    }

    fn call(&mut self, call: &'a ast::ExprCall) {
        let role = self.role_of_arguments(call);
        match &*call.func {
            Expr::Attribute(method) if &method.attr == "format" => self.visit_expr(&method.value),
            function => self.visit_as(Role::Other, function),
        }
        if role == Role::Path && last_name(&call.func).is_some_and(|name| is_among(JOINING_FUNCTIONS, name)) {
            call.arguments.args.windows(2).for_each(|pair| self.join(&pair[0], &pair[1]));
        }
        call.arguments.args.iter().for_each(|argument| self.visit_as(role, argument));
        for keyword in &call.arguments.keywords {
            let is_path = keyword.arg.as_ref().is_some_and(|name| holds_path(name));
            self.visit_as(if is_path { Role::Path } else { Role::Other }, &keyword.value);
        }
    }
}

impl<'a> Visitor<'a> for Search<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(&alias.name)),
            Stmt::ImportFrom(ast::StmtImportFrom { module: Some(module), .. }) => self.import(module),
            Stmt::Assign(it) => it.targets.iter().for_each(|target| self.assign(last_name(target), Some(&it.value))),
            Stmt::AnnAssign(it) => self.assign(last_name(&it.target), it.value.as_deref()),
            Stmt::FunctionDef(it) => {
                it.parameters.iter().for_each(|parameter| self.assign(Some(parameter.name()), parameter.default()));
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let inner_role = match expression {
            Expr::StringLiteral(text) => return self.text(text.value.to_str(), text.range()),
            Expr::Call(call) => return self.call(call),
            Expr::Name(_) | Expr::Attribute(_) => {
                self.path_variables.extend(last_name(expression).filter(|_| self.role == Role::Path));
                Role::Other
            }
            Expr::FString(text) => {
                let literals = text.value.elements().filter_map(|element| element.as_literal());
                literals.for_each(|literal| self.text(&literal.value, literal.range()));
                self.role
            }
            Expr::BinOp(it) if it.op == Operator::Div => {
                self.join(it.left.as_bin_op_expr().map_or(&it.left, |left| &left.right), &it.right);
                Role::Path
            }
            Expr::Compare(_) => Role::Compared,
            Expr::BinOp(_) | Expr::BoolOp(_) | Expr::If(_) | Expr::Tuple(_) | Expr::List(_) | Expr::Set(_) => self.role,
            _ => Role::Other,
        };
        let outer = std::mem::replace(&mut self.role, inner_role);
        visitor::walk_expr(self, expression);
        self.role = outer;
    }
}
