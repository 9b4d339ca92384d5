"""Tools that call the author's own Python functions."""

import json
import subprocess
import sys

import pytest

MODULE = """\
import asyncio, datetime, enum, os
from decimal import Decimal
from pydantic import BaseModel, Field

HOME = os.environ.get('HOME', '').upper()

class Tide(enum.Enum):
    HIGH = 'high'

class Trip(BaseModel):
    start: datetime.date = Field(alias='from')
    stops: list[str] = Field(default_factory=list)

def plan(trip: Trip, tide: Tide = Tide.HIGH, _size: tuple[int, int] = Field(default=(1, 2))):
    return trip, trip.start.weekday(), tide.name, _size, {Decimal('1.5')}, float('inf')

async def wait(seconds, /):
    await asyncio.sleep(seconds)
    return datetime.date(2030, 1, 31)
"""
TRIP = [{"name": "from", "kind": "date", "required": True}, {"name": "stops", "kind": "list"}]
ARGUMENTS = {
    "plan": [
        {"name": "trip", "kind": "object", "required": True, "fields": TRIP},
        {"name": "tide", "kind": "choice", "choices": "high"},
        {"name": "size", "api_name": "_size", "kind": "list", "item": {"kind": "integer"}},
    ],
    "wait": [{"name": "seconds", "kind": "number", "default": "0.01"}],
}


@pytest.fixture(scope="module")
def project(designed):
    tools = [
        {"name": name, "description": f"Calls {name}.", "work": "function", "arguments": arguments}
        | {"function": {"module": "logic", "name": name}}
        for name, arguments in ARGUMENTS.items()
    ]
    return designed(design={"tools": tools, "modules": [{"name": "logic.py", "text": MODULE}]})


def test_the_function_gets_its_own_types_and_defaults(project, call_tool):
    result = call_tool(project.load(), "plan", {"trip": {"from": "2030-01-31"}}, {})
    assert result == [{"from": "2030-01-31", "stops": []}, 3, "HIGH", [1, 2], ["1.5"], None]


def test_an_argument_is_passed_under_the_function_s_name_for_it(project, call_tool):
    assert call_tool(project.load(), "plan", {"trip": {"from": "2030-01-31"}, "size": [3, 4]}, {})[3] == [3, 4]


def test_an_async_function_is_awaited(project, call_tool):
    assert call_tool(project.load(), "wait", {}, {}) == "2030-01-31"


def test_the_project_is_valid_by_reading_and_keeps_the_module_as_it_is(project, toolsmith):
    done = toolsmith("check", project.root, "--format", "json")
    assert (json.loads(done.stdout)["verdict"], done.returncode) == ("valid", 0), done.stdout
    assert (project.root / "my_extension/logic.py").read_text(encoding="utf-8") == MODULE


@pytest.mark.parametrize("command", ["pytest", "mypy --strict", "ruff check", "ruff format --diff"])
def test_the_project_passes_its_tests_and_linters(project, command):
    done = subprocess.run(
        [sys.executable, "-m", *command.split()], cwd=project.root, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
