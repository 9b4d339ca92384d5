"""Runs one call as a platform does."""

import json
import sys
import threading
from dataclasses import dataclass

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from smarter.apps.llmtool.extension import ExtensionContext, ExtensionToolError, SmarterExtensionTool

_JSON: TypeAdapter[JsonValue] = TypeAdapter(JsonValue)


@dataclass(frozen=True)
class Outcome:
    """How a call ended."""

    result: JsonValue
    """Exactly what the LLM gets."""
    failed: bool = False
    exception: BaseException | None = None
    """What the tool raised unexpectedly, for its traceback."""


def run_call(tool: type[SmarterExtensionTool], arguments: str, context: ExtensionContext, timeout: int) -> Outcome:
    """Call a tool with the JSON text that an LLM would send."""
    if sys.platform == "emscripten":
        # Python in a browser has no threads, so the page enforces the timeout.
        return _attempt(tool, arguments, context)
    outcomes: list[Outcome] = []
    thread = threading.Thread(target=lambda: outcomes.append(_attempt(tool, arguments, context)), daemon=True)
    thread.start()
    thread.join(timeout)
    return outcomes[0] if outcomes else timed_out(timeout)


def timed_out(timeout: int) -> Outcome:
    """Return the outcome of a call that took too long."""
    return _failure(f"The tool did not finish within {timeout} seconds.")


def validate_again(arguments: BaseModel) -> BaseModel:
    """Return the arguments as they reach the tool, after a platform has passed them on as JSON."""
    return type(arguments).model_validate(arguments.model_dump(mode="json"))


def describe_errors(error: ValidationError) -> str:
    """Return every error with its field, on one line."""
    places = ((".".join(map(str, each["loc"])), each["msg"]) for each in error.errors())
    return "; ".join(f"{place}: {message}" if place else message for place, message in places)


def as_json(result: object) -> JsonValue:
    """Return a result as plain JSON data.

    :raises ValueError: naming the first part that is not JSON.
    """
    try:
        return _JSON.validate_python(result)
    except ValidationError as error:
        first = error.errors()[0]
        part = "key" if first["loc"][-1:] == ("[key]",) else "value"
        raise ValueError(f"it has a {part} of type {type(first['input']).__name__}") from None


def _attempt(tool: type[SmarterExtensionTool], arguments: str, context: ExtensionContext) -> Outcome:
    try:
        return _call(tool, arguments, context)
    except ExtensionToolError as error:
        return _failure(str(error))
    except BaseException as error:  # sys.exit() too.
        return _failure(f"The tool failed: {type(error).__name__}: {error}", error)


def _call(tool: type[SmarterExtensionTool], arguments: str, context: ExtensionContext) -> Outcome:
    try:
        given = json.loads(arguments or "{}")
    except ValueError as error:
        return _failure(f"The arguments are not valid JSON: {error}")
    try:
        validated = validate_again(tool.arguments_model.model_validate(given))
    except ValidationError as error:
        return _failure(f"Invalid arguments: {describe_errors(error)}")
    result = tool().call(validated, context)
    try:
        return Outcome(as_json(result))
    except ValueError as error:
        return _failure(f"The tool returned a result that is not JSON: {error}")


def _failure(message: str, exception: BaseException | None = None) -> Outcome:
    return Outcome({"error": message}, failed=True, exception=exception)
