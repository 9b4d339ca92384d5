//! What some top-level statements define and use.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::imports::ImportedName;
use super::server::Server;
use super::symbols::Symbols;
use crate::platform::names::is_among;

/// What the generated project's replacement for an MCP server's `Context` has.
const CONTEXT_MEMBERS: &str = "client_id debug error info log report_progress request_id warning";

#[derive(Default)]
pub struct Usage<'a> {
    pub defines: BTreeSet<String>,
    /// Top-level names and built-ins, but no local variables.
    pub uses: BTreeSet<String>,
    /// What only the `cuts` use.
    pub cuts_use: BTreeSet<String>,
    /// The text that is for the server alone, such as its decorators.
    pub cuts: Vec<TextRange>,
    /// Each import, and whether it is in a `try` block.
    pub imports: Vec<(ImportedName<'a>, bool)>,
    /// The first use of a `Context` that only a server can serve, as in `ctx.sample`.
    pub server_feature: Option<String>,
    pub environment_variables: BTreeSet<&'a str>,
}

#[derive(Default)]
struct NameScope {
    stores: BTreeSet<String>,
    loads: BTreeSet<String>,
    globals: BTreeSet<String>,
}

struct UsageVisitor<'w, 'a> {
    symbols: &'w Symbols<'a>,
    server: &'w Server<'a>,
    usage: Usage<'a>,
    scope: NameScope,
    is_in_try: bool,
    /// The parameters that hold a `Context`.
    contexts: BTreeSet<&'a str>,
}

impl<'a> Usage<'a> {
    pub fn of(statements: &'a [Stmt], symbols: &Symbols<'a>, server: &Server<'a>) -> Self {
        let (usage, scope, contexts) = Default::default();
        let mut walk = UsageVisitor { symbols, server, usage, scope, is_in_try: false, contexts };
        walk.visit_body(statements);
        Self { defines: walk.scope.stores, uses: walk.scope.loads, ..walk.usage }
    }
}

impl<'a> UsageVisitor<'_, 'a> {
    fn in_scope(&mut self, visit: impl FnOnce(&mut Self)) -> NameScope {
        let outer = std::mem::take(&mut self.scope);
        visit(self);
        std::mem::replace(&mut self.scope, outer)
    }

    /// For the body of a function, a lambda or a comprehension.
    fn in_function(&mut self, parameters: Option<&ast::Parameters>, visit: impl FnOnce(&mut Self)) {
        let NameScope { mut stores, loads, globals } = self.in_scope(visit);
        stores.extend(parameters.into_iter().flatten().map(|parameter| parameter.name().to_string()));
        self.scope.loads.extend(loads.into_iter().filter(|name| !stores.contains(name)).chain(globals));
    }

    fn cut(&mut self, range: TextRange, expression: &'a Expr) {
        let cuts = self.usage.cuts.len();
        let used = self.in_scope(|walk| walk.visit_expr(expression)).loads;
        self.usage.cuts_use.extend(used);
        self.usage.cuts.truncate(cuts);
        self.usage.cuts.push(range);
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        self.scope.stores.insert(function.name.to_string());
        function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        if self.server.lifespan == Some(&function.name) {
            // Its parameter is the server, whose class will not be there.
            for parameter in function.parameters.iter().map(|parameter| parameter.as_parameter()) {
                let range = TextRange::new(parameter.name.end(), parameter.end());
                parameter.annotation().into_iter().for_each(|hint| self.cut(range, hint));
            }
        } else {
            self.visit_parameters(&function.parameters);
        }
        function.returns.iter().for_each(|returns| self.visit_annotation(returns));
        let typed =
            function.parameters.iter().filter(|it| it.annotation().is_some_and(|it| self.symbols.is_context(it)));
        self.contexts.extend(typed.map(|parameter| parameter.name().as_str()));
        self.in_function(Some(&function.parameters), |walk| walk.visit_body(&function.body));
    }

    /// Notes the names in the quoted parts of a type.
    fn forward_references(&mut self, hint: &Expr, is_quoted: bool) {
        match hint {
            Expr::StringLiteral(quoted) if !is_quoted => {
                super::parse_quoted(quoted).iter().for_each(|inner| self.forward_references(inner, true));
            }
            Expr::Name(name) => self.scope.loads.extend(is_quoted.then(|| name.id.to_string())),
            Expr::Attribute(member) => self.forward_references(&member.value, is_quoted),
            Expr::BinOp(union) => {
                [&union.left, &union.right].iter().for_each(|it| self.forward_references(it, is_quoted))
            }
            Expr::Tuple(parts) => parts.iter().for_each(|part| self.forward_references(part, is_quoted)),
            Expr::Subscript(generic) => {
                self.forward_references(&generic.value, is_quoted);
                match (self.symbols.external_name(&generic.value), &*generic.slice) {
                    ("Context" | "Literal", _) => {}
                    ("Annotated", Expr::Tuple(parts)) => {
                        parts.iter().take(1).for_each(|inner| self.forward_references(inner, is_quoted));
                    }
                    (_, parts) => self.forward_references(parts, is_quoted),
                }
            }
            _ => {}
        }
    }

    /// The name in `os.getenv("NAME")`, `os.environ["NAME"]` or `os.environ.get("NAME")`.
    fn environment_variable(&self, expression: &'a Expr) -> Option<&'a str> {
        let (reader, name) = match expression {
            Expr::Subscript(it) if it.ctx.is_load() => (&*it.value, &*it.slice),
            Expr::Call(call) => match &*call.func {
                Expr::Attribute(method) if method.attr.as_str() == "get" => {
                    (&*method.value, call.arguments.args.first()?)
                }
                function => (function, call.arguments.args.first()?),
            },
            _ => return None,
        };
        let is_environment = matches!(self.symbols.external_name(reader), "environ" | "getenv");
        Some(name.as_string_literal_expr().filter(|_| is_environment)?.value.to_str())
    }
}

impl<'a> Visitor<'a> for UsageVisitor<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => self.function(function),
            Stmt::ClassDef(class) => {
                let loads = self.in_scope(|walk| visitor::walk_stmt(walk, statement)).loads;
                self.scope.loads.extend(loads);
                self.scope.stores.insert(class.name.to_string());
            }
            Stmt::Import(_) | Stmt::ImportFrom(_) => {
                for import in ImportedName::all_in(statement) {
                    self.scope.stores.insert(import.bound().into());
                    self.usage.imports.push((import, self.is_in_try));
                }
            }
            Stmt::Global(it) => self.scope.globals.extend(it.names.iter().map(ToString::to_string)),
            Stmt::Try(_) => {
                let was_in_try = std::mem::replace(&mut self.is_in_try, true);
                visitor::walk_stmt(self, statement);
                self.is_in_try = was_in_try;
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_decorator(&mut self, decorator: &'a ast::Decorator) {
        if self.server.owns(decorator) {
            self.cut(decorator.range, &decorator.expression);
        } else {
            self.visit_expr(&decorator.expression);
        }
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        self.forward_references(annotation, false);
        self.visit_expr(annotation);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.usage.environment_variables.extend(self.environment_variable(expression));
        // A part in parentheses starts later, and a cut from its end would take the closing one.
        let starts_with = |part: &Expr| part.start() == expression.start();
        match expression {
            Expr::Name(name) if name.ctx.is_store() => self.scope.stores.extend([name.id.to_string()]),
            Expr::Name(name) => self.scope.loads.extend([name.id.to_string()]),
            Expr::Subscript(generic) if self.symbols.is_context(&generic.value) && starts_with(&generic.value) => {
                self.visit_expr(&generic.value);
                self.cut(TextRange::new(generic.value.end(), generic.end()), &generic.slice);
            }
            Expr::Attribute(it) if it.attr.as_str() == "lifespan_context" && self.server.lifespan.is_some() => {
                self.visit_expr(it.value.as_attribute_expr().map_or(&it.value, |request| &request.value));
            }
            Expr::Attribute(ast::ExprAttribute { value, attr, .. }) if let Expr::Name(owner) = &**value => {
                // FastMCP 2 wraps a tool's function in an object, whose `fn` is the function.
                if attr.as_str() == "fn" && self.symbols.function(&owner.id).is_some() && starts_with(value) {
                    self.usage.cuts.push(TextRange::new(value.end(), expression.end()));
                }
                if self.contexts.contains(owner.id.as_str()) && !is_among(CONTEXT_MEMBERS, attr) {
                    self.usage.server_feature.get_or_insert_with(|| format!("{}.{attr}", owner.id));
                }
                self.visit_expr(value);
            }
            Expr::Lambda(it) => self.in_function(it.parameters.as_deref(), |walk| visitor::walk_expr(walk, expression)),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => {
                self.in_function(None, |walk| visitor::walk_expr(walk, expression));
            }
            _ => visitor::walk_expr(self, expression),
        }
    }
}
