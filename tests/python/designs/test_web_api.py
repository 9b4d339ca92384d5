"""Designed tools, and the web-api starter, against a real server on loopback."""

import base64
import gzip
import json
import logging
import time
import tracemalloc
from email import message_from_bytes
from email.utils import formatdate
from urllib.parse import parse_qsl, quote, quote_plus

import pytest
from local_server import serving

KEY = "s3cret/+ key"
ID = {"name": "id", "required": True}
BEARER, HEADER, QUERY, BASIC, OAUTH = range(1, 6)
URL_SETTING, KEY_SETTING, USER_SETTING, TOKEN_URL_SETTING = range(11, 15)
IDEMPOTENT_TOOLS = ["starter", "find", "remove"]


def api(id, auth, **more):
    settings = {"url_setting": URL_SETTING, "secret_setting": KEY_SETTING, "user_setting": USER_SETTING}
    return {"id": id, "name": auth, "auth": auth, "auth_name": "X-Key", **settings, **more}


def tool(name, api, method, path, *arguments, request=None, **more):
    request = {"api": api, "method": method, "path": path, **(request or {})}
    return {"name": name, "description": "A tool.", "work": "api", "request": request, "arguments": arguments, **more}


def argument(name, kind="text", **more):
    return {"name": name, "kind": kind, **more}


DESIGN = {
    "settings": [
        {"id": URL_SETTING, "name": "api_url", "kind": "url"},
        {"id": KEY_SETTING, "name": "api_key", "kind": "secret"},
        {"id": USER_SETTING, "name": "user", "default": "pat"},
        {"id": TOKEN_URL_SETTING, "name": "token_url", "kind": "url"},
    ],
    "apis": [
        api(BEARER, "bearer", headers=[{"name": "X-Version", "value": "2"}]),
        api(HEADER, "header"),
        api(QUERY, "query"),
        api(BASIC, "basic"),
        api(OAUTH, "oauth2", token_url_setting=TOKEN_URL_SETTING, scopes="read write"),
    ],
    "tools": [
        tool(
            *("find", BEARER, "get", "/items/{id}/parts?v=2", ID),
            *(argument("from", "date"), argument("tags", "list"), argument("unset"), argument("size", "number")),
            argument("exact", "boolean", default="false"),
            others="keep",
        ),
        tool(
            *("save", HEADER, "put", "/items/{id}", ID, argument("dry-run", "boolean", location="query")),
            argument("note", required=True, nullable=True),
            argument("place", "object", fields=[argument("in", required=True), argument("unset")]),
        ),
        tool("remove", QUERY, "delete", "/items/{id}", ID),
        tool("peek", HEADER, "get", "/items"),
        tool("search", QUERY, "get", "/items"),
        tool("create", HEADER, "post", "/items/{id}", ID, argument("new_id", api_name="id"), others="keep"),
        tool(
            *("styled", BEARER, "get", "/files/{file}.json", argument("file", required=True, style="slashes")),
            *(argument("ids", "list", style="comma"), argument("filter", "object", style="deep_object")),
            *(argument("trace", location="header", api_name="X-Trace"), argument("session", location="cookie")),
        ),
        tool(
            *("form", BASIC, "post", "/form", argument("to", "list", api_name="To"), argument("meta", "object")),
            request={"body_format": "form"},
        ),
        tool("multipart", BASIC, "post", "/form", argument("title"), request={"body_format": "multipart"}),
        tool(
            *("whole", BEARER, "patch", "/items"),
            argument("body", "one_of", location="whole_body", options=[{"kind": "list"}, {"kind": "object"}]),
            request={"media_type": "application/merge-patch+json"},
        ),
        tool("guarded", OAUTH, "get", "/items"),
        tool("brief", BEARER, "get", "/items", response={"keep": [["results", "id"], ["a.b"]], "max_items": "2"}),
    ],
}


@pytest.fixture(scope="module")
def extensions(designed):
    starter = designed("tool_name=starter", "timeout=3", recipe={"format": 2})
    return starter.load(), designed("timeout=3", design=DESIGN).load()


@pytest.fixture
def call(extensions, call_tool, server):
    def call(tool, arguments=None, key=KEY):
        extension = next(each for each in extensions if tool in each.tools)
        settings = {"api_url": f"{server.url}/v1/", "api_key": key}
        settings |= {} if tool == "starter" else {"token_url": f"{server.url}/token"}
        usual = {"query": "tides"} if tool == "starter" else {"id": "1"}
        return call_tool(extension, tool, usual if arguments is None else arguments, settings)

    return call


@pytest.fixture
def other_server():
    with serving() as server:
        yield server


# What is sent


def test_path_and_query_values_are_encoded(call, server):
    arguments = {"id": "a/../b?c#d é%2F", "from": "2030-01-31", "tags": ["x&y=z", "1.0"], "size": 2}
    assert call("find", arguments) == {"results": []}
    [request] = server.requests
    assert (request.method, request.path) == ("GET", "/v1/items/a%2F..%2Fb%3Fc%23d%20%C3%A9%252F/parts")
    query = {"v": ["2"], "from": ["2030-01-31"], "tags": ["x&y=z", "1.0"], "exact": ["false"], "size": ["2"]}
    assert (request.query, request.body) == (query, b"")
    assert (request.headers["Authorization"], request.headers["X-Version"]) == (f"Bearer {KEY}", "2")


def test_the_body_keeps_the_spelling_and_a_required_null(call, server):
    call("save", {"id": "7", "dry-run": True, "note": None, "place": {"in": "Leith"}})
    [request] = server.requests
    assert (request.method, request.target, request.headers["X-Key"]) == ("PUT", "/v1/items/7?dry-run=true", KEY)
    assert json.loads(request.body) == {"note": None, "place": {"in": "Leith"}}


def test_a_secret_in_the_query_and_an_empty_response(call, server):
    server.respond(204)
    assert call("remove") == {"status": 204}
    assert (server.requests[0].method, server.requests[0].query) == ("DELETE", {"X-Key": [KEY]})


def test_allowed_extra_keys_are_sent(call, server):
    call("find", {"id": "1", "color": "red"})
    call("create", {"id": "1", "color": ["red"]})
    assert server.requests[0].query["color"] == ["red"]
    assert json.loads(server.requests[1].body) == {"color": ["red"]}


def test_one_name_in_the_path_and_the_body(call, server):
    call("create", {"id": "old", "new_id": "new"})
    assert (server.requests[0].path, json.loads(server.requests[0].body)) == ("/v1/items/old", {"id": "new"})


def test_locations_and_styles(call, server):
    call("styled", {"file": "a/b c", "ids": ["1", "2"], "filter": {"age": {"gt": 3}}, "trace": "t", "session": "a;b"})
    [request] = server.requests
    assert (request.path, request.query) == ("/v1/files/a/b%20c.json", {"ids": ["1,2"], "filter[age][gt]": ["3"]})
    assert (request.headers["X-Trace"], request.headers["Cookie"]) == ("t", "session=a%3Bb")


def test_forms_with_basic_authentication(call, server):
    call("form", {"to": ["+1", "é"], "meta": {"a": True}})
    call("multipart", {"title": "Tides"})
    form, multipart = server.requests
    assert form.headers["Authorization"] == f"Basic {base64.b64encode(f'pat:{KEY}'.encode()).decode()}"
    assert form.headers["Content-Type"] == "application/x-www-form-urlencoded"
    assert parse_qsl(form.body.decode()) == [("To", "+1"), ("To", "é"), ("meta[a]", "true")]
    message = message_from_bytes(f"Content-Type: {multipart.headers['Content-Type']}\n\n".encode() + multipart.body)
    [part] = message.get_payload()
    assert (part.get_param("name", header="Content-Disposition"), part.get_payload()) == ("title", "Tides")


@pytest.mark.parametrize("body", [["a", "b"], [], {"a": None}])
def test_an_argument_can_be_the_whole_body(call, server, body):
    call("whole", {"body": body})
    [request] = server.requests
    assert (request.headers["Content-Type"], json.loads(request.body)) == ("application/merge-patch+json", body)


def test_an_oauth_token_is_reused_and_never_shown(call, server):
    server.respond(200, {"access_token": "issued-token", "expires_in": 600})
    server.respond(200, {"echo": "issued-token"})
    assert [call("guarded"), call("guarded")] == [{"echo": "[hidden]"}, {"results": []}]
    grant, *calls = server.requests
    assert (grant.method, grant.path, grant.body) == (
        "POST",
        "/token",
        b"grant_type=client_credentials&scope=read+write",
    )
    assert base64.b64decode(grant.headers["Authorization"].removeprefix("Basic ")).decode() == f"pat:{quote_plus(KEY)}"
    assert [request.headers["Authorization"] for request in calls] == ["Bearer issued-token"] * 2


@pytest.mark.parametrize("value", ["..", ".", ""])
def test_a_path_value_cannot_lead_elsewhere(call, server, value):
    assert "path" in call("remove", {"id": value})["error"]
    assert server.requests == []


# Redirects and retries


@pytest.mark.parametrize("status", [301, 302, 303])
def test_a_redirected_post_is_not_reported_as_a_success(call, server, status):
    server.respond(status, Location="/moved")
    assert f"HTTP {status}" in call("create")["error"]
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [307, 308])
def test_a_redirect_that_keeps_the_method_is_followed_within_the_origin(call, server, status):
    server.respond(status, Location="/moved")
    assert call("create", {"id": "1", "new_id": "2"}) == {"results": []}
    moved = server.requests[1]
    assert (moved.method, moved.path, moved.headers["X-Key"], moved.body) == ("POST", "/moved", KEY, b'{"id": "2"}')


@pytest.mark.parametrize("tool", ["starter", "find", "peek", "search"])
def test_no_secret_follows_a_redirect_to_another_origin(call, server, other_server, tool):
    query = f"&X-Key={quote(KEY)}" if tool == "search" else ""
    server.respond(302, Location=f"{other_server.url}/file?signature=a{query}")
    assert call(tool)["results"] == []
    [request] = other_server.requests
    assert request.target == "/file?signature=a"
    assert "s3cret" not in str(request.headers)


@pytest.mark.parametrize(("tool", "status", "path"), [("search", 302, f"/?next={quote(KEY)}"), ("create", 307, "/")])
def test_a_redirect_that_would_take_a_secret_or_a_body_elsewhere_fails(call, server, other_server, tool, status, path):
    server.respond(status, Location=other_server.url + path)
    assert "not safe to follow" in call(tool)["error"]
    assert other_server.requests == []


@pytest.mark.parametrize("tool", IDEMPOTENT_TOOLS)
def test_retry_after_is_honored(call, server, monkeypatch, tool):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    server.respond(429, Retry_After="1")
    server.respond(503, Retry_After=formatdate(0, usegmt=True))
    assert call(tool)["results"] == []
    assert (waits, len(server.requests)) == ([1, 0], 3)


@pytest.mark.parametrize(("tool", "seconds"), [("create", "1"), ("find", "60")])
def test_a_request_is_not_repeated_if_that_is_unsafe_or_too_late(call, server, tool, seconds):
    server.respond(429, Retry_After=seconds)
    assert f"Try again in {seconds} s" in call(tool)["error"]
    assert len(server.requests) == 1


# What comes back


@pytest.mark.parametrize("tool", ["starter", "find"])
@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [
        ("utf-8", "text/plain"),
        ("utf-8", "text/plain; charset=ISO-8859-1"),
        ("utf-8", "application/json; charset=unknown"),
        ("utf-8-sig", "application/json"),
        ("utf-16", "application/json"),
        ("latin-1", "application/json; charset=ISO-8859-1"),
    ],
)
def test_json_is_read_in_any_encoding_and_without_nan(call, server, tool, encoding, content_type):
    server.respond(200, '{"results": ["Tromsø", NaN, -Infinity, 1e999]}'.encode(encoding), Content_Type=content_type)
    assert call(tool)["results"] == ["Tromsø", None, None, None]


@pytest.mark.parametrize(
    ("text", "content_type"),
    [("a,ø\n1,2", "text/csv"), ("[x] Done", "text/markdown"), ("{}\n{}\n", "application/x-ndjson")],
)
def test_text_comes_through_as_text(call, server, text, content_type):
    server.respond(200, text.encode(), Content_Type=content_type)
    assert call("find") == text


def test_only_the_chosen_fields_and_items_are_kept(call, server):
    server.respond(200, {"results": [{"id": number, "body": "long"} for number in range(5)], "a.b": 1, "a": {"b": 2}})
    assert call("brief") == {"results": [{"id": 0}, {"id": 1}], "a.b": 1, "omitted": ["3 items of results"]}


@pytest.mark.parametrize("tool", ["starter", "find"])
def test_a_long_result_is_shortened(call, server, tool):
    items = [{"id": number, "body": "word " * 170} for number in range(100)]
    server.respond(200, {"results": items})
    result = call(tool)
    kept = len(result["results"])
    assert 15_000 < len(json.dumps(result)) <= 20_000
    assert (result["results"], result["omitted"]) == (items[:kept], [f"{100 - kept} items of results"])


@pytest.fixture(scope="module")
def compressed():
    return gzip.compress(b" " * 100 * 2**20)


@pytest.mark.parametrize(("tool", "status"), [("starter", 200), ("find", 200), ("find", 500), ("create", 302)])
def test_a_compressed_response_is_not_expanded_beyond_the_limit(call, server, compressed, tool, status):
    server.respond(status, compressed, Content_Encoding="gzip", Location="/moved")
    tracemalloc.start()
    try:
        assert "error" in call(tool)
        assert tracemalloc.get_traced_memory()[1] < 30 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("tool", IDEMPOTENT_TOOLS)
def test_an_echoed_key_is_hidden_however_it_is_encoded(call, server, tool):
    spellings = [KEY, quote(KEY), quote_plus(KEY), quote(KEY, safe="").lower(), quote(quote_plus(KEY)), "%73" + KEY[1:]]
    server.respond(200, {"results": [{KEY: spellings}]})
    assert call(tool)["results"] == [{"[hidden]": ["[hidden]"] * len(spellings)}]


@pytest.mark.parametrize("tool", IDEMPOTENT_TOOLS)
def test_a_short_key_is_not_hidden_inside_words(call, server, tool):
    server.respond(200, {"results": ["latest", "testing", "?key=test&a", "key%3Dtest"]})
    assert call(tool, key="test")["results"] == ["latest", "testing", "?key=[hidden]&a", "key%3D[hidden]"]


@pytest.mark.parametrize("tool", IDEMPOTENT_TOOLS)
@pytest.mark.parametrize(
    ("status", "body"),
    [(401, KEY), (500, KEY), (400, json.dumps({"detail": KEY}).replace("/", "\\/")), (404, "x" * 495 + KEY)],
)
def test_failures_are_explained_without_the_secret(call, server, caplog, tool, status, body):
    caplog.set_level(logging.DEBUG if tool == "starter" else logging.INFO)
    server.respond(status, body.encode())
    error = call(tool)["error"]
    assert f"HTTP {status}" in error
    assert "s3cr" not in error + caplog.text


def test_a_silent_server_is_given_up_on(call, server):
    server.respond(None)
    assert "too long" in call("remove")["error"]


@pytest.mark.parametrize("tool", ["find", "starter"])
@pytest.mark.parametrize("key", ["s3cret\nkey", "s3cret钥"])
def test_a_key_that_cannot_be_sent_is_not_quoted(call, tool, key):
    error = call(tool, key=key)["error"]
    assert "failed" in error
    assert "s3cret" not in error
