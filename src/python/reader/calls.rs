//! Defining and calling the extension's own functions.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextSize};

use super::branches::{Exit, Flow};
use super::loops::Items;
use super::{Outcome, Reader};
use crate::python::OrderedMap;
use crate::python::problem::{Problem, TYPE_ERROR, list};
use crate::python::source::bare_string;
use crate::python::values::{Arguments, Body, Frame, Function, Member, Scope, ScopeKind, Shape, Store, Value};
use crate::python::{fold, limits};

impl<'a> Reader<'a> {
    pub(super) fn function(
        &mut self,
        name: &'a str,
        start: TextSize,
        parameters: Option<&'a ast::Parameters>,
        body: Body<'a>,
    ) -> Outcome<'a> {
        self.store.budget.require(parameters.map_or(0, ast::Parameters::len) <= limits::PARAMETERS);
        let (site, mut defaults) = (self.here, Vec::new());
        for parameter in parameters.into_iter().flatten() {
            if let Some(default) = parameter.default() {
                defaults.push((parameter.name().as_str(), self.evaluate(default)?));
            }
        }
        self.defined_functions.insert((self.frame.module.name, start));
        let attributes = self.store.scope(ScopeKind::Plain, None);
        let (frame, is_abstract) = (self.frame, Cell::new(false));
        let function = Function { name, parameters, defaults, body, frame, start, site, is_abstract, attributes };
        Ok(Value::Function(self.store.functions.alloc(function)))
    }

    pub(super) fn define_function(&mut self, it: &'a ast::StmtFunctionDef) -> Outcome<'a, ()> {
        self.decorated(&it.name, &it.decorator_list, |this| {
            let function =
                this.at(&it.name).function(&it.name, it.start(), Some(&it.parameters), Body::Definition(it))?;
            if let Value::Function(function) = function {
                function.attributes.define("__doc__", this.docstring(&it.body), function.site);
            }
            Ok(function)
        })
    }

    pub(super) fn docstring(&self, body: &'a [ast::Stmt]) -> Value<'a> {
        match body.first().and_then(bare_string) {
            Some(text) if text.contains(['\n', '\t']) => Value::Str(self.store.keep(&fold::unindent_docstring(text))),
            Some(text) => Value::Str(text.trim_start_matches(' ')),
            None => Value::None,
        }
    }

    /// Binds a name to a function or class, after its decorators.
    pub(super) fn decorated(
        &mut self,
        name: &'a ast::Identifier,
        decorators: &'a [ast::Decorator],
        define: impl FnOnce(&mut Self) -> Outcome<'a>,
    ) -> Outcome<'a, ()> {
        let callees: Vec<_> = decorators.iter().map(|it| self.evaluate(&it.expression)).collect::<Outcome<_>>()?;
        let mut value = define(self)?;
        for (decorator, callee) in decorators.iter().zip(callees).rev() {
            value = self.at(decorator).call(callee, Arguments::of([value]))?;
        }
        self.at(name).bind(name, value);
        Ok(())
    }

    pub(super) fn call_expression(&mut self, call: &'a ast::ExprCall) -> Outcome<'a> {
        let Expr::Attribute(method) = &*call.func else {
            let (callee, arguments) = (self.evaluate(&call.func)?, self.arguments(&call.arguments)?);
            return self.at(call).call(callee, arguments);
        };
        if method.value.as_call_expr().and_then(|it| it.func.as_name_expr()).is_some_and(|it| it.id == "super") {
            let arguments = self.arguments(&call.arguments)?;
            return self.at(call).call_super(&method.attr, arguments);
        }
        let (owner, arguments) = (self.evaluate(&method.value)?, self.arguments(&call.arguments)?);
        self.at(call).call_method(owner, &method.attr, arguments)
    }

    pub(super) fn arguments(&mut self, written: &'a ast::Arguments) -> Outcome<'a, Arguments<'a>> {
        let mut arguments = match self.spread(&written.args)? {
            Items::Exact(values) => Arguments::of(values),
            Items::Like(value) => Arguments { is_partial: true, ..Arguments::of([value]) },
        };
        for keyword in &written.keywords {
            let value = self.evaluate(&keyword.value)?;
            if let Some(name) = &keyword.arg {
                arguments.keywords.push((name, value));
                continue;
            }
            let dict = self.store.empty(Shape::Dict);
            self.at(keyword).merge_into(dict, value)?;
            let named =
                |entries: Vec<(Value<'a>, _)>| entries.into_iter().map(|(key, it)| Some((key.as_str()?, it))).collect();
            match dict.entries(self.store).and_then::<Vec<_>, _>(named) {
                Some(entries) => arguments.keywords.extend(entries),
                None => {
                    arguments.keywords.push(("**", self.store.blur([Value::Collection(dict)])));
                    arguments.is_partial = true;
                }
            }
        }
        if !self.store.budget.require(arguments.keywords.len() <= limits::PARAMETERS) {
            arguments.keywords.clear();
        }
        if written.keywords.iter().any(|keyword| keyword.arg.is_none()) {
            let mut seen = rustc_hash::FxHashSet::default();
            if let Some((name, _)) = arguments.keywords.iter().find(|(name, _)| *name != "**" && !seen.insert(*name)) {
                self.at(written).fail(Problem::raises(TYPE_ERROR, format!("This call is given `{name}` twice.")))?;
            }
        }
        Ok(arguments)
    }

    pub fn call(&mut self, callee: Value<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        let Some(_level) = self.store.budget.descend() else { return Ok(Value::Broken) };
        match callee {
            Value::Broken => Ok(Value::Broken),
            Value::Function(function) => self.call_function(function, arguments),
            Value::Method(function, receiver) => self.call_function(function, arguments.after(*receiver)),
            Value::Named(path) => self.call_outside(path, arguments),
            Value::Made(made) if !made.is_single_value() => self.call_made(made, arguments),
            _ if let Some(class) = callee.as_class() => self.instantiate(class, arguments),
            Value::Instance(instance) if instance.class.own("__call__").is_some() => {
                self.call_method(callee, "__call__", arguments)
            }
            Value::Opaque | Value::Generic(_) => Ok(self.assume_call("", arguments)),
            Value::Unknown | Value::Instance(_) => Ok(self.lose("Reading cannot tell which code this call runs.")),
            _ => self
                .fail(Problem::raises(TYPE_ERROR, format!("This calls {}, which is no function.", callee.describe()))),
        }
    }

    pub fn call_method(&mut self, owner: Value<'a>, name: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let class = if let Value::Instance(instance) = owner { Some(instance.class) } else { owner.as_class() };
        match owner {
            _ if let Some(class) = class
                && let Member::Inherited(base) = class.member(name) =>
            {
                if base.starts_with("pydantic.") {
                    return self.call_model_method(owner, class, name, arguments);
                }
                if let Value::Str(_) = owner.plain() {
                    return self.call_method(owner.plain(), name, arguments);
                }
            }
            Value::Str(text) if let Some(result) = self.call_text_method(text, name, &arguments)? => return Ok(result),
            Value::Collection(it) if let Some(result) = self.call_collection_method(it, name, &arguments)? => {
                return Ok(result);
            }
            Value::Made(_) | Value::Opaque if let Some(result) = self.call_library_method(owner, name, &arguments) => {
                return Ok(result);
            }
            _ => {}
        }
        let callee = self.attribute(owner, name)?;
        self.call(callee, arguments)
    }

    fn call_super(&mut self, name: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let found = || {
            let ScopeKind::Call(function) = self.frame.scope.kind else { return None };
            let receiver = self.frame.scope.value(function.first_parameter()?)?;
            let class = if let Value::Instance(instance) = receiver { instance.class } else { receiver.as_class()? };
            let owner = class.lineage().find(|it| std::ptr::eq(it.frame.scope, function.frame.scope))?;
            Some((receiver, class, class.member_after(owner, name)))
        };
        match found() {
            Some((receiver, _, Member::Own(binding))) if name == "__init_subclass__" => {
                let hook = binding.value.inner_function().map_or(Value::Unknown, Value::Function);
                self.call(hook, arguments.after(receiver))
            }
            Some((_, class, Member::Missing))
                if name == "__init__" && arguments.values().next().is_some() && !class.has_foreign_base() =>
            {
                self.fail(Problem::raises(
                    TYPE_ERROR,
                    format!("No base of `{}` has an `__init__` that takes arguments.", class.name),
                ))
            }
            Some((receiver, class, member)) if name.starts_with("__init") || matches!(member, Member::Own(_)) => {
                let callee = self.member(receiver, class, member, name)?;
                self.call(callee, arguments)
            }
            _ => Ok(self.lose("Reading does not follow this use of `super`.")),
        }
    }

    fn call_function(&mut self, function: &'a Function<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        if arguments.is_partial {
            return Ok(self.lose(format!("Reading cannot tell which arguments `{}` is given.", function.name)));
        }
        let scope = self.store.scope(ScopeKind::Call(function), Some(function.frame.scope));
        match bind_parameters(self.store, function, arguments) {
            Ok(values) => values.into_iter().for_each(|(name, value)| scope.define(name, value, function.site)),
            Err(complaint) => {
                return self.fail(Problem::raises(TYPE_ERROR, format!("`{}` {complaint}.", function.name)));
            }
        }
        match () {
            () if function.is_async() => Ok(Value::Unknown),
            // Its body runs only if something goes through it.
            () if function.is_generator() => Ok(self.perhaps_value(&mut |this| {
                let items = this.store.empty(Shape::Iterator);
                let outer = this.yielded.replace(items);
                let result = this.run(function, scope);
                this.yielded = outer;
                result.map(|it| if matches!(it, Value::Broken) { it } else { Value::Collection(items) })
            })),
            () => self.run(function, scope),
        }
    }

    /// `yield value`, or `yield from value`.
    pub(super) fn yield_value(&mut self, value: Option<&'a Expr>, is_from: bool) -> Outcome<'a> {
        let value = value.map_or(Ok(Value::None), |value| self.evaluate(value))?;
        let items = if is_from { self.iterate(value)? } else { Items::Exact(vec![value]) };
        self.yielded.into_iter().for_each(|all| self.extend(all, items.clone()));
        Ok(Value::Opaque)
    }

    fn run(&mut self, function: &'a Function<'a>, scope: &'a Scope<'a>) -> Outcome<'a> {
        let start = self.exits.len();
        let flow = self.within(Frame { scope, ..function.frame }, function.site, |this| match function.body {
            Body::Definition(definition) => this.block(&definition.body),
            Body::Lambda(expression) => Ok(Flow::Leave(Exit::Return(this.evaluate(expression)?))),
        });
        let earlier = self.absorb(start, |exit| matches!(exit, Exit::Return(_)));
        let last = match flow? {
            Flow::Leave(Exit::Return(value)) => value,
            Flow::Failed => Value::Broken,
            _ => Value::None,
        };
        Ok(earlier
            .into_iter()
            .fold(last, |all, exit| if let Exit::Return(it) = exit { self.one_of(all, it) } else { all }))
    }
}

/// The value of each parameter, or the end of a sentence that says what is wrong with the call.
pub fn bind_parameters<'a>(
    store: &'a Store<'a>,
    function: &Function<'a>,
    arguments: Arguments<'a>,
) -> Result<Vec<(&'a str, Value<'a>)>, String> {
    let parameters = function.parameters;
    let mut positional = arguments.positional.into_iter();
    let mut values: OrderedMap<_, _> = function.positional_parameters().zip(positional.by_ref()).collect();
    match parameters.and_then(|all| all.vararg.as_ref()) {
        Some(rest) => _ = values.insert(rest.name.as_str(), store.tuple(positional.collect())),
        None if positional.len() > 0 => return Err("is given more arguments than it has parameters".into()),
        None => {}
    }
    let (mut extra, by_name) =
        (Vec::new(), || parameters.into_iter().flat_map(|all| all.args.iter().chain(&all.kwonlyargs)));
    store.budget.spend(arguments.keywords.len() * by_name().count() / 16);
    for (name, value) in arguments.keywords.into_iter().take_while(|_| !store.budget.is_exceeded()) {
        if !by_name().any(|parameter| parameter.name() == name) {
            extra.push((Value::Str(name), value));
        } else if values.insert(name, value).is_some() {
            return Err(format!("is given `{name}` twice"));
        }
    }
    match (parameters.and_then(|all| all.kwarg.as_ref()), extra.first()) {
        (Some(rest), _) => _ = values.insert(rest.name.as_str(), store.dict(extra)),
        (None, Some((name, _))) => return Err(format!("has no parameter `{}`", name.as_str().unwrap_or_default())),
        (None, None) => {}
    }
    function.defaults.iter().for_each(|(name, default)| _ = values.entry(name).or_insert(*default));
    let names = parameters.into_iter().flatten().map(|parameter| parameter.name().as_str());
    let missing: Vec<_> = names.filter(|name| !values.contains_key(name)).collect();
    store.budget.spend(values.len() + missing.len());
    if missing.is_empty() { Ok(values.into_iter().collect()) } else { Err(format!("is not given {}", list(missing))) }
}
