"""Any design gives a project that Check calls valid, whose own tests pass, and that Ruff and mypy accept."""

import importlib.util
import io
import json
import os
import shutil
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from random import Random

import docutils.core
import pytest
from random_designs import design

SEEDS = range(200)


@pytest.fixture(scope="module")
def projects(designed):
    return [designed(f"extension_name=Design {seed}", design=design(Random(seed))) for seed in SEEDS]


def test_check_agrees_with_pydantic(projects, toolsmith):
    with ThreadPoolExecutor() as pool:
        checks = pool.map(lambda project: toolsmith("check", project.root, "--format", "json"), projects)
    for project, done in zip(projects, checks, strict=True):
        report, extension = json.loads(done.stdout), project.load()
        assert (report["verdict"], done.returncode) == ("valid", 0), (project.root, report["findings"])
        cards = [{key: tool[key] for key in ("name", "description", "parameters")} for tool in report["tools"]]
        assert cards == extension.definitions, (project.root, report["findings"])
        docutils.core.publish_doctree(extension.docstring, settings_overrides={"halt_level": 2})


@pytest.mark.filterwarnings("error")
def test_the_generated_tests_pass(projects, monkeypatch):
    for project in projects:
        monkeypatch.syspath_prepend(project.root)
        suite = unittest.TestSuite()
        for path in project.root.glob("tests/test_*.py"):
            spec = importlib.util.spec_from_file_location(path.stem, path)
            module = importlib.util.module_from_spec(spec)
            monkeypatch.setitem(sys.modules, path.stem, module)
            spec.loader.exec_module(module)
            suite.addTests(unittest.defaultTestLoader.loadTestsFromModule(module))
        output = io.StringIO()
        result = unittest.TextTestRunner(output, warnings="error").run(suite)
        assert result.wasSuccessful() and result.testsRun >= 2, f"{project.root}\n{output.getvalue()}"


def test_mypy_is_content(projects, tmp_path):
    # One run for all, since most of its time goes to the libraries.
    merged = shutil.copytree(projects[0].root, tmp_path / "merged")
    for number, project in enumerate(projects[1 : None if os.environ.get("TOOLSMITH_EXHAUSTIVE") else 40]):
        (package,) = project.root.glob("design_*")
        shutil.copytree(package, merged / package.name)
        shutil.copy(project.root / "tests/test_tools.py", merged / f"tests/test_{number}.py")
    done = subprocess.run(["mypy", "--strict"], cwd=merged, capture_output=True, text=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr)[:6000]


@pytest.mark.parametrize("command", [["check"], ["format", "--diff"]])
def test_ruff_is_content(projects, command):
    folders = [folder for project in projects for folder in (project.root / "tests", *project.root.glob("design_*"))]
    done = subprocess.run(["ruff", *command, "--no-cache", *folders], capture_output=True, text=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr)[:6000]
