"""Shows the requests that ``requests`` would send, and answers them with the author's replies."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from types import SimpleNamespace
from typing import Any, TypedDict
from unittest.mock import patch

from . import gaps
from .output import MASK, Output

# Under Pyodide, urllib3 would swap its sockets for the browser's fetch.
sys.modules["urllib3.contrib.emscripten"] = SimpleNamespace(inject_into_urllib3=lambda: None)  # type: ignore[assignment]

from requests import ConnectionError, PreparedRequest, Response  # noqa: E402
from requests.adapters import HTTPAdapter  # noqa: E402
from urllib3 import HTTPResponse  # noqa: E402


class Reply(TypedDict):
    status: int
    body: str


@contextmanager
def intercepting(replies: list[Reply | None], output: Output) -> Iterator[None]:
    """Give the first request the first reply, and so on. One without a reply fails to connect."""
    remaining = iter(replies)

    def send(adapter: HTTPAdapter, request: PreparedRequest, *_arguments: Any, **_options: Any) -> Response:
        output.event("request", output.shown(_describe(request)))
        reply = next(remaining, None)
        if reply is None:
            gaps.note(gaps.NETWORK)
            raise ConnectionError("The sandbox has no network, and this request was given no reply.", request=request)
        return adapter.build_response(request, _response(reply))

    with patch.object(HTTPAdapter, "send", send):
        yield


def _describe(request: PreparedRequest) -> str:
    lines = [f"{request.method} {request.url}"]
    for name, value in request.headers.items():
        text = _text(value)
        # Base64 would hide a secret from the mask, but not from a reader.
        lines.append(f"{name}: {f'Basic {MASK}' if text.startswith('Basic ') else text}")
    return "\n".join([*lines, "", _text(request.body)] if request.body else lines)


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _response(reply: Reply) -> HTTPResponse:
    kind = {"{": "application/json", "[": "application/json", "<": "text/html"}.get(reply["body"].lstrip()[:1])
    return HTTPResponse(
        io.BytesIO(reply["body"].encode()),
        headers={"Content-Type": f"{kind or 'text/plain'}; charset=utf-8"},
        status=reply["status"],
        reason=responses.get(reply["status"]),
        preload_content=False,
    )
