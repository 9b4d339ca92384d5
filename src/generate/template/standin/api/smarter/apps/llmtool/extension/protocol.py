"""What a tool is, and what it is given."""

import inspect
import logging
import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, JsonValue

ExtensionLogger = logging.Logger


def extension_logger(slug: str) -> ExtensionLogger:
    """Return the logger of an extension."""
    return logging.getLogger(f"smarter_extensions.{slug}")


def switch_name(slug: str, name: str) -> str:
    """Return the name that a switch has across the platform."""
    return f"ext_{slug.replace('-', '_')}_{name}"


class ExtensionToolError(Exception):
    """A failure whose message is meant for the LLM."""


@dataclass(frozen=True)
class ExtensionCaller:
    """Who made the call."""

    account_number: str | None = None
    user_id: int | None = None
    llmclient_name: str | None = None


@dataclass(frozen=True)
class ExtensionContext:
    """All that a tool may rely on besides its arguments. ``settings`` has one attribute for each setting."""

    slug: str
    version: str
    settings: Any
    caller: ExtensionCaller = field(default_factory=ExtensionCaller)
    switches: dict[str, bool] = field(default_factory=dict)
    logger: ExtensionLogger = field(default_factory=lambda: logging.getLogger("smarter_extensions"))

    def switch_is_active(self, name: str) -> bool:
        """Return whether a switch is on. An unknown one is off."""
        return self.switches.get(name, False)


class SmarterExtensionTool:
    """The base of every tool. Each call gets a new instance, made with no arguments."""

    name: str
    arguments_model: type[BaseModel]
    description: str | None = None
    cache_ttl: int = 0

    def call(self, arguments: Any, context: ExtensionContext) -> JsonValue:
        """Do the work, given an instance of ``arguments_model``."""
        raise NotImplementedError

    @classmethod
    def tool_description(cls) -> str:
        """Return the description that the LLM reads: one line of at most 1024 characters."""
        docstring = inspect.getdoc(cls)
        if docstring == inspect.getdoc(SmarterExtensionTool):
            docstring = None
        return " ".join((cls.description or docstring or "").split())[:1024]

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        """Return the JSON schema of the arguments, as the LLM is offered it."""
        schema = cls.arguments_model.model_json_schema()
        schema.pop("title", None)
        return {**schema, "type": "object", "properties": schema.get("properties", {})}

    @classmethod
    def problems(cls) -> list[str]:
        """Return the reasons for which Smarter would not load this tool."""
        name = getattr(cls, "name", None)
        model = getattr(cls, "arguments_model", None)
        problems = []
        if not (isinstance(name, str) and re.match(r"[A-Za-z][A-Za-z0-9_]{0,47}$", name)):
            problems.append("name must be 1 to 48 letters, digits or underscores, starting with a letter")
        if not (isinstance(model, type) and issubclass(model, BaseModel)):
            problems.append("arguments_model must be a subclass of pydantic.BaseModel")
        if cls.call is SmarterExtensionTool.call:
            problems.append("it has no call() method")
        if not cls.tool_description():
            problems.append("it has no docstring or description")
        return problems
