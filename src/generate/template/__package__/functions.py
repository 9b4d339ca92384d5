"""Calls plain Python functions for the tools."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue, validate_call
from pydantic_core import to_jsonable_python


def call(function: Callable[..., Any], arguments: BaseModel) -> JsonValue:
    """Call a function, which may be async, with a tool's arguments.

    :param function: Its type hints turn the arguments into its own models, enums, dates and tuples.
    :param arguments: What the LLM sent. For one that was left out, the function's default applies.
    :returns: The function's result as JSON data. A value that has no JSON form becomes its text.
    """
    keywords = _plain(arguments)
    parameters = inspect.signature(function).parameters.values()
    positional = [keywords.pop(each.name, each.default) for each in parameters if each.kind is each.POSITIONAL_ONLY]
    result = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)(*positional, **keywords)
    if inspect.iscoroutine(result):
        result = asyncio.run(result)
    plain: JsonValue = to_jsonable_python(result, inf_nan_mode="null", serialize_unknown=True)
    return plain


def _plain(value: object) -> Any:
    """Return an argument as JSON data, without the optional fields that were left out."""
    if isinstance(value, BaseModel):
        value = (value.model_extra or {}) | {
            info.serialization_alias or name: getattr(value, name)
            for name, info in type(value).model_fields.items()
            if getattr(value, name) is not None or info.default is not None
        }
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else to_jsonable_python(value)
