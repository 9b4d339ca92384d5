//! Calls of code from outside the package: those that the reader follows itself, and those on the allow-list.

use super::attributes::BOUND_METHOD;
use super::{Outcome, Reader, Stop};
use crate::finding::rules::code as rules;
use crate::platform::names::{is_among, is_identifier};
use crate::platform::normalize_name;
use crate::python::patterns::{self, Validity};
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::tables::{self, Kind};
use crate::python::values::{Arguments, CallResult, Value, last_part};
use crate::python::{allowed, fold, pydantic};

/// What the reader does with a call, which depends only on the dotted path of what is called.
enum Callee<'a> {
    Builtin(&'a str),
    Pydantic,
    Dataclass,
    DataclassField,
    Enum,
    UniqueEnum,
    AbstractMethod,
    Wraps,
    Cast,
    TypeArguments,
    /// It takes square brackets.
    TypeForm,
    OfText(fn(&str) -> String),
    Pattern,
    Temporal,
    Exit,
    FindSpec,
    DistributionVersion,
    /// Only the allow-list can say.
    Other,
}

impl<'a> Callee<'a> {
    fn of(path: &'a str) -> Self {
        match path.split_once('.').unwrap_or_default() {
            ("dataclasses", "dataclass") => Self::Dataclass,
            ("sys", "exit") | ("builtins", "exit" | "quit") => Self::Exit,
            ("builtins", name) => Self::Builtin(name),
            ("pydantic" | "annotated_types", _) => Self::Pydantic,
            ("dataclasses", "field") => Self::DataclassField,
            ("enum", "Enum" | "StrEnum" | "IntEnum") => Self::Enum,
            ("enum", "unique") => Self::UniqueEnum,
            ("abc", "abstractmethod") => Self::AbstractMethod,
            ("functools", "wraps") => Self::Wraps,
            ("typing", "cast") => Self::Cast,
            ("typing", "get_args") => Self::TypeArguments,
            ("typing", "Optional" | "Union" | "Literal" | "List" | "Dict" | "Annotated") => Self::TypeForm,
            ("textwrap", "dedent") => Self::OfText(fold::dedent),
            ("re", "escape") => Self::OfText(fold::escape_pattern),
            ("re", "compile") => Self::Pattern,
            ("datetime", "date" | "datetime" | "time") => Self::Temporal,
            ("importlib", "util.find_spec") => Self::FindSpec,
            ("importlib", "metadata.version") => Self::DistributionVersion,
            _ => Self::Other,
        }
    }
}

/// The last names of the functions and objects that depend on something outside the process, and what that is.
const OUTSIDE: [(&str, &str); 3] = [
    ("reads the environment", "environ getenv load_dotenv dotenv_values"),
    (
        "uses a file",
        "open read_text read_bytes write_text iterdir glob listdir mkdir makedirs exists read_csv get_data",
    ),
    ("uses the network", "urlopen urlretrieve create_connection gethostbyname post request download"),
];

impl<'a> Reader<'a> {
    pub(super) fn call_outside(&mut self, path: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let result = self.follow_call(path, &arguments)?;
        let result = result.or_else(|| allowed::call(self.store, path, None, &arguments, self.here));
        result.ok_or_else(|| match tables::kind(path) {
            Kind::Module => {
                let message = format!("`{path}` is a module, so it cannot be called. Name what is inside it.");
                self.fail(Problem::raises(TYPE_ERROR, message))
            }
            _ => self.unproven_call(path),
        })
    }

    /// `None` for a call that the reader does not work out itself.
    fn follow_call(&mut self, path: &'a str, arguments: &Arguments<'a>) -> Outcome<'a, Option<Value<'a>>> {
        let (store, site) = (self.store, self.here);
        let positional = Some(&arguments.positional[..]).filter(|_| arguments.keywords.is_empty());
        Ok(Some(match (Callee::of(path), positional) {
            (Callee::Builtin(name), _) => return self.call_builtin(name, arguments),
            (Callee::Pydantic, _) => return self.call_pydantic(path, arguments),
            (Callee::Dataclass, _) => match arguments.positional[..] {
                [] => store.call(path, arguments.clone(), site),
                [class] => self.make_dataclass(class, &arguments.keywords)?,
                _ => return Ok(None),
            },
            (Callee::DataclassField, _) => self.dataclass_field(arguments)?,
            (Callee::Enum, _) => return self.functional_enum(path, arguments),
            (Callee::UniqueEnum, Some(&[enumeration @ Value::Class(class)])) => {
                self.require_unique(class).map(|()| enumeration)?
            }
            (Callee::AbstractMethod, Some(&[method @ Value::Function(function)])) => {
                function.is_abstract.set(true);
                method
            }
            (Callee::Wraps, Some([_])) => store.call(path, arguments.clone(), site),
            (Callee::Cast, Some([_, value])) => *value,
            (Callee::TypeArguments, Some([Value::Generic(generic)])) if generic.origin.is_named("typing.Literal") => {
                Value::Tuple(generic.parts)
            }
            (Callee::TypeForm, _) => {
                let message = format!("`{}` takes square brackets, not parentheses.", last_part(path));
                return self.type_error(message);
            }
            (Callee::OfText(change), Some([Value::Str(text)])) => store.string(&change(text)),
            (Callee::Pattern, _) => match patterns::judge_call(arguments) {
                Validity::Accepted => {
                    let call =
                        CallResult { by: path, class: "re.Pattern", arguments: arguments.clone(), wraps: None, site };
                    Value::CallResult(store.call.alloc(call))
                }
                Validity::Refused(problem) => return Err(self.fail(problem)),
                Validity::Unsure => return Ok(None),
            },
            (Callee::Temporal, _) => {
                return fold::impossible_date(path, arguments).map_or(Ok(None), |it| Err(self.fail(it)));
            }
            (Callee::Exit, _) => {
                return Err(self.fail(Problem::raises("builtins.SystemExit", "This ends the program.")));
            }
            (Callee::FindSpec, Some([Value::Str(top)])) if is_identifier(top) => match self.is_on_platform(top) {
                Some(true) => store.call("builtins.object", Arguments::default(), site),
                Some(false) => Value::None,
                None => return Ok(None),
            },
            (Callee::DistributionVersion, Some([Value::Str(name)])) if !name.is_empty() => {
                let (platform, normalized) = (self.project.platform, normalize_name(name));
                if platform.library(&normalized).is_none() {
                    if platform.may_have_unlisted(&normalized) {
                        return Ok(None);
                    }
                    let message =
                        format!("`{name}` is not an installed distribution on Smarter, so it has no version there.");
                    return Err(self.fail(Problem::raises("importlib.metadata.PackageNotFoundError", message)));
                }
                Value::SOME_TEXT
            }
            _ => return Ok(None),
        }))
    }

    /// Calls the result of an earlier call, which is usually a decorator with options.
    pub(super) fn call_result(&mut self, call: &'a CallResult<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        let only = Some(&arguments.positional[..]).filter(|_| arguments.keywords.is_empty());
        match (call.class, &call.arguments.positional[..], only) {
            (BOUND_METHOD, &[owner, Value::Str(name)], _) => self.call_method(owner, name, arguments),
            ("functools.wraps", &[inner], Some(&[wrapper @ Value::Function(function)])) => {
                for name in ["__name__", "__doc__"] {
                    let value = self.attribute(inner.inner_function().map_or(inner, Value::Function), name)?;
                    function.attributes.define(name, value, self.here);
                }
                function.is_abstract.set(inner.inner_function().is_some_and(|it| it.is_abstract.get()));
                Ok(wrapper)
            }
            ("cached", ..) if let Some(function) = call.wraps => {
                arguments.values().try_for_each(|argument| self.require_hashable(argument))?;
                self.call(function, arguments)
            }
            ("dataclasses.dataclass", _, Some(&[class])) => self.make_dataclass(class, &call.arguments.keywords),
            ("model-decorator", _, Some(&[target])) if target.inner_function().is_some() => {
                let decorated = self.settle(pydantic::decorate(self.store, call, target))?;
                decorated.ok_or_else(|| self.unsure("Reading cannot tell whether Pydantic takes this function."))
            }
            _ => self.allowed_method(Value::CallResult(call), "__call__", &arguments).ok_or_else(|| {
                self.unsure(format!(
                    "Reading cannot prove that calling {} succeeds.",
                    Value::CallResult(call).describe()
                ))
            }),
        }
    }

    /// The result of a method of a built-in value or a library's object, if the allow-list has the call.
    pub(super) fn allowed_method(&self, owner: Value<'a>, name: &str, arguments: &Arguments<'a>) -> Option<Value<'a>> {
        allowed::call(self.store, &format!("{}#{name}", owner.outside_class()?), Some(owner), arguments, self.here)
    }

    pub(super) fn unproven_call(&mut self, path: &str) -> Stop<'a> {
        let name = path.trim_start_matches("builtins.");
        self.unproven(path, format!("Reading cannot prove that this call of `{name}` succeeds."))
    }

    /// Says that a use of something from outside the package is not known to succeed.
    pub(super) fn unproven(&mut self, path: &str, message: String) -> Stop<'a> {
        let (rule, message) = match OUTSIDE.iter().find(|(_, names)| is_among(names, last_part(path))) {
            Some((what, _)) => (&rules::WORK_ON_IMPORT, format!("This {what} while Smarter imports the package.")),
            None if path.starts_with("builtins.") => return self.unsure(message),
            None => (&rules::LIBRARY_UNPROVEN, message),
        };
        self.needs_run(rule, message, "move it into the function that needs it")
    }
}
