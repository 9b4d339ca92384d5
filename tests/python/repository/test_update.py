"""Projects that `toolsmith update` has changed still pass their own tests and checks."""

import json
import re
import shutil
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
OPENAPI = {
    "openapi": "3.0.0",
    "info": {"title": "Moon", "version": "1"},
    "servers": [{"url": "https://moon.example.com"}],
    "security": [{"key": []}],
    "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    "paths": {
        "/phases/{day}": {
            "get": {
                "operationId": "getPhase",
                "summary": "Gives the moon's phase.",
                "parameters": [
                    {"name": "day", "in": "path", "required": True, "schema": {"type": "string", "format": "date"}}
                ],
                "responses": {"200": {"description": "The phase."}},
            }
        }
    },
}


@pytest.fixture
def update(toolsmith, tmp_path):
    """Updates a project, with or without a new tool, and gives what was printed."""
    (tmp_path / "moon.json").write_text(json.dumps(OPENAPI), encoding="utf-8")

    def update(project, *, adds_tool):
        done = toolsmith("update", project.root, *(["--import", tmp_path / "moon.json"] if adds_tool else []))
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return update


@pytest.mark.parametrize("starter", ["web-api", "pure-function"])
def test_an_edited_starter_takes_a_tool(generate, update, starter):
    project = generate(f"starter={starter}")
    for path in ("reading_time/tools.py", "tests/test_tools.py"):
        project.write(path, project.read(path) + "\n\n# Mine\n")
    update(project, adds_tool=True)
    for command in (["pytest"], ["ruff", "check"], ["ruff", "format", "--check"]):
        project.run(sys.executable, "-m", *command)
    assert "get_phase" in project.run(sys.executable, "-m", "scripts.validate")


def test_an_edited_project_of_the_first_release_takes_a_tool(generate, update, tmp_path):
    with zipfile.ZipFile(FIXTURES / "first-release.zip") as archive:
        archive.extractall(tmp_path)
    old = replace(generate(), root=tmp_path / "smarter-extension-tide-times")
    old.replace("tide_times/tools.py", "        settings = ", "        # Mine\n        settings = ")
    old.replace("README.md", "## Tools", "Mine.\n\n## Tools")
    old.replace("pyproject.toml", 'version = "0.0.0"', 'version = "1.4.0" # Mine')
    update(old, adds_tool=True)
    tools = f"BIN={Path(sys.executable).parent}"
    assert "get_phase" in old.make("validate", tools)
    old.make("lint", tools)


def test_an_adopted_project_runs_without_docker_and_takes_a_tool(generate, update, tmp_path):
    foreign = replace(generate(), root=shutil.copytree(FIXTURES / "foreign", tmp_path / "foreign"))
    assert "python -m scripts.serve" in update(foreign, adds_tool=False)
    assert "1 passed" in foreign.run(sys.executable, "-m", "pytest")
    call = ("scripts.call", "harbor_news", "{}", "--settings", '{"api_key": "not-a-real-key"}')
    assert "Invalid arguments" in foreign.run(sys.executable, "-m", *call, ok=False)
    foreign.run(sys.executable, "-m", "scripts.serve", "--help")
    update(foreign, adds_tool=True)
    foreign.run(sys.executable, "-m", "pytest")
    assert "get_phase" in foreign.run(sys.executable, "-m", "scripts.validate")


def with_own_scripts(project):
    for name in ("call", "loading", "serve", "validate"):
        project.write(f"scripts/{name}.py", "raise SystemExit('Mine')\n")
    project.write("conftest.py", "")


def with_packages_for_modules(project):
    for name in ("tools", "services"):
        project.write(f"harbor_news/{name}/__init__.py", project.read(f"harbor_news/{name}.py"))
        (project.root / f"harbor_news/{name}.py").unlink()
    project.replace("harbor_news/tools/__init__.py", "from .services", "from ..services")
    for name in ("client", "sizing"):
        project.write(f"harbor_news/{name}.py", "Api = trim = None\n")


def with_tests_in_the_package_and_crlf(project):
    (project.root / "tests").rename(project.root / "harbor_news/tests")
    for path in ("pyproject.toml", "harbor_news/tools.py", "harbor_news/services.py"):
        mark = "\ufeff" if path.endswith(".py") else ""
        (project.root / path).write_bytes((mark + project.read(path)).replace("\n", "\r\n").encode())


@pytest.mark.parametrize("reshape", [with_own_scripts, with_packages_for_modules, with_tests_in_the_package_and_crlf])
def test_a_repository_of_another_shape_is_adopted_and_takes_a_tool(generate, update, tmp_path, reshape):
    foreign = replace(generate(), root=shutil.copytree(FIXTURES / "foreign", tmp_path / "foreign"))
    reshape(foreign)
    tests, call, serve, validate = re.findall(r"python (-m \S+(?: -p standin)?)", update(foreign, adds_tool=False))
    update(foreign, adds_tool=True)
    assert "up to date" in update(foreign, adds_tool=True)
    foreign.run(sys.executable, *tests.split())
    for command in (call, serve):
        foreign.run(sys.executable, *command.split(), "--help")
    assert "get_phase" in foreign.run(sys.executable, *validate.split())
