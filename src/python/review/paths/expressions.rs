//! The names and calls in a function: what they stand for, and whether they would fail.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext};
use ruff_text_size::Ranged;

use super::{Passed, Reach, Role, Walk};
use crate::finding::rules::code as rules;
use crate::python::problem::{NAME_ERROR, Problem, TYPE_ERROR};
use crate::python::reader::bind_parameters;
use crate::python::review::methods::callable;
use crate::python::source::mentions;
use crate::python::values::{Arguments, Family, Function, Member, Value};

impl<'a> Walk<'_, 'a> {
    pub(super) fn role_of(&self, name: &str) -> Option<Role<'a>> {
        self.roles.iter().rfind(|(it, _)| *it == name).map(|(_, role)| *role)
    }

    /// Walks an expression, and returns its role if it has one.
    pub(super) fn role(&mut self, expression: &'a Expr) -> Option<Role<'a>> {
        let _level = self.reader.store.budget.descend().filter(|_| self.path.reach > Reach::Never)?;
        match expression {
            Expr::Name(name) if let Some(role) = self.role_of(&name.id) => return Some(role),
            Expr::Name(_) | Expr::Attribute(_) if let Some(value) = self.resolve(expression) => {
                self.paths.reach(self.reader, value, &self.path);
            }
            Expr::Attribute(it) if it.ctx == ExprContext::Load => {
                let read = self.paths.attributes.entry(&it.attr).or_insert(Reach::Never);
                *read = self.path.reach.max(*read);
                return self.role(&it.value).and_then(|owner| self.attribute(owner, &it.attr));
            }
            Expr::Subscript(it) => {
                self.role(&it.value).into_iter().for_each(|owner| self.item(owner, it));
                self.visit_expr(&it.slice);
            }
            Expr::Call(call) => self.call(call),
            Expr::BoolOp(_) => _ = self.condition(expression),
            Expr::If(it) => {
                let ways = self.condition(&it.test).into_iter().zip([&it.body, &it.orelse]);
                ways.for_each(|(reach, side)| self.branch(reach, |this| this.visit_expr(side)));
            }
            Expr::Lambda(it) => self.inner_function(it.start(), |this| this.visit_expr(&it.body)),
            Expr::ListComp(ast::ExprListComp { generators, elt, .. })
            | Expr::SetComp(ast::ExprSetComp { generators, elt, .. })
            | Expr::Generator(ast::ExprGenerator { generators, elt, .. }) => self.comprehension(generators, None, elt),
            Expr::DictComp(it) => self.comprehension(&it.generators, it.key.as_deref(), &it.value),
            _ => visitor::walk_expr(self, expression),
        }
        None
    }

    fn comprehension(&mut self, clauses: &'a [ast::Comprehension], key: Option<&'a Expr>, item: &'a Expr) {
        let Some((clause, rest)) = clauses.split_first() else {
            return key.into_iter().chain([item]).for_each(|part| self.visit_expr(part));
        };
        self.visit_expr(&clause.iter);
        let (mut names, mut pending) = (Vec::new(), vec![&clause.target]);
        while let Some(target) = pending.pop() {
            match target {
                Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                    pending.extend(elts)
                }
                Expr::Starred(it) => pending.push(&it.value),
                _ => names.extend(target.as_name_expr().map(|name| name.id.as_str())),
            }
        }
        let is_input = self.controlled_by(&clause.iter) == Reach::Certain;
        self.hiding(names.clone(), |this| {
            this.roles.extend(names.into_iter().filter(|_| is_input).map(|name| (name, Role::Input)));
            let reach = clause.ifs.iter().map(|test| this.condition(test)[0]).min();
            this.branch(reach.unwrap_or(Reach::Certain), |this| this.comprehension(rest, key, item));
        });
    }

    /// Whether a name or attribute may have another value when the function runs than it has after the import.
    pub(super) fn can_change(&self, expression: &Expr) -> bool {
        let name = match expression {
            Expr::Attribute(it) => return self.reader.modules.changing_names.contains(it.attr.as_str()),
            Expr::Name(it) => it.id.as_str(),
            _ => return false,
        };
        match self.function.locals().and_then(|locals| locals.names.get(name)) {
            _ if self.inner_names.contains(&name) || name == "__class__" => true,
            Some(bindings) => *bindings > 1 || self.reader.frame.scope.get(name).is_none(),
            None => self.reader.modules.changing_names.contains(name),
        }
    }

    /// The value of `name` or `module.name`, if that is fixed once the package has loaded. Reports one that is missing.
    pub(super) fn resolve(&mut self, expression: &'a Expr) -> Option<Value<'a>> {
        let mut module = self.function.frame.module;
        let found = match expression {
            _ if self.can_change(expression) => return None,
            Expr::Name(it) if it.ctx == ExprContext::Load => {
                self.reader.at(it).attempt(|reader| reader.look_up(&it.id))
            }
            Expr::Attribute(it) if it.ctx == ExprContext::Load => {
                let owner = self.resolve(&it.value)?;
                // Another function may import a submodule first.
                let is_submodule = |of: &str| self.reader.modules.locate(&format!("{of}.{}", it.attr)).is_some();
                match owner {
                    Value::Module(own) if own.scope.get(&it.attr).is_some() || !is_submodule(own.name) => module = own,
                    Value::Class(class) if class.family == Family::Enum && class.own(&it.attr).is_none() => {}
                    Value::Named(_) => {}
                    _ => return None,
                }
                self.reader.at(&it.attr).attempt(|reader| reader.attribute(owner, &it.attr))
            }
            _ => return None,
        };
        let failure = match found {
            Ok(value) => return Some(value).filter(|value| !value.is_reported()),
            Err(failure) => failure,
        };
        // A variable of the function around this one may be bound by the time it runs.
        let is_missing = expression.is_attribute_expr() || failure.error.is_named(NAME_ERROR);
        let reach = if module.outline().is_some_and(|it| it.binds_by_name) { Reach::Maybe } else { Reach::Certain };
        if is_missing {
            self.branch(reach, |this| this.report(&rules::NAME_UNDEFINED_LATER, failure));
        }
        None
    }

    fn call(&mut self, call: &'a ast::ExprCall) {
        let callee = self.resolve(&call.func);
        let callee_role = if let Some(Value::Function(_)) = callee { None } else { self.role(&call.func) };
        let mut passed = self.arguments(&call.arguments);
        let first = passed.positional.first().copied().flatten();
        self.is_probed |= mentions(&call.func, &["hasattr", "getattr", "isinstance"])
            && first.is_some_and(|role| !matches!(role, Role::Input | Role::RawInput | Role::This(_)));
        if let (Some(Role::SwitchTest), Some(name)) = (callee_role, call.arguments.args.first()) {
            self.switch(name);
        }
        self.check_data_file(callee.and_then(Value::path), call);
        let receiver =
            call.func.as_attribute_expr().and_then(|it| Some((self.role_of(&it.value.as_name_expr()?.id)?, &it.attr)));
        let helper = match (receiver, callee) {
            (Some((this @ Role::This(class), name)), _) if let Member::Own(method) = class.member(name) => {
                callable(method.value).map(|(function, has_receiver)| {
                    passed.positional.splice(..0, has_receiver.then_some(Some(this)));
                    function
                })
            }
            (_, Some(Value::Function(function))) => {
                self.check_arguments(function, call);
                Some(function)
            }
            _ => None,
        };
        let mut roles = passed.positional.iter().chain(passed.keywords.iter().map(|(_, role)| role));
        self.paths.uses_any_setting |=
            (helper.is_none() || self.is_probed) && roles.any(|it| matches!(it, Some(Role::Settings)));
        if let Some(helper) = helper {
            let passed = if self.is_probed { Passed::default() } else { passed };
            self.paths.walk(self.reader, helper, passed, self.path.clone());
        }
    }

    fn arguments(&mut self, written: &'a ast::Arguments) -> Passed<'a> {
        let (mut passed, mut is_aligned) = (Passed::default(), true);
        let rest = self.function.parameters.and_then(|all| all.vararg.as_ref()).map(|rest| rest.name.as_str());
        let role = |this: &mut Self, value| {
            this.role(value).or((this.controlled_by(value) == Reach::Certain).then_some(Role::Input))
        };
        for argument in &written.args {
            let roles = match argument {
                Expr::Starred(it) if it.value.as_name_expr().is_some_and(|it| Some(it.id.as_str()) == rest) => {
                    self.rest.clone()
                }
                _ => vec![role(self, argument)],
            };
            passed.positional.extend(roles.into_iter().filter(|_| is_aligned));
            is_aligned &= !argument.is_starred_expr();
        }
        passed.keywords =
            written.keywords.iter().map(|it| (it.arg.as_deref().unwrap_or_default(), role(self, &it.value))).collect();
        passed
    }

    fn check_arguments(&mut self, function: &'a Function<'a>, call: &'a ast::ExprCall) {
        let written = &call.arguments;
        let keywords: Option<_> = written.keywords.iter().map(|it| Some((it.arg.as_deref()?, Value::OBJECT))).collect();
        let Some(keywords) = keywords.filter(|_| !written.args.iter().any(Expr::is_starred_expr)) else { return };
        let arguments = Arguments { keywords, positional: vec![Value::OBJECT; written.args.len()] };
        if let Err(Problem { message, .. }) = bind_parameters(self.reader.store, function, arguments) {
            let help = "Make the call and the function's parameters agree.";
            self.fail(call, Problem::new(TYPE_ERROR, &rules::CALL_MISMATCHED, message, help));
        }
    }
}
