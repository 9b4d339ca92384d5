"""Recipes of format 1 give the same tools, settings and requests as the release that stored them did.

Each file in `format_1/` was recorded from that release: its `.toolsmith.json`, what its project declared, and the
request that each call sent to a local server.
"""

import json
import tomllib
from pathlib import Path

import pytest

RECORDINGS = sorted((Path(__file__).parent / "format_1").glob("*.json"))
# The starter used to leave Accept to requests too. It now asks for JSON, as designed tools always have.
AUTOMATIC_HEADERS = {"Accept", "Accept-Encoding", "Connection", "Content-Length", "Host", "User-Agent"}


def observe(project, calls, server, call_tool):
    """Each URL and secret differs, so that a request shows which settings it was made from."""
    extension = project.load()
    declared = tomllib.loads((project.root / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["smarter"]
    settings = declared.get("settings", [])
    prefixes = {"url": f"{server.url}/", "secret": "value-of-"}
    values = {each["name"]: prefixes[each["type"]] + each["name"] for each in settings if each["type"] in prefixes}
    for tool, arguments in calls:
        call_tool(extension, tool, arguments, values)
    requests = [
        {
            "line": f"{request.method} {request.path}",
            "query": request.query,
            "headers": {name: value for name, value in request.headers.items() if name not in AUTOMATIC_HEADERS},
            "body": json.loads(request.body or "null"),
        }
        for request in server.requests
    ]
    return {"tools": extension.definitions, "settings": settings, "requests": requests}


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_a_recipe_gives_what_it_gave(path, designed, server, call_tool):
    recorded = json.loads(path.read_text(encoding="utf-8"))
    project = designed(recipe=recorded["recipe"])
    assert observe(project, recorded["calls"], server, call_tool) == recorded["gave"]
    assert json.loads((project.root / ".toolsmith.json").read_text(encoding="utf-8"))["format"] == 2
