//! Forgets whatever code that is not followed could change, so that no later finding rests on it.
//!
//! Such code can reach only what it names, and what those objects and functions name in turn.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprContext, Stmt};
use rustc_hash::FxHashSet;

use super::Reader;
use crate::platform::names::is_among;
use crate::python::tables::{self, Kind};
use crate::python::values::{Body, Family, Frame, Scope, ScopeKind, Shape, Value, first_part};

/// Through these, code can change what it does not name.
const DOORS: &str = "builtins.exec builtins.eval builtins.globals builtins.locals builtins.vars builtins.setattr \
    builtins.delattr builtins.__import__ sys.path sys.modules sys.meta_path importlib.import_module importlib.reload \
    importlib.util.module_from_spec runpy.run_path site.addsitedir";

impl<'a> Reader<'a> {
    pub(super) fn skip_expression(&mut self, expression: &'a Expr) {
        self.skip(Vec::new(), |skip| skip.visit_expr(expression));
    }

    pub(super) fn skip_statements(&mut self, statements: &'a [Stmt]) {
        self.skip(Vec::new(), |skip| skip.visit_body(statements));
    }

    /// Forgets what could change through these values.
    pub(super) fn escape(&mut self, values: Vec<Value<'a>>) {
        self.skip(values, |_| ());
    }

    fn skip(&mut self, reached: Vec<Value<'a>>, visit: impl FnOnce(&mut Skip<'_, 'a>)) {
        let mut skip = Skip { frame: self.frame, reader: self, reached, is_own_scope: true };
        visit(&mut skip);
        skip.is_own_scope = false;
        let mut seen = FxHashSet::default();
        while let Some(value) = skip.reached.pop().filter(|_| skip.reader.store.budget.spend(1)) {
            if value.address().is_none_or(|address| seen.insert(address)) {
                skip.forget(value);
            }
        }
    }
}

struct Skip<'r, 'a> {
    reader: &'r mut Reader<'a>,
    frame: Frame<'a>,
    reached: Vec<Value<'a>>,
    /// An assignment here binds a name in the reader's current scope.
    is_own_scope: bool,
}

impl<'a> Skip<'_, 'a> {
    fn forget(&mut self, value: Value<'a>) {
        let store = self.reader.store;
        match value {
            Value::Tuple(items) => self.reached.extend(items),
            Value::Collection(it) if matches!(it.shape, Shape::FrozenSet | Shape::Range) => {
                self.reached.extend(it.parts(store))
            }
            Value::Collection(it) => self.reached.extend(it.forget(store)),
            Value::CallResult(call) if call.by != "pydantic.Field" => {
                self.reached.extend(call.arguments.values().chain(call.wraps))
            }
            Value::Method(function, receiver) => self.reached.extend([Value::Function(function), *receiver]),
            Value::Module(_) => self.lose_track(),
            Value::Class(class) => {
                let attributes = class.lineage().flat_map(|it| it.frame.scope.values());
                self.reached
                    .extend(attributes.filter(|it| class.family != Family::Model || it.inner_function().is_some()));
            }
            Value::Instance(instance) => {
                self.reached.extend(instance.attributes.values().into_iter().chain([Value::Class(instance.class)]));
                instance.attributes.is_open.set(instance.class.family == Family::Plain);
            }
            Value::Function(function) => {
                self.frame = function.frame;
                self.reached.extend(function.defaults.iter().map(|(_, default)| *default));
                match function.body {
                    Body::Definition(definition) => self.visit_body(&definition.body),
                    Body::Lambda(body) => self.visit_expr(body),
                }
            }
            _ => {}
        }
    }

    fn lose_track(&mut self) {
        self.reader.diagnostics.lose_track();
        self.frame.module.scope.is_open.set(true);
    }

    fn bind(&mut self, name: &'a str) {
        if self.is_own_scope {
            // `:=` in a comprehension binds outside it.
            let host = self.frame.scope.chain().find(|scope| !matches!(scope.kind, ScopeKind::Comprehension));
            self.forget_name(host.unwrap_or(self.frame.scope).home_of(name), name);
        }
    }

    fn forget_name(&mut self, scope: &'a Scope<'a>, name: &'a str) {
        scope.define(name, Value::Reported, self.reader.here);
    }

    /// What `name.attribute.attribute` stands for, as far as it goes through modules.
    fn resolve(&mut self, expression: &'a Expr) -> Option<Value<'a>> {
        let value = match expression {
            Expr::Name(name) => {
                let own = self.frame.scope.visible().find_map(|scope| scope.value(&name.id));
                own.or_else(|| tables::builtin(&name.id).map(Value::Named))?
            }
            Expr::Attribute(it) => match self.resolve(&it.value)? {
                Value::Module(module) => module.scope.value(&it.attr).unwrap_or(Value::Module(module)),
                Value::Named(path) => Value::Named(self.reader.store.keep(&format!("{path}.{}", it.attr))),
                owner => owner,
            },
            _ => {
                self.visit_expr(expression);
                return None;
            }
        };
        if value.path().is_some_and(|path| is_among(DOORS, path)) {
            self.lose_track();
        }
        Some(value)
    }

    fn in_inner_scope(&mut self, visit: impl FnOnce(&mut Self)) {
        let was_own_scope = std::mem::replace(&mut self.is_own_scope, false);
        visit(self);
        self.is_own_scope = was_own_scope;
    }
}

impl<'a> Visitor<'a> for Skip<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(ruff_python_ast::StmtFunctionDef { name, .. })
            | Stmt::ClassDef(ruff_python_ast::StmtClassDef { name, .. }) => {
                self.bind(name);
                return self.in_inner_scope(|this| visitor::walk_stmt(this, statement));
            }
            Stmt::ImportFrom(it) if it.level > 0 || it.names.iter().any(|alias| &alias.name == "*") => {
                self.lose_track()
            }
            Stmt::AnnAssign(_) if self.is_own_scope && matches!(self.frame.scope.kind, ScopeKind::Class) => {
                self.lose_track()
            }
            Stmt::Global(it) => it.names.iter().for_each(|name| self.forget_name(self.frame.module.scope, name)),
            Stmt::Nonlocal(it) => {
                for name in &it.names {
                    let owners = self.frame.scope.chain().filter(|it| it.parent.is_some() && it.get(name).is_some());
                    owners.for_each(|scope| self.forget_name(scope, name));
                }
            }
            Stmt::Match(_) if self.is_own_scope => self.frame.scope.is_open.set(true),
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bind(first_part(alias.asname.as_ref().unwrap_or(&alias.name)));
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            _ if !self.reader.store.budget.spend(1) => {}
            Expr::Name(name) if name.ctx != ExprContext::Load => {
                // `name += items` changes the old value too.
                let old = self.frame.scope.value(&name.id).filter(|it| matches!(it, Value::Collection(_)));
                self.reached.extend(old.filter(|_| self.is_own_scope));
                self.bind(&name.id);
            }
            Expr::Attribute(it) if it.ctx != ExprContext::Load || &it.attr == "__dict__" => {
                match self.resolve(&it.value) {
                    Some(owner @ (Value::Instance(_) | Value::CallResult(_) | Value::Reported)) => {
                        self.reached.push(owner)
                    }
                    Some(Value::Named(path)) if tables::kind(path) == Kind::Other => {}
                    _ if it.value.as_name_expr().is_some_and(|it| it.id == "self") => {}
                    _ => self.lose_track(),
                }
            }
            Expr::Name(_) | Expr::Attribute(_) => {
                let value = self.resolve(expression);
                self.reached.extend(value);
            }
            Expr::Lambda(_) => self.in_inner_scope(|this| visitor::walk_expr(this, expression)),
            _ => visitor::walk_expr(self, expression),
        }
    }

    /// The variables of a comprehension are its own.
    fn visit_comprehension(&mut self, clause: &'a ruff_python_ast::Comprehension) {
        [&clause.iter].into_iter().chain(&clause.ifs).for_each(|part| self.visit_expr(part));
    }
}
