//! Defining and calling the extension's own functions.

use std::cell::Cell;

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextSize};

use super::control::Flow;
use super::failure::recover;
use super::{Outcome, Reader, Stop};
use crate::python::problem::{Problem, list};
use crate::python::source::bare_string;
use crate::python::values::{Arguments, Body, Frame, Function, Member, ScopeKind, Shape, Store, Value};
use crate::python::{OrderedMap, fold, limits};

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
        let attributes = self.store.scope(ScopeKind::Plain, None);
        let docstring = if let Body::Definition(it) = body { self.docstring(&it.body) } else { Value::None };
        attributes.define("__doc__", docstring, site);
        let (frame, is_abstract) = (self.frame, Cell::new(false));
        let function = Function { name, parameters, defaults, body, frame, start, site, is_abstract, attributes };
        Ok(Value::Function(self.store.functions.alloc(function)))
    }

    pub(super) fn define_function(&mut self, it: &'a ast::StmtFunctionDef) -> Outcome<'a, ()> {
        self.decorated(&it.name, &it.decorator_list, |this| {
            this.at(&it.name).function(&it.name, it.start(), Some(&it.parameters), Body::Definition(it))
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
        let mut value = recover(define(self))?;
        for (decorator, callee) in decorators.iter().zip(callees).rev() {
            self.diagnostics.is_consequence = callee.is_reported() || value.is_reported();
            let result = recover(self.at(decorator).call(callee, Arguments::of([value])))?;
            value = match (result, value.inner_function()) {
                // The function may still run later, which matters for what a tool reaches.
                (Value::Reported, Some(_)) => self.store.wrapped("", Arguments::default(), value, self.here),
                _ => result,
            };
            if result.is_reported() {
                self.escape(vec![callee, value]);
            }
        }
        self.at(name).bind(name, value);
        Ok(())
    }

    pub(super) fn call_expression(&mut self, call: &'a ast::ExprCall) -> Outcome<'a> {
        let Expr::Attribute(method) = &*call.func else {
            let (callee, arguments) = (self.evaluate(&call.func)?, self.arguments(&call.arguments)?);
            return self.at(call).call(callee, arguments);
        };
        let is_super =
            |it: &ast::ExprCall| it.arguments.is_empty() && it.func.as_name_expr().is_some_and(|it| it.id == "super");
        if method.value.as_call_expr().is_some_and(is_super) {
            let arguments = self.arguments(&call.arguments)?;
            return self.at(call).call_super(&method.attr, arguments);
        }
        let (owner, arguments) = (self.evaluate(&method.value)?, self.arguments(&call.arguments)?);
        self.at(call).call_method(owner, &method.attr, arguments)
    }

    pub(super) fn arguments(&mut self, written: &'a ast::Arguments) -> Outcome<'a, Arguments<'a>> {
        let (mut arguments, mut seen) = (Arguments::of(self.spread(&written.args, true)?), OrderedMap::default());
        for keyword in &written.keywords {
            let value = self.evaluate(&keyword.value)?;
            if let Some(name) = &keyword.arg {
                arguments.keywords.push((name, value));
                continue;
            }
            let dict = self.store.empty(Shape::Dict);
            self.at(keyword).merge_into(dict, value)?;
            let entries = dict.entries(self.store).and_then::<Vec<_>, _>(|entries| {
                entries.into_iter().map(|(key, value)| Some((key.as_str()?, value))).collect()
            });
            arguments
                .keywords
                .extend(entries.ok_or_else(|| self.unsure("Reading cannot tell which keywords these are."))?);
        }
        if !self.store.budget.require(arguments.keywords.len() <= limits::PARAMETERS) {
            return Err(Stop::GaveUp);
        }
        let is_spread = written.keywords.iter().any(|keyword| keyword.arg.is_none());
        match arguments.keywords.iter().find(|(name, _)| is_spread && seen.insert(*name, ()).is_some()) {
            Some((name, _)) => self.at(written).type_error(format!("This call is given `{name}` twice.")),
            None => Ok(arguments),
        }
    }

    pub fn call(&mut self, callee: Value<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        let _level = self.descend()?;
        match callee {
            Value::Function(function) => self.call_function(function, arguments),
            Value::Method(function, receiver) => self.call_function(function, arguments.after(*receiver)),
            Value::Named(path) => self.call_outside(path, arguments),
            Value::CallResult(call) => self.call_result(call, arguments),
            _ if let Some(class) = callee.as_class() => self.instantiate(class, arguments),
            Value::Instance(instance) if instance.class.own("__call__").is_some() => {
                self.call_method(callee, "__call__", arguments)
            }
            _ if callee.builtin_type().is_some() || matches!(callee, Value::Module(_)) => {
                let message = format!("This calls {}, which is no function.", callee.describe());
                self.type_error(message)
            }
            _ => Err(self.unsure("Reading cannot tell which code this call runs.")),
        }
    }

    pub fn call_method(&mut self, owner: Value<'a>, name: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let class = if let Value::Instance(instance) = owner { Some(instance.class) } else { owner.as_class() };
        match (class, class.map(|class| class.member(name))) {
            (Some(class), Some(Member::Inherited(base))) if base.starts_with("pydantic.") => {
                self.call_model_method(class, name, &arguments)
            }
            (_, Some(Member::Inherited(_))) if owner.outside_class().is_some() => {
                self.call_outside_method(owner.plain(), name, &arguments)
            }
            (None, _) if owner.outside_class().is_some() || matches!(owner, Value::Collection(_)) => {
                self.call_outside_method(owner, name, &arguments)
            }
            _ => self.attribute(owner, name).and_then(|callee| self.call(callee, arguments)),
        }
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
            Some((receiver, class, member @ Member::Own(_))) => {
                self.member(receiver, class, member, name).and_then(|callee| self.call(callee, arguments))
            }
            Some((_, class, Member::Missing | Member::Unlisted)) if name == "__init__" && class.fields().is_none() => {
                self.initialize_outside_base(class, &arguments).map(|()| Value::None)
            }
            found => {
                self.escape(Vec::from_iter(found.map(|(receiver, ..)| receiver)));
                Err(self.unsure("Reading does not follow this use of `super`."))
            }
        }
    }

    fn call_function(&mut self, function: &'a Function<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        let scope = self.store.scope(ScopeKind::Call(function), Some(function.frame.scope));
        let values = bind_parameters(self.store, function, arguments).map_err(|problem| self.fail(problem))?;
        values.into_iter().for_each(|(name, value)| scope.define(name, value, function.site));
        if function.is_async() || function.is_generator() {
            return Err(self.unsure(format!("Reading does not follow `{}`, a generator or coroutine.", function.name)));
        }
        self.within(Frame { scope, ..function.frame }, function.site, |this| match function.body {
            Body::Lambda(expression) => this.evaluate(expression),
            Body::Definition(definition) => match this.block(&definition.body) {
                Ok(Flow::Return(value)) => Ok(value),
                Err(Stop::GaveUp) => {
                    this.skip_statements(&definition.body);
                    Ok(Value::Reported)
                }
                flow => flow.map(|_| Value::None),
            },
        })
    }
}

/// The value of each parameter, or the `TypeError` that the call raises.
pub fn bind_parameters<'a>(
    store: &'a Store<'a>,
    function: &Function<'a>,
    arguments: Arguments<'a>,
) -> Result<Vec<(&'a str, Value<'a>)>, Problem> {
    let mismatch = |cause: String| Err(Problem::type_error(format!("`{}` {cause}.", function.name)));
    let parameters = function.parameters;
    let mut positional = arguments.positional.into_iter();
    let mut values: OrderedMap<_, _> = function.positional_parameters().zip(positional.by_ref()).collect();
    match parameters.and_then(|all| all.vararg.as_ref()) {
        Some(rest) => _ = values.insert(rest.name.as_str(), store.tuple(positional.collect())),
        None if positional.len() > 0 => return mismatch("is given more arguments than it has parameters".into()),
        None => {}
    }
    let (mut extra, by_name) =
        (Vec::new(), || parameters.into_iter().flat_map(|all| all.args.iter().chain(&all.kwonlyargs)));
    store.budget.spend(arguments.keywords.len() * by_name().count() / 16);
    for (name, value) in arguments.keywords.into_iter().take_while(|_| !store.budget.is_exceeded()) {
        if !by_name().any(|parameter| parameter.name() == name) {
            extra.push((Value::Str(name), value));
        } else if values.insert(name, value).is_some() {
            return mismatch(format!("is given `{name}` twice"));
        }
    }
    match (parameters.and_then(|all| all.kwarg.as_ref()), extra.first()) {
        (Some(rest), _) => _ = values.insert(rest.name.as_str(), store.dict(extra)),
        (None, Some((name, _))) => return mismatch(format!("has no parameter `{}`", name.as_str().unwrap_or(""))),
        (None, None) => {}
    }
    function.defaults.iter().for_each(|(name, default)| _ = values.entry(name).or_insert(*default));
    let names = parameters.into_iter().flatten().map(|parameter| parameter.name().as_str());
    let missing: Vec<_> = names.filter(|name| !values.contains_key(name)).collect();
    store.budget.spend(values.len() + missing.len());
    if missing.is_empty() { Ok(Vec::from_iter(values)) } else { mismatch(format!("is not given {}", list(missing))) }
}
