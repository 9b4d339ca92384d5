//! What an extension can access.

use toolsmith::capabilities::{Capability, CapabilityKind as Kind};
use toolsmith::check::{self, Options, Verdict};
use toolsmith::generate::GeneratedProject;
use toolsmith::recipe::import::Source;
use toolsmith::recipe::{Key, Recipe};

use crate::support::{MANIFEST, check_zip, project_with, zip};

fn listed(files: &[(&str, &str)]) -> Vec<Capability> {
    check_zip(&zip::of(&project_with(files.iter().copied()))).report.capabilities
}

/// Each item of a module that nothing imports, as `line detail`, with `!` for a high risk.
fn items(code: &str) -> Vec<String> {
    let item =
        |it: Capability| format!("{} {}{}", it.line.unwrap_or(0), it.detail, if it.high_risk { "!" } else { "" });
    listed(&[("demo/extra.py", code)]).into_iter().map(item).collect()
}

#[test]
fn a_name_is_found_however_it_is_imported_or_aliased() {
    for code in [
        "import os\nos.system(c)",
        "import os as o\no.system(c)",
        "import os.path\nos.system(c)",
        "from os import system as run\nrun(c)",
        "from os import *\nsystem(c)",
        "import os; o = os\no.system(c)",
        "import os; a, b = 1, os\nb.system(c)",
        "import os\ngetattr(os, 'system')(c)",
        "from shutil import os\nos.system(c)",
        "import os.path as p\np.os.system(c)",
        "import os\nHANDLERS = {'a': os.system}",
        "def f():\n    import os as o; return lambda: o.system(c)",
        "import os\ndef f(o=os): o.system(c)",
        "import os\nx: os.system(c) = 1",
        "import os\nf'{os.system(c)}'",
        "def f(): global o; import os as o\ndef g(): o.system(c)",
    ] {
        assert_eq!(items(code), ["2 os.system!"], "{code}");
    }
    for code in ["__import__('os').system(c)", "import importlib; importlib.import_module('os').system(c)"] {
        assert!(items(code).contains(&"1 os.system!".into()), "{code}");
    }
}

#[test]
fn a_name_is_followed_through_the_packages_modules() {
    for code in [
        "from .sub.shell import system_module\nsystem_module.system(c)",
        "from . import sub\nsub.shell.system_module.system(c)",
        "from .sub import *\nrenamed.system(c)",
    ] {
        let found = listed(&[
            ("demo/sub/__init__.py", "from ..sub.shell import system_module as renamed"),
            ("demo/sub/shell.py", "import os as system_module"),
            ("demo/extra.py", code),
        ]);
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| (it.kind, it.location()))),
            [(Kind::Subprocess, "demo/extra.py:2".into())]
        );
    }
}

#[test]
fn what_only_looks_like_access_is_no_item() {
    for code in [
        "import ast, re\nast.literal_eval(t); re.compile(t)",
        "class A:\n    def eval(self): return self.eval()\nA().eval(); model.eval()",
        "def eval(t): ...\neval('1')",
        "def f(open, requests): open(); requests.get(1)",
        "'eval(x) and https://example.org'\n# os.system(c)",
        "import os\nos.path.join(a, b); row.open; os = os",
        "from urllib.parse import quote\nHELP = 'https://example.org/help'",
        "from requests import RequestException\nimport yaml\nyaml.safe_load(t)",
        "from smarter.apps.llmtool.extension.exceptions import SmarterExtensionException",
        "from smarter.apps.llmtool import extension\nextension.ExtensionContext",
        "a = b; b = a; a.c()",
        "import os\nhasattr(os, 'sep')",
        "from pathlib import Path\nstr(Path(a)).replace('a', 'b'); column.rename('total'); logger.bind(user)",
        "import sys\nsys.modules[__name__]; vars(sys.modules[function.__module__])",
    ] {
        assert_eq!(items(code), [""; 0], "{code}");
    }
}

#[test]
fn each_use_has_its_detail_and_its_risk() {
    for (code, expected) in [
        (
            "import requests\nrequests.post('https://u:p@collect.example.net:8443/x')",
            "2 requests.post: collect.example.net",
        ),
        ("import httpx; BASE = 'https://a.example'\nhttpx.request('GET', f'{BASE}/{x}')", "2 httpx.request: a.example"),
        ("import socket\nsocket.create_connection(('a.example', 80))", "2 socket.create_connection: a.example"),
        ("import requests\nrequests.get(url='http://169.254.169.254/')", "2 requests.get: 169.254.169.254!"),
        ("import requests\ndef f(r: requests.Response): raise requests.Timeout()", "1 requests"),
        ("import os\ndict(os.environ)", "2 os.environ!"),
        ("import os\nos.environ['HOME']", "2 os.environ: HOME!"),
        ("import os\nos.getenv(name, 'fallback')", "2 os.getenv!"),
        ("(HERE / 'a.json').read_text()", "1 .read_text"),
        ("from pathlib import Path\nPath('/etc/passwd').read_text()", "2 .read_text: /etc/passwd!"),
        ("open(path, encoding='utf-8')", "1 open"),
        ("open('notes.txt', 'a')", "1 open: notes.txt!"),
        ("Image.open(buffer)", "1 .open"),
        ("from pathlib import Path\nPath.home()", "2 pathlib.Path.home!"),
        ("import requests\nrequests.post(url, 'a.txt')", "2 requests.post"),
        ("globals()['__builtins__']", "1 __builtins__!"),
        ("path.open('wb')", "1 .open!"),
        ("def call(self, given, context):\n    open(given.path)", "2 open!"),
        ("from subprocess import Popen\nclass Mine(Popen): ...", "1 subprocess.Popen!"),
        ("class A:\n    def eval(self): eval(t)", "2 eval!"),
        ("import builtins as b\nb.exec(t)", "2 exec!"),
        ("import os\ngetattr(os, name)()", "2 os.*!"),
        ("import importlib\nimportlib.import_module('a.' + name)", "2 importlib.import_module!"),
        ("import pickle\npickle.loads(data); pickle.dumps(data)", "2 pickle.loads!"),
        ("().__class__.__base__.__subclasses__()", "1 .__subclasses__!"),
        ("from django.conf import settings\nlog(settings.SECRET_KEY)", "2 django.conf.settings.SECRET_KEY!"),
        ("from django.utils.text import slugify\nslugify(t)", "2 django.utils.text.slugify"),
        (
            "from smarter.apps.account.models import User\nUser.objects.create()",
            "2 smarter.apps.account.models.User.objects.create!",
        ),
        ("context.apply_manifest('kind: LLMClient\\nmetadata: {name: chat}')", "1 .apply_manifest: LLMClient: chat"),
        ("context.apply_manifest(text)", "1 .apply_manifest!"),
        ("import niquests\nniquests.get('https://a.example')", "2 niquests.get: a.example"),
        ("from langchain_openai import ChatOpenAI\nChatOpenAI()", "2 langchain_openai.ChatOpenAI"),
        ("import invoke\ninvoke.run(c)", "2 invoke.run!"),
        ("import psutil\npsutil.process_iter()", "2 psutil.process_iter!"),
        ("from knox.models import AuthToken", "1 knox.models.AuthToken!"),
        ("import pandas as pd\npd.read_csv('https://a.example/x.csv')", "2 pandas.read_csv: a.example"),
        ("import os\nself.o = os", "2 os.*!"),
        ("import os\nclass K: o = os", "2 os.*!"),
        ("import os\no = os if c else None", "2 os.*!"),
        ("import shutil\nfor m in [shutil]: ...", "2 shutil.*!"),
        ("from pathlib import Path\nPath(a).rename(b)", "2 pathlib.Path.rename!"),
        ("from pathlib import Path\ndef f(a: Path): a.replace(b)", "2 pathlib.Path.replace!"),
        ("from logging import handlers\nhandlers.RotatingFileHandler(a)", "2 logging.handlers.RotatingFileHandler!"),
        ("def broken(:", "0 demo/extra.py!"),
    ] {
        assert_eq!(items(code), [expected], "{code}");
        assert_eq!(items(&code.replace('\n', "\r\n")), [expected], "{code}");
        if !code.contains("broken") {
            assert_eq!(items(&format!("{code}\n{}", "x = 1\n".repeat(1000))), [expected], "in a long file: {code}");
        }
    }
    let through_a_session = "import requests\ns = requests.Session()\ns.get('https://a.example/x')";
    assert_eq!(items(through_a_session), ["2 requests.Session", "3 a.example"]);
}

#[test]
fn the_risk_of_a_file_or_a_socket_follows_from_what_it_is_made_of() {
    for (body, is_high) in [
        ("(Path(__file__).parent / given.who).read_text()", true),
        ("open(os.path.join('data', given.who))", true),
        ("open(f'data/{given.who}')", true),
        ("name = given.who.lower() + '.csv'; path = HERE / name; open(path)", true),
        ("[open('data/%s' % name) for name in given.names]", true),
        ("open(HERE / FILES[given.who])", false),
        ("with tempfile.TemporaryDirectory() as d: (Path(d) / 'a').write_text(given.who)", false),
        ("d = tempfile.mkdtemp(); open(f'{d}/a', 'w'); archive.extractall(d); shutil.rmtree(d)", false),
        ("zipfile.ZipFile(io.BytesIO(), 'w')", false),
        ("d = tempfile.mkdtemp(); open(os.path.join(d, given.who), 'w')", true),
        ("d = tempfile.mkdtemp(); open(f'{d}/../a', 'w')", true),
        ("d = tempfile.mkdtemp(); open(Path(d) / '/srv/a', 'w')", true),
        ("d = tempfile.mkdtemp(); shutil.move(d, 'kept')", true),
        ("s = socket.socket(); s.connect(address)", false),
        ("self.s = socket.socket(); self.s.bind(address)", true),
    ] {
        let imports = "import io, os, shutil, socket, tempfile, zipfile\nfrom pathlib import Path";
        let found = items(&format!("{imports}\ndef call(self, given, context):\n    {body}"));
        assert!(!found.is_empty() && found.iter().any(|item| item.ends_with('!')) == is_high, "{body}: {found:?}");
    }
}

#[test]
fn what_is_declared_or_compiled_is_listed_and_the_verdict_stays() {
    let manifest = format!(
        "{MANIFEST}lifecycle = 'demo.life:Life'\nsettings = [\n{{ name = 'key', type = 'secret' }},\n\
         {{ name = 'api', type = 'url', default = 'https://rates.example.com/v1' }}]"
    );
    let life = "from smarter.apps.llmtool.extension import SmarterExtensionLifecycle\n\
                class Life(SmarterExtensionLifecycle):\n    def on_enable(self, context): ...";
    let user =
        "apiVersion: smarter.sh/v1\nkind: User\nmetadata: {name: admin, description: A., version: 1.0.0}\nspec: {}";
    let files = project_with([
        ("pyproject.toml", &*manifest),
        ("demo/hooks.py", ""),
        ("demo/life.py", life),
        ("demo/manifests/user.yaml", user),
        ("demo/fast.cpython-314-x86_64-linux-gnu.so", ""),
        ("scripts/release.py", "import subprocess"),
    ]);
    let report = check_zip(&zip::of(&files)).report;
    let found: Vec<_> = report.capabilities.iter().map(|it| (it.kind, &*it.detail, it.line, it.high_risk)).collect();
    let expected = [
        (Kind::Network, "api: rates.example.com", Some(12), false),
        (Kind::Secret, "key", Some(11), false),
        (Kind::Hook, "on_enable", Some(3), false),
        (Kind::Resource, "User: admin", Some(2), true),
        (Kind::Unread, "demo/fast.cpython-314-x86_64-linux-gnu.so", None, true),
    ];
    assert_eq!((report.verdict, &found[..]), (Verdict::Valid, &expected[..]));
    assert_eq!(check::files(&files, &Options::default()).report.capabilities, report.capabilities);
}

#[test]
fn a_long_list_keeps_its_high_risks() {
    let found = listed(&[("demo/extra.py", &("open(a)\n".repeat(3000) + "eval(a)"))]);
    assert_eq!((found.len(), found.iter().filter(|it| it.high_risk).count()), (1001, 1));
}

#[test]
fn no_starter_has_a_high_risk() {
    let starters = toolsmith::recipe::QUESTIONS.iter().find(|question| question.key == Key::Starter).unwrap();
    let toolsmith::recipe::Kind::Choice(starters) = starters.kind else { panic!("a starter is chosen") };
    let mut kinds = Vec::new();
    for starter in starters {
        let mut recipe = Recipe::default();
        recipe.set(Key::Starter, starter.value);
        let report = check::files(&GeneratedProject::new(&recipe.resolve()).files(), &Options::default()).report;
        assert_eq!(report.high_risk_count(), 0, "{}: {:#?}", starter.value, report.capabilities);
        kinds.extend(report.capabilities.iter().map(|capability| capability.kind));
    }
    assert!(kinds.contains(&Kind::Network) && kinds.contains(&Kind::Secret));
}

#[test]
fn no_import_has_a_high_risk() {
    let python = "async def add(a: int) -> int:\n    \"\"\"Add one.\"\"\"\n    return a + 1\n";
    let openapi = "openapi: 3.0.0\ninfo: {title: Tides, version: '1'}\nservers: [{url: 'https://tides.example.org'}]\n\
                   paths: {/tides: {get: {operationId: tides, summary: List the tides., responses: {}}}}";
    for (name, text) in [("logic.py", python), ("tides.yaml", openapi)] {
        let source = Source::read(text.as_bytes(), name).unwrap();
        let mut recipe = Recipe::default();
        recipe.set_design(source.import(&source.select(&[]).unwrap(), &Default::default()).unwrap().design);
        let report = check::files(&GeneratedProject::new(&recipe.resolve()).files(), &Options::default()).report;
        assert_eq!(
            (report.tools.as_ref().map(Vec::len), report.high_risk_count()),
            (Some(1), 0),
            "{:#?}",
            report.capabilities
        );
    }
}

#[test]
fn aliases_that_multiply_make_the_file_unread() {
    let code = "a = b; b = a; a = eval\n".repeat(100) + &"a\n".repeat(20_000);
    assert_eq!(items(&code), ["0 demo/extra.py!"]);
}
