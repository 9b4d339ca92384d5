"""A draft that the first release's page stored still runs, with its edits, whichever of its files were edited."""

import json
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from test_format_1 import observe

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
RECORDING = json.loads((Path(__file__).parent / "format_1/two_services.json").read_text(encoding="utf-8"))
MARK = "\n\n# Mine\n"


@dataclass
class Draft:
    """The first release's files, and the folder that the migrated draft is written to."""

    old: dict[str, str]
    root: Path

    def path(self, ending):
        return next(path for path in self.old if path.endswith(ending))

    def migrate(self, probe, edits):
        (files,) = probe([["draft", self.old[".toolsmith.json"], json.dumps(edits)]])
        for path, text in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_text(text, encoding="utf-8")
        return files

    def run(self, *module):
        done = subprocess.run([sys.executable, "-m", *module], cwd=self.root, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr

    def load(self):
        return sys.modules["standin.loader"].load(self.root)


def draft_of(name, root):
    with zipfile.ZipFile(FIXTURES / name) as archive:
        return Draft({path.partition("/")[2]: archive.read(path).decode() for path in archive.namelist()}, root)


@pytest.mark.parametrize("fixture", ["first-release.zip", "first-release-design.zip"])
@pytest.mark.parametrize("edited", ["/tools.py", "/services.py", "test_tools.py", "test_services.py"])
def test_its_tests_pass(fixture, edited, probe, tmp_path):
    draft = draft_of(fixture, tmp_path)
    files = draft.migrate(probe, {draft.path(edited): draft.old[draft.path(edited)] + MARK})
    assert files[draft.path(edited)].endswith(MARK)
    draft.run("pytest", "--ignore", "tests/test_client.py")
    draft.run("ruff", "format", "--check")


@pytest.mark.parametrize("edited", ["/tools.py", "/services.py"])
def test_it_sends_what_it_sent(edited, probe, tmp_path, server, call_tool):
    draft = draft_of("first-release-design.zip", tmp_path)
    draft.migrate(probe, {draft.path(edited): draft.old[draft.path(edited)] + MARK})
    assert observe(draft, RECORDING["calls"], server, call_tool) == RECORDING["gave"]


def test_an_edit_to_the_services_reaches_every_tool(probe, tmp_path, server, call_tool):
    draft = draft_of("first-release-design.zip", tmp_path)
    path = draft.path("/services.py")
    draft.migrate(probe, {path: draft.old[path].replace('headers = {"Accept"', 'headers = {"X-Mine": "1", "Accept"')})
    requests = observe(draft, RECORDING["calls"], server, call_tool)["requests"]
    assert [request["headers"].get("X-Mine") for request in requests] == ["1"] * len(RECORDING["gave"]["requests"])


def test_edited_tooling_is_kept_and_works(probe, tmp_path):
    draft = draft_of("first-release.zip", tmp_path)
    edited = ["Makefile", "pyproject.toml", "scripts/loading.py", "scripts/package.py", "standin/calls.py"]
    files = draft.migrate(probe, {path: draft.old[path] + MARK for path in edited} | {"SECURITY.md": None})
    marked = [path for path, text in files.items() if "# Mine" in text]
    assert marked == [*edited[:2], "scripts/loading.py.mine", "scripts/package.py", "standin/calls.py.mine"]
    assert "[dependency-groups]" in files["pyproject.toml"] and "SECURITY.md" not in files
    draft.run("scripts.validate")
