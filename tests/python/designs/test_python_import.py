"""The servers and the plain module in modules/ are imported, and their tools are really called."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

MODULES = Path(__file__).parent / "modules"
BOOKING_ID = "123e4567-e89b-42d3-a456-426614174000"


@pytest.fixture(scope="module")
def project(toolsmith, tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("imported")
    imports = [part for module in sorted(MODULES.glob("*.py")) for part in ("--import", module)]
    done = toolsmith("new", "repository_name=project", "package_name=imported", *imports, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "project"


@pytest.fixture
def call(project, standin):
    """Calls a tool as a platform does, in a package that was loaded for this test."""
    tools = standin.loader.load(project).tools
    return lambda name, **arguments: (
        standin.calls.run_call(tools[name], json.dumps(arguments), SimpleNamespace(), 20).result
    )


def test_the_project_is_valid_by_reading(toolsmith, project):
    report = json.loads(toolsmith("check", "--format", "json", project).stdout)
    assert report["verdict"] == "valid"
    assert {finding["severity"] for finding in report["findings"]} == {"advice"}
    assert all(tool["parameters"] for tool in report["tools"])


@pytest.mark.parametrize("command", ["pytest -q", "ruff check .", "ruff format --check ."])
def test_the_project_passes_its_own_checks(project, command):
    done = subprocess.run([sys.executable, "-m", *command.split()], cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_models_enums_and_dates_go_in_and_json_comes_out(call):
    who = {"name": "Ada King", "from": "Bergen", "companions": [{"name": "Bo Ek", "born": "2020-02-29"}]}
    companion = {"name": "Bo Ek", "born": "2020-02-29", "from": "Oslo", "companions": []}
    assert call("book", who=who, start="2030-01-31", seat="window") == {
        "who": {"name": "Ada King", "born": None, "from": "Bergen", "companions": [companion]},
        "seat": "window",
        "stay": ["2030-01-31", "2030-02-02"],
        "price": "199.00",
    }


def test_async_calls_share_an_event_loop(call):
    assert call("next_train", after="2030-01-31T23:30:00Z") == ["2030-02-01T00:30:00Z", "rail", "LOW", 3, 1]
    given = {"after": "2030-01-31T08:00:00", "server": "bus", "priority": 2, "limit": None}
    assert call("next_train", **given) == ["2030-01-31T09:00:00", "bus", "HIGH", None, 1]


def test_a_lifespan_starts_once(call):
    call("save", note={"title": "First note", "tags": ["a", "a"]})
    assert call("save", note={"title": "Second"}) == [
        {"title": "First note", "tags": ["a"], "words": 2},
        {"title": "Second", "tags": [], "words": 1},
    ]


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("find_notes", {"query": {"text": "a"}, "span": {"first": 2}}, "nobody ['text'] 2-9"),
        ("distance", {"a": [1, 1]}, 1.41),
        ("distance", {"a": [1, 1], "b": [2, 2], "digits": 1}, 1.4),
        ("root", {"x": 9}, {"2": 3.0}),
        ("root", {"x": -1}, {"2": None}),
        ("days", {"count": 2}, ["0001-01-01", "0001-01-02"]),
        ("days", {"count": 1, "start": "2030-01-31"}, ["2030-01-31"]),
        ("first_words", {"text": "a b c", "count": 2}, "a b"),
        ("write_letter", {"to": "Bo"}, "Dear Bo,\n    yours, Ada"),
        ("shout", {"text": "hey"}, "HEY"),
    ],
)
def test_results(call, name, arguments, result):
    assert call(name, **arguments) == result


@pytest.mark.parametrize(
    ("name", "arguments", "error"),
    [
        ("book", {"who": {"name": "Ada"}, "start": "2030-01-31"}, "Invalid arguments: who.name: Value error, give a"),
        ("book", {"who": {"name": "A K"}, "start": "2030-01-31", "nights": 29}, "Invalid arguments: nights: "),
        ("next_train", {"after": "soon"}, "Invalid arguments: after: "),
        ("cancel", {"booking": BOOKING_ID}, "123e cannot be canceled for other."),
        ("find_notes", {"query": {"text": ""}, "span": {"first": 1}}, "Give some text."),
        ("root", {"x": 101}, "That is too large."),
    ],
)
def test_errors_reach_the_llm(call, name, arguments, error):
    assert call(name, **arguments)["error"].startswith(error)
