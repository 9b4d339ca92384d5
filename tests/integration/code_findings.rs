//! Where findings of the code stage stand, what they offer, and the code for which there must be none.

use crate::support;

use crate::support::rules;
use toolsmith::check::{self, Options, Report, Verdict};
use toolsmith::files::Files;
use toolsmith::fix;
use toolsmith::platform::Platform;

const DECLARED: &str = r#"
[[tool.smarter.settings]]
name = "greeting"

[[tool.smarter.switches]]
name = "loud"
"#;

/// A project whose one tool has this body of `call`, in a file that ends with `rest`.
fn project(call: &str, rest: &str) -> Files {
    let tools = format!(
        r#"from pydantic import BaseModel, Field
from smarter.apps.llmtool.extension import SmarterExtensionTool

class Who(BaseModel):
    who: str = Field(description="The name.")

class Hello(SmarterExtensionTool):
    """Say hello."""

    name = "hello"
    arguments_model = Who

    def call(self, arguments, context):
        greeting = context.settings.greeting
        {}
{rest}
"#,
        call.replace('\n', "\n        ")
    );
    let manifest = format!("{}{DECLARED}", support::MANIFEST);
    support::project_with([("demo/tools.py", tools.as_str()), ("pyproject.toml", manifest.as_str())])
}

fn check(files: &Files) -> Report {
    check::project(files, &Options::default())
}

#[test]
fn working_code_gets_no_finding() {
    for (call, rest) in [
        ("return arguments.model_dump(), arguments.who.title(), context.logger.name", ""),
        ("return context.switches.get('loud'), context.switches['loud'], context.caller.user_id", ""),
        ("arguments = arguments.model_dump()\nreturn arguments.get('who')", ""),
        ("return [context.upper() for context in 'ab'], lambda arguments: arguments.other", ""),
        ("return arguments.other if hasattr(arguments, 'other') else None", ""),
        ("try:\n    return context.account\nexcept AttributeError:\n    return None", ""),
        ("try:\n    import ujson as json\nexcept ImportError:\n    import json\nreturn json.dumps(1)", ""),
        ("import urllib.parse\nreturn urllib.parse.quote(greeting)", ""),
        ("return later(1, b=2), LATER", "def later(a, b): pass\nLATER = 1"),
        ("load()\nreturn TABLE", "def load():\n    global TABLE\n    TABLE = {}"),
        ("def inner():\n    return value\nvalue = 1\nreturn inner()", ""),
        ("class Local:\n    a = 1\n    b = a\nreturn [y for x in [] if (y := x)], y, __class__, __file__", ""),
        ("match greeting:\n    case [first, *others] | {'a': first, **others}:\n        return first, others", ""),
        ("value: Missing = 1\nreturn value", ""),
        ("return 1", "def main():\n    import demo\nif __name__ == '__main__':\n    main()"),
        ("return 1", "import sys\nif sys.platform == 'win32':\n    def only_there(): return winreg"),
        ("return cached(1, 2)", "def twice(f): return lambda *a: f(a)\n@twice\ndef cached(a): pass"),
        ("if not greeting:\n    raise ValueError\nreturn 1", ""),
        (
            "return scipy.x if HAS else 1",
            "try:\n    import scipy\n    HAS = True\nexcept ImportError:\n    HAS = False",
        ),
        ("if find_spec('scipy'):\n    import scipy\nreturn 1", "from importlib.util import find_spec"),
        (
            "if not available():\n    return 0\nimport scipy",
            "import importlib.util as u\ndef available(): return u.find_spec('scipy') is not None",
        ),
        (
            "return Text().slug()",
            "class Text:\n    def slug(self): return 1\n    def plot(self):\n        import matplotlib",
        ),
        ("return unicode if sys.version_info[0] == 2 else str", "import sys"),
        ("try:\n    return draw()\nexcept ImportError:\n    return None", "def draw():\n    import matplotlib"),
        ("return 1\nreturn missing", ""),
        ("return open(arguments.who).read(), open('/etc/hosts').read()", ""),
        ("open('cache.txt', 'w').close()\nreturn open('cache.txt').read()", ""),
        ("try:\n    return open('local.txt').read()\nexcept OSError:\n    return ''", ""),
        ("here = Path(__file__).parent\nreturn (here / 'tools.py').read_text()", "from pathlib import Path"),
        ("return files(__package__).joinpath('a.txt').read_text()", "from importlib.resources import files"),
    ] {
        assert_eq!(rules(&check(&project(call, rest))), [""; 0], "{call}\n{rest}");
    }
}

#[test]
fn a_mistake_inside_a_function_gets_one_finding() {
    for (rule, call, rest) in [
        ("argument-unknown", "return describe(arguments)", "def describe(given): return given.whom"),
        ("argument-unknown", "return arguments['who']", ""),
        ("argument-unknown", "return f'{arguments.get(\"who\")}'", ""),
        ("setting-not-declared", "settings = context.settings\nreturn settings.greting", ""),
        ("setting-not-declared", "return self.key(context)", "    def key(self, it): return it.settings.key"),
        ("switch-not-declared", "return context.switches['quiet']", ""),
        ("context-field-unknown", "return context.caller.name", ""),
        ("name-undefined-later", "return missing(missing)", ""),
        ("name-undefined-later", "return name", ""),
        ("name-undefined-later", "return hooks.Hook", "from . import hooks"),
        ("name-undefined-later", "return Path()", "import typing\nif typing.TYPE_CHECKING: from pathlib import Path"),
        ("import-fails-later", "from .hooks import Hook\nreturn Hook", ""),
        ("import-fails-later", "import imghdr", ""),
        ("import-fails-later", "if arguments.who == 'a':\n    import scipy", ""),
        ("import-fails-later", "return Text().plot()", "class Text:\n    def plot(self):\n        import matplotlib"),
        (
            "import-fails-later",
            "return TABLE[arguments.who]()",
            "def plot():\n    import matplotlib\nTABLE = {'a': plot}",
        ),
        ("name-undefined-later", "if not arguments.who:\n    raise ValueError\nreturn missing", ""),
        ("name-undefined-later", "import json\nreturn json.dump_s(1)", ""),
        (
            "name-undefined-later",
            "try:\n    return missing\nexcept Exception as error:\n    raise ValueError from error",
            "",
        ),
        (
            "argument-unknown",
            "return read(arguments)",
            "def logged(f): return lambda *a: f(*a)\n@logged\ndef read(a): return a.x",
        ),
        (
            "data-file-unreachable",
            "return DATA.read_text()",
            "from pathlib import Path\nDATA = Path(__file__).parents[1] / 'a.txt'",
        ),
        ("data-file-unreachable", "path = os.path.join('data', 'a.txt')\nreturn open(path).read()", "import os"),
        ("data-file-unreachable", "return open(os.path.dirname(__file__) + '/gone.txt').read()", "import os"),
        ("data-file-unreachable", "return pkgutil.get_data('demo', 'a.txt')", "import pkgutil"),
        (
            "may-fail-later",
            "return slug(arguments.who)",
            "def slug(text, plot=False):\n    if plot:\n        import matplotlib",
        ),
        (
            "may-fail-later",
            "if not DATA.exists():\n    build()\nreturn DATA.read_text()",
            "from pathlib import Path\nDATA = Path(__file__).parent / 'a.txt'\ndef build(): DATA.write_text('')",
        ),
        ("may-fail-later", "try:\n    return missing\nexcept Exception:\n    return None", ""),
    ] {
        let report = check(&project(call, rest));
        assert_eq!((report.verdict, rules(&report)), (Verdict::Valid, vec![rule]), "{call}");
    }
}

#[test]
fn a_tool_is_missed_even_in_a_file_that_nothing_imports() {
    let mut files = project("return 1", "");
    files.insert("demo/more.py", files.text("demo/tools.py").unwrap().to_owned());
    files.insert("demo/broken.py", "arguments_model = (");
    assert_eq!(rules(&check(&files)), ["tool-not-listed"]);
}

#[test]
fn the_context_is_that_of_the_chosen_smarter() {
    let rules_on = |version, call| {
        let platform = Platform::with(Some(version), None).unwrap();
        let options = Options { platform: &platform, ..Options::default() };
        rules(&check::project(&project(call, ""), &options)).join(" ")
    };
    assert_eq!(rules_on("0.27.0", "return context.caller"), "context-field-unknown");
    assert_eq!(rules_on("0.27.0", "return context.account"), "");
    assert_eq!(rules_on("0.48.4", "return context.account"), "context-field-unknown");
}

fn check_on(smarter: Option<&str>, libraries: Option<&str>, init: &str) -> Report {
    let platform = Platform::with(smarter, libraries).unwrap();
    let options = Options { platform: &platform, ..Options::default() };
    check::project(&support::project_with([("demo/__init__.py", init)]), &options)
}

#[test]
fn a_name_is_settled_only_where_the_platform_is_known_to_have_it_or_not() {
    let caller = "from smarter.apps.llmtool.extension import ExtensionCaller";
    let verdicts = ["0.27.0", "0.40.0", "0.48.4"].map(|version| check_on(Some(version), None, caller).verdict);
    assert_eq!(verdicts, [Verdict::Invalid, Verdict::Undetermined, Verdict::Valid]);

    let removed = "import numpy\nMISSING = numpy.NaN";
    assert_eq!(check_on(None, None, removed).verdict, Verdict::Invalid);
    assert_eq!(check_on(None, Some("pydantic==2.14.3\nnumpy==1.26.4"), removed).verdict, Verdict::Undetermined);

    assert_eq!(check_on(None, None, "import smarter.common, smarter.lib").verdict, Verdict::Valid);
    let shared = check_on(None, None, "from smarter.common.conf import settings");
    assert_eq!(shared.verdict, Verdict::Undetermined);
    assert!(shared.findings[0].message.contains("Smarter allows the import"), "{}", shared.findings[0].message);
}

#[test]
fn a_package_in_windows_1252_loads_without_a_docstring() {
    let mut files = support::project();
    files.insert("demo/__init__.py", b"# coding: cp1252\n'\x93Prices\x94 in \x80.'\n".to_vec());
    let report = check(&files);
    assert_eq!((report.verdict, report.extension.unwrap().docstring), (Verdict::Valid, Some(String::new())));
}

#[test]
fn a_validator_may_raise_only_what_pydantic_handles() {
    for (expected, mode, body) in [
        ("validator-raises", "after", "if not value: raise Unknown(value)"),
        ("validator-raises", "after", "require(value)"),
        ("validator-raises", "before", "if not isinstance(value, str): raise TypeError"),
        ("may-fail-later", "after", "if not isinstance(value, str): raise TypeError"),
        ("", "after", "if not value: raise Invalid(value)"),
        ("", "after", "try: require(value)\n        except KeyError as error: raise ValueError from error"),
    ] {
        let tools = project(
            "return 1",
            "class Unknown(KeyError): pass\nclass Invalid(ValueError): pass\ndef require(text):\n    if not text: raise Unknown",
        );
        let validator = format!(
            "    @pydantic.field_validator('who', mode='{mode}')\n    def known(cls, value):\n        {body}\n\nclass Hello"
        );
        let mut files = tools.clone();
        files.insert(
            "demo/tools.py",
            format!("import pydantic\n{}", tools.text("demo/tools.py").unwrap().replace("class Hello", &validator)),
        );
        assert_eq!(rules(&check(&files)).join(" "), expected, "{body}");
    }
}

#[test]
fn one_broken_tool_hides_neither_the_other_nor_its_own_card() {
    let tools = support::project().text("demo/tools.py").unwrap().replacen("= Who", "= Whom", 1) + "LIMIT = 1 + 'a'\n";
    let manifest = support::MANIFEST.replace(r#""demo.tools:Hello""#, r#""demo.tools:Hello", "demo.tools:Goodbye""#);
    let report = check(&support::project_with([("demo/tools.py", &*tools), ("pyproject.toml", &*manifest)]));

    assert_eq!(support::refusals(&report), ["undefined-name", "fails-on-import"]);
    let cards: Vec<_> = report.tools.iter().flatten().map(|it| (it.name.as_deref(), it.parameters.is_some())).collect();
    assert_eq!(cards, [(Some("hello"), false), (Some("goodbye"), true)]);
    assert_eq!(report.extension.unwrap().docstring.unwrap(), "Demo: says hello and goodbye.");
}

#[test]
fn an_absolute_import_of_the_package_is_made_relative() {
    for (before, after) in [
        ("from demo.hooks import Hooks  # why", "from ..hooks import Hooks  # why"),
        (
            "from demo import (\r\n    hooks,\r\n)\r\nfrom demo.sub.b import x",
            "from .. import (\r\n    hooks,\r\n)\r\nfrom .b import x",
        ),
        ("import demo.hooks as h", "from .. import hooks as h"),
        ("import b", "from . import b"),
        // These bind the name `demo`, or name nothing, so no edit is safe.
        ("import demo.hooks", "import demo.hooks"),
        ("from demo.gone import x", "from demo.gone import x"),
    ] {
        let sub = [("demo/__init__.py", "from .sub import a"), ("demo/sub/a.py", before), ("demo/sub/b.py", "x = 1")];
        let mut files = support::project_with(sub);
        let changes = fix::all(&files, &Options::default()).changes;
        fix::apply(&mut files, changes);
        assert_eq!(files.text("demo/sub/a.py"), Some(after));
        assert_eq!(check(&files).verdict == Verdict::Valid, before != after, "{before}");
    }
}

#[test]
fn an_absolute_import_inside_a_call_is_made_relative_too() {
    let mut files = project("from demo import hooks", "");
    let changes = fix::all(&files, &Options::default()).changes;
    fix::apply(&mut files, changes);
    assert!(files.text("demo/tools.py").unwrap().contains("from . import hooks"));
}

#[test]
fn line_ends_and_encodings_change_neither_a_schema_nor_a_place() {
    let text =
        support::project().text("demo/tools.py").unwrap().replace("who: str", "'''Grüße,\n    Welt.'''\n    who: str");
    let text = format!("# A comment.\n{text}X = 'é', missing\n");
    let latin: Vec<_> = text.replace("A comment.", "coding: latin-1").chars().map(|it| it as u8).collect();
    let read = |bytes: Vec<u8>| {
        let mut files = support::project();
        files.insert("demo/tools.py", bytes);
        let report = check(&files);
        let finding = &report.findings[0];
        (report.tools.clone(), finding.line, finding.excerpt.as_ref().map(|it| it.marked.clone()))
    };
    let clean = read(text.clone().into());
    assert_eq!(clean.2.as_deref(), Some("missing"));
    for bytes in
        [text.replace('\n', "\r\n").into(), text.replace('\n', "\r").into(), format!("\u{feff}{text}").into(), latin]
    {
        assert_eq!(read(bytes), clean);
    }
}
