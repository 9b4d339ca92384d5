//! Finds a module's MCP server, and the functions that are registered with it.

use ruff_python_ast::helpers::map_callable;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::{Symbol, Symbols, assignment};
use crate::finding::words::quoted;
use crate::platform::names::is_among;

const SERVER_CLASSES: &str = "FastMCP MCPServer Server";
/// Agent frameworks mark their tools with decorators that work as FastMCP's does.
const TOOL_DECORATORS: &str = "tool function_tool";

/// A function that is to become a tool.
pub struct Registration<'a> {
    pub function_name: &'a str,
    /// `None` unless it is defined at the top level of the module.
    pub function: Option<&'a ast::StmtFunctionDef>,
    /// What the decorator was called with.
    pub options: Option<&'a ast::Arguments>,
}

pub struct Server<'a> {
    symbols: &'a Symbols<'a>,
    /// The variables that hold a server.
    pub variables: FxHashSet<&'a str>,
    pub title: Option<&'a Expr>,
    pub tools: Vec<Registration<'a>>,
    /// The function that a low-level server calls for every tool.
    pub call_handler: Option<&'a str>,
    /// The context manager that sets up what the tools share.
    pub lifespan: Option<&'a str>,
    /// What the server has besides tools.
    pub notes: Vec<String>,
    /// What each variable of a `for` loop runs through.
    loops: FxHashMap<&'a str, &'a [Expr]>,
}

impl<'a> Server<'a> {
    pub fn find(body: &'a [Stmt], symbols: &'a Symbols<'a>) -> Self {
        let (variables, tools, notes, loops) = Default::default();
        let mut server =
            Self { symbols, variables, title: None, tools, call_handler: None, lifespan: None, notes, loops };
        server.visit_body(body);
        server
    }

    pub fn owns(&self, decorator: &ast::Decorator) -> bool {
        self.marks_tool(map_callable(&decorator.expression)) || self.variable_of(decorator).is_some()
    }

    /// The `mcp` of `@mcp.tool`.
    pub fn variable_of(&self, decorator: &ast::Decorator) -> Option<&'a str> {
        self.variables.get(method(map_callable(&decorator.expression))?.0).copied()
    }

    /// Whether it serves a resource, a prompt, a route or the protocol itself.
    pub fn has_handler(&self, function: &ast::StmtFunctionDef) -> bool {
        function.decorator_list.iter().any(|it| self.owns(it) && !self.marks_tool(map_callable(&it.expression)))
    }

    fn marks_tool(&self, callable: &Expr) -> bool {
        let imported = self.symbols.external(callable).filter(|external| external.import.is_some());
        callable.as_attribute_expr().is_some_and(|method| method.attr.as_str() == "tool")
            || imported.is_some_and(|external| is_among(TOOL_DECORATORS, external.name))
    }

    fn decorated(&mut self, function: &'a ast::StmtFunctionDef, decorator: &'a ast::Decorator) {
        let callable = map_callable(&decorator.expression);
        let top_level = self.symbols.function(&function.name).filter(|found| std::ptr::eq(*found, function));
        if self.marks_tool(callable) {
            self.variables.extend(method(callable).map(|(owner, _)| owner));
            let options = decorator.expression.as_call_expr().map(|call| &call.arguments);
            self.tools.push(Registration { function_name: &function.name, function: top_level, options });
        } else if let Some((_, "call_tool")) = method(callable) {
            self.call_handler = top_level.map(|handler| handler.name.as_str());
        } else if let Some((_, kind @ ("prompt" | "resource"))) = method(callable) {
            self.notes
                .push(format!("{} is not a tool: Smarter has nothing like an MCP {kind}.", quoted(&function.name)));
        }
    }

    /// Reads `mcp.add_tool(f)`, `mcp.tool(f)` and `mcp.tool(…)(f)`.
    fn called(&mut self, call: &'a ast::ExprCall) {
        let Some((owner, "add_tool" | "tool")) = method(map_callable(&call.func)) else { return };
        let mut options = &call.func.as_call_expr().unwrap_or(call).arguments;
        let Some(mut target) = call.arguments.find_argument_value("fn", 0) else { return };
        // `Tool.from_function(f, …)`
        if let Some((wrapper, inner)) = target.as_call_expr().and_then(|it| Some((it, it.arguments.args.first()?))) {
            (options, target) = (&wrapper.arguments, inner);
        }
        let in_loop = target.as_name_expr().and_then(|name| self.loops.remove(name.id.as_str()));
        for target in in_loop.unwrap_or(std::slice::from_ref(target)) {
            let (function_name, function) = match target {
                Expr::Name(name) => (name.id.as_str(), self.symbols.function(&name.id)),
                Expr::Attribute(member) => (member.attr.as_str(), None),
                _ => continue,
            };
            self.variables.insert(owner);
            self.tools.push(Registration { function_name, function, options: Some(options) });
        }
    }

    fn created(&mut self, variable: &'a str, call: &'a ast::ExprCall) {
        let class = self.symbols.external(&call.func);
        if class.is_some_and(|it| it.may_be_from_mcp() && is_among(SERVER_CLASSES, it.name)) {
            self.variables.insert(variable);
            self.title = self.title.or(call.arguments.find_argument_value("name", 0));
            let lifespan = call.arguments.find_keyword("lifespan").and_then(|keyword| keyword.value.as_name_expr());
            if let Some(name) = lifespan.filter(|_| self.lifespan.is_none()) {
                self.lifespan = Some(&name.id);
                self.notes.push(format!("{} starts with the first call, and is never ended.", quoted(&name.id)));
            }
            let is_unused = |option: &&str| *option != "lifespan" || lifespan.is_none();
            let unused = ["auth", "instructions", "lifespan", "middleware"].into_iter().filter(is_unused);
            for option in unused.filter(|option| call.arguments.find_keyword(option).is_some()) {
                self.notes.push(format!("The server's `{option}` was left out, since Smarter has no place for it."));
            }
        }
    }
}

impl<'a> Visitor<'a> for Server<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => function.decorator_list.iter().for_each(|it| self.decorated(function, it)),
            Stmt::For(it) if let Expr::Name(variable) = &*it.target => {
                let items = if let Some(Symbol::Value(value)) = self.symbols.get(&it.iter) { value } else { &*it.iter };
                if let Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) = items {
                    self.loops.insert(&variable.id, elts);
                }
            }
            _ if let Some((variable, Expr::Call(call))) = assignment(statement) => self.created(variable, call),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_decorator(&mut self, _: &'a ast::Decorator) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        if let Expr::Call(call) = expression {
            self.called(call);
        }
        visitor::walk_expr(self, expression);
    }
}

/// The two names of `owner.method`.
fn method(callable: &Expr) -> Option<(&str, &str)> {
    let member = callable.as_attribute_expr()?;
    Some((&member.value.as_name_expr()?.id, &member.attr))
}
