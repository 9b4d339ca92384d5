//! Follows the arguments and the context through a method and its helpers.

mod reads;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use rustc_hash::FxHashSet;

use super::methods::callable;
use crate::finding::rules::code as rules;
use crate::python::reader::Reader;
use crate::python::source::{Site, guards_against, mentions};
use crate::python::values::{Body, Class, Function, Member, Value};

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
}

#[derive(Default)]
pub struct Uses<'a> {
    /// Where the method being followed first reads `context.caller`.
    pub caller: Option<Site<'a>>,
    /// The names read from `self`.
    pub methods: FxHashSet<&'a str>,
    /// The settings are used as a whole, or by computed names.
    pub uses_any_setting: bool,
    followed: FxHashSet<(usize, Vec<&'a str>)>,
}

impl<'a> Uses<'a> {
    /// Checks a method that Smarter calls, whose parameters have these roles.
    pub fn follow(
        &mut self,
        reader: &mut Reader<'a>,
        function: &'a Function<'a>,
        roles: Vec<(&'a str, Option<Role<'a>>)>,
    ) {
        self.followed.clear();
        self.follow_helper(reader, function, roles);
    }

    fn follow_helper(
        &mut self,
        reader: &mut Reader<'a>,
        function: &'a Function<'a>,
        roles: Vec<(&'a str, Option<Role<'a>>)>,
    ) {
        let roles = roles.into_iter().filter(|(name, _)| is_bound_once(function, name));
        let roles: Vec<_> = roles.filter_map(|(name, role)| Some((name, role?))).collect();
        let key = (std::ptr::from_ref(function).addr(), roles.iter().map(|(name, _)| *name).collect());
        let Some(_level) = reader.store.budget.descend().filter(|_| !roles.is_empty() && self.followed.insert(key))
        else {
            return;
        };
        let mut walk = Walk { reader, uses: self, function, roles, is_guarded: false };
        match function.body {
            Body::Definition(definition) => walk.visit_body(&definition.body),
            Body::Lambda(body) => walk.visit_expr(body),
        }
    }
}

fn is_bound_once(function: &Function, name: &str) -> bool {
    function.locals().is_some_and(|locals| locals.names.get(name) == Some(&1))
}

struct Walk<'w, 'a> {
    reader: &'w mut Reader<'a>,
    uses: &'w mut Uses<'a>,
    function: &'a Function<'a>,
    roles: Vec<(&'a str, Role<'a>)>,
    /// The code has asked what the object is, or expects that it may lack an attribute.
    is_guarded: bool,
}

impl<'a> Walk<'_, 'a> {
    /// Walks an expression, and returns its role if it has one.
    fn role(&mut self, expression: &'a Expr) -> Option<Role<'a>> {
        let _level = self.reader.store.budget.descend()?;
        match expression {
            Expr::Name(name) => self.roles.iter().find(|(it, _)| *it == name.id).map(|(_, role)| *role),
            Expr::Attribute(it) if it.ctx == ExprContext::Load => {
                self.role(&it.value).and_then(|owner| self.attribute(owner, &it.attr))
            }
            Expr::Subscript(it) => {
                match self.role(&it.value) {
                    Some(Role::Switches) => self.switch(&it.slice),
                    Some(Role::Settings) => self.not_a_dict(it, "context.settings", &rules::SETTING_NOT_DECLARED),
                    Some(Role::Arguments(model)) if model.lacks("__getitem__") => {
                        self.not_a_dict(it, "arguments", &rules::ARGUMENT_UNKNOWN)
                    }
                    _ => {}
                }
                self.visit_expr(&it.slice);
                None
            }
            Expr::Call(call) => {
                self.call(call);
                None
            }
            _ => {
                // An inner scope may give a name another meaning.
                let outer = self.roles.clone();
                self.roles.retain(|(name, _)| !rebinds(expression, name));
                visitor::walk_expr(self, expression);
                self.roles = outer;
                None
            }
        }
    }

    /// The value of `name` or `module.name`, if that is fixed once the package has loaded.
    fn global(&self, expression: &Expr) -> Option<Value<'a>> {
        match expression {
            Expr::Name(name) if !self.function.locals()?.names.contains_key(name.id.as_str()) => {
                self.function.frame.module.settled(&name.id)
            }
            Expr::Attribute(it) if let Value::Module(module) = self.global(&it.value)? => module.settled(&it.attr),
            _ => None,
        }
    }

    fn call(&mut self, call: &'a ast::ExprCall) {
        let callee = self.role(&call.func);
        self.is_guarded |=
            call.func.as_name_expr().is_some_and(|it| ["hasattr", "isinstance"].contains(&it.id.as_str()))
                && call.arguments.args.first().is_some_and(|it| self.role(it).is_some());
        let mut roles: Vec<_> = call.arguments.args.iter().map(|it| self.role(it)).collect();
        let keywords: Vec<_> = call
            .arguments
            .keywords
            .iter()
            .map(|it| (it.arg.as_deref().unwrap_or_default(), self.role(&it.value)))
            .collect();
        if let (Some(Role::SwitchTest), Some(name)) = (callee, call.arguments.args.first()) {
            self.switch(name);
        }
        let receiver = call
            .func
            .as_attribute_expr()
            .filter(|it| it.value.is_name_expr())
            .and_then(|it| Some((self.role(&it.value)?, &it.attr)));
        let helper = match (receiver, self.global(&call.func)) {
            (Some((this @ Role::This(class), name)), _) if let Member::Own(method) = class.member(name) => {
                callable(method.value).map(|(function, has_receiver)| {
                    roles.splice(..0, has_receiver.then_some(Some(this)));
                    function
                })
            }
            (_, Some(Value::Function(function))) => Some(function),
            _ => None,
        };
        match helper.filter(|_| !self.is_guarded && !call.arguments.args.iter().any(Expr::is_starred_expr)) {
            Some(helper) => self.uses.follow_helper(
                self.reader,
                helper,
                helper.positional_parameters().zip(roles).chain(keywords).collect(),
            ),
            None => {
                self.uses.uses_any_setting |=
                    roles.iter().chain(keywords.iter().map(|(_, it)| it)).any(|it| matches!(it, Some(Role::Settings)))
            }
        }
    }
}

/// Whether a lambda or comprehension has a variable of this name.
fn rebinds(expression: &Expr, name: &str) -> bool {
    let clauses = match expression {
        Expr::Lambda(it) => return it.parameters.as_ref().is_some_and(|it| it.includes(name)),
        Expr::ListComp(it) => &it.generators,
        Expr::SetComp(it) => &it.generators,
        Expr::DictComp(it) => &it.generators,
        Expr::Generator(it) => &it.generators,
        _ => return false,
    };
    clauses.iter().any(|clause| mentions(&clause.target, &[name]))
}

impl<'a> Visitor<'a> for Walk<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            Stmt::Assign(it) if let [Expr::Name(name)] = &it.targets[..] => {
                let role =
                    self.role(&it.value).filter(|_| is_bound_once(self.function, &name.id) && self.roles.len() < 32);
                self.roles.extend(role.map(|role| (name.id.as_str(), role)));
            }
            Stmt::Try(it) if guards_against(it, &["AttributeError"]) => {
                let was_guarded = std::mem::replace(&mut self.is_guarded, true);
                visitor::walk_stmt(self, statement);
                self.is_guarded = was_guarded;
            }
            _ => {
                self.is_guarded |= statement.as_match_stmt().is_some_and(|it| self.role(&it.subject).is_some());
                visitor::walk_stmt(self, statement);
            }
        }
    }

    fn visit_annotation(&mut self, _: &'a Expr) {}

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.uses.uses_any_setting |= matches!(self.role(expression), Some(Role::Settings));
    }
}
