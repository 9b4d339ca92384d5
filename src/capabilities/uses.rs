//! Collects from one file's syntax tree the names that it uses and offers, its URLs and its hooks.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::{Ranged, TextRange, TextSize};
use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{MODULE_SCOPE, Meaning, Namespace, Reference, ScopeId, Scopes, Start, field_name, literal};
use super::{CapabilityKind, DETAIL_LENGTH, Lines, hosts, table};
use crate::finding::words::clipped;
use crate::platform::Hook;
use crate::python::{Source, last_name};

/// The keywords under which a call takes what it opens or contacts.
const TARGET_KEYWORDS: [&str; 7] = ["url", "base_url", "host", "address", "file", "key", "manifest"];
/// A URL under one of these is only shown to the LLM.
const DOCUMENTING_KEYWORDS: [&str; 6] = ["description", "examples", "example", "title", "pattern", "json_schema_extra"];

/// For the smallest file. The budget grows with the file, so that aliases cannot multiply the work.
const LEAST_BUDGET: usize = 2000;

#[derive(Default)]
pub struct FileUses {
    pub uses: Vec<Use>,
    /// The dotted names that each of the module's own names stands for.
    pub exports: FxHashMap<String, Vec<String>>,
    pub star_imports: Vec<String>,
    /// With their lines.
    pub hosts: Vec<(String, u32)>,
    pub hooks: Vec<(Hook, u32)>,
}

pub struct Use {
    /// Dotted, and either in the table or in the package.
    pub name: String,
    pub line: u32,
    pub kind: UseKind,
    /// How each operand that can be told starts: the first arguments of a call, a key, or the object of a method.
    pub texts: Vec<String>,
    /// The first operand, if it is written out in full.
    pub literal: Option<String>,
    /// The LLM chooses the start of an operand, or any part of a path.
    pub takes_arguments: bool,
    /// Each path that it may change is temporary.
    pub is_temporary: bool,
    /// The value goes where it is not followed, such as into a list or an attribute.
    pub is_passed_on: bool,
    pub has_write_mode: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UseKind {
    Import,
    Call,
    Mention,
}

/// `folder` is the dotted name of the file's folder, counted from the package: `""` or `".sub"`. `None` if the
/// file has too many aliases to follow.
pub fn collect(source: &Source, folder: &str) -> Option<FileUses> {
    let budget = (LEAST_BUDGET + source.text().len() / 2).into();
    let mut collector = Collector {
        folder,
        scopes: Scopes {
            all: vec![Namespace::default()],
            fields: FxHashMap::default(),
            star_imports: Vec::new(),
            budget,
        },
        scope: MODULE_SCOPE,
        is_in_annotation: false,
        followed: FxHashSet::default(),
        unresolved: Vec::new(),
        hosts: Vec::new(),
        hooks: Vec::new(),
    };
    collector.visit_body(&source.body);
    let Collector { scopes, unresolved, hosts, hooks, .. } = collector;
    let lines = Lines::of(source.text().as_bytes());
    let export = |name: &&str| (name.to_string(), names_of(&scopes, &Start::Variable(MODULE_SCOPE, name).into()));
    let found = FileUses {
        uses: unresolved.iter().flat_map(|unresolved| unresolved.resolve(&scopes, &lines)).collect(),
        exports: scopes.all[MODULE_SCOPE].bindings.keys().map(export).collect(),
        hosts: hosts.into_iter().map(|(host, start)| (host.into(), lines.at(start.to_usize()))).collect(),
        hooks: hooks.into_iter().map(|(hook, start)| (hook, lines.at(start.to_usize()))).collect(),
        star_imports: scopes.star_imports,
    };
    (scopes.budget.get() > 0).then_some(found)
}

fn names_of<'a>(scopes: &Scopes<'a>, reference: &Reference<'a>) -> Vec<String> {
    let name = |meaning| if let Meaning::Name(name) = meaning { Some(name) } else { None };
    scopes.resolve(reference).into_iter().filter_map(name).collect()
}

/// A use before its name is resolved, which must wait until all the bindings are known.
struct UnresolvedUse<'a> {
    reference: Option<Reference<'a>>,
    /// The table's attribute that it ends with, and the object of that.
    attribute: Option<&'a ast::ExprAttribute>,
    scope: ScopeId,
    start: TextSize,
    operands: Operands<'a>,
}

#[derive(Clone, Copy)]
enum Operands<'a> {
    Import,
    None,
    PassedOn,
    Call(&'a ast::Arguments),
    Key(&'a Expr),
}

impl<'a> UnresolvedUse<'a> {
    fn resolve(&self, scopes: &Scopes<'a>, lines: &Lines) -> Vec<Use> {
        let mut names = self.reference.as_ref().map(|reference| names_of(scopes, reference)).unwrap_or_default();
        names.retain(|name| {
            name.starts_with('.') || table::look_up(&table::spelled(name, self.is_passed_on())).is_some()
        });
        let attribute = self.attribute.filter(|_| names.iter().all(|name| name.starts_with('.')));
        names.extend(attribute.and_then(|it| self.attribute_name(it, scopes)));
        let object = attribute.map(|it| &*it.value);
        names.into_iter().map(|name| self.to_use(name, object, scopes, lines)).collect()
    }

    fn is_passed_on(&self) -> bool {
        matches!(self.operands, Operands::PassedOn)
    }

    fn attribute_name(&self, attribute: &'a ast::ExprAttribute, scopes: &Scopes<'a>) -> Option<String> {
        let name = &attribute.attr;
        let Some((module, class)) = table::class_with(name) else { return Some(format!("?.{name}")) };
        let ingredients = scopes.ingredients((self.scope, &attribute.value));
        ingredients.iter().any(|(_, it)| last_name(it) == Some(class)).then(|| format!("{module}.{class}.{name}"))
    }

    /// The paths that a use of a file function may change. `path` is its object, or else its first operand.
    fn changed_paths(&self, name: &str, path: Option<&'a Expr>) -> Vec<&'a Expr> {
        let Operands::Call(ast::Arguments { args, keywords, .. }) = self.operands else { return Vec::new() };
        match name.rsplit('.').next().unwrap_or_default() {
            "extractall" => args.iter().take(1).collect(),
            "copy" | "copy2" | "copyfile" | "copytree" | "unpack_archive" => args.iter().skip(1).take(1).collect(),
            "move" | "rename" | "renames" | "replace" | "link" | "symlink" | "symlink_to" => {
                path.into_iter().chain(args.iter()).chain(keywords.iter().map(|it| &it.value)).collect()
            }
            _ => Vec::from_iter(path),
        }
    }

    /// Whether a path starts in a temporary folder, and nothing in it may lead out of that.
    fn is_temporary(&self, path: &'a Expr, scopes: &Scopes<'a>) -> bool {
        let starts = Reference::to_value(path, self.scope).map(|start| scopes.resolve(&start)).unwrap_or_default();
        let may_leave = |part: (ScopeId, &Expr)| scopes.is_arguments(part) || climbs(part.1);
        !starts.is_empty()
            && starts.iter().all(|start| matches!(start, Meaning::Temporary))
            && !scopes.ingredients((self.scope, path)).into_iter().any(may_leave)
    }

    fn to_use(&self, name: String, object: Option<&'a Expr>, scopes: &Scopes<'a>, lines: &Lines) -> Use {
        let (kind, mut operands, mode) = match self.operands {
            Operands::Import => (UseKind::Import, Vec::new(), None),
            Operands::None | Operands::PassedOn => (UseKind::Mention, Vec::new(), None),
            Operands::Key(key) => (UseKind::Mention, vec![key], None),
            Operands::Call(arguments) => {
                let named = TARGET_KEYWORDS.iter().filter_map(|keyword| Some(&arguments.find_keyword(keyword)?.value));
                let mode = arguments.find_argument_value("mode", usize::from(object.is_none()));
                // As in `request("GET", url)`. After a URL comes the data.
                let is_method = |first: &&Expr| {
                    literal(first).is_some_and(|text| text.bytes().all(|byte| byte.is_ascii_alphabetic()))
                };
                let positional = if arguments.args.first().filter(is_method).is_some() { 2 } else { 1 };
                (UseKind::Call, arguments.args.iter().take(positional).chain(named).collect(), mode)
            }
        };
        let (mut has_chosen_part, mut is_temporary) = (false, false);
        // Of a file only the path matters: it is the object of a method, or else comes first.
        if table::look_up(&table::spelled(&name, false)).is_some_and(|(_, access)| access.0 == CapabilityKind::Files) {
            let path = object.or(operands.first().copied());
            let mut parts = path.into_iter().flat_map(|path| scopes.ingredients((self.scope, path)));
            has_chosen_part = parts.any(|part| scopes.is_arguments(part));
            let changed = self.changed_paths(&name, path);
            is_temporary = !changed.is_empty() && changed.into_iter().all(|path| self.is_temporary(path, scopes));
            operands = Vec::from_iter(path);
        }
        let first = operands.first().and_then(|operand| literal(operand)).map(String::from);
        let references = operands.into_iter().filter_map(|operand| Reference::to_value(operand, self.scope));
        let meanings: Vec<_> = references.flat_map(|reference| scopes.resolve(&reference)).collect();
        let text = |meaning: &Meaning| {
            if let Meaning::Text(text) = meaning { Some(clipped(text, DETAIL_LENGTH)) } else { None }
        };
        Use {
            name,
            line: lines.at(self.start.to_usize()),
            kind,
            texts: meanings.iter().filter_map(text).collect(),
            literal: first,
            takes_arguments: has_chosen_part || meanings.iter().any(|meaning| matches!(meaning, Meaning::Arguments)),
            is_temporary,
            is_passed_on: self.is_passed_on(),
            has_write_mode: mode.is_some_and(|mode| literal(mode).map_or(object.is_none(), is_write_mode)),
        }
    }
}

/// Whether a part of a path leads to a parent folder, or starts again at the root.
fn climbs(part: &Expr) -> bool {
    let is_absolute = |part: &Expr| literal(part).is_some_and(|text| text.starts_with('/'));
    match part {
        Expr::FString(it) => it.value.elements().filter_map(|it| it.as_literal()).any(|it| it.value.contains("..")),
        Expr::BinOp(it) => it.op == ast::Operator::Div && is_absolute(&it.right),
        Expr::Call(call) => call.arguments.args.iter().any(is_absolute),
        _ => literal(part).is_some_and(|text| text.contains("..")),
    }
}

/// `sys.modules[__name__]` and `sys.modules[function.__module__]` give a module that the code has already.
fn is_own_module(item: &ast::ExprSubscript) -> bool {
    let is_own_name =
        last_name(&item.slice) == Some("__module__") || item.slice.as_name_expr().is_some_and(|it| it.id == "__name__");
    is_own_name && last_name(&item.value) == Some("modules")
}

/// `ZipFile.open` takes a name where `Path.open` takes its mode.
fn is_write_mode(text: &str) -> bool {
    let mode = text.split([':', '|']).next().unwrap_or_default();
    mode.chars().all(|letter| "rwaxbt+".contains(letter)) && mode.contains(['w', 'a', 'x', '+'])
}

struct Collector<'a> {
    folder: &'a str,
    scopes: Scopes<'a>,
    scope: ScopeId,
    /// In a type, only a call does anything.
    is_in_annotation: bool,
    /// The values that are only given another name, under which their uses are found.
    followed: FxHashSet<TextRange>,
    unresolved: Vec<UnresolvedUse<'a>>,
    hosts: Vec<(&'a str, TextSize)>,
    hooks: Vec<(Hook, TextSize)>,
}

impl<'a> Collector<'a> {
    fn in_scope(&mut self, is_class: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.scope, self.scopes.all.len());
        self.scopes.all.push(Namespace { parent: Some(outer), is_class, ..Namespace::default() });
        visit(self);
        self.scope = outer;
    }

    fn bind(&mut self, name: &'a str, start: TextSize, value: Option<Reference<'a>>) {
        self.scopes.bind(self.scope, name, value);
        if self.scopes.all[self.scope].is_class {
            self.hooks.extend(Hook::named(name).map(|hook| (hook, start)));
        }
    }

    fn assign(&mut self, target: &'a Expr, value: &'a Expr) {
        self.add_source(target, value);
        match (target, value) {
            (Expr::Name(name), _) => {
                if !self.scopes.all[self.scope].is_class {
                    self.followed.insert(value.range());
                }
                // `eval = eval` still means the builtin.
                let is_itself = value.as_name_expr().is_some_and(|value| value.id == name.id);
                let builtin = is_itself.then(|| Start::Imported(format!("builtins.{}", name.id)).into());
                self.bind(&name.id, name.start(), builtin.or_else(|| Reference::to_value(value, self.scope)));
            }
            (Expr::Tuple(targets), Expr::Tuple(values)) => {
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            _ => {}
        }
    }

    fn add_source(&mut self, target: &'a Expr, source: &'a Expr) {
        if let Expr::Name(name) = target {
            self.scopes.add_source(self.scope, &name.id, source);
        } else if let Some(name) = field_name(target) {
            self.scopes.fields.entry(name).or_default().push((self.scope, source));
        }
    }

    /// `bound` is the variable, and the dotted name that it gets.
    fn import(&mut self, alias: &'a ast::Alias, imported: String, bound: Option<(&'a str, &str)>) {
        if let Some((variable, name)) = bound {
            self.bind(variable, alias.start(), Some(Start::Imported(name.into()).into()));
        }
        let reference = Some(Start::Imported(imported).into());
        self.unresolved.push(UnresolvedUse {
            reference,
            attribute: None,
            scope: self.scope,
            start: alias.start(),
            operands: Operands::Import,
        });
    }

    fn import_from(&mut self, import: &'a ast::StmtImportFrom) {
        let mut parts = Vec::from_iter(self.folder.split('.'));
        parts.truncate(if import.level == 0 {
            0
        } else {
            (parts.len() + 1).saturating_sub(import.level as usize).max(1)
        });
        parts.extend(import.module.as_deref());
        let module = parts.join(".");
        for alias in &import.names {
            if &alias.name == "*" {
                // The package itself is the empty name, which would not be told from a library's.
                self.scopes.star_imports.push(if module.is_empty() { ".__init__".into() } else { module.clone() });
                self.import(alias, module.clone(), None);
            } else {
                let name = format!("{module}.{}", alias.name);
                self.import(alias, name.clone(), Some((alias.asname.as_ref().unwrap_or(&alias.name), &name)));
            }
        }
    }

    /// Defaults and annotations belong to the scope around the function.
    fn function(&mut self, parameters: Option<&'a ast::Parameters>, is_tool_call: bool, body: impl FnOnce(&mut Self)) {
        self.followed.extend(parameters.into_iter().flatten().filter_map(|it| Some(it.default()?.range())));
        parameters.into_iter().for_each(|parameters| self.visit_parameters(parameters));
        let outer = self.scope;
        self.in_scope(false, |this| {
            for (position, parameter) in parameters.into_iter().flatten().enumerate() {
                let default = parameter.default().and_then(|default| Reference::to_value(default, outer));
                let value = if is_tool_call && position == 1 { Some(Start::Arguments.into()) } else { default };
                this.bind(parameter.name(), parameter.start(), value);
                parameter
                    .annotation()
                    .into_iter()
                    .for_each(|class| this.scopes.add_source(this.scope, parameter.name(), class));
            }
            body(this);
        });
    }

    /// Records a name with its attributes as one use, and walks whatever else is in it.
    fn name(&mut self, expression: &'a Expr, operands: Operands<'a>) {
        let is_call = matches!(operands, Operands::Call(_));
        let has_few_arguments = matches!(operands, Operands::Call(arguments) if arguments.len() < 2);
        let mut chain = std::iter::successors(Some(expression), |it| Some(&it.as_attribute_expr()?.value));
        let is_listed = |it: &&ast::ExprAttribute| {
            // A listed method counts where it is called, since a field may have the same name.
            let is_called = is_call && it.range() == expression.range();
            // `str.replace` takes two arguments, and `Path.replace` one.
            let is_typed = is_called && has_few_arguments && table::class_with(&it.attr).is_some();
            is_typed || (table::is_listed_attribute(&it.attr) && (is_called || it.attr.contains('_')))
        };
        let attribute = chain.clone().filter_map(Expr::as_attribute_expr).find(is_listed);
        if is_call || !self.is_in_annotation {
            let reference = Reference::to_name(expression, self.scope);
            self.unresolved.push(UnresolvedUse {
                reference,
                attribute,
                scope: self.scope,
                start: expression.start(),
                operands,
            });
        }
        match chain.find(|it| !it.is_attribute_expr()) {
            Some(Expr::Call(call)) => self.call(call),
            Some(Expr::Name(_)) | None => {}
            Some(start) => self.visit_expr(start),
        }
    }

    fn call(&mut self, call: &'a ast::ExprCall) {
        self.name(&call.func, Operands::Call(&call.arguments));
        // `session.connect(("host", 80))`, where the object is not followed.
        if let (Some("connect"), [Expr::Tuple(address)]) = (last_name(&call.func), &call.arguments.args[..]) {
            let host = address.elts.first().and_then(literal).and_then(hosts::in_argument);
            self.hosts.extend(host.map(|host| (host, address.start())));
        }
        if matches!(last_name(&call.func), Some("getattr" | "hasattr" | "vars")) {
            self.followed.extend(call.arguments.args.first().map(Ranged::range));
        }
        self.visit_arguments(&call.arguments);
    }

    fn value(&mut self, expression: &'a Expr) {
        let is_followed = self.followed.remove(&expression.range());
        self.name(expression, if is_followed { Operands::None } else { Operands::PassedOn });
    }

    fn text(&mut self, text: &'a str, start: TextSize) {
        if !self.is_in_annotation && !text.contains(' ') {
            self.hosts.extend(hosts::in_url(text).map(|host| (host, start)));
        }
    }
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Import(import) => {
                for alias in &import.names {
                    let first = alias.name.split('.').next().unwrap_or_default();
                    let bound = alias.asname.as_ref().map_or((first, first), |variable| (variable, &alias.name));
                    self.import(alias, alias.name.to_string(), Some(bound));
                }
            }
            Stmt::ImportFrom(import) => self.import_from(import),
            Stmt::Global(it) => self.scopes.all[self.scope].globals.extend(it.names.iter().map(|name| name.as_str())),
            Stmt::FunctionDef(it) => {
                self.bind(&it.name, it.name.start(), None);
                it.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                it.returns.iter().for_each(|returns| self.visit_annotation(returns));
                self.function(Some(&it.parameters), &it.name == "call", |this| this.visit_body(&it.body));
            }
            Stmt::ClassDef(it) => {
                self.bind(&it.name, it.name.start(), None);
                it.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
                it.arguments.iter().for_each(|bases| self.visit_arguments(bases));
                self.in_scope(true, |this| this.visit_body(&it.body));
            }
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            _ => {
                match statement {
                    Stmt::Assign(it) => it.targets.iter().for_each(|target| self.assign(target, &it.value)),
                    Stmt::AnnAssign(it) => it.value.iter().for_each(|value| self.assign(&it.target, value)),
                    Stmt::AugAssign(it) => self.add_source(&it.target, &it.value),
                    Stmt::For(it) => self.add_source(&it.target, &it.iter),
                    _ => {}
                }
                visitor::walk_stmt(self, statement);
            }
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if name.ctx != ExprContext::Load => self.bind(&name.id, name.start(), None),
            Expr::Name(_) | Expr::Attribute(_) => self.value(expression),
            Expr::Call(call)
                if matches!(last_name(&call.func), Some("getattr" | "vars" | "__import__" | "import_module")) =>
            {
                self.value(expression);
            }
            Expr::Call(call) => self.call(call),
            Expr::Subscript(it) if is_own_module(it) => self.visit_expr(&it.slice),
            Expr::Subscript(it) => {
                self.name(&it.value, Operands::Key(&it.slice));
                self.visit_expr(&it.slice);
            }
            Expr::Named(it) => {
                self.assign(&it.target, &it.value);
                self.visit_expr(&it.value);
            }
            Expr::Lambda(it) => self.function(it.parameters.as_deref(), false, |this| this.visit_expr(&it.body)),
            // As in `globals()["__builtins__"]`.
            Expr::StringLiteral(text) if text.value.to_str() == "__builtins__" => {
                let reference = Some(Start::Imported("builtins.__builtins__".into()).into());
                self.unresolved.push(UnresolvedUse {
                    reference,
                    attribute: None,
                    scope: self.scope,
                    start: text.start(),
                    operands: Operands::None,
                });
            }
            Expr::StringLiteral(text) => self.text(text.value.to_str(), text.start()),
            Expr::FString(text) => {
                let start = text.value.elements().next().and_then(|element| element.as_literal());
                start.into_iter().for_each(|start| self.text(&start.value, start.start()));
                visitor::walk_expr(self, expression);
            }
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn visit_with_item(&mut self, item: &'a ast::WithItem) {
        item.optional_vars.iter().for_each(|target| self.assign(target, &item.context_expr));
        visitor::walk_with_item(self, item);
    }

    fn visit_comprehension(&mut self, comprehension: &'a ast::Comprehension) {
        self.add_source(&comprehension.target, &comprehension.iter);
        visitor::walk_comprehension(self, comprehension);
    }

    fn visit_annotation(&mut self, annotation: &'a Expr) {
        let outer = std::mem::replace(&mut self.is_in_annotation, true);
        self.visit_expr(annotation);
        self.is_in_annotation = outer;
    }

    fn visit_keyword(&mut self, keyword: &'a ast::Keyword) {
        let is_description = keyword.arg.as_ref().is_some_and(|name| DOCUMENTING_KEYWORDS.contains(&name.as_str()));
        let hosts_before = self.hosts.len();
        self.visit_expr(&keyword.value);
        if is_description {
            self.hosts.truncate(hosts_before);
        }
    }
}
