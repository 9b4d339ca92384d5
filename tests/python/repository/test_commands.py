"""The Makefile's commands, run for real."""

import hashlib
import json
import os
import re
import shutil
import sys
import zipfile

import pytest

TOOLS = "reading_time/tools.py"
ARCHIVE = "dist/reading-time-0.0.0.zip"
BARE_TOOL = """
from pydantic import BaseModel
from smarter.apps.llmtool.extension import SmarterExtensionTool

class ReadingTime(SmarterExtensionTool):
    description = "Reads."
    name = "reading_time"

    class arguments_model(BaseModel):
        text: str = ""

    def call(self, arguments, context):
        {body}
"""


@pytest.mark.parametrize(
    ("starter", "python", "layout"),
    [("pure-function", "python3.14", "full"), ("web-api", "python3.12", "full"), ("web-api", "python3.14", "minimal")],
)
def test_a_starter_passes_every_command(initialized, toolsmith, starter, python, layout):
    project = initialized(starter, python, layout)
    assert project.run("venv/bin/python", "--version").startswith(f"Python {python.removeprefix('python')}.")
    validated = project.make("validate")
    assert re.search(r"^TOTAL +\d+ +0 +100%$", validated, re.MULTILINE)
    assert '"name": "ext_reading_time_reading_time"' in validated
    assert f"{ARCHIVE} is a valid extension" in validated
    assert ("It was loaded on Python 3.12" in validated) == (python == "python3.12")
    project.make("lint")
    project.make("package", f"PYTHON={python}")
    checked = toolsmith("check", project.root / ARCHIVE, "--format", "json")
    assert (checked.returncode, json.loads(checked.stdout)["verdict"]) == (0, "valid")


def test_libraries_have_the_platforms_versions(initialized):
    project = initialized("web-api", "python3.12")
    pins = dict(re.findall(r"^(\S+)<=(\S+)$", project.read("platform-libraries.txt"), re.MULTILINE))
    installed = project.run("venv/bin/python", "-m", "pip", "freeze").split()
    assert {f"{name}=={pins[name]}" for name in ("pydantic", "requests", "urllib3")} <= set(installed)


@pytest.mark.parametrize("runner", ["pytest", "unittest", "unittest discover -s tests", "unittest tests.test_tools"])
def test_other_runners_find_the_tests(initialized, runner):
    output = initialized("pure-function", "python3.14").run("venv/bin/python", "-m", *runner.split())
    assert re.search(r"6 passed|Ran 6 tests", output)


def test_the_tests_run_in_any_environment_with_pydantic(generate):
    assert "Ran 6 tests" in generate("starter=pure-function").run(sys.executable, "-m", "unittest")


def test_make_test_runs_plain_functions_too(project):
    project.write("tests/test_plain.py", "def test_x():\n    assert 1 == 2\n")
    assert "1 failed, 6 passed" in project.make("test", ok=False)


def test_uv_runs_the_tests_of_a_fresh_project(generate):
    project = generate("layout=minimal", "license=Proprietary")
    assert " passed" in project.run("uv", "run", "--python", "python3.14", "pytest")


def test_init_passes_over_pyenvs_inactive_shims(generate):
    project = generate()
    real = shutil.which("python3.14")
    shims = dict.fromkeys(["python3.14", "python3.13", "python3.12", "python3", "python"], "exit 127")
    for name, body in (shims | {"pyenv": f'[ "$*" = "whence --path python3.14" ] && echo "{real}"'}).items():
        project.write(f"../shims/{name}", f"#!/bin/sh\n{body}\n")
        (project.root / "../shims" / name).chmod(0o755)
    path = os.pathsep.join([str(project.root.parent / "shims"), os.environ["PATH"]])
    assert project.make("--dry-run", "init", PATH=path) == f'"{real}" scripts/init.py\n'


def test_a_command_before_init_says_what_to_do(generate):
    project = generate()
    assert "run make init first" in project.make("test", ok=False)
    assert {"init", "test", "validate", "lint", "package", "clean"} <= set(re.findall(r"make (\S+)", project.make()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_in_another_encoding_is_named(project, encoding):
    (project.root / "pyproject.toml").write_text(project.read("pyproject.toml"), encoding=encoding)
    for command in ("init", "package"):
        assert "UTF-8 with no byte order mark" in project.make(command, "PYTHON=python3.14", ok=False)


def test_clean_leaves_what_was_generated(project, generate):
    project.make("validate", "lint", "clean")
    fresh = generate("starter=pure-function").root
    left = {path.relative_to(project.root) for path in project.root.rglob("*") if path.is_file()}
    assert left == {path.relative_to(fresh) for path in fresh.rglob("*") if path.is_file()}


def test_the_archive_follows_the_registrys_rules(generate, toolsmith):
    project = generate("starter=pure-function")
    kept = ["Z.txt", "__init__.py", "tools.py", ".hidden/a.txt", "docs/a.md", "docs/deep/b.md", "static/é.svg"]
    for name in (*kept, ".env", "old.pyc", "venv/a.py", "docs/__pycache__/a.py"):
        if not (project.root / "reading_time" / name).exists():
            project.write(f"reading_time/{name}", name)
    (project.root / "reading_time/tools.py").chmod(0o755)
    project.make("package")

    members = zipfile.ZipFile(project.root / ARCHIVE).infolist()
    root_files = ["pyproject.toml", "README.md", "LICENSE", "CHANGELOG.md"]
    assert [member.filename for member in members] == root_files + [f"reading_time/{name}" for name in kept]
    headers = {(each.date_time, each.external_attr, each.compress_type, each.extra) for each in members}
    assert headers == {((2000, 1, 1, 0, 0, 0), 0x01A40000, zipfile.ZIP_DEFLATED, b"")}
    digest = hashlib.sha256((project.root / ARCHIVE).read_bytes()).hexdigest()
    assert project.read(f"{ARCHIVE}.sha256") == f"{digest}  reading-time-0.0.0.zip\n"

    toolsmith("package", project.root, "--out", project.root / "ours")
    ours = zipfile.ZipFile(project.root / "ours/reading-time-0.0.0.zip").infolist()
    assert [(each.filename, each.CRC) for each in ours] == [(each.filename, each.CRC) for each in members]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import reading_time", "No module named 'reading_time'"),
        ("import tests", "No module named 'tests'"),
        ("open('reading_time/tools.py').close()", "FileNotFoundError"),
    ],
)
def test_validate_refuses_what_only_works_in_the_repository(project, line, cause):
    project.write(TOOLS, f"{project.read(TOOLS)}{line}\n")
    output = project.make("validate", ok=False)
    assert "6 passed" in output
    assert re.search(rf"^{TOOLS}:\d+: {re.escape(line)}\nSmarter would refuse .*{cause}", output, re.MULTILINE)


def test_call_passes_arguments_as_typed(project):
    project.write(TOOLS, BARE_TOOL.format(body="return arguments.text"))
    text = """$5 $(id) `id` it's "so" \\ # é"""
    assert json.loads(project.make("call", "TOOL=reading_time", f"ARGS={json.dumps({'text': text})}")) == text


def test_call_resolves_settings_and_switches(project):
    declared = 'settings = [{ name = "n", type = "integer", required = true }]\nswitches = [{ name = "beta" }]'
    project.replace("pyproject.toml", "[tool.smarter]", f"[tool.smarter]\n{declared}")
    project.write(TOOLS, BARE_TOOL.format(body="return [context.settings.n, context.switch_is_active('beta')]"))
    assert json.loads(project.make("call", 'SETTINGS={"n": "7"}', 'SWITCHES={"beta": true}')) == [7, True]
    assert "The setting n is required" in project.make("call", ok=False)
    assert "not a valid integer" in project.make("call", 'SETTINGS={"n": "x"}', ok=False)
    assert "Not among the settings" in project.make("call", 'SETTINGS={"m": 1}', ok=False)
    assert "must be one of: reading_time" in project.make("call", "TOOL=other", ok=False)


def test_call_reads_settings_from_the_environment_or_dotenv(project):
    declared = 'settings = [{ name = "path", type = "secret", required = true }]'
    project.replace("pyproject.toml", "[tool.smarter]", f"[tool.smarter]\n{declared}")
    project.write(TOOLS, BARE_TOOL.format(body="return context.settings.path.get_secret_value()"))
    assert "set READING_TIME_PATH in .env" in project.make("call", ok=False)
    project.write(".env", "\ufeffexport READING_TIME_PATH='a ${b} #c'\r\n")
    assert json.loads(project.make("call")) == "a ${b} #c"
    assert json.loads(project.make("call", READING_TIME_PATH="set")) == "set"
    assert json.loads(project.make("call", 'SETTINGS={"path": "given"}', READING_TIME_PATH="set")) == "given"
    (project.root / ".env").write_text("READING_TIME_PATH=a", encoding="utf-16")
    assert ".env is not UTF-8" in project.make("call", ok=False)


def test_call_gives_no_result_where_the_llm_gets_none(project):
    project.write(TOOLS, BARE_TOOL.format(body="raise SystemExit(0)"))
    output = project.make("call", ok=False)
    assert "the LLM gets no answer" in output
    assert '"error"' not in output


def test_call_ends_an_endless_tool(project):
    project.replace("pyproject.toml", "timeout = 30", "timeout = 1")
    project.write(TOOLS, BARE_TOOL.format(body="while True: pass"))
    assert "The tool did not finish within 1 seconds." in project.make("call", ok=False)


def test_hooks_guard_commits_and_no_link_is_committed(project):
    project.run("git", "init", "-b", "main")
    project.make("init", "PYTHON=python3.14")
    bare_path = os.pathsep.join([os.path.dirname(shutil.which("git")), os.defpath])  # As from an editor.
    project.commit("feat: initial commit", PATH=bare_path)
    assert project.read(".claude/skills/README.md") == project.read("skills/README.md")
    assert "120000" not in project.run("git", "ls-files", "--format=%(objectmode)")
    project.make("lint")
    assert project.run("git", "status", "--porcelain") == ""

    assert "Start the message with a type" in project.commit("Change things", ok=False)
    project.write("reading_time/extra.py", '"""Extra."""\n\nprint(eval("1"), missing)\n')
    refusal = project.commit("fix: add more", ok=False)
    assert "Undefined name" in refusal
    assert "insecure" in refusal


FAKE_DOCKER = """#!/bin/sh
case $1 in
ps) echo smarter-app ;;
exec) [ "$3" = smarter-app ] && shift 3 && exec "$@" ;;
esac
"""


def test_platform_commands_use_the_containers_smarter(generate, tmp_path):
    project = generate("starter=pure-function")
    (tmp_path / "docker").write_text(FAKE_DOCKER)
    (tmp_path / "docker").chmod(0o755)
    smarter = tmp_path / "platform"
    shutil.copytree(project.root / "standin/api", smarter)
    (smarter / "smarter/__init__.py").write_text("print('the real Smarter')")
    (smarter / "manage.py").write_text(
        "import os, sys; print(sys.argv[1], 'pyproject.toml' in os.listdir(sys.argv[2]))"
    )
    path = os.pathsep.join([str(tmp_path), os.path.dirname(sys.executable), os.environ["PATH"]])

    output = project.make("validate-platform", PATH=path, SMARTER_PATH=str(smarter))
    assert output.count("the real Smarter") == 2
    assert "Ran 6 tests" in output
    assert "validate_extension True" in output
    assert "No module named 'smarter'" in project.make("test-platform", PATH=path, SMARTER_PATH=str(tmp_path), ok=False)
    assert "No Smarter container" in project.make("test-platform", "CONTAINER=other", PATH=path, ok=False)
