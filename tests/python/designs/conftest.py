"""Designed projects, loaded in this process with the stand-in that they carry."""

import importlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from local_server import serving

TEMPLATE = str(Path(__file__).resolve().parents[3] / "src/generate/template")


@dataclass
class Designed:
    root: Path
    notes: str

    def load(self):
        return importlib.import_module("standin.loader").load(self.root)


@pytest.fixture(scope="session")
def standin():
    sys.dont_write_bytecode = True
    sys.path.insert(0, TEMPLATE)
    for module in ("calls", "loader", "settings"):
        importlib.import_module(f"standin.{module}")
    sys.path.remove(TEMPLATE)
    return sys.modules["standin"]


@pytest.fixture(scope="session")
def designed(toolsmith, standin, tmp_path_factory):
    """Makes a project from a design, a whole recipe, or definitions to import."""

    def make(*answers, design=None, definitions=None, recipe=None):
        folder = tmp_path_factory.mktemp("design")
        recipe = {"format": 2, "design": design} if design else recipe
        option, data = ("--recipe", recipe) if recipe else ("--import", definitions)
        (folder / "input.json").write_text(json.dumps(data), encoding="utf-8")
        done = toolsmith("new", *answers, "repository_name=project", option, "input.json", cwd=folder)
        assert done.returncode == 0, f"{folder}\n{done.stderr}"
        return Designed(folder / "project", done.stderr)

    return make


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def call_tool(standin):
    """Calls a tool of a loaded extension as Smarter does, and gives what the LLM gets."""

    def call(extension, tool, arguments, settings):
        context = standin.settings.make_context(extension.manifest, settings, {})
        outcome = standin.calls.run_call(extension.tools[tool], json.dumps(arguments), context, timeout=20)
        assert outcome.exception is None
        return outcome.result

    return call
