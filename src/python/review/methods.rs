//! Whether Smarter could create a class and call its methods.

use ruff_python_ast::Stmt;

use super::paths::{Paths, Role};
use crate::finding::Rule;
use crate::finding::rules::code as rules;
use crate::python::problem::list;
use crate::python::reader::{Reader, bind_parameters};
use crate::python::source::bare_string;
use crate::python::values::{Arguments, Binding, Class, Function, Member, Value};

pub fn check_tool<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, paths: &mut Paths<'a>) {
    check_creation(reader, class, paths);
    let lifetime = if let Member::Own(binding) = class.member("cache_ttl") { Some(binding) } else { None };
    if let Some(Binding { value, site, .. }) = lifetime
        && value.as_int().is_none()
        && (value.builtin_type().is_some() || value.result_of("datetime.timedelta").is_some())
    {
        // Smarter may well take these for no cache, or for a number of seconds.
        let may_work = value.as_float().is_some() || matches!(value, Value::None);
        let rule = if may_work { &rules::MAY_FAIL_LATER } else { &rules::CACHE_TTL_INVALID };
        let kind = if value.as_float().is_some() { "a float".into() } else { value.describe() };
        let help = "Give the seconds, such as `3600`, or `0` for no cache.";
        reader.report(site.finding(rule, format!("`cache_ttl` is not a whole number, but {kind}."), help));
    }
    let Member::Own(call) = class.member("call") else { return };
    let model = class.own("arguments_model").and_then(|binding| binding.value.as_class());
    let roles = [model.map(Role::Arguments), Some(Role::Context)];
    let Some(function) = check_method(reader, class, call, &roles, &rules::CALL_SIGNATURE, paths) else { return };

    if let Some(site) = paths.caller.take()
        && lifetime.and_then(|it| it.value.as_int()).is_some_and(|seconds| seconds > 0)
    {
        let message = format!("`{}` reads who is calling, but its cached results go to every caller.", class.name);
        let help = "Set `cache_ttl = 0`, unless the result is the same for everyone.";
        reader.report(site.finding(&rules::CACHE_IGNORES_CALLER, message, help));
    }
    if function.definition().is_some_and(|it| is_unwritten(&it.body)) && !function.is_abstract.get() {
        let message = format!("The `call` of `{}` is not written yet.", class.name);
        let help = "Replace its body with the code that does the work.";
        reader.report(function.site.finding(&rules::TOOL_NOT_WRITTEN, message, help));
    }
}

/// Whether a body does nothing, or nothing but raise.
fn is_unwritten(body: &[Stmt]) -> bool {
    let is_filler = |it: &&Stmt| {
        it.is_pass_stmt()
            || bare_string(it).is_some()
            || it.as_expr_stmt().is_some_and(|it| it.value.is_ellipsis_literal_expr())
    };
    body.iter().find(|it| !is_filler(it)).is_none_or(Stmt::is_raise_stmt)
}

/// Smarter creates an instance with no arguments.
pub fn check_creation<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, paths: &mut Paths<'a>) {
    paths.start_at(reader, Value::Class(class));
    let methods = class.abstract_methods();
    if !methods.is_empty() {
        let message = format!("`{}` cannot be created, because it leaves {} abstract.", class.name, list(methods));
        let help = "Write each of these methods in the class.";
        reader.report(class.site.finding(&rules::ABSTRACT_METHOD_LEFT, message, help));
    }
    let needed = match (class.member("__init__"), class.fields()) {
        (Member::Own(Binding { value: Value::Function(init), site, .. }), _) => {
            let mismatch = bind_parameters(reader.store, init, Arguments::of([Value::OBJECT])).err();
            mismatch.map(|problem| (site, format!("so its {}", problem.message)))
        }
        (_, Some(record)) => {
            let mut required = record.fields.iter().filter(|(_, it)| it.is_in_constructor() && it.assigned.is_none());
            required.next().map(|(name, it)| (it.annotation.site, format!("but its field `{name}` has no default.")))
        }
        _ => None,
    };
    if let Some((site, cause)) = needed {
        let message = format!("Smarter creates `{}` with no arguments, {cause}", class.name);
        let help = "Take what it needs from `context.settings` when it is called.";
        reader.report(site.finding(&rules::CONSTRUCTOR_NEEDS_ARGUMENTS, message, help));
    }
}

/// Checks a method that Smarter calls with one argument for each role. Returns the function, if it is known.
pub fn check_method<'a>(
    reader: &mut Reader<'a>,
    class: &'a Class<'a>,
    method: Binding<'a>,
    roles: &[Option<Role<'a>>],
    rule: &Rule,
    paths: &mut Paths<'a>,
) -> Option<&'a Function<'a>> {
    let parameters = if roles.len() == 2 { "self, arguments, context" } else { "self, context" };
    if method.value.builtin_type().is_some() {
        let message = format!("Smarter calls this, but it is {}.", method.value.describe());
        reader.report(method.site.finding(rule, message, "Make it a method."));
    }
    let Some((function, has_receiver)) = callable(method.value) else {
        paths.start_at(reader, method.value);
        return None;
    };
    let arguments = Arguments::of(vec![Value::OBJECT; roles.len() + usize::from(has_receiver)]);
    let help = format!("Write `def {}({parameters}):`.", function.name);
    if let Err(problem) = bind_parameters(reader.store, function, arguments) {
        let message = format!("When Smarter calls it, {}", problem.message);
        reader.report(function.site.finding(rule, message, help));
        return None;
    }
    if function.is_async() || function.is_generator() {
        let (message, help) = match function.is_async() {
            true => (
                "is `async`, and Smarter does not await it",
                "Remove `async`. To use asynchronous code inside, pass it to `asyncio.run`.",
            ),
            false => (
                "yields, and Smarter does not go through what it yields",
                "Collect the results in a list, and return that.",
            ),
        };
        let message = format!("`{}` {message}.", function.name);
        reader.report(function.site.finding(&rules::METHOD_NEVER_RUNS, message, help));
    }
    let receiver = has_receiver.then_some(Some(Role::This(class)));
    paths.follow(reader, function, receiver.into_iter().chain(roles.iter().copied()).collect());
    Some(function)
}

/// The function behind a class's attribute, and whether it is passed the instance or class first.
pub fn callable(attribute: Value<'_>) -> Option<(&Function<'_>, bool)> {
    match attribute {
        Value::Function(function) => Some((function, true)),
        Value::CallResult(call) if let Some(Value::Function(function)) = call.wraps => match call.by {
            "builtins.classmethod" => Some((function, true)),
            "builtins.staticmethod" => Some((function, false)),
            _ => None,
        },
        _ => None,
    }
}
