"""Runs one call as a platform does."""

import json
import sys
import threading
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, JsonValue, TypeAdapter, ValidationError
from smarter.apps.llmtool.extension import ExtensionContext, ExtensionToolError, SmarterExtensionTool

JSON: TypeAdapter[JsonValue] = TypeAdapter(JsonValue)

ESCAPED = "Smarter does not catch this exception, so the LLM gets no answer, not even an error."
"""What to tell an author about an outcome that has ``escaped``."""

type Ending = Literal["returned", "tool-error", "invalid-arguments", "crashed"]


@dataclass(frozen=True)
class Outcome:
    """How a call ended."""

    result: JsonValue
    """Exactly what the LLM gets, unless the exception escaped."""
    ending: Ending = "returned"
    exception: BaseException | None = None
    """What the extension raised unexpectedly, for its traceback."""
    escaped: bool = False
    """Whether a platform lets that exception through, as it does ``sys.exit()`` and most that a validator raises."""

    @property
    def failed(self) -> bool:
        """Whether the LLM gets an error, or nothing."""
        return self.ending != "returned"

    @property
    def size(self) -> int:
        """The result's size, as a platform reports it."""
        return len(json.dumps(self.result))


def run_call(tool: type[SmarterExtensionTool], arguments: str, context: ExtensionContext, timeout: int) -> Outcome:
    """Call a tool with the JSON text that an LLM would send."""

    def attempt() -> Outcome:
        try:
            return _call(tool, arguments, context, timeout)
        except BaseException as error:
            return Outcome(None, "crashed", exception=error, escaped=True)

    if sys.platform == "emscripten":
        # Python in a browser has no threads, so the page enforces the timeout.
        return attempt()
    outcomes: list[Outcome] = []
    thread = threading.Thread(target=lambda: outcomes.append(attempt()), daemon=True)
    thread.start()
    thread.join(timeout)
    return outcomes[0] if outcomes else _timed_out(timeout)


def validate_again(arguments: BaseModel) -> BaseModel:
    """Return the arguments as they reach the tool, after a platform has passed them on as JSON."""
    return type(arguments).model_validate(arguments.model_dump(mode="json"))


def describe_errors(error: ValidationError, whole: str = "arguments") -> str:
    """Return every error with its field, on one line. An error without a field is attributed to ``whole``."""
    return "; ".join(f"{'.'.join(map(str, each['loc'])) or whole}: {each['msg']}" for each in error.errors())


def _call(tool: type[SmarterExtensionTool], arguments: str, context: ExtensionContext, timeout: int) -> Outcome:
    try:
        given = json.loads(arguments.strip() or "{}")
    except ValueError as error:
        return _failure("invalid-arguments", f"The arguments are not valid JSON: {error}")
    try:
        validated = validate_again(tool.arguments_model.model_validate(given if isinstance(given, dict) else {}))
    except ValidationError as error:
        return _failure("invalid-arguments", f"Invalid arguments: {describe_errors(error)}")
    try:
        result = tool().call(validated, context)
    except ExtensionToolError as error:
        return _failure("tool-error", str(error))
    except TimeoutError as error:  # A platform cannot tell the tool's from its own.
        return _timed_out(timeout, error)
    except Exception as error:
        return _failure("crashed", f"The tool failed: {type(error).__name__}: {error}", error)
    try:
        return Outcome(JSON.validate_python(result))
    except ValidationError as error:
        return _failure("crashed", f"The tool returned a result that is not JSON: {error.errors()[0]['msg']}")


def _timed_out(timeout: int, exception: BaseException | None = None) -> Outcome:
    return _failure("crashed", f"The tool did not finish within {timeout} seconds.", exception)


def _failure(ending: Ending, message: str, exception: BaseException | None = None) -> Outcome:
    return Outcome({"error": message}, ending, exception)
