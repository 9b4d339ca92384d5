"""Each feature of OpenAPI 3 and Swagger 2 gives exactly the request that the document describes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import pytest
from local_server import Request, Server

DOCUMENTS = Path(__file__).resolve().parents[2] / "openapi"
SELECTED = ["shelves", "GET /files/{path}", "PUT /files/{path}", "loans", "cancelLoans"]
SELECTED += ["GET /ships", "POST /ships", "PUT /ships/{id}"]

type Send = Callable[..., Request]


@pytest.fixture(scope="module")
def extension(toolsmith: Any, standin: Any, tmp_path_factory: pytest.TempPathFactory) -> Any:
    out = tmp_path_factory.mktemp("openapi")
    options = [f"--import={DOCUMENTS / name}" for name in ("library.yaml", "harbor.json")]
    done = toolsmith("new", "repository_name=project", *options, *(f"--only={it}" for it in SELECTED), "--out", out)
    assert done.returncode == 0, done.stderr
    assert toolsmith("check", out / "project").returncode == 0
    return standin.loader.load(out / "project")


@pytest.fixture
def send(extension: Any, call_tool: Any, server: Server) -> Send:
    """Calls a tool, and gives its last request. Each credential is the name of its setting."""
    settings = {it.name: server.url if it.type == "url" else it.name for it in extension.manifest.settings}

    def send(tool: str, /, **arguments: object) -> Request:
        assert call_tool(extension, tool, arguments, settings) == {"results": []}
        return server.requests[-1]

    return send


def test_parameters_have_their_styles_and_the_apis_names(send: Send) -> None:
    lists = {"ids": [1, 2], "tag": ["a", "b"], "floors": [3, 4]}
    objects = {"filter": {"min": 5}, "page": {"min": 6}, "where": {"min": 7}}
    others = {"lang": "no", "added_lt": "2030-01-31", "x_request_id": "r1", "theme": "dark"}
    request = send("get_shelf", Sid="a/b c", **lists, **objects, **others)
    assert (request.method, request.path, request.body) == ("GET", "/shelves/a%2Fb%20c.json", b"")
    assert request.query == {
        "lang": ["no"],
        "ids": ["1,2"],
        "tag[]": ["a", "b"],
        "floors": ["3|4"],
        "filter[min]": ["5"],
        "min": ["6"],
        "where": ['{"min": 7}'],
        "Added<": ["2030-01-31"],
    }
    names = ["Authorization", "X-Request-Id", "Library-Version", "Cookie"]
    assert [request.headers[name] for name in names] == ["Bearer api_key", "r1", "2030-01-31", "theme=dark"]


def test_an_update_sends_only_what_was_given(send: Send) -> None:
    request = send("update_shelf", Sid="old", body_sid="new", parent={"name": "Arts"})
    assert (request.target, request.headers["Content-Type"]) == ("/shelves/old.json", "application/merge-patch+json")
    assert json.loads(request.body) == {"Sid": "new", "parent": {"name": "Arts"}}


def test_a_value_may_span_segments_and_text_stays_text(send: Send) -> None:
    request = send("get_files_by_path", path="docs/a b.md")
    assert (request.target, request.headers["Accept"]) == ("/files/docs/a%20b.md", "text/markdown")
    request = send("put_files_by_path", path="a.txt", body="Café")
    assert (request.body.decode(), request.headers.get_content_type()) == ("Café", "text/plain")


def test_a_form_follows_its_encodings_and_two_keys_go_together(send: Send) -> None:
    request = send("post_loans", book="a&b", days={"min": 1}, notify={"min": 2}, copies=[3, 4])
    form = {"book": ["a&b"], "days[min]": ["1"], "notify": ['{"min": 2}'], "copies": ["3", "4"]}
    assert parse_qs(request.body.decode()) == form
    assert len({request.query["key"][0], request.headers["X-Member"]}) == 2
    assert "Authorization" not in request.headers


def test_a_list_is_the_whole_body_after_an_oauth_grant(send: Send, server: Server) -> None:
    server.respond(200, {"access_token": "granted"})
    request = send("put_loans", body=[1, 2])
    assert parse_qs(server.requests[0].body.decode())["scope"] == ["loans"]
    assert (json.loads(request.body), request.headers["Authorization"]) == ([1, 2], "Bearer granted")


def test_a_union_is_the_whole_body_and_a_public_operation_gets_no_key(send: Send) -> None:
    for body in ({"by": "book", "book": "a"}, {"by": "ByAge", "days": 3}):
        request = send("cancel_loans", body=body)
        assert (request.method, json.loads(request.body), request.headers["Authorization"]) == ("DELETE", body, None)


def test_swagger_2(send: Send) -> None:
    request = send("get_ships", flags=["no", "se"], piers=[1, 2], limit=5)
    assert request.query == {"flags": ["no,se"], "piers": ["1", "2"], "limit": ["5"]}
    assert request.headers["Authorization"].startswith("Basic ")
    assert json.loads(send("post_ships", name="Fram").body) == {"name": "Fram"}
    request = send("put_ships_by_id", id=3, name="Fram", crew=["a", "b"])
    assert (request.path, parse_qs(request.body.decode())) == ("/ships/3", {"name": ["Fram"], "crew": ["a b"]})
