//! One walk over a file, which sorts its names into scopes and finds the errors of CPython's compiler.

use std::cell::OnceCell;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Identifier, Pattern, PythonVersion, Stmt};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::FxHashSet;

use super::outline::{LateImport, Locals, Outline, Reference, guards_against, mentions};
use super::{Source, mistakes};

/// CPython's limit on loops, `try` and `with` inside one another.
const NESTED_BLOCKS: usize = 20;

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Module,
    Class,
    Function,
    AsyncFunction,
    Comprehension,
    Generator,
    TypeParameters,
}

#[derive(Default)]
struct Scope<'a> {
    kind: Kind,
    locals: Locals<'a>,
    globals: FxHashSet<&'a str>,
    nonlocals: FxHashSet<&'a str>,
    /// What is read here or in a scope inside, and not yet known to be local.
    reads: Vec<Reference<'a>>,
    /// The names that this scope itself reads; none of them may be declared `global` later.
    own_reads: FxHashSet<&'a str>,
    /// `nonlocal` names, here or inside, for which no function has been found yet.
    unbound: Vec<&'a Identifier>,
    loops: usize,
}

impl Scope<'_> {
    fn is_declared(&self, name: &str) -> bool {
        self.globals.contains(name) || self.nonlocals.contains(name)
    }
}

#[derive(Default)]
struct Outliner<'a> {
    text: &'a str,
    outline: Outline<'a>,
    checker: SemanticSyntaxChecker,
    error: OnceCell<(TextRange, String)>,
    scope: Scope<'a>,
    outer: Vec<Scope<'a>>,
    /// The outermost function being walked.
    function: Option<TextSize>,
    place: Place,
}

#[derive(Clone, Copy, Default)]
struct Place {
    in_annotation: bool,
    in_signature: bool,
    in_script: bool,
    /// The code expects that a name, or an import, may be missing.
    guards_names: bool,
    guards_imports: bool,
}

pub fn outline<'a>(source: &'a Source<'a>) -> Result<Outline<'a>, (TextRange, String)> {
    let mut outliner = Outliner { text: source.text(), ..Outliner::default() };
    outliner.visit_body(&source.body);
    if let Some(name) = outliner.scope.unbound.first() {
        outliner.refuse(name.range, format!("No enclosing function has a variable `{name}` for `nonlocal` to mean"));
    }
    outliner.outline.references.append(&mut outliner.scope.reads);
    outliner.outline.top = outliner.scope.locals;
    outliner.error.into_inner().map_or(Ok(outliner.outline), Err)
}

impl<'a> Outliner<'a> {
    fn refuse(&self, range: TextRange, message: String) {
        self.error.get_or_init(|| (range, message));
    }

    fn note(&self, mistake: Option<mistakes::Mistake>) {
        mistake.into_iter().for_each(|(range, message)| self.refuse(range, message.into()));
    }

    fn check(&mut self, visit: impl FnOnce(&mut SemanticSyntaxChecker, &Self)) {
        let mut checker = std::mem::take(&mut self.checker);
        visit(&mut checker, self);
        self.checker = checker;
    }

    fn bind(&mut self, name: &'a str) {
        *self.scope.locals.names.entry(name).or_default() += 1;
    }

    fn at(&mut self, place: Place, visit: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.place, place);
        visit(self);
        self.place = before;
    }

    /// Walks a scope, and hands the names that are not its own to the scope around it.
    fn inside(&mut self, kind: Kind, visit: impl FnOnce(&mut Self)) -> Locals<'a> {
        self.outer.push(std::mem::replace(&mut self.scope, Scope { kind, ..Scope::default() }));
        visit(self);
        let mut scope = std::mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        for name in scope.globals.iter().chain(&scope.nonlocals) {
            if scope.locals.names.remove(name).is_some() && scope.globals.contains(name) {
                self.outline.late_globals.insert(name);
            }
        }
        // A method does not see the names of its class.
        let is_local = |name: &str| {
            scope.locals.names.contains_key(name) && (kind != Kind::Class || scope.own_reads.contains(name))
        };
        self.scope.reads.extend(scope.reads.drain(..).filter(|read| !is_local(&read.name.id)));
        let is_bound =
            |name: &str| if kind == Kind::Class { name == "__class__" } else { is_function(kind) && is_local(name) };
        self.scope.unbound.extend(scope.unbound.drain(..).filter(|name| !is_bound(name)));
        scope.locals
    }

    fn with_type_parameters(&mut self, parameters: Option<&'a ast::TypeParams>, visit: impl FnOnce(&mut Self)) {
        let Some(parameters) = parameters else { return visit(self) };
        self.inside(Kind::TypeParameters, |this| {
            parameters.iter().for_each(|parameter| this.bind(parameter.name()));
            visit(this);
        });
    }

    fn function(
        &mut self,
        start: TextSize,
        kind: Kind,
        parameters: Option<&'a ast::Parameters>,
        body: impl FnOnce(&mut Self),
    ) {
        let parameters = || parameters.into_iter().flatten();
        parameters().filter_map(|parameter| parameter.default()).for_each(|default| self.visit_expr(default));
        let outermost = self.function;
        self.function.get_or_insert(start);
        let locals = self.inside(kind, |this| {
            parameters().for_each(|parameter| this.bind(parameter.name()));
            body(this);
        });
        self.function = outermost;
        self.outline.functions.insert(start, locals);
    }

    fn function_definition(&mut self, definition: &'a ast::StmtFunctionDef) {
        self.bind(&definition.name);
        definition.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.with_type_parameters(definition.type_params.as_deref(), |this| {
            let in_signature = this.function.is_none() && this.scope.kind != Kind::TypeParameters;
            let annotations = definition.parameters.iter().filter_map(|parameter| parameter.annotation());
            for annotation in annotations.chain(definition.returns.as_deref()) {
                this.at(Place { in_signature, ..this.place }, |this| this.visit_annotation(annotation));
            }
            let kind = if definition.is_async { Kind::AsyncFunction } else { Kind::Function };
            this.function(definition.start(), kind, Some(&definition.parameters), |this| {
                this.visit_body(&definition.body)
            });
        });
    }

    fn comprehension(&mut self, kind: Kind, clauses: &'a [ast::Comprehension], results: [Option<&'a Expr>; 2]) {
        let Some(first) = clauses.first() else { return };
        self.visit_expr(&first.iter);
        self.inside(kind, |this| {
            for (index, clause) in clauses.iter().enumerate() {
                let parts = (index > 0).then_some(&clause.iter).into_iter().chain([&clause.target]).chain(&clause.ifs);
                parts.for_each(|part| this.visit_expr(part));
            }
            results.into_iter().flatten().for_each(|result| this.visit_expr(result));
        });
    }

    fn loop_body(&mut self, range: TextRange, body: &'a [Stmt]) {
        self.scope.loops += 1;
        if self.scope.loops > NESTED_BLOCKS + 1 {
            self.refuse(range, "Too many loops stand inside one another".into());
        }
        self.visit_body(body);
        self.scope.loops -= 1;
    }

    fn declare(&mut self, names: &'a [Identifier], is_global: bool) {
        let keyword = if is_global { "global" } else { "nonlocal" };
        for name in names {
            let scope = &mut self.scope;
            let (same, other) =
                if is_global { (&mut scope.globals, &scope.nonlocals) } else { (&mut scope.nonlocals, &scope.globals) };
            let is_new = same.insert(name.as_str());
            let is_used = scope.locals.names.contains_key(name.as_str()) || scope.own_reads.contains(name.as_str());
            if other.contains(name.as_str()) || (is_new && is_used) {
                self.refuse(name.range, format!("`{name}` is already in use when it is declared `{keyword}`"));
            }
            if let Some(enclosing) = self.outer.last_mut().filter(|_| !is_global) {
                enclosing.unbound.push(name);
            }
        }
    }

    fn import(&mut self, statement: &'a Stmt, aliases: &'a [ast::Alias]) {
        for alias in aliases {
            let name = alias.asname.as_ref().unwrap_or(&alias.name);
            self.bind(name.as_str().split('.').next().unwrap_or_default());
        }
        if let Some(function) = self.function {
            self.outline.late_imports.push(LateImport { statement, function, is_guarded: self.place.guards_imports });
        }
    }

    /// Notes `name.attribute.attribute`, if the expression is that.
    fn read(&mut self, expression: &'a Expr, call: Option<&'a ast::Arguments>) -> bool {
        let (mut root, mut attributes) = (expression, Vec::new());
        while let Expr::Attribute(attribute @ ast::ExprAttribute { ctx: ExprContext::Load, .. }) = root {
            attributes.insert(0, &attribute.attr);
            root = &attribute.value;
        }
        let Expr::Name(name @ ast::ExprName { ctx: ExprContext::Load, .. }) = root else { return false };
        if self.place.in_annotation {
            if self.place.in_signature && !self.scope.locals.names.contains_key(name.id.as_str()) {
                self.outline.signature_names.push(name);
            }
            return true;
        }
        self.scope.own_reads.insert(&name.id);
        match self.function {
            _ if self.place.in_script => _ = self.outline.script_names.insert(&name.id),
            Some(function) if !self.place.guards_names && !self.scope.locals.names.contains_key(name.id.as_str()) => {
                self.scope.reads.push(Reference { name, attributes, call, function });
            }
            _ => {}
        }
        true
    }

    /// The scopes that code here is part of, innermost first.
    fn scopes(&self) -> impl Iterator<Item = Kind> {
        [&self.scope].into_iter().chain(self.outer.iter().rev()).map(|scope| scope.kind)
    }

    fn host(&self) -> Kind {
        self.scopes().find(|kind| !is_comprehension(*kind)).unwrap_or_default()
    }
}

fn is_comprehension(kind: Kind) -> bool {
    matches!(kind, Kind::Comprehension | Kind::Generator)
}

fn is_function(kind: Kind) -> bool {
    matches!(kind, Kind::Function | Kind::AsyncFunction)
}

impl<'a> Visitor<'a> for Outliner<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.check(|checker, this| checker.visit_stmt(statement, this));
        self.note(mistakes::in_statement(statement));
        match statement {
            Stmt::FunctionDef(definition) => self.function_definition(definition),
            Stmt::ClassDef(class) => {
                self.bind(&class.name);
                class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                self.with_type_parameters(class.type_params.as_deref(), |this| {
                    class.arguments.iter().for_each(|arguments| this.visit_arguments(arguments));
                    this.inside(Kind::Class, |this| this.visit_body(&class.body));
                });
            }
            Stmt::TypeAlias(alias) => {
                self.visit_expr(&alias.name);
                self.visit_annotation(&alias.value);
            }
            Stmt::Import(import) => self.import(statement, &import.names),
            Stmt::ImportFrom(import) => {
                let is_future = import.module.as_deref() == Some("__future__");
                self.outline.has_future_annotations |=
                    is_future && import.names.iter().any(|it| &it.name == "annotations");
                self.import(statement, &import.names);
            }
            Stmt::AnnAssign(it)
                if it.simple
                    && self.scope.kind != Kind::Module
                    && it.target.as_name_expr().is_some_and(|name| self.scope.is_declared(&name.id)) =>
            {
                self.refuse(it.target.range(), "A `global` or `nonlocal` name cannot be given a type here".into());
            }
            Stmt::Global(global) => self.declare(&global.names, true),
            Stmt::Nonlocal(nonlocal) => self.declare(&nonlocal.names, false),
            Stmt::For(it) => {
                self.visit_expr(&it.iter);
                self.visit_expr(&it.target);
                self.loop_body(it.target.range(), &it.body);
                self.visit_body(&it.orelse);
            }
            Stmt::While(it) => {
                self.visit_expr(&it.test);
                self.loop_body(it.test.range(), &it.body);
                self.visit_body(&it.orelse);
            }
            Stmt::If(it) if mentions(&it.test, &["__name__"]) && self.scope.kind == Kind::Module => {
                self.at(Place { in_script: true, ..self.place }, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::If(it)
                if self.function.is_some()
                    && mentions(&it.test, &["TYPE_CHECKING", "version_info", "platform", "hasattr"]) =>
            {
                let place = Place { guards_names: true, guards_imports: true, ..self.place };
                self.at(place, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::With(it) if it.items.iter().any(|item| mentions(&item.context_expr, &["suppress"])) => {
                self.at(Place { guards_imports: true, ..self.place }, |this| visitor::walk_stmt(this, statement));
            }
            Stmt::Try(it) => {
                let mut place = self.place;
                place.guards_names |= guards_against(it, &["NameError", "AttributeError"]);
                place.guards_imports |= guards_against(it, &["ImportError", "ModuleNotFoundError", "Exception"]);
                self.at(place, |this| this.visit_body(&it.body));
                for ast::ExceptHandler::ExceptHandler(handler) in &it.handlers {
                    handler.name.iter().for_each(|name| self.bind(name));
                    handler.type_.iter().for_each(|caught| self.visit_expr(caught));
                    // A fallback runs only when the first choice fails.
                    self.at(Place { guards_imports: place.guards_imports, ..self.place }, |this| {
                        this.visit_body(&handler.body)
                    });
                }
                self.visit_body(&it.orelse);
                self.visit_body(&it.finalbody);
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        self.at(Place { in_annotation: true, ..self.place }, |this| this.visit_expr(annotation));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.check(|checker, this| checker.visit_expr(expression, this));
        self.note(mistakes::in_expression(expression));
        match expression {
            Expr::Name(_) | Expr::Attribute(_) if self.read(expression, None) => {}
            Expr::Name(name) => self.bind(&name.id),
            Expr::Call(call) if self.read(&call.func, Some(&call.arguments)) => self.visit_arguments(&call.arguments),
            Expr::Named(named) => {
                self.visit_expr(&named.value);
                let mut scopes = [&mut self.scope].into_iter().chain(self.outer.iter_mut().rev());
                if let (Some(host), Expr::Name(name)) = (scopes.find(|it| !is_comprehension(it.kind)), &*named.target) {
                    *host.locals.names.entry(&name.id).or_default() += 1;
                }
            }
            Expr::Lambda(it) => {
                self.function(it.start(), Kind::Function, it.parameters.as_deref(), |this| this.visit_expr(&it.body));
            }
            Expr::ListComp(it) => self.comprehension(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::SetComp(it) => self.comprehension(Kind::Comprehension, &it.generators, [Some(&it.elt), None]),
            Expr::DictComp(it) => {
                self.comprehension(Kind::Comprehension, &it.generators, [it.key.as_deref(), Some(&it.value)])
            }
            Expr::Generator(it) => self.comprehension(Kind::Generator, &it.generators, [Some(&it.elt), None]),
            _ => {
                self.scope.locals.is_generator |= matches!(expression, Expr::Yield(_) | Expr::YieldFrom(_));
                visitor::walk_expr(self, expression);
            }
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.note(mistakes::in_pattern(pattern));
        match pattern {
            Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
            | Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. })
            | Pattern::MatchMapping(ast::PatternMatchMapping { rest: Some(name), .. }) => self.bind(name),
            _ => {}
        }
        visitor::walk_pattern(self, pattern);
    }
}

/// `global` and `nonlocal` are checked in `declare`, so Ruff is told that they are in order.
impl SemanticSyntaxContext for Outliner<'_> {
    fn future_annotations_or_stub(&self) -> bool {
        self.outline.has_future_annotations
    }
    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }
    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY314
    }
    fn source(&self) -> &str {
        self.text
    }
    fn global(&self, _: &str) -> Option<TextRange> {
        None
    }
    fn has_nonlocal_binding(&self, _: &str) -> bool {
        true
    }
    fn is_bound_parameter(&self, _: &str) -> bool {
        false
    }
    fn in_async_context(&self) -> bool {
        self.host() == Kind::AsyncFunction
    }
    fn in_await_allowed_context(&self) -> bool {
        is_function(self.host()) || self.in_generator_context()
    }
    fn in_yield_allowed_context(&self) -> bool {
        is_function(self.scope.kind)
    }
    fn in_sync_comprehension(&self) -> bool {
        false
    }
    fn in_class_body_comprehension(&self) -> bool {
        is_comprehension(self.scope.kind) && self.host() == Kind::Class
    }
    fn in_module_scope(&self) -> bool {
        self.scope.kind == Kind::Module
    }
    fn in_function_scope(&self) -> bool {
        is_function(self.scope.kind)
    }
    fn in_generator_context(&self) -> bool {
        self.scopes().take_while(|kind| is_comprehension(*kind)).any(|kind| kind == Kind::Generator)
    }
    fn in_notebook(&self) -> bool {
        false
    }
    fn in_loop_context(&self) -> bool {
        self.scope.loops > 0
    }
    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.refuse(error.range, error.to_string());
    }
}
