"""Judges a recorded request by an OpenAPI 3 document, with openapi-core.

OpenAPI defines `deepObject` only for flat objects, and openapi-core reads no more than that. So names like `a[b][0]`
are decoded here, and their values are handed to it as JSON.
"""

import json
import re
from collections.abc import Iterator
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from jsonschema_path import SchemaPath
from local_server import Request
from openapi_core import V30RequestValidator, V31RequestValidator
from openapi_core.testing import MockRequest
from werkzeug.datastructures import MultiDict

JSON, FORM = "application/json", "application/x-www-form-urlencoded"

type Pairs = list[tuple[str, str]]
type Json = Any


def errors(document: Json, endpoint: str, request: Request) -> list[str]:
    """What is wrong with a request that was meant for an operation such as `GET /pets`."""
    method, path = endpoint.split(" ", 1)
    method, url = method.lower(), urlsplit(request.target)
    operation = {key: value for key, value in document["paths"][path][method].items() if key != "servers"}
    query = parse_qsl(url.query, keep_blank_values=True)
    body, content_type = request.body, request.headers.get("Content-Type", "")

    operation["parameters"] = [dict(parameter) for parameter in operation.get("parameters", [])]
    for parameter in filter(is_deep, operation["parameters"]):
        name, schema = parameter["name"], parameter.pop("schema")
        del parameter["style"]
        parameter["content"] = {JSON: {"schema": schema}}
        if own := [pair for pair in query if pair[0].partition("[")[0] == name]:
            query = [pair for pair in query if pair not in own]
            query.append((name, json.dumps(typed(nested(own)[name], [schema]))))
    form = operation.get("requestBody", {}).get("content", {}).get(content_type, {})
    if content_type == FORM and any(map(is_deep, form.get("encoding", {}).values())):
        operation["requestBody"] = operation["requestBody"] | {"content": {JSON: {"schema": form["schema"]}}}
        value = typed(nested(parse_qsl(body.decode(), keep_blank_values=True)), [form["schema"]])
        body, content_type = json.dumps(value).encode(), JSON

    # With this path alone, a request cannot pass as another operation's.
    item = {method: operation, "parameters": document["paths"][path].get("parameters", [])}
    single = document | {"servers": [{"url": "http://api"}], "paths": {path: item}}
    cookies = SimpleCookie(request.headers.get("Cookie", ""))
    mock = MockRequest(
        "http://api",
        request.method,
        # A slash inside a value stays encoded, so that the segments can be told apart.
        unquote(url.path.replace("%2F", "%252F")),
        args=MultiDict(query),
        headers=dict(request.headers),
        cookies={name: unquote(cookie.value) for name, cookie in cookies.items()},
        data=body or None,
        content_type=content_type,
    )
    validator = V31RequestValidator if document["openapi"].startswith("3.1") else V30RequestValidator
    found = [f"{error}: {error.__cause__}" for error in validator(SchemaPath.from_dict(single)).iter_errors(mock)]
    # `readOnly` applies only to properties, but openapi-core also holds it against a parameter of that type.
    return [error for error in found if not re.match(r"Invalid path parameter.*read-only", error)]


def is_deep(rules: Json) -> bool:
    return bool(rules.get("style") == "deepObject")


def nested(pairs: Pairs) -> Json:
    """The object that names in brackets stand for. A list is still an object, with its indexes as keys."""
    root: Json = {}
    for name, text in pairs:
        *outer, last = re.findall(r"[^][]+", name)
        parent = root
        for key in outer:
            parent = parent.setdefault(key, {})
        parent[last] = text
    return root


def typed(value: Json, schemas: list[Json]) -> Json:
    """Decoded text, with the lists, numbers and booleans that one of the schemas asks for."""
    options = list(alternatives(schemas))
    types = {option.get("type") for option in options}
    if isinstance(value, str):
        is_literal = re.fullmatch(r"true|false|-?\d+(\.\d+)?", value) and types & {"boolean", "integer", "number"}
        return json.loads(value) if is_literal else value
    if "array" in types and list(value) == [str(index) for index in range(len(value))]:
        return [typed(item, [option.get("items", {}) for option in options]) for item in value.values()]
    return {
        key: typed(member, [option.get("properties", {}).get(key, {}) for option in options])
        for key, member in value.items()
    }


def alternatives(schemas: list[Json]) -> Iterator[Json]:
    for schema in schemas:
        yield schema
        yield from alternatives(schema.get("anyOf", []) + schema.get("oneOf", []))
