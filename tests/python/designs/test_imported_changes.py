"""Imported tools keep working when the design or the source changes, and when values are extreme."""

import json
from pathlib import Path
from typing import Any

import pytest
from local_server import Server

BILL = '''
def total(prices: list[int], tip: int = 0) -> int:
    """Add up a bill."""
    return sum(prices) + tip

def big(n: int) -> list[str]:
    """Make a long list."""
    return ["item"] * n
'''
ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "number"}}
OWNER = {"name": "ownerId", "in": "query", "schema": {"type": "number", "minimum": 1}}
FILE = {"parameters": [{"name": "path", "in": "path", "required": True, "x-multi-segment": True}]}
PATHS = {
    "/items/{id}": {"get": {"operationId": "item", "parameters": [ID, OWNER, {"name": "q", "in": "query"}]}},
    "/files/{path}": {"get": {"operationId": "read", **FILE}, "delete": {"operationId": "remove", **FILE}},
}


def renamed(project: Path, old: str, new: str) -> dict[str, Any]:
    """The project's recipe, in which an argument has another name."""
    text = json.dumps(json.loads((project / ".toolsmith.json").read_text(encoding="utf-8")))
    assert f'"name": "{old}"' in text
    return json.loads(text.replace(f'"name": "{old}"', f'"name": "{new}"'))


@pytest.fixture
def bill(toolsmith: Any, designed: Any, tmp_path: Path) -> Any:
    (tmp_path / "bill.py").write_text(BILL, encoding="utf-8")
    assert toolsmith("new", "repository_name=project", "--import", "bill.py", cwd=tmp_path).returncode == 0
    return designed(recipe=renamed(tmp_path / "project", "tip", "gratuity"))


@pytest.fixture
def update(bill: Any, toolsmith: Any, tmp_path: Path) -> Any:
    def update(code: str) -> str:
        (tmp_path / "bill.py").write_text(code, encoding="utf-8")
        done = toolsmith("update", bill.root, "--import", tmp_path / "bill.py")
        assert done.returncode == 0, done.stderr
        return done.stderr

    return update


@pytest.fixture(scope="module")
def shop(toolsmith: Any, designed: Any, tmp_path_factory: pytest.TempPathFactory) -> Any:
    folder = tmp_path_factory.mktemp("shop")
    (folder / "shop.json").write_text(json.dumps({"openapi": "3.0.0", "paths": PATHS}), encoding="utf-8")
    only = [f"--only={name}" for name in ("item", "read", "remove")]
    assert toolsmith("new", "repository_name=project", "--import", "shop.json", *only, cwd=folder).returncode == 0
    return designed(recipe=renamed(folder / "project", "q", "search_text"))


def test_a_function_gets_a_renamed_argument_and_its_long_result_is_shortened(bill: Any, call_tool: Any) -> None:
    extension = bill.load()
    assert call_tool(extension, "total", {"prices": [1], "gratuity": 2}, {}) == 3
    result = call_tool(extension, "big", {"n": 10_000}, {})
    assert len(json.dumps(result)) <= 20_000
    assert result["omitted"] == [f"{10_000 - len(result['result'])} items of the result"]
    assert "requests" not in (bill.root / "pyproject.toml").read_text(encoding="utf-8")


def test_importing_again_takes_the_new_code_and_signature(bill: Any, update: Any, call_tool: Any) -> None:
    assert "now has" not in update(BILL)
    assert "now has this file's code" in update(BILL.replace("+ tip", "- tip"))
    assert "`total` now has" in update(BILL.replace("= 0)", "= 0, tax: int = 0)").replace("+ tip", "- tip + tax"))
    extension = bill.load()
    assert list(extension.tools) == ["total", "big"]
    assert call_tool(extension, "total", {"prices": [10], "gratuity": 2, "tax": 1}, {}) == 9


def test_code_that_a_tool_needs_is_not_replaced(bill: Any, update: Any) -> None:
    assert "keeps its old code, since this file has no function for `big`" in update(BILL.partition("def big")[0])
    assert "def big" in (bill.root / "my_extension/bill.py").read_text(encoding="utf-8")


def test_an_api_gets_a_renamed_argument_and_every_digit(shop: Any, call_tool: Any, server: Server) -> None:
    long = 1234567890123456789
    call_tool(shop.load(), "item", {"id": long, "ownerId": long, "search_text": "a"}, {"api_url": server.url})
    assert server.requests[-1].target == f"/items/{long}?ownerId={long}&q=a"


@pytest.mark.parametrize("root", ["", "/"])
def test_the_top_folder_can_be_read_but_not_removed(shop: Any, call_tool: Any, server: Server, root: str) -> None:
    extension = shop.load()
    for tool in ("read", "remove"):
        call_tool(extension, tool, {"path": root}, {"api_url": server.url})
    assert [(request.method, request.target) for request in server.requests] == [("GET", "/files/")]
