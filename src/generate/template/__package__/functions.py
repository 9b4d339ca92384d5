"""Calls plain Python functions for the tools, and gives them the little that they need of an MCP server."""

import asyncio
import contextlib
import functools
import inspect
import json
import logging
import sys
import threading
import typing
from collections.abc import Callable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError, create_model
from pydantic.fields import FieldInfo
from pydantic_core import to_json, to_jsonable_python
from smarter.apps.llmtool.extension import ExtensionToolError

from .sizing import MAX_RESULT_CHARACTERS, trim

logger = logging.getLogger(__name__)

_STARTING = threading.RLock()
"""Calls run in threads, and must not start a second lifespan or event loop."""


def call(function: Callable[..., Any], arguments: BaseModel, max_characters: int = MAX_RESULT_CHARACTERS) -> JsonValue:
    """Call a function, which may be async or a generator, with a tool's arguments.

    :param function: Its type hints turn the arguments into its own models, enums, dates and tuples.
    :param arguments: What the LLM sent. For one that was left out, the function's default applies.
    :param max_characters: The size above which the result is shortened.
    :returns: The function's result as JSON data.
    :raises ExtensionToolError: if the function's types refuse an argument, or it raises ``ValueError``.
    """
    with _STARTING:
        _, shared = _start(getattr(sys.modules[function.__module__], "LIFESPAN", None))
    positional, keywords = _bind(function, _given(arguments), Context(shared))
    try:
        result = function(*positional, **keywords)
        if inspect.isawaitable(result) or inspect.isasyncgen(result):
            result = _wait_for(result)
        if inspect.isgenerator(result):
            result = list(result)
    except ValueError as error:
        raise ExtensionToolError(str(error) or type(error).__name__) from error
    return trim(_as_json(result), max_characters=max_characters)


class Context:
    """Takes the place of an MCP server's context. Its messages go to the log."""

    client_id = None
    request_id = ""

    def __init__(self, lifespan_context: Any = None) -> None:
        self.lifespan_context = lifespan_context
        self.request_context = SimpleNamespace(lifespan_context=lifespan_context)

    async def log(self, *message: object, **details: object) -> None:
        """Log a message. MCP's packages disagree on whether its level comes first, so that is logged as text."""
        logger.info(" ".join(map(str, [*message, *details.values()])))

    debug = info = log

    async def warning(self, message: object, *_: object, **__: object) -> None:
        """Log a warning."""
        logger.warning(message)

    async def error(self, message: object, *_: object, **__: object) -> None:
        """Log an error."""
        logger.error(message)

    async def report_progress(self, *_: object, **__: object) -> None:
        """Do nothing, since Smarter shows no progress."""


class McpError(ExtensionToolError):
    """Takes the place of the MCP SDK's error, which is made from ``ErrorData`` or from a code and a message."""

    def __init__(self, error: object = None, message: str = "", *_: object, **__: object) -> None:
        super().__init__(message or getattr(error, "message", error))
        self.error = error


@functools.cache
def _start(lifespan: Callable[..., Any] | None) -> tuple[object, object]:
    """Enter a server's lifespan. Return its context manager, which would end if it were dropped, and what it yields."""
    if lifespan is None:
        return None, None
    manager = (contextlib.asynccontextmanager(lifespan) if inspect.isasyncgenfunction(lifespan) else lifespan)(None)
    return manager, _wait_for(manager.__aenter__())


def _given(value: object) -> Any:
    """Return an argument as JSON data, without the optional fields that were left out."""
    if isinstance(value, BaseModel):
        value = (value.model_extra or {}) | {
            info.serialization_alias or name: _as_sent(getattr(value, name), info.annotation)
            for name, info in type(value).model_fields.items()
            if getattr(value, name) is not None or info.default is not None
        }
    if isinstance(value, dict):
        return {name: _given(item) for name, item in value.items()}
    return [_given(item) for item in value] if isinstance(value, list) else to_jsonable_python(value)


def _as_sent(value: object, hint: object) -> object:
    """Return 3 for the 3.0 that a ``float`` field makes of it, since code without type hints may count with it."""
    kinds = [hint, *typing.get_args(hint)]
    was_widened = float in kinds and int not in kinds
    return int(value) if was_widened and isinstance(value, float) and value.is_integer() else value


def _bind(function: Callable[..., Any], given: dict[str, Any], context: Context) -> tuple[list[Any], dict[str, Any]]:
    """Return the positional and the keyword arguments for a function."""
    positional, keywords = [], dict(given)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        hint = _type_hint(function, parameter)
        if _is_context(hint):
            keywords[name] = context
        elif name in given or parameter.default is parameter.empty or isinstance(parameter.default, FieldInfo):
            keywords[name] = _convert(parameter, hint, given)
        if parameter.kind is parameter.POSITIONAL_ONLY:
            positional.append(keywords.pop(name, parameter.default))
    return positional, keywords


def _type_hint(function: Callable[..., Any], parameter: inspect.Parameter) -> Any:
    """Return a parameter's type. Each is looked up alone, so that one which names nothing does not spoil the others."""
    if parameter.annotation is parameter.empty:
        return Any
    holder = SimpleNamespace(__annotations__={"value": parameter.annotation})
    try:
        return typing.get_type_hints(holder, vars(sys.modules[function.__module__]), include_extras=True)["value"]
    except (NameError, SyntaxError):
        return Any


def _is_context(hint: object) -> bool:
    return hint is Context or any(map(_is_context, typing.get_args(hint)))


def _convert(parameter: inspect.Parameter, hint: Any, given: dict[str, Any]) -> Any:
    """Return a parameter's value as the type that it asks for, or else the default of its ``Field``."""
    field = (hint, parameter.default) if isinstance(parameter.default, FieldInfo) else hint
    model: Any = create_model("Parameter", __config__=ConfigDict(arbitrary_types_allowed=True), value=field)
    data = {"value": given[parameter.name]} if parameter.name in given else {}
    try:
        return model.model_validate_json(to_json(data), by_name=True).value
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, [parameter.name, *e['loc'][1:]]))}: {e['msg']}" for e in error.errors())
        raise ExtensionToolError(f"Invalid arguments: {'; '.join(problems)}") from None


def _wait_for(result: Any) -> Any:
    """Return what a coroutine gives, or a list of what an async generator gives."""

    async def finish() -> Any:
        return [item async for item in result] if inspect.isasyncgen(result) else await result

    if sys.platform == "emscripten":  # Python in a browser has no threads.
        return asyncio.run(finish())
    with _STARTING:
        loop = _event_loop()
    return asyncio.run_coroutine_threadsafe(finish(), loop).result()


@functools.cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """Start the loop that all calls share, as in a server. A client that outlives a call is tied to its loop."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _as_json(result: object) -> JsonValue:
    """Return a result as JSON data, in which NaN is null, bytes are Base64, and MCP's text content is its text."""
    parts: list[Any] = result if isinstance(result, list) else [result]
    if parts and all(type(part).__name__ == "TextContent" and hasattr(part, "text") for part in parts):
        return "\n".join(part.text for part in parts)
    text = to_json(result, bytes_mode="base64", fallback=_simplify)
    data: JsonValue = json.loads(text, parse_constant=lambda _: None)
    return data


def _simplify(value: Any) -> object:
    """Return something simpler for a value that Pydantic does not know, such as a table or an array."""
    for method in ("to_dict", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    if hasattr(value, "__dict__") and str(value) == object.__repr__(value):  # Its text says nothing.
        return {name: item for name, item in vars(value).items() if not name.startswith("_")}
    return str(value)
