//! Follows the arguments and the context through a method and its helpers, and checks what is read from them.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use super::methods::callable;
use crate::finding::Rule;
use crate::finding::rules::code as rules;
use crate::finding::words::quoted;
use crate::python::problem::{list, suggest};
use crate::python::reader::Reader;
use crate::python::source::{Site, guards_against, mentions};
use crate::python::tables::{self, smarter};
use crate::python::values::{Body, Class, Family, Function, Member, Value};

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
    fn report(&mut self, node: impl Ranged, rule: &Rule, message: String, help: String) {
        if self.reader.store.budget.spend(200) && !self.is_guarded {
            self.reader.report(self.function.site.with(node).finding(rule, message, help));
        }
    }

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

    fn not_a_dict(&mut self, node: impl Ranged, owner: &str, rule: &Rule) {
        self.report(
            node,
            rule,
            format!("`{owner}` is no dict."),
            format!("Read a value with a dot, as in `{owner}.name`."),
        );
    }

    fn attribute(&mut self, owner: Role<'a>, attribute: &'a ast::Identifier) -> Option<Role<'a>> {
        let (name, project) = (attribute.as_str(), self.reader.project);
        let is_of_model = || tables::class("pydantic.BaseModel").is_some_and(|it| it.contains(name));
        match (owner, name) {
            (Role::This(_), _) => _ = self.uses.methods.insert(name),
            _ if name.starts_with('_') => {}
            (Role::Context | Role::LifecycleContext, "settings") => return Some(Role::Settings),
            (Role::Context, "switch_is_active") | (Role::Switches, "get") => return Some(Role::SwitchTest),
            (Role::Context, _) => return self.context_field(attribute),
            (Role::LifecycleContext, _) => {
                self.require(attribute, "A hook's context", &smarter::LIFECYCLE_CONTEXT_FIELDS)
            }
            (Role::Caller, _) => self.require(attribute, "`context.caller`", &smarter::CALLER_FIELDS),
            (Role::Settings, _)
                if project.manifest.has_errors || project.manifest.settings.iter().any(|it| it.name.value == name) => {}
            (Role::Settings, _) if is_of_model() => self.uses.uses_any_setting = true,
            (Role::Settings, "get") => self.not_a_dict(attribute, "context.settings", &rules::SETTING_NOT_DECLARED),
            (Role::Settings, _) => {
                let declared = project.manifest.settings.iter().map(|it| it.name.value.as_str());
                let help = suggest(name, declared, "Declare it under `[[tool.smarter.settings]]` in `pyproject.toml`.");
                self.report(
                    attribute,
                    &rules::SETTING_NOT_DECLARED,
                    format!("The manifest declares no setting `{name}`."),
                    help,
                );
            }
            (Role::Arguments(model), _) => return self.argument(model, attribute),
            (Role::Switches | Role::SwitchTest, _) => {}
        }
        None
    }

    fn argument(&mut self, model: &'a Class<'a>, attribute: &'a ast::Identifier) -> Option<Role<'a>> {
        let (name, record) =
            (attribute.as_str(), model.record.get().filter(|it| model.family == Family::Model && !it.is_broken.get())?);
        if let Some(field) = record.fields.get(name) {
            return field.annotation.value.get()?.as_class().map(Role::Arguments);
        }
        let is_open = record.option("extra").is_some_and(|it| !matches!(it, Value::Str("forbid" | "ignore")))
            || model.own("__getattr__").is_some();
        if model.lacks(name) && !is_open && !model.inherits("pydantic.RootModel") {
            let otherwise = if record.fields.is_empty() {
                "Add the field.".into()
            } else {
                format!("It has {}.", list(record.fields.keys().copied()))
            };
            let help = suggest(name, record.fields.keys().copied(), &otherwise);
            self.report(attribute, &rules::ARGUMENT_UNKNOWN, format!("`{}` has no field `{name}`.", model.name), help);
        }
        None
    }

    fn context_field(&mut self, attribute: &'a ast::Identifier) -> Option<Role<'a>> {
        let (name, platform) = (attribute.as_str(), self.reader.project.platform);
        let (is_new, is_old) =
            (smarter::NEW_CONTEXT_FIELDS.contains(&name), smarter::OLD_CONTEXT_FIELDS.contains(&name));
        let help = match smarter::has_caller(platform) {
            Some(true) if is_old => Some(format!("It was removed in {}. Use `context.caller`.", smarter::CALLER_SINCE)),
            Some(false) if is_new => {
                Some(format!("It came with {0}. Set `requires-smarter = \">={0}\"`.", smarter::CALLER_SINCE))
            }
            _ => None,
        };
        if let Some(help) = help {
            self.report(
                attribute,
                &rules::CONTEXT_FIELD_UNKNOWN,
                format!("In Smarter {} the context has no `{name}`.", platform.smarter_version),
                help,
            );
        } else if !is_old {
            self.require(
                attribute,
                "A tool's context",
                &[&smarter::CONTEXT_FIELDS[..], &smarter::NEW_CONTEXT_FIELDS].concat(),
            );
        }
        if name == "caller" {
            self.uses.caller.get_or_insert(self.function.site.with(attribute));
        }
        is_new.then_some(if name == "caller" { Role::Caller } else { Role::Switches })
    }

    fn require(&mut self, attribute: &ast::Identifier, owner: &str, fields: &[&'static str]) {
        if !fields.contains(&attribute.as_str()) {
            let help = suggest(attribute, fields.iter().copied(), &format!("It has {}.", list(fields.iter().copied())));
            self.report(attribute, &rules::CONTEXT_FIELD_UNKNOWN, format!("{owner} has no `{attribute}`."), help);
        }
    }

    fn switch(&mut self, name: &Expr) {
        let manifest = self.reader.project.manifest;
        let text = match name {
            Expr::StringLiteral(literal) => Some(literal.value.to_str()),
            _ => self.global(name).and_then(Value::as_str),
        };
        let declared = || manifest.switches.iter().map(|it| it.name.value.as_str());
        if let Some(text) = text.filter(|text| !manifest.has_errors && !declared().any(|it| it == *text)) {
            let help =
                suggest(text, declared(), "Declare it under `[[tool.smarter.switches]]`; until then it is never on.");
            self.report(
                name,
                &rules::SWITCH_NOT_DECLARED,
                format!("The manifest declares no switch {}.", quoted(text)),
                help,
            );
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
