"""Give Smarter's verdict on the release archive, and show each tool as the LLM sees it."""

import json
import keyword
import os
import platform
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Self

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from scripts.loading import LIBRARIES, PYTHON, SMARTER, loaded, refuse
from scripts.package import ROOT, build, read_manifest
from standin import manifest, settings
from standin.calls import describe_errors
from standin.loader import function_name

MIB = 1024 * 1024
PYTHON_MINOR = PYTHON.rpartition(".")[0]
MARKERS = {
    **dict.fromkeys(["python_full_version", "implementation_version"], PYTHON),
    "python_version": PYTHON_MINOR,
    "implementation_name": "cpython",
    "platform_python_implementation": "CPython",
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_machine": "x86_64",
}


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise ValueError(rule)


def _identifier(name: str) -> str:
    _require(name.isidentifier() and not keyword.iskeyword(name), "must be a Python identifier, and no keyword")
    return name


def _parsed_by(parser: type) -> AfterValidator:
    return AfterValidator(lambda text: (parser(text), text)[1])


class _Table(BaseModel):
    """A table of Smarter's own. Its keys may have hyphens or underscores."""

    model_config = ConfigDict(
        extra="forbid",
        alias_generator=lambda name: name.replace("_", "-"),
        populate_by_name=True,
        regex_engine="python-re",
    )


class Author(BaseModel):
    """An item of ``project.authors``."""

    name: str | None = None
    email: str | None = None


class Project(_Table, extra="allow"):
    """The ``[project]`` table."""

    name: str
    version: Annotated[str, _parsed_by(Version)]
    description: str = ""
    authors: list[Author] = []
    license: str | None = None
    requires_python: str = ""
    dependencies: list[Annotated[str, _parsed_by(Requirement)]] = []
    urls: dict[str, str] = {}

    @field_validator("license", mode="before")
    @classmethod
    def _from_table(cls, value: Any) -> Any:
        return (value.get("text") or value.get("file")) if isinstance(value, dict) else value


class Setting(_Table, manifest.Setting):
    """A ``[[tool.smarter.settings]]`` table."""

    name: Annotated[str, AfterValidator(_identifier)]
    description: str = ""
    default: bool | int | float | str | None = None

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        _require(self.type != "choice" or self.choices, "a choice needs choices")
        if self.default is not None:
            _require(self.type != "secret", "a secret takes no default")
            settings.convert(self, self.default)
        return self


class Switch(_Table, manifest.Switch):
    """A ``[[tool.smarter.switches]]`` table."""

    name: str = Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")
    description: str = ""


class Smarter(_Table):
    """The ``[tool.smarter]`` table."""

    slug: str = Field(pattern=r"^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=32)
    package: Annotated[str, AfterValidator(_identifier)]
    display_name: str = ""
    requires_smarter: Annotated[str, _parsed_by(SpecifierSet)] = ""
    tools: list[str] = Field(min_length=1)
    lifecycle: str = ""
    timeout: int = Field(default=30, ge=1, le=300)
    icon: str = ""
    settings: list[Setting] = []
    switches: list[Switch] = []

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for entry in [*self.tools, self.lifecycle] if self.lifecycle else self.tools:
            found = re.match(r"([A-Za-z_]\w*)(\.[A-Za-z_]\w*)*:[A-Za-z_]\w*$", entry, re.ASCII)
            _require(found and found[1] == self.package, f"{entry!r} must be like {self.package}.module:Class")
        for names in (self.tools, [each.name for each in self.settings], [each.name for each in self.switches]):
            _require(len(set(names)) == len(names), f"one of {', '.join(names)} is listed twice")
        return self


class Tools(BaseModel):
    """The ``[tool]`` table."""

    smarter: Smarter


class Manifest(BaseModel):
    """Smarter's rules for pyproject.toml."""

    project: Project
    tool: Tools


def check_manifest() -> Manifest:
    """Return the manifest, if it follows the rules."""
    try:
        checked = Manifest.model_validate(read_manifest())
        checked.model_dump(mode="json")  # As an install stores it.
    except ValueError as error:
        refuse("manifest", describe_errors(error) if isinstance(error, ValidationError) else error)
    return checked


def check_archive(path: Path) -> None:
    """Apply the limits that an archive from ``build`` can break."""
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    for what, amount, limit in (
        ("bytes", path.stat().st_size, 10 * MIB),
        ("files", len(members), 2000),
        ("bytes once it is expanded", sum(member.file_size for member in members), 50 * MIB),
    ):
        if amount > limit:
            refuse("archive", f"it has {amount:,} {what}, and may have {limit:,}")
    for member in members:
        if "\\" in member.filename:
            refuse("archive", f"the path {member.filename} has a backslash")


def check_compatibility(checked: Manifest) -> None:
    """Compare each range of versions with the platform's."""
    try:
        _require_version("Smarter", SMARTER, checked.tool.smarter.requires_smarter)
        _require_version("Python", PYTHON, checked.project.requires_python)
        for needed in map(Requirement, checked.project.dependencies):
            if not needed.marker or needed.marker.evaluate(MARKERS):
                version = LIBRARIES.get(canonicalize_name(needed.name), "")
                _require(version, f"the platform does not have {needed.name}, and installs nothing")
                _require_version(needed.name, version, str(needed.specifier))
    except (ValueError, KeyError) as error:  # A marker that cannot be evaluated raises either.
        refuse("compatibility", error)


def _require_version(name: str, version: str, wanted: str) -> None:
    is_met = SpecifierSet(wanted).contains(version, prereleases=True)
    _require(is_met, f"the platform has {name} {version}, which is not {wanted}")


def check_code(path: Path, digest: str) -> str:
    """Load the archive, and return its tools as text."""
    for name in os.environ.keys() - {"PATH", "HOME", "SYSTEMROOT", "TEMP"}:
        del os.environ[name]  # A platform does not have this machine's variables.
    with TemporaryDirectory() as folder, zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
        with loaded(Path(folder).resolve(), digest) as extension:
            slug = extension.manifest.slug
            offered = [{**tool, "name": function_name(slug, tool["name"])} for tool in extension.definitions]
            try:
                return "\n".join(json.dumps(tool, indent=2, ensure_ascii=False) for tool in offered)
            except (TypeError, ValueError) as error:
                refuse("code", f"a tool's schema is not JSON: {error}")


def main() -> None:
    """Validate the project. The exit status is 1 if Smarter would refuse it, and 3 if that cannot be told here."""
    checked = check_manifest()
    archive, digest = build(ROOT / "dist")
    check_archive(archive)
    check_compatibility(checked)
    smarter = checked.tool.smarter
    try:
        tools = check_code(archive, digest)
        print(f"{smarter.display_name or smarter.slug} ({smarter.slug} {checked.project.version}), sha256 {digest}")
        print(f"{tools}\n{archive.relative_to(ROOT)} is a valid extension for Smarter {SMARTER}.")
    finally:
        if not (here := platform.python_version()).startswith(f"{PYTHON_MINOR}."):
            print(f"It was loaded on Python {here}. Smarter runs {PYTHON}, where the verdict may differ.")


if __name__ == "__main__":
    main()
