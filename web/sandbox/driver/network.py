"""Shows the requests that the project would send, and answers them with the author's mock responses."""

import importlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

import mock_http

from toolsmith_load import Json, gaps, project

from .output import MAX_EVENTS, Output

MAX_TEXT = 100_000
_USES_HTTPX = re.compile(b"httpx|openai")


def libraries_in_use() -> list[str]:
    """Import the libraries to intercept. httpx is slow to import, so it is left out where no code can use it."""
    uses_httpx = any(_USES_HTTPX.search(path.read_bytes()) for path in project.ROOT.rglob("*.py"))
    libraries = ["urllib", "requests", *["httpx"] * uses_httpx]
    for library in libraries:
        importlib.import_module(library)
    return libraries


@contextmanager
def intercepting(libraries: list[str], mocks: Json | None, output: Output) -> Iterator[None]:
    """Answer a request with the response that was typed for its position, or else with a default one."""
    positions = count()

    def respond(request: mock_http.Request) -> mock_http.Response | None:
        position, described = next(positions), _describe(request)
        output.event("request", described)
        if mocks is None or position >= MAX_EVENTS["request"]:
            gaps.note(gaps.NETWORK)
            return None
        mock = mocks["typed"].get(str(position), mocks["token" if described["is_for_token"] else "sample"])
        return mock_http.Response(mock["status"], dict(mock["headers"]), mock["body"]) if mock else None

    with mock_http.intercepting(respond, libraries):
        yield


def _describe(request: mock_http.Request) -> Json:
    """The page masks the secrets in this."""
    body = request.body[:MAX_TEXT].decode(errors="replace")
    return {
        "library": request.library,
        "method": request.method,
        "url": request.url,
        "headers": request.headers,
        "body": body,
        "is_inexact": body.encode() != request.body,
        "is_for_token": "grant_type=" in body,
    }
