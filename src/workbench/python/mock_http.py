"""Answers the HTTP requests of requests, httpx and urllib, so that none of them reaches the network."""

import importlib
import io
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from email.message import Message
from http.client import responses as reasons
from typing import Any
from unittest import mock
from urllib.error import URLError
from urllib.response import addinfourl

NO_RESPONSE = "This request has no mock response."


@dataclass(frozen=True)
class Request:
    """What the code would have sent."""

    library: str
    method: str
    url: str
    headers: list[tuple[str, str]]
    body: bytes


@dataclass(frozen=True)
class Response:
    """What the service would answer."""

    status: int
    headers: Mapping[str, str]
    body: str


type Respond = Callable[[Request], Response | None]


@contextmanager
def responding(responses: Iterable[Response | None], libraries: Iterable[str]) -> Iterator[list[Request]]:
    """Give each request the next response, and collect the requests. ``None`` makes the connection fail."""
    sent: list[Request] = []
    remaining = iter(responses)

    def respond(request: Request) -> Response | None:
        sent.append(request)
        return next(remaining, None)

    with intercepting(respond, libraries):
        yield sent


@contextmanager
def intercepting(respond: Respond, libraries: Iterable[str]) -> Iterator[None]:
    """Hand the requests of these libraries to a function."""
    patchers = {"requests": _patch_requests, "httpx": _patch_httpx, "urllib": _patch_urllib}
    with ExitStack() as stack:
        for library in libraries:
            for patch in patchers[library](respond):
                stack.enter_context(patch)
        yield


def _patch_requests(respond: Respond) -> Iterator[Any]:
    requests, urllib3 = importlib.import_module("requests"), importlib.import_module("urllib3")

    def send(adapter: Any, request: Any, *_arguments: Any, **_options: Any) -> Any:
        headers = [(name, _as_bytes(value).decode(errors="replace")) for name, value in request.headers.items()]
        response = respond(Request("requests", request.method, request.url, headers, _as_bytes(request.body)))
        if response is None:
            raise requests.ConnectionError(NO_RESPONSE, request=request)
        body, status = io.BytesIO(response.body.encode()), response.status
        raw = urllib3.HTTPResponse(body, response.headers, status, reason=reasons.get(status), preload_content=False)
        return adapter.build_response(request, raw)

    yield mock.patch.object(requests.adapters.HTTPAdapter, "send", send)


def _patch_httpx(respond: Respond) -> Iterator[Any]:
    httpx = importlib.import_module("httpx")

    def send(_transport: Any, request: Any) -> Any:
        headers = [(name.decode(), value.decode(errors="replace")) for name, value in request.headers.raw]
        response = respond(Request("httpx", request.method, str(request.url), headers, request.read()))
        if response is None:
            raise httpx.ConnectError(NO_RESPONSE, request=request)
        return httpx.Response(response.status, headers=response.headers, content=response.body.encode())

    async def send_async(transport: Any, request: Any) -> Any:
        await request.aread()
        return send(transport, request)

    # A transport keeps no state but its pool of connections, which would need certificates and sockets.
    def create(transport: Any, *_arguments: Any, **_options: Any) -> None:
        transport._pool = mock.AsyncMock() if isinstance(transport, httpx.AsyncHTTPTransport) else mock.MagicMock()

    yield mock.patch.multiple(httpx.HTTPTransport, __init__=create, handle_request=send)
    yield mock.patch.multiple(httpx.AsyncHTTPTransport, __init__=create, handle_async_request=send_async)


def _patch_urllib(respond: Respond) -> Iterator[Any]:
    def send(_handler: Any, _connection: Any, request: urllib.request.Request, **_options: Any) -> Any:
        url = request.full_url
        response = respond(
            Request("urllib", request.get_method(), url, request.header_items(), _as_bytes(request.data))
        )
        if response is None:
            raise URLError(NO_RESPONSE)
        headers = Message()
        for name, value in response.headers.items():
            headers[name] = value
        opened: Any = addinfourl(io.BytesIO(response.body.encode()), headers, url, response.status)
        opened.msg = opened.reason = reasons.get(response.status, "")
        opened.getheader, opened.getheaders = headers.get, headers.items
        return opened

    yield mock.patch.object(urllib.request.AbstractHTTPHandler, "do_open", send)


def _as_bytes(content: Any) -> bytes:
    """Return a header or a body, which may also be a file or an iterable of parts."""
    if isinstance(content, str):
        return content.encode()
    if isinstance(content, bytes | bytearray):
        return bytes(content)
    return b"".join(map(_as_bytes, content or ()))
