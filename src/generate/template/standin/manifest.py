"""The parts of pyproject.toml that loading and calling need. Smarter's rules for them are not checked here."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, Field


class Setting(BaseModel):
    """A value that an administrator configures."""

    name: str
    type: Literal["string", "integer", "float", "boolean", "url", "choice", "secret"] = "string"
    default: Any = None
    required: bool = False
    choices: list[str] | None = None


class Switch(BaseModel):
    """A flag that an administrator turns on or off."""

    name: str
    default: bool = False


class Manifest(BaseModel):
    """The ``[tool.smarter]`` table, and the project's version."""

    version: str
    slug: str
    package: str
    display_name: str | None = Field(None, validation_alias=AliasChoices("display-name", "display_name"))
    tools: list[str]
    lifecycle: str | None = None
    timeout: int = 30
    settings: list[Setting] = []
    switches: list[Switch] = []


def read_manifest(root: Path) -> Manifest:
    """Read the pyproject.toml of a project."""
    document = tomllib.loads((root / "pyproject.toml").read_bytes().decode())
    table = document.get("tool", {}).get("smarter", {})
    return Manifest.model_validate({**table, "version": document.get("project", {}).get("version")})
