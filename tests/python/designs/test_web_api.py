"""Designed tools, and the web-api starter, against a real server on loopback."""

import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

KEY = "s3cret/+key"
ID = {"name": "id", "required": True}


def api_tool(name, method, path, auth, *arguments):
    request = {"method": method, "path": path, "auth": auth, "auth_name": "X-Key"}
    return {"name": name, "description": "A tool.", "work": "api", "request": request, "arguments": arguments}


DESIGN = {
    "settings": [{"name": "url", "kind": "url"}, {"name": "key", "kind": "secret"}],
    "tools": [
        api_tool(
            *("find", "get", "/items/{id}/parts?v=2", "bearer", ID),
            *({"name": "from", "kind": "date"}, {"name": "tags", "kind": "list"}, {"name": "unset"}),
            *({"name": "exact", "kind": "boolean", "default": "false"}, {"name": "size", "kind": "number"}),
        ),
        api_tool(
            *("save", "put", "/items/{id}", "header", ID, {"name": "dry-run", "kind": "boolean", "place": "query"}),
            {"name": "note", "required": True, "nullable": True},
            {"name": "place", "kind": "object", "fields": [{"name": "in", "required": True}, {"name": "unset"}]},
        ),
        api_tool("remove", "delete", "/items/{id}", "query", ID),
    ],
}


class Service(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path, self.headers, json.loads(body or "null")))
        status, text, headers = self.server.answer
        if status is None:
            self.server.finished.wait(10)
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as server:
        server.requests, server.answer, server.finished = [], (200, '{"results": []}', {}), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture(scope="module")
def extensions(designed, standin, toolsmith, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    toolsmith("new", "tool_name=starter", "repository_name=project", "timeout=1", "--out", folder)
    return standin.loader.load(folder / "project"), designed("timeout=1", design=DESIGN).load()


@pytest.fixture
def call(extensions, standin, server):
    def call(tool, arguments=None, key=KEY):
        extension = next(each for each in extensions if tool in each.tools)
        names = ("api_url", "api_key") if tool == "starter" else ("url", "key")
        context = standin.settings.make_context(
            extension.manifest, dict(zip(names, (server.url, key), strict=True)), {}
        )
        arguments = json.dumps(arguments or {"id": "1", "query": "tides"})
        outcome = standin.calls.run_call(extension.tools[tool], arguments, context, timeout=5)
        assert outcome.exception is None
        return outcome.result

    return call


def test_path_and_query_values_are_encoded(call, server):
    arguments = {"id": "a/../b?c#d é%2F", "from": "2030-01-31", "tags": ["x&y=z", "1.0"], "size": 2}
    assert call("find", arguments) == {"results": []}
    [(method, target, headers, body)] = server.requests
    assert (method, urlsplit(target).path, body) == ("GET", "/v1/items/a%2F..%2Fb%3Fc%23d%20%C3%A9%252F/parts", None)
    query = {"v": ["2"], "from": ["2030-01-31"], "tags": ["x&y=z", "1.0"], "exact": ["false"], "size": ["2"]}
    assert parse_qs(urlsplit(target).query) == query
    assert headers["Authorization"] == f"Bearer {KEY}"


def test_the_body_keeps_the_spelling_and_a_required_null(call, server):
    call("save", {"id": "7", "dry-run": True, "note": None, "place": {"in": "Leith"}})
    [(method, target, headers, body)] = server.requests
    assert (method, target, headers["X-Key"]) == ("PUT", "/v1/items/7?dry-run=true", KEY)
    assert body == {"note": None, "place": {"in": "Leith"}}


def test_a_secret_in_the_query_and_an_empty_answer(call, server):
    server.answer = (204, "", {})
    assert call("remove") == {"status": 204}
    assert server.requests[0][:2] == ("DELETE", "/v1/items/1?X-Key=s3cret%2F%2Bkey")


@pytest.mark.parametrize("value", ["..", ".", ""])
def test_a_path_value_cannot_lead_elsewhere(call, server, value):
    assert "path" in call("remove", {"id": value})["error"]
    assert server.requests == []


def test_a_secret_header_does_not_follow_a_redirect(call, server):
    server.answer = (302, "", {"Location": server.url + "elsewhere"})
    assert "HTTP 302" in call("save", {"id": "1", "note": ""})["error"]
    assert len(server.requests) == 1


@pytest.mark.parametrize("tool", ["find", "remove", "starter"])
@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (401, KEY, "HTTP 401"),
        (500, KEY, "HTTP 500"),
        (400, json.dumps({"detail": KEY}).replace("/", "\\/"), "HTTP 400"),
        (200, json.dumps({"results": [{KEY: "?X-Key=s3cret%2F%2Bkey"}]}), "[hidden]"),
        (None, "", "too long"),
    ],
)
def test_failures_are_explained_without_the_secret(call, server, caplog, tool, status, body, expected):
    caplog.set_level(logging.DEBUG if tool == "starter" else logging.INFO)
    server.answer = (status, body, {})
    result = json.dumps(call(tool))
    assert expected in result
    assert "s3cret" not in result + caplog.text


@pytest.mark.parametrize("tool", ["find", "starter"])
@pytest.mark.parametrize("key", ["s3cret\nkey", "s3cret钥"])
def test_a_key_that_cannot_be_sent_is_not_quoted(call, tool, key):
    error = call(tool, key=key)["error"]
    assert "failed" in error
    assert "s3cret" not in error
