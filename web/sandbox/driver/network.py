"""Shows the requests that ``requests`` would send, and answers them with the author's mock responses."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import responses
from typing import Any
from unittest.mock import patch

from requests import ConnectionError, PreparedRequest, Response
from requests.adapters import HTTPAdapter
from urllib3 import HTTPResponse

from toolsmith_load import gaps

from .output import MASK, Output


@contextmanager
def intercepting(mocks: list[tuple[str, str]], output: Output) -> Iterator[None]:
    """Give the first request the first status and body, and so on. Where both are empty, it fails to connect."""
    remaining = iter(mocks)

    def send(adapter: HTTPAdapter, request: PreparedRequest, *_arguments: Any, **_options: Any) -> Response:
        output.event("request", output.shown(_describe(request)))
        status, body = next(remaining, ("", ""))
        if not (status.strip() or body):
            gaps.note(gaps.NETWORK)
            raise ConnectionError("The sandbox has no network, and this request has no mock response.", request=request)
        return adapter.build_response(request, _response(status.strip() or "200", body))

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


def _response(status: str, body: str) -> HTTPResponse:
    if not re.fullmatch("[1-5][0-9][0-9]", status):
        raise ConnectionError(f"The mock response's status must be a number from 100 to 599, not {status!r}.")
    kind = {"{": "application/json", "[": "application/json", "<": "text/html"}.get(body.lstrip()[:1], "text/plain")
    return HTTPResponse(
        io.BytesIO(body.encode()),
        headers={"Content-Type": f"{kind}; charset=utf-8"},
        status=int(status),
        reason=responses.get(int(status)),
        preload_content=False,
    )
