"""Sends requests to web APIs. No error or result that leaves it holds a secret.

Nothing here is particular to one API: those details are in ``services.py``.
"""

import base64
import codecs
import json
import math
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Literal
from urllib.parse import quote, quote_plus, unquote_plus, urljoin, urlsplit

import requests
from pydantic import BaseModel, JsonValue, SecretStr
from pydantic_core import to_jsonable_python
from smarter.apps.llmtool.extension import ExtensionToolError

from .sizing import trim as trim  # For the tools, which call it on each response.

MAX_DOWNLOAD_BYTES = 10 * 1024 * 1024
"""The largest response that is read, after decompression."""

MAX_REASON_CHARACTERS = 500
"""How much the LLM is told of an API's reason for refusing a request."""

MAX_REDIRECTS = 5
"""How many redirects one request follows."""

MAX_RETRIES = 2
"""How often a request is repeated when the API responds with ``Retry-After``."""

Style = Literal["auto", "exploded", "comma", "space", "tab", "pipe", "deep", "json", "slashes"]
"""How a list or an object is written outside a JSON body. ``slashes`` lets a value span segments of a path."""

Encoding = Literal["json", "form", "multipart", "text"]
"""How a body is written."""

_SEPARATORS = {"comma": ",", "space": " ", "tab": "\t", "pipe": "|"}
_READ_ONLY_METHODS = ("GET", "HEAD", "OPTIONS")
_IDEMPOTENT_METHODS = ("GET", "HEAD", "OPTIONS", "PUT", "DELETE")

_access_tokens: dict["OAuth2", tuple[str, float]] = {}


# APIs and their credentials


@dataclass(frozen=True)
class Token:
    """A header's value that is a prefix and then a secret."""

    prefix: str
    secret: SecretStr | None


@dataclass(frozen=True)
class Basic:
    """The value of the Authorization header for HTTP Basic authentication."""

    user: str | SecretStr | None
    password: SecretStr | None


@dataclass(frozen=True)
class OAuth2:
    """The value of the Authorization header for OAuth 2's client credentials grant. Its token is reused."""

    token_url: str | None
    client_id: str | SecretStr | None
    client_secret: SecretStr | None
    scopes: str = ""


@dataclass(frozen=True)
class Api:
    """A web API, with the headers and query parameters of all its requests. One whose setting is unset is not sent."""

    base_url: str | None
    timeout: float
    """The seconds that the tool has in all. Redirects and retries count toward them."""
    headers: Mapping[str, object] = field(default_factory=dict)
    query: Mapping[str, object] = field(default_factory=dict)

    def send(
        self,
        method: str,
        path: str = "",
        *,
        query: Mapping[str, object] | None = None,
        headers: Mapping[str, object] | None = None,
        cookies: Mapping[str, object] | None = None,
        body: object = None,
        encoding: Encoding = "json",
        media_type: str = "",
    ) -> JsonValue:
        """Send a request. A parameter that is ``None`` is left out.

        :param method: The HTTP method.
        :param path: What follows the base URL. Each value in it must have passed through :func:`segment`.
        :param query: The query's parameters.
        :param headers: More headers, which override the API's.
        :param cookies: The cookies.
        :param body: The body.
        :param encoding: How the body is written.
        :param media_type: The body's Content-Type, if it is not the usual one for its encoding.
        :returns: The API's JSON or text, or its status if it sent neither.
        :raises ExtensionToolError: for any failure, in words that the LLM can act on.
        """
        if not self.base_url:
            raise ExtensionToolError("The API's URL is not set. An administrator must configure the extension.")
        exchange = _Exchange(deadline=time.monotonic() + self.timeout * 0.9)
        url = self.base_url.rstrip("/") + path if path else self.base_url
        all_headers = {"Accept": "application/json", **self.headers, **(headers or {})}
        if body is not None and (media_type or encoding == "text"):
            all_headers["Content-Type"] = media_type or "text/plain; charset=utf-8"
        try:
            request = _Request(method, url, _parameters(query or {}), _body(body, encoding))
            request.api_query = _parameters({name: exchange.reveal(value) for name, value in self.query.items()})
            return exchange.read(exchange.authenticate_and_send(request, all_headers, cookies or {}))
        except ExtensionToolError:
            raise
        except requests.Timeout:
            raise ExtensionToolError("The API took too long to respond. Try again later.") from None
        except Exception as error:
            # The text of any exception may quote the request, so it is neither passed on nor chained.
            raise ExtensionToolError(f"The request to the API failed ({type(error).__name__}).") from None


# Writing arguments into a request


@dataclass(frozen=True)
class Styled:
    """A parameter that is not written in the usual way."""

    value: object
    style: Style


def fields(arguments: BaseModel, without: Sequence[str] = ()) -> dict[str, object]:
    """Return a model's values under the API's names, with any extra keys that it allows.

    :param arguments: A tool's arguments, or an object among them.
    :param without: The attributes that are sent elsewhere.
    :returns: The values, except for optional ones that were left out.
    """
    declared = type(arguments).model_fields
    names = {attribute: info.serialization_alias or attribute for attribute, info in declared.items()}
    # An extra key must not stand in for a field, whose rules it has not been checked against.
    values = {name: value for name, value in (arguments.model_extra or {}).items() if name not in names.values()}
    for attribute, info in declared.items():
        value = getattr(arguments, attribute)
        if attribute not in without and (value is not None or info.default is not None):
            values[names[attribute]] = value
    return values


def segment(value: object, style: Style = "auto", *, allow_root: bool = False) -> str:
    """Encode a value so that it cannot reach outside its own part of a path.

    :param value: An argument.
    :param style: How it is written.
    :param allow_root: Whether ``""`` and ``"/"`` stand for the folder that the path ends in.
    :returns: Its text, percent-encoded.
    :raises ExtensionToolError: for the three segments that would lead to another path however they are encoded.
    """
    plain = _as_json(value)
    text = _joined(plain, style)
    if allow_root and not text.strip("/"):
        return ""
    parts = text.strip("/").split("/") if style == "slashes" else [text]
    if any(part in ("", ".", "..") for part in parts):
        raise ExtensionToolError(f"{text!r} cannot be part of the request's path.")
    return "/".join(quote(part, safe=",=" if isinstance(plain, list | dict) else "") for part in parts)


def _body(body: object, encoding: Encoding) -> dict[str, Any]:
    """Return the options of ``requests`` that send a body."""
    if body is None:
        return {}
    if encoding == "json":
        return {"json": _as_json(body)}
    if encoding == "text":
        return {"data": _as_text(_as_json(body)).encode()}
    members: Any = fields(body) if isinstance(body, BaseModel) else body
    parameters = _parameters(members, nested="deep" if encoding == "form" else "auto")
    if encoding == "form":
        return {"data": parameters}
    return {"files": [(name, (None, text)) for name, texts in parameters.items() for text in texts]}


def _parameters(values: Mapping[str, object], nested: Style = "auto") -> dict[str, list[str]]:
    """Return the values of each parameter of a query or a form. ``nested`` is the usual style for objects."""
    parameters: dict[str, list[str]] = {}
    for name, value in values.items():
        plain, style = _unwrap(value)
        if style == "auto" and any(isinstance(item, dict | list) for item in _as_list(plain)):
            style = nested
        for key, text in _pairs(name, plain, style):
            parameters.setdefault(key, []).append(text)
    return parameters


def _pairs(name: str, value: JsonValue, style: Style) -> Iterator[tuple[str, str]]:
    """Yield the names and texts that stand for one value."""
    if value is None:
        return
    if style == "deep" and isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _pairs(f"{name}[{key}]", item, style)
    elif style == "exploded" and isinstance(value, dict):
        for member, item in value.items():
            yield from _pairs(member, item, "auto")
    elif style == "json" or (style in _SEPARATORS and value != []):
        yield name, _joined(value, style)
    else:
        yield from ((name, _as_text(item)) for item in _as_list(value))


def _joined(value: JsonValue, style: Style) -> str:
    """Return a value as one text."""
    if style == "json":
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict) and style == "exploded":
        value = [f"{key}={_as_text(item)}" for key, item in value.items()]
    elif isinstance(value, dict):
        value = [part for key, item in value.items() for part in (key, item)]
    return _SEPARATORS.get(style, ",").join(_as_text(item) for item in _as_list(value))


def _unwrap(value: object) -> tuple[JsonValue, Style]:
    """Return a parameter as JSON data, and its style."""
    return (_as_json(value.value), value.style) if isinstance(value, Styled) else (_as_json(value), "auto")


def _as_json(value: object) -> JsonValue:
    """Return an argument as JSON data."""
    if isinstance(value, BaseModel):
        value = fields(value)
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    plain: JsonValue = to_jsonable_python(value)
    return plain


def _as_list(value: JsonValue) -> list[JsonValue]:
    """Return a list as it is, and anything else as a list of one."""
    return value if isinstance(value, list) else [value]


def _as_text(value: JsonValue) -> str:
    """Return text as it is, and anything else as JSON writes it. A whole number has no ``.0``."""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")


# Sending a request, and reading its response


@dataclass
class _Request:
    """A request whose arguments are encoded."""

    method: str
    url: str
    query: dict[str, list[str]]
    body: dict[str, Any]
    headers: dict[str, str] = field(default_factory=dict)
    api_query: dict[str, list[str]] = field(default_factory=dict)
    """The API's own parameters, which go with every request to its origin."""


@dataclass
class _Exchange:
    """All the requests that one call of :meth:`Api.send` leads to."""

    deadline: float
    secrets: set[str] = field(default_factory=set)
    """Every secret that was sent, so that none comes back in a result or follows a redirect."""

    def reveal(self, value: object) -> object:
        """Return a credential's text, or ``None`` if it is unset. Any other value is returned as it is."""
        if isinstance(value, SecretStr):
            return self._remember(value.get_secret_value().strip()) or None
        if isinstance(value, Token):
            secret = self.reveal(value.secret)
            return secret and f"{value.prefix}{secret}"
        if isinstance(value, Basic):
            pair = f"{self.reveal(value.user) or ''}:{self.reveal(value.password) or ''}"
            return None if pair == ":" else f"Basic {self._remember(base64.b64encode(pair.encode()).decode())}"
        if isinstance(value, OAuth2):
            return f"Bearer {self._remember(self._access_token(value))}"
        return value

    def authenticate_and_send(
        self, request: _Request, headers: Mapping[str, object], cookies: Mapping[str, object]
    ) -> requests.Response:
        """Send a request, and once more with a new token if one from an earlier call has been revoked."""
        reused = [value for value in headers.values() if isinstance(value, OAuth2) and value in _access_tokens]
        request.headers = self._header_texts(headers)
        pairs = [f"{name}={quote(text, safe=',')}" for name, text in self._header_texts(cookies).items()]
        if pairs:
            request.headers["Cookie"] = "; ".join(filter(None, [request.headers.get("Cookie"), *pairs]))
        response = self._follow_redirects(request)
        if response.status_code == 401 and reused:
            response.close()
            _access_tokens.pop(reused[0], None)
            return self.authenticate_and_send(request, headers, cookies)
        return response

    def read(self, response: requests.Response) -> JsonValue:
        """Return the content of a response, or raise the error that it stands for."""
        status, content_type = response.status_code, _content_type(response)
        text = self._download(response)
        if status >= 300:
            reason = (
                "" if content_type.get_content_subtype() == "html" else _as_text(self._redact_secrets(_parse(text)))
            )
            raise ExtensionToolError(f"{_explain(response)} {reason[:MAX_REASON_CHARACTERS]}".strip())
        if not text.strip():
            return {"status": status}
        if "\0" in text or content_type.get_content_type() == "application/pdf":
            raise ExtensionToolError("The API responded with a file that is not text.")
        return self._redact_secrets(_parse(text, is_json=content_type.get_content_type().endswith(("/json", "+json"))))

    def _remember(self, secret: str) -> str:
        """Note that a text is secret, and return it."""
        self.secrets.add(secret)
        return secret

    def _header_texts(self, values: Mapping[str, object]) -> dict[str, str]:
        """Return the text of each header or cookie that has a value."""
        unwrapped = {name: _unwrap(self.reveal(value)) for name, value in values.items()}
        return {name: _joined(value, style) for name, (value, style) in unwrapped.items() if value is not None}

    def _access_token(self, client: OAuth2) -> str:
        """Return the token of an earlier call while it lasts, or else a new one."""
        client_id, secret = str(self.reveal(client.client_id) or ""), str(self.reveal(client.client_secret) or "")
        token, expiry = _access_tokens.get(client, ("", 0.0))
        if token and time.monotonic() < expiry:
            return token
        if not (client.token_url and client_id and secret):
            raise ExtensionToolError("The OAuth client is not set up. An administrator must configure the extension.")
        grant = {"grant_type": "client_credentials", "scope": client.scopes or None}
        basic = self._header_texts({"Authorization": Basic(quote_plus(client_id), SecretStr(quote_plus(secret)))})
        # The standard way comes first. Some servers take the client's credentials only in the body.
        for headers, extra in (basic, {}), ({}, {"client_id": client_id, "client_secret": secret}):
            request = _Request("POST", client.token_url, {}, _body({**grant, **extra}, "form"))
            request.headers = {"Accept": "application/json", **headers}
            response = self._follow_redirects(request)
            issued = _parse(self._download(response))
            if response.status_code == 200 and isinstance(issued, dict) and issued.get("access_token"):
                token, lifetime = str(issued["access_token"]), float(str(issued.get("expires_in") or 0))
                _access_tokens[client] = token, time.monotonic() + lifetime * 0.9
                return token
        status = response.status_code
        raise ExtensionToolError(f"No OAuth token was issued (HTTP {status}). An administrator must check the client.")

    def _follow_redirects(self, request: _Request) -> requests.Response:
        """Send a request. A redirect never changes its method, and takes nothing private to another origin."""
        for _ in range(MAX_REDIRECTS + 1):
            response = self._send_with_retries(request)
            is_read_only = request.method in _READ_ONLY_METHODS
            # After 301, 302 or 303 a request that writes may have taken effect, so it is not sent again.
            if not response.is_redirect or not (is_read_only or response.status_code in (307, 308)):
                return response
            target = _without_parameters(urljoin(request.url, response.headers["Location"]), request.api_query)
            if _origin(target) == _origin(request.url):
                request = _Request(request.method, target, {}, request.body, request.headers, request.api_query)
                continue
            if not is_read_only or self._redact_secrets(target) != target:
                return response
            request = _Request(request.method, target, {}, {}, {"Accept": request.headers.get("Accept", "*/*")})
        raise ExtensionToolError("The API redirected the request too many times.")

    def _send_with_retries(self, request: _Request) -> requests.Response:
        """Send a request, and wait and repeat it if the API asks for that, it is safe, and there is time."""
        response = self._send_once(request)
        for _ in range(MAX_RETRIES if request.method in _IDEMPOTENT_METHODS else 0):
            wait = _retry_after(response)
            if wait is None or wait > self._seconds_left() * 0.8:
                break
            response.close()
            time.sleep(wait)
            response = self._send_once(request)
        return response

    def _send_once(self, request: _Request) -> requests.Response:
        """Send one request, without reading the body of its response."""
        seconds = self._seconds_left()
        return requests.request(
            request.method,
            request.url,
            params=request.query | request.api_query,
            headers=request.headers,
            # Without this, requests would replace the Authorization header with an entry from ~/.netrc.
            auth=(lambda prepared: prepared) if "authorization" in map(str.lower, request.headers) else None,
            timeout=(seconds * 0.25, seconds * 0.75),
            allow_redirects=False,
            stream=True,
            # Otherwise requests reads the whole body of a redirect, however large it is.
            hooks={"response": lambda response, **_: response.close() if response.is_redirect else None},
            **request.body,
        )

    def _download(self, response: requests.Response) -> str:
        """Return the text of a response, if it is neither too large nor too slow."""
        content = bytearray()
        with response:
            for chunk in () if response.is_redirect else response.iter_content(1024):
                self._seconds_left()
                content += chunk
                if len(content) > MAX_DOWNLOAD_BYTES:
                    raise ExtensionToolError(
                        f"The API's response is over {MAX_DOWNLOAD_BYTES >> 20} MiB. Ask for less."
                    )
        return _decode(bytes(content), _content_type(response).get_content_charset("utf-8"))

    def _seconds_left(self) -> float:
        """Return the time until the deadline, and give up if there is none."""
        seconds = self.deadline - time.monotonic()
        if seconds <= 0:
            raise requests.Timeout
        return seconds

    def _redact_secrets(self, value: JsonValue) -> JsonValue:
        """Return JSON data with the secrets redacted, since some APIs repeat them in their responses."""
        longest_first = sorted(filter(None, self.secrets), key=len, reverse=True)
        return _redact(re.compile("|".join(map(_secret_pattern, longest_first))), value) if longest_first else value


def _secret_pattern(secret: str) -> str:
    """Return a pattern for a secret, however each of its characters is escaped or percent-encoded."""
    pattern = ""
    for character in secret:
        encoded = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode())
        plain = "(?:[ +]|%2[Bb])" if character == " " else re.escape(character)
        pattern += f"(?:{'' if character.isalnum() else r'\\?'}{plain}|(?i:{encoded}))"
    # A short secret, such as "test", is also part of ordinary words, so it counts only when it stands alone.
    return pattern if len(secret) >= 8 else rf"(?:(?<![^\W_])|(?<=%[0-9A-Fa-f]{{2}})){pattern}(?![^\W_])"


def _redact(pattern: re.Pattern[str], value: JsonValue) -> JsonValue:
    """Return JSON data without the pattern's matches."""
    if isinstance(value, str):
        return pattern.sub("[hidden]", value)
    if isinstance(value, list):
        return [_redact(pattern, item) for item in value]
    if isinstance(value, dict):
        return {pattern.sub("[hidden]", name): _redact(pattern, item) for name, item in value.items()}
    return value


def _decode(content: bytes, charset: str) -> str:
    """Return a body's text. Servers often mislabel UTF-8, and text in other encodings is almost never valid UTF-8."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    for encoding in [charset] if content.isascii() else ["utf-8-sig", charset]:
        with suppress(UnicodeError, LookupError):
            return content.decode(encoding)
    return content.decode("utf-8-sig", "replace")


def _parse(text: str, is_json: bool = False) -> JsonValue:
    """Return the JSON in a text, with null for a number that is not finite. Any other text is returned as it is."""
    if not is_json and not text.lstrip().startswith(("{", "[")):
        return text
    try:
        parsed: JsonValue = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except ValueError:
        if is_json:
            raise ExtensionToolError("The API's response is not valid JSON.") from None
        return text
    return parsed


def _finite(text: str) -> float | None:
    """Return a number, unless it is one that JSON cannot hold."""
    number = float(text)
    return number if math.isfinite(number) else None


def _content_type(response: requests.Response) -> Message:
    """Return a response's Content-Type header, parsed."""
    message = Message()
    message["Content-Type"] = response.headers.get("Content-Type", "")
    return message


def _origin(url: str) -> tuple[str, str | None, int]:
    """Return a URL's scheme, host and port, as ``requests`` reads them."""
    parts = urlsplit(requests.Request("GET", url).prepare().url or "")
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


def _without_parameters(url: str, unwanted: Mapping[str, list[str]]) -> str:
    """Return a URL without these query parameters. The others keep their exact spelling, which may be signed."""
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if unquote_plus(pair.partition("=")[0]) not in unwanted]
    return parts._replace(query="&".join(kept)).geturl()


def _retry_after(response: requests.Response) -> float | None:
    """Return the seconds that a busy API asks the client to wait."""
    value = response.headers.get("Retry-After", "").strip() if response.status_code in (403, 429, 503) else ""
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    date = parsedate_tz(value)
    return max(mktime_tz(date) - time.time(), 0) if date else None


def _explain(response: requests.Response) -> str:
    """Say what a status of 300 or more means for the LLM."""
    status, wait = response.status_code, _retry_after(response)
    if wait is not None:
        return f"The API is unavailable (HTTP {status}). Try again in {math.ceil(wait)} seconds."
    if status == 429 or status >= 500:
        return f"The API is unavailable (HTTP {status}). Try again later."
    if status in (401, 403):
        return f"The API denied access (HTTP {status}). An administrator must check the credentials."
    if response.is_redirect:
        return (
            f"The API responded with a redirect (HTTP {status}) that is not safe to follow, so it is not known whether "
            "the request took effect. An administrator should check the API's URL."
        )
    return f"The API did not accept the request (HTTP {status})."
