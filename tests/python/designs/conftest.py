"""Designed projects, loaded in this process with the stand-in that they carry."""

import importlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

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
    """Makes a project from a design, or from definitions to import."""

    def make(*answers, design=None, definitions=None):
        folder = tmp_path_factory.mktemp("design")
        option, data = ("--recipe", {"format": 1, "design": design}) if design else ("--import", definitions)
        (folder / "input.json").write_text(json.dumps(data), encoding="utf-8")
        done = toolsmith("new", *answers, "repository_name=project", option, "input.json", cwd=folder)
        assert done.returncode == 0, f"{folder}\n{done.stderr}"
        return Designed(folder / "project", done.stderr)

    return make
