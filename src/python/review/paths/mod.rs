//! Follows the code that a tool, a hook or a validator reaches, and finds what would fail there.
//!
//! A failure is `breaks` only on a path that some call is certain to take, and advice on one that it may take. Code that
//! nothing reaches gets no finding.

mod conditions;
mod data_files;
mod expressions;
mod reads;
mod statements;

use ruff_python_ast::Stmt;
use ruff_python_ast::visitor::Visitor;
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::Rule;
use crate::finding::rules::code as rules;
use crate::python::OrderedMap;
use crate::python::problem::{Failure, IMPORT_ERROR, Problem, restated};
use crate::python::reader::{Reader, catches};
use crate::python::source::Site;
use crate::python::values::{Body, Class, Frame, Function, ScopeKind, Value};

/// What a variable holds when Smarter makes the call.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    This(&'a Class<'a>),
    Arguments(&'a Class<'a>),
    Context,
    LifecycleContext,
    Settings,
    Caller,
    Switches,
    /// `context.switch_is_active` or `context.switches.get`.
    SwitchTest,
    /// Something that depends on the arguments or the context.
    Input,
    /// An argument whose type has not been validated yet.
    RawInput,
}

/// Whether some call gets to a place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Reach {
    Never,
    Maybe,
    Certain,
}

/// What a function takes over from the place that calls it.
#[derive(Clone)]
struct Path<'a> {
    reach: Reach,
    /// The classes that the handlers around it catch.
    caught: Vec<Value<'a>>,
    is_validating: bool,
}

impl Path<'_> {
    fn new(reach: Reach) -> Self {
        Self { reach, caught: Vec::new(), is_validating: false }
    }
}

/// The role of each argument of a call.
#[derive(Default)]
struct Passed<'a> {
    positional: Vec<Option<Role<'a>>>,
    keywords: Vec<(&'a str, Option<Role<'a>>)>,
}

#[derive(Default)]
pub struct Paths<'a> {
    /// Where the method being followed first reads `context.caller`.
    pub caller: Option<Site<'a>>,
    /// The settings are used as a whole, or by computed names.
    pub uses_any_setting: bool,
    writes_files: Option<bool>,
    /// The attributes that are read from any object. A class's method is reached when the class and its name are.
    attributes: FxHashMap<&'a str, Reach>,
    classes: OrderedMap<usize, (&'a Class<'a>, Reach)>,
    reached: FxHashSet<(usize, Reach)>,
    /// The functions that have been walked from the current start, with what can change their findings.
    walked: FxHashSet<(usize, Reach, usize, Vec<&'a str>)>,
}

impl<'a> Paths<'a> {
    /// Follows a method that Smarter calls, whose arguments have these roles.
    pub fn follow(&mut self, reader: &mut Reader<'a>, function: &'a Function<'a>, roles: Vec<Option<Role<'a>>>) {
        self.walked.clear();
        self.walk(reader, function, Passed { positional: roles, ..Passed::default() }, Path::new(Reach::Certain));
    }

    pub fn follow_validator(&mut self, reader: &mut Reader<'a>, function: &'a Function<'a>, role: Role<'a>) {
        self.walked.clear();
        let positional = function.positional_parameters().map(|name| (name != "cls").then_some(role)).collect();
        let path = Path { is_validating: true, ..Path::new(Reach::Certain) };
        self.walk(reader, function, Passed { positional, ..Passed::default() }, path);
    }

    /// Follows something that Smarter uses in a way that gives its arguments no roles.
    pub fn start_at(&mut self, reader: &mut Reader<'a>, value: Value<'a>) {
        self.reach(reader, value, &Path::new(Reach::Certain));
    }

    pub fn reads_attribute(&self, name: &str) -> bool {
        self.attributes.contains_key(name)
    }

    /// Follows the methods of the classes that were reached, until that reaches no more.
    pub fn follow_methods(&mut self, reader: &mut Reader<'a>) {
        let mut count = usize::MAX;
        while std::mem::replace(&mut count, self.reached.len()) != count && !reader.store.budget.is_exceeded() {
            for (class, reach) in self.classes.values().copied().collect::<Vec<_>>() {
                for (name, _) in class.lineage().flat_map(|it| it.frame.scope.bindings()) {
                    let implicit = ["__init__", "__post_init__", "__call__"].contains(&name).then_some(Reach::Certain);
                    if let Some((read, method)) = implicit.or(self.attributes.get(name).copied()).zip(class.own(name)) {
                        self.reach(reader, method.value, &Path::new(reach.min(read)));
                    }
                }
                reader.store.budget.spend(class.frame.scope.len() / 8);
            }
        }
    }

    /// Follows the code in a value that is used, however it is used.
    fn reach(&mut self, reader: &mut Reader<'a>, value: Value<'a>, path: &Path<'a>) {
        let Some(_level) = reader.store.budget.descend() else { return };
        let address = if let Value::Tuple(items) = value { Some(items.as_ptr().addr()) } else { value.address() };
        let Some(address) = address.filter(|address| self.reached.insert((*address, path.reach))) else { return };
        let parts = match value {
            Value::Function(function) => return self.walk(reader, function, Passed::default(), path.clone()),
            Value::Class(class) => {
                let (_, reach) = self.classes.entry(address).or_insert((class, path.reach));
                return *reach = path.reach.max(*reach);
            }
            Value::Instance(instance) => vec![Value::Class(instance.class)],
            Value::CallResult(call) => Vec::from_iter(call.wraps),
            Value::Tuple(items) => items.to_vec(),
            Value::Collection(collection) => collection.parts(reader.store),
            _ => Vec::new(),
        };
        let is_constant = |part: &Value| matches!(part.builtin_type(), Some("str" | "int" | "float"));
        parts.into_iter().filter(|part| !is_constant(part)).for_each(|part| self.reach(reader, part, path));
    }

    fn walk(&mut self, reader: &mut Reader<'a>, function: &'a Function<'a>, passed: Passed<'a>, path: Path<'a>) {
        let mut positional = passed.positional.into_iter();
        let named: Vec<_> = function.positional_parameters().zip(positional.by_ref()).chain(passed.keywords).collect();
        let roles = named.into_iter().filter_map(|(name, role)| Some((name, kept_role(function, name, role?))));
        let (roles, rest): (Vec<_>, Vec<_>) = (roles.collect(), positional.collect());
        let address = std::ptr::from_ref(function).addr();
        let key = (address, path.reach, path.caught.len() + rest.len(), roles.iter().map(|(name, _)| *name).collect());
        let Some(_level) = reader.store.budget.descend().filter(|_| self.walked.insert(key)) else { return };
        self.reached.insert((address, path.reach));
        let scope = reader.store.scope(ScopeKind::Call(function), Some(function.frame.scope));
        reader.within(Frame { scope, ..function.frame }, function.site, |reader| {
            let (inner_names, assignments, is_probed, is_conditional) = Default::default();
            let mut walk = Walk {
                reader,
                paths: self,
                function,
                path,
                roles,
                rest,
                inner_names,
                assignments,
                is_probed,
                is_conditional,
            };
            match function.body {
                Body::Definition(definition) => walk.visit_body(&definition.body),
                Body::Lambda(body) => walk.visit_expr(body),
            }
        });
    }
}

/// A variable that is assigned again may hold something else by the time it is read.
fn kept_role<'a>(function: &Function, name: &str, role: Role<'a>) -> Role<'a> {
    if is_bound_once(function, name) || matches!(role, Role::RawInput) { role } else { Role::Input }
}

fn is_bound_once(function: &Function, name: &str) -> bool {
    function.locals().is_some_and(|locals| locals.names.get(name) == Some(&1))
}

/// One pass over a function. The reader's scope holds what the function has imported.
struct Walk<'w, 'a> {
    reader: &'w mut Reader<'a>,
    paths: &'w mut Paths<'a>,
    function: &'a Function<'a>,
    path: Path<'a>,
    roles: Vec<(&'a str, Role<'a>)>,
    /// The roles in `*args`, which a decorator's wrapper passes on.
    rest: Vec<Option<Role<'a>>>,
    /// The variables of the comprehensions and functions inside it that are being walked.
    inner_names: Vec<&'a str>,
    /// The assignments so far to variables that keep their value.
    assignments: Vec<&'a Stmt>,
    /// The code has asked what the arguments or the context are, so it may know that they lack something.
    is_probed: bool,
    /// Some condition has been tested on the way here.
    is_conditional: bool,
}

impl<'a> Walk<'_, 'a> {
    fn fail(&mut self, node: impl Ranged, problem: Problem) {
        self.report(problem.rule, problem.at(self.function.site.with(node)));
    }

    /// Reports an exception under a rule, unless the code expects it.
    fn report(&mut self, rule: &Rule, Failure { error, finding }: Failure<'a>) {
        let is_import = catches(&[Value::Named(IMPORT_ERROR)], error) == Some(true);
        let expects = |class: &Value| (is_import || !is_catch_all(*class)) && catches(&[*class], error) == Some(true);
        if !self.path.caught.iter().any(expects) && self.reader.store.budget.spend(200) {
            let (rule, caveat) = match self.path.reach {
                Reach::Certain => (rule, ""),
                _ => (&rules::MAY_FAIL_LATER, "Reading cannot tell whether a call gets here. "),
            };
            self.reader.report(restated(*finding, rule, caveat));
        }
    }
}

fn is_catch_all(class: Value) -> bool {
    matches!(class.path(), Some("builtins.Exception" | "builtins.BaseException"))
}
