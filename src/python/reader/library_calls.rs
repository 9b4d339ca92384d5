//! Calls of code from outside the package. They are assumed to succeed, unless they reach outside the process.

use super::{Outcome, Reader};
use crate::platform::normalise_name;
use crate::python::problem::{Problem, TYPE_ERROR};
use crate::python::values::{Arguments, Family, Made, Shape, Value, first_part, last_part};
use crate::python::{fold, patterns, tables};

const FILES: &str = "uses a file";
const NETWORK: &str = "uses the network";
const PROCESS: &str = "depends on the server's process";

/// What calls do, by their paths. A path that ends with a dot stands for everything below it.
const OUTSIDE: [(&str, &str); 4] = [
    (
        "reads the environment",
        "os.getenv os.getenvb os.getlogin dotenv. getpass. pydantic_settings. django.conf.settings",
    ),
    (
        FILES,
        "builtins.open io.open io.FileIO os.open os.listdir os.scandir os.mkdir os.makedirs os.remove os.stat \
         os.chdir os.path.getsize os.path.getmtime codecs.open gzip.open bz2.open lzma.open tarfile.open \
         zipfile.ZipFile shutil. shelve.open sqlite3.connect pkgutil. importlib.resources. logging.FileHandler \
         logging.handlers. logging.config.fileConfig pandas.read_csv pandas.read_json pandas.read_excel numpy.load \
         numpy.loadtxt PIL.Image.open PIL.ImageFont.truetype nltk.data. nltk.corpus. xml.etree.ElementTree.parse",
    ),
    (
        NETWORK,
        "urllib.request.urlopen urllib.request.urlretrieve socket.create_connection socket.gethostbyname requests.get \
         requests.post requests.put requests.head requests.request httpx.get httpx.post httpx.request nltk.download \
         tiktoken. pymysql.connect smtplib. ftplib.",
    ),
    (
        PROCESS,
        "builtins.input subprocess. os.system os.popen signal.signal locale.setlocale asyncio.run \
         asyncio.get_event_loop time.sleep",
    ),
];

const FILE_METHODS: [&str; 13] = [
    "read_text",
    "read_bytes",
    "write_text",
    "write_bytes",
    "open",
    "iterdir",
    "glob",
    "rglob",
    "mkdir",
    "stat",
    "touch",
    "unlink",
    "parse_args",
];
const CLIENTS: [&str; 4] = ["requests.Session", "requests.session", "httpx.Client", "urllib3.PoolManager"];
const REQUESTS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "request"];

/// Decorators that hand back what they are given, as far as reading is concerned.
const TRANSPARENT: [&str; 10] = [
    "functools.cache",
    "functools.lru_cache",
    "functools.total_ordering",
    "typing.final",
    "typing.override",
    "typing.runtime_checkable",
    "typing.no_type_check",
    "atexit.register",
    "types.MappingProxyType",
    "typing.assert_type",
];

/// Modules whose functions leave their arguments as they are.
const PURE: [&str; 7] = ["builtins", "typing", "json", "re", "math", "logging", "statistics"];

/// Modules whose functions leave them too, but hand out their items.
const SHARING: [&str; 2] = ["itertools", "copy"];

/// Functions whose result is made of what the function they are given returns.
const CALLING: [&str; 4] = ["collections.defaultdict", "functools.reduce", "re.sub", "itertools."];

fn is_own_code(value: Value) -> bool {
    matches!(value, Value::Function(_) | Value::Method(..) | Value::Class(_) | Value::Unknown)
        || matches!(value, Value::Made(made) if made.wraps.is_some())
}

impl<'a> Reader<'a> {
    pub(super) fn call_outside(&mut self, path: &'a str, arguments: Arguments<'a>) -> Outcome<'a> {
        let covers = |entry: &str| if entry.ends_with('.') { path.starts_with(entry) } else { path == entry };
        if let Some(name) = path.strip_prefix("builtins.").filter(|_| !arguments.is_partial)
            && let Some(value) = self.call_builtin(name, &arguments)?
        {
            return Ok(value);
        }
        let first = arguments.positional.first().copied();
        Ok(match (path, first) {
            ("dataclasses.dataclass" | "pydantic.dataclasses.dataclass", Some(class)) => {
                self.make_dataclass(path, class, &arguments.keywords)?
            }
            _ if tables::module(path).is_some() => {
                let message = format!("`{path}` is a module, so it cannot be called. Name what is inside it.");
                self.fail(Problem::raises(TYPE_ERROR, message))?
            }
            _ if path.starts_with("pydantic.") || path.starts_with("annotated_types.") => {
                self.call_pydantic(path, arguments)?
            }
            ("functools.cache" | "functools.lru_cache", Some(Value::Class(_))) => self.assume_call(path, arguments),
            ("dataclasses.replace" | "copy.replace", Some(Value::Instance(it))) if it.class.family == Family::Plain => {
                self.replace_fields(it, &arguments)?
            }
            (_, Some(first))
                if TRANSPARENT.contains(&path) && !matches!(first, Value::Int(_) | Value::None | Value::Opaque) =>
            {
                first
            }
            ("abc.abstractmethod", Some(first)) => {
                first.inner_function().into_iter().for_each(|function| function.is_abstract.set(true));
                first
            }
            ("typing.cast", _) => arguments.get(1, "val").unwrap_or(Value::Opaque),
            ("typing.get_args", Some(Value::Generic(generic))) => Value::Tuple(generic.parts),
            (
                "typing.Optional" | "typing.Union" | "typing.Literal" | "typing.List" | "typing.Dict"
                | "typing.Annotated",
                _,
            ) => {
                let message = format!("`{}` takes square brackets, not round ones.", last_part(path));
                self.fail(Problem::raises(TYPE_ERROR, message))?
            }
            ("dataclasses.field", _) => self.dataclass_field(arguments)?,
            ("enum.Enum" | "enum.StrEnum" | "enum.IntEnum", _) => self.functional_enum(path, &arguments)?,
            ("enum.unique", Some(class)) => self.require_unique(class)?,
            ("collections.OrderedDict", _) => self.call_outside("builtins.dict", arguments)?,
            ("textwrap.dedent", Some(Value::Str(text))) => self.store.string(&fold::dedent(text)),
            ("inspect.cleandoc", Some(Value::Str(text))) => self.store.string(&fold::clean_docstring(text)),
            ("math.floor" | "math.ceil", Some(Value::Float(number))) => {
                fold::whole_number(if path == "math.floor" { number.floor() } else { number.ceil() })
            }
            ("sys.exit" | "os._exit" | "builtins.exit" | "builtins.quit", _) => self.fail(Problem::raises(
                "builtins.SystemExit",
                "This ends the program while Smarter imports the package.",
            ))?,
            (
                "importlib.import_module"
                | "importlib.reload"
                | "importlib.util.spec_from_file_location"
                | "runpy.run_path",
                _,
            ) => self.lose("Reading does not follow an import that is made by a call."),
            ("importlib.util.find_spec", Some(Value::Str(top)))
                if !top.contains('.') && !self.project.platform.own_libraries =>
            {
                if self.is_on_platform(top) {
                    self.store.made("builtins.object", Arguments::default(), None, self.here)
                } else {
                    Value::None
                }
            }
            ("importlib.metadata.version" | "importlib.metadata.metadata", name) => self.installed_version(name)?,
            _ if let Some((what, _)) = OUTSIDE.iter().find(|(_, paths)| paths.split(' ').any(covers)) => {
                self.reach_outside(what)
            }
            _ => {
                let problem =
                    patterns::problem_in_call(path, &arguments).or_else(|| fold::impossible_date(path, &arguments));
                problem
                    .map_or_else(|| Ok(None), |problem| self.fail(problem).map(Some))?
                    .unwrap_or_else(|| self.assume_call(path, arguments))
            }
        })
    }

    fn installed_version(&mut self, distribution: Option<Value<'a>>) -> Outcome<'a> {
        match distribution
            .and_then(Value::as_str)
            .map(|name| (name, self.project.platform.library(&normalise_name(name))))
        {
            Some((_, Some(_))) => Ok(Value::Opaque),
            Some((name, None)) => {
                let message =
                    format!("`{name}` is not an installed distribution on Smarter, so it has no version there.");
                self.fail(Problem::raises("importlib.metadata.PackageNotFoundError", message))
            }
            None => Ok(self.reach_outside(PROCESS)),
        }
    }

    /// The result of a call that is not followed.
    pub fn assume_call(&mut self, by: &'a str, arguments: Arguments<'a>) -> Value<'a> {
        let mut wraps = arguments.positional.iter().copied().find(|it| is_own_code(*it));
        let module = first_part(by);
        let is_pure = PURE.contains(&module)
            && !["builtins.list.", "builtins.dict.", "builtins.set."].iter().any(|it| by.starts_with(it));
        if let Some(Value::Function(callback)) = wraps.filter(|_| CALLING.iter().any(|it| by.starts_with(it))) {
            let passed = Arguments::of(vec![
                self.store.derive(arguments.values().filter(|it| !is_own_code(*it)));
                callback.required_count()
            ]);
            let result = self.perhaps_value(&mut |this| this.call(Value::Function(callback), passed.clone()));
            wraps = Some(self.store.blur([result])).filter(|it| is_own_code(*it));
        }
        self.expect_failure();
        let others = arguments.values().filter(|it| !is_own_code(*it));
        let content = match () {
            () if is_pure => self.store.summarise(others),
            () if SHARING.contains(&module) => self.store.derive(others),
            () => self.store.blur(others),
        };
        match content {
            Value::Broken => Value::Broken,
            // What comes out of a collection of the extension's functions may be one of them.
            Value::Unknown if (is_pure || SHARING.contains(&module)) && module != "typing" && wraps.is_none() => {
                Value::Unknown
            }
            _ => self.store.made(by, arguments, wraps, self.here),
        }
    }

    /// Calls the result of an earlier call, which is usually a decorator with options.
    pub(super) fn call_made(&mut self, made: &'a Made<'a>, arguments: Arguments<'a>) -> Outcome<'a> {
        let target = arguments.positional.first().copied();
        Ok(match (made.by, made.wraps, target) {
            ("functools.lru_cache", None, Some(function)) => function,
            ("functools.wraps", _, Some(wrapper)) => {
                if let (Value::Function(wrapper), Some(&inner)) = (wrapper, made.arguments.positional.first()) {
                    for name in ["__name__", "__doc__"] {
                        let value = self.attribute(inner, name)?;
                        self.set(wrapper.attributes, name, value);
                    }
                    self.set(wrapper.attributes, "__wrapped__", inner);
                }
                wrapper
            }
            ("functools.partial", ..) if let [callee, earlier @ ..] = &made.arguments.positional[..] => {
                let kept = made.arguments.keywords.iter().filter(|(name, _)| arguments.keyword(name).is_none());
                let keywords = kept.chain(&arguments.keywords).copied().collect();
                let is_partial = arguments.is_partial || made.arguments.is_partial;
                self.call(
                    *callee,
                    Arguments { positional: [earlier, &arguments.positional].concat(), keywords, is_partial },
                )?
            }
            ("dataclasses.dataclass" | "pydantic.dataclasses.dataclass", _, Some(class)) => {
                self.make_dataclass(made.by, class, &made.arguments.keywords)?
            }
            ("typing.NewType", _, Some(value)) => value,
            ("builtins.staticmethod", Some(function), _) => self.call(function, arguments)?,
            (by, None, Some(function)) if by.starts_with("pydantic.") && is_own_code(function) => {
                self.decorate_for_pydantic(made, function)?
            }
            (_, Some(_), _) => self.lose("Reading does not follow the extension's code when a library calls it."),
            _ => self.assume_call("", arguments),
        })
    }

    /// `None` for a method about which there is nothing special.
    pub(super) fn call_library_method(
        &mut self,
        owner: Value<'a>,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Option<Value<'a>> {
        let by = if let Value::Made(made) = owner { made.by } else { "" };
        Some(match (by, name) {
            ("builtins.property", "setter" | "getter" | "deleter") => owner,
            ("pydantic.TypeAdapter", _) => self.doubt("Reading cannot tell whether Pydantic accepts this."),
            _ if FILE_METHODS.contains(&name) => self.reach_outside(if name == "parse_args" { PROCESS } else { FILES }),
            _ if CLIENTS.contains(&by) && REQUESTS.contains(&name) => self.reach_outside(NETWORK),
            ("datetime.timedelta", "total_seconds") => fold::seconds(owner).map_or(Value::Opaque, Value::Float),
            ("datetime.timedelta", "days" | "seconds") => self.doubt(format!("`{name}` is a number, not a method.")),
            // These read their arguments, which stay as they are.
            (_, "update" | "extend" | "join" | "format" | "info" | "debug" | "warning") => {
                let read =
                    arguments.values().filter(|it| !matches!(it, Value::Collection(it) if it.shape == Shape::Iterator));
                self.store.derive(read);
                Value::Opaque
            }
            _ => return None,
        })
    }
}
