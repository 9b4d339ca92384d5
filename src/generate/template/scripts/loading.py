"""Loading the extension for a command, with only the modules that a platform has."""

import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from functools import cache
from importlib import import_module, metadata
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NoReturn

from packaging.utils import canonicalize_name

from scripts.package import ROOT
from standin.loader import Extension, LoadError, load

_PINS = re.findall(r"^([\w.-]+)<=(\S+) *#?(.*)", (ROOT / "platform-libraries.txt").read_text("utf-8"), re.MULTILINE)
LIBRARIES: dict[str, str] = {name: version for name, version, _ in _PINS}
"""The platform's version of each library."""
SMARTER, PYTHON = LIBRARIES.pop("smarter"), LIBRARIES.pop("python")
PROVIDERS = {module: name for name, _, modules in _PINS for module in modules.split() or [name.replace("-", "_")]}
"""The library of each top-level module."""


def refuse(stage: str, reason: object) -> NoReturn:
    """Stop, with the step of an install that would fail."""
    sys.exit(f"Smarter would refuse this extension ({stage}): {reason}")


@contextmanager
def loaded(root: Path, sha256: str = "") -> Iterator[Extension]:
    """Load a folder, or stop with the reason. As on a platform, the working directory is somewhere else."""
    _hide_what_a_platform_lacks()
    with TemporaryDirectory() as elsewhere, chdir(elsewhere):
        try:
            extension = load(root, sha256)
        except LoadError as error:
            if error.__cause__:
                show_traceback(error.__cause__, root)
            if isinstance(error.__cause__, ModuleNotFoundError):
                _stop_if_a_platform_has(error.__cause__.name or "")
            refuse("code", error)
        yield extension


def show_traceback(error: BaseException, root: Path) -> None:
    """Print the lines of the extension's own code that led to an error."""
    for frame in traceback.extract_tb(error.__traceback__):
        path = Path(frame.filename)
        if path.is_relative_to(root) and path.relative_to(root).parts[0] not in ("standin", "venv", ".venv"):
            print(f"{path.relative_to(root)}:{frame.lineno}: {frame.line}", file=sys.stderr)


def _stop_if_a_platform_has(module: str) -> None:
    if module in PROVIDERS:
        advice = f'Add "{PROVIDERS[module]}" to the dependencies in pyproject.toml, and run make init.'
    elif module.startswith(("smarter.common", "smarter.lib", "smarter.apps")):
        advice = "The stand-in has only the extension API, so validate this on Smarter itself."
    else:
        return
    print(f"Cannot tell whether Smarter loads this extension: {module} is not here. {advice}", file=sys.stderr)
    sys.exit(3)


def _hide_what_a_platform_lacks() -> None:
    """Make the repository's own modules, and the development tools, impossible to import."""
    import_module("smarter.apps.llmtool.extension.testing")  # While it can still import the stand-in.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT]
    for name in [name for name in sys.modules if name.partition(".")[0] in ("scripts", "standin")]:
        del sys.modules[name]
    sys.meta_path[sys.meta_path.index(PathFinder)] = _PlatformFinder


class _PlatformFinder(PathFinder):
    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = super().find_spec(name, path, target)
        is_known = "." in name or name in PROVIDERS or name in sys.stdlib_module_names
        return None if spec and not is_known and name in _development_modules() else spec


@cache
def _development_modules() -> set[str]:
    installed = metadata.packages_distributions()
    return {module for module, names in installed.items() if LIBRARIES.keys().isdisjoint(map(canonicalize_name, names))}
