//! Whether Smarter could create a class and call its methods.

use ruff_python_ast::Stmt;

use super::uses::{Role, Uses};
use crate::finding::Rule;
use crate::finding::rules::code as rules;
use crate::python::problem::list;
use crate::python::reader::{Reader, bind_parameters};
use crate::python::source::bare_string;
use crate::python::values::{Arguments, Binding, Class, Function, Member, Value};

pub fn check_tool<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, uses: &mut Uses<'a>) {
    check_creation(reader, class);
    let lifetime = match class.member("cache_ttl") {
        Member::Own(binding) => Some(binding),
        _ => None,
    };
    if let Some(Binding { value, site, .. }) = lifetime
        && value.as_int().is_none()
        && (value.builtin_type().is_some() || value.made_by("datetime.timedelta").is_some())
    {
        let finding = site.finding(
            &rules::CACHE_TTL_INVALID,
            format!(
                "`cache_ttl` is not a whole number, but {}.",
                if value.as_float().is_some() { "a float".into() } else { value.describe() }
            ),
            "Give the seconds, such as `3600`, or `0` for no cache.",
        );
        reader.report(finding);
    }
    let Member::Own(call) = class.member("call") else { return };
    let model = class.own("arguments_model").and_then(|binding| binding.value.as_class());
    let roles = [model.map(Role::Arguments), Some(Role::Context)];
    let Some(function) = check_method(reader, class, call, &roles, &rules::CALL_SIGNATURE, uses) else { return };

    if let Some(site) = uses.caller.take()
        && lifetime.and_then(|it| it.value.as_int()).is_some_and(|seconds| seconds > 0)
    {
        let message = format!("`{}` reads who is calling, but its cached results go to every caller.", class.name);
        reader.report(site.finding(
            &rules::CACHE_IGNORES_CALLER,
            message,
            "Set `cache_ttl = 0`, unless the result is the same for everyone.",
        ));
    }
    if function.definition().is_some_and(|it| is_unwritten(&it.body)) && !function.is_abstract.get() {
        let message = format!("The `call` of `{}` is not written yet.", class.name);
        reader.report(function.site.finding(
            &rules::TOOL_NOT_WRITTEN,
            message,
            "Replace its body with the code that does the work.",
        ));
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
pub fn check_creation<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>) {
    let methods = class.abstract_methods();
    if !methods.is_empty() {
        let message = format!("`{}` cannot be created, because it leaves {} abstract.", class.name, list(methods));
        reader.report(class.site.finding(
            &rules::ABSTRACT_METHOD_LEFT,
            message,
            "Write each of these methods in the class.",
        ));
    }
    let needed = match (class.member("__init__"), class.fields()) {
        (Member::Own(Binding { value: Value::Function(init), site, .. }), _) => {
            bind_parameters(reader.store, init, Arguments::of([Value::Opaque]))
                .err()
                .map(|complaint| (site, format!("so its `__init__` {complaint}")))
        }
        (_, Some(record)) => {
            let mut required = record.fields.iter().filter(|(_, it)| it.is_in_constructor() && it.assigned.is_none());
            required
                .next()
                .map(|(name, field)| (field.annotation.site, format!("but its field `{name}` has no default")))
        }
        _ => None,
    };
    if let Some((site, cause)) = needed {
        let message = format!("Smarter creates `{}` with no arguments, {cause}.", class.name);
        reader.report(site.finding(
            &rules::CONSTRUCTOR_NEEDS_ARGUMENTS,
            message,
            "Take what it needs from `context.settings` when it is called.",
        ));
    }
}

/// Checks a method that Smarter calls with one argument for each role. Returns the function, if it is known.
pub fn check_method<'a>(
    reader: &mut Reader<'a>,
    class: &'a Class<'a>,
    method: Binding<'a>,
    roles: &[Option<Role<'a>>],
    rule: &Rule,
    uses: &mut Uses<'a>,
) -> Option<&'a Function<'a>> {
    let parameters = if roles.len() == 2 { "self, arguments, context" } else { "self, context" };
    if method.value.builtin_type().is_some() {
        reader.report(method.site.finding(
            rule,
            format!("Smarter calls this, but it is {}.", method.value.describe()),
            "Make it a method.",
        ));
    }
    let (function, has_receiver) = callable(method.value)?;
    let arguments = Arguments::of(vec![Value::Opaque; roles.len() + usize::from(has_receiver)]);
    let help = format!("Write `def {}({parameters}):`.", function.name);
    if let Err(complaint) = bind_parameters(reader.store, function, arguments) {
        reader.report(function.site.finding(
            rule,
            format!("When Smarter calls it, `{}` {complaint}.", function.name),
            help,
        ));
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
        reader.report(function.site.finding(
            &rules::METHOD_NEVER_RUNS,
            format!("`{}` {message}.", function.name),
            help,
        ));
    }
    let mut function = function;
    // A decorator's wrapper usually hands its arguments on as they are.
    for _ in 0..4 {
        match function.attributes.value("__wrapped__") {
            Some(Value::Function(inner))
                if inner.required_count() == roles.len() + 1 && function.required_count() <= inner.required_count() =>
            {
                function = inner
            }
            _ => break,
        }
    }
    let receiver = has_receiver.then_some(Some(Role::This(class)));
    uses.follow(
        reader,
        function,
        function.positional_parameters().zip(receiver.into_iter().chain(roles.iter().copied())).collect(),
    );
    Some(function)
}

/// The function behind a class's attribute, and whether it is passed the instance or class first.
pub fn callable(attribute: Value<'_>) -> Option<(&Function<'_>, bool)> {
    match attribute {
        Value::Function(function) => Some((function, true)),
        Value::Made(made) if let Some(Value::Function(function)) = made.wraps => match made.by {
            "builtins.classmethod" => Some((function, true)),
            "builtins.staticmethod" => Some((function, false)),
            _ => None,
        },
        _ => None,
    }
}
