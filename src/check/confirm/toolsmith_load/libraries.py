"""Lets the project import what the platform has and nothing else, and notes where this Python falls short of that."""

import ast
import builtins
import re
import sys
import traceback
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib.machinery import BuiltinImporter, FrozenImporter, ModuleSpec, PathFinder
from importlib.metadata import DistributionFinder, PathDistribution
from pathlib import Path
from types import ModuleType
from typing import Any

import standin

from . import gaps, installed, project

_NOT_ON_LINUX = {"msvcrt", "nt", "winreg", "winsound", "_winapi", "_overlapped", "_wmi", "_scproxy"}
# These need a system library that a server may not have.
_GRAPHICAL = {"idlelib", "tkinter", "_tkinter", "turtle"}
# Smarter cannot run without Pydantic, and a server without `tzdata` has the system's time zones.
_ALWAYS_THERE = ("pydantic", "tzdata")
_STAND_IN = str(Path(standin.__file__).parent / "api")


class _Platform:
    def __init__(self, facts: dict[str, Any]) -> None:
        self.package: str = facts["package"]
        self.uncertain_names: list[str] = facts["uncertain_names"]
        self.versions: dict[str, str] = {library["name"]: library["version"] for library in facts["libraries"]}
        self._absent: dict[str, str] = facts["absent"]
        self._providers: dict[str, list[str]] = defaultdict(list)
        # The libraries whose modules neither Toolsmith nor this Python can name.
        self._unidentified: list[str] = []
        for library in facts["libraries"]:
            if library["imports_guessed"]:
                if installed.version(library["name"]):
                    continue
                self._unidentified.append(library["name"])
            for module in library["imports"]:
                self._providers[module].append(library["name"])
        # By package, the platform's modules that it failed to import.
        self.missed: dict[str, list[str]] = defaultdict(list)

    @cached_property
    def distributions(self) -> set[str]:
        return installed.with_requirements([*self.versions, *_ALWAYS_THERE])

    def gives_project(self, module: str, spec: ModuleSpec | None) -> bool:
        """Return whether the project may import a top-level module, which this Python finds at ``spec``."""
        if module in _NOT_ON_LINUX:
            return False
        if module in ("smarter", "smarter_extensions") or (spec and _is_the_projects(spec)):
            return True
        if module in ("standin", "pytest", "_pytest"):
            # Only the project's tests have these, and only they have its folder on the import path.
            return str(project.ROOT) in sys.path
        if module in sys.stdlib_module_names:
            if spec is None or module in _GRAPHICAL:
                gaps.note(f"`{module}`")
            return True
        if module in self._providers:
            self.note_shortfall(module)
            return True
        if spec and (owners := [name for name in installed.owners(module) if name in self.versions]):
            self.note_versions(owners)
            return True
        if self._may_have(module):
            gaps.note(f"`{module}`")
        return module == "pydantic"

    def gives_library(self, module: str, spec: ModuleSpec | None, library: str) -> bool:
        """The same for a library, which must not find an optional companion that the platform lacks."""
        if module in self._providers and spec is None:
            self.missed[library].append(module)
        if module in self._providers or module in sys.stdlib_module_names:
            return True
        owners = installed.owners(module) if spec else []
        return not owners or not self.distributions.isdisjoint(owners)

    def note_shortfall(self, module: str, *, needs_all: bool = False) -> None:
        """Note what must be installed for a top-level module to be the platform's."""
        providers = self._providers.get(module, [])
        present = [name for name in providers if installed.version(name)]
        self.note_versions(providers if needs_all else present or providers[:1])

    def note_versions(self, names: Iterable[str]) -> None:
        for name in names:
            have, want = installed.version(name), self.versions.get(name)
            if have is None or (want and _without_zeros(have) != _without_zeros(want)):
                gaps.note_library(name)

    def _may_have(self, module: str) -> bool:
        # A fork such as `pillow-simd` has the modules of the library that it is named after. A library that is listed
        # only by its place could be any, and `pip freeze` leaves out pip.
        usual = self._absent.get(module, "")
        return module == "pip" or any(not name or name.startswith(usual) for name in self._unidentified)


_platform: _Platform | None = None
_plain_import = builtins.__import__


def install() -> None:
    # This drops the finders of editable installs, through which the package could be imported by its own name.
    sys.meta_path[:] = [BuiltinImporter, FrozenImporter, _Finder]
    builtins.__import__ = _import


@contextmanager
def of(platform: dict[str, Any]) -> Iterator[None]:
    global _platform
    _platform = _Platform(platform)
    _platform.note_versions(["pydantic"])
    try:
        yield
    finally:
        _platform = None


def note_cause(error: BaseException, raised_in: str) -> None:
    """Note the module for lack of which a package may have raised an error."""
    assert _platform
    # A library that does without its companion still checks its arguments as it does on the platform.
    is_vague = isinstance(error, AttributeError | ImportError | NameError)
    text = "".join(traceback.format_exception_only(error)).lower()
    modules = [
        module
        for module in _platform.missed[raised_in]
        if is_vague or any(hint in text for hint in (module.lower(), "install", "nonetype"))
    ]
    if isinstance(error, ModuleNotFoundError) and error.name:
        top, _, rest = error.name.partition(".")
        if not rest:
            modules.append(top)
        elif not getattr(sys.modules.get(top), "__file__", None):
            # Several libraries share a namespace package such as `google`.
            _platform.note_shortfall(top, needs_all=True)
    for module in modules:
        if module in sys.stdlib_module_names and module not in _NOT_ON_LINUX:
            gaps.note(f"`{module}`")
        _platform.note_shortfall(module)


def note_all_imported() -> None:
    """Note every library that the package names in an import, so that one command can install them all."""
    assert _platform
    for path in sorted((project.ROOT / _platform.package).rglob("*.py")):
        with suppress(SyntaxError, ValueError, OSError, MemoryError, RecursionError):
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case ast.Import(names=names):
                        for alias in names:
                            _platform.note_shortfall(alias.name.partition(".")[0])
                    case ast.ImportFrom(module=str(module), level=0):
                        _platform.note_shortfall(module.partition(".")[0])


class _Finder(PathFinder):
    @classmethod
    def find_spec(
        cls, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # A real Smarter would need its settings and its database.
        spec = super().find_spec(fullname, [_STAND_IN] if fullname == "smarter" else path, target)
        if _platform is None:
            return spec
        match fullname.split("."):
            case [module]:
                importer = project.caller(through=["importlib"])
                if project.runs_in(importer):
                    is_given = _platform.gives_project(module, spec)
                else:
                    is_given = _platform.gives_library(module, spec, project.package_of(importer))
                # The project may have put a copy of its own at the end of the import path.
                return spec if is_given else super().find_spec(module, list(filter(project.holds, sys.path)))
            case ["smarter", *_, name] if spec is None and name.islower():
                # `from … import Name` also looks for a module called Name.
                gaps.note(f"`{fullname}`")
        return spec

    @staticmethod
    def find_distributions(context: DistributionFinder.Context | None = None) -> Iterable[PathDistribution]:
        context = context or DistributionFinder.Context()
        found = PathFinder.find_distributions(context)
        if _platform is None:
            return found
        name = installed.normalized(context.name or "")
        if name == "smarter":
            gaps.note("Smarter itself")
        if name and name in _platform.versions:
            if project.runs_in(project.caller(through=["importlib"])):
                _platform.note_versions([name])
            return found
        return [
            each
            for each in found
            if installed.name_of(each) in _platform.distributions or project.holds(str(each.locate_file("file")))
        ]


def _import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> ModuleType:
    """Judge the project's imports of modules that are loaded already, for which no finder is asked."""
    if _platform and level == 0 and project.runs_in(project.caller()):
        top = name.partition(".")[0]
        spec = getattr(sys.modules.get(top), "__spec__", None)
        if (spec or top in _NOT_ON_LINUX) and not _platform.gives_project(top, spec):
            raise ModuleNotFoundError(f"No module named {top!r}", name=top)
        for uncertain in _platform.uncertain_names if top == "smarter" else []:
            if uncertain in (fromlist or ()):
                gaps.note(f"that Smarter's `{uncertain}`")
    return _plain_import(name, globals, locals, fromlist, level)


def _is_the_projects(spec: ModuleSpec) -> bool:
    return any(map(project.holds, [spec.origin or "", *(spec.submodule_search_locations or [])]))


def _without_zeros(version: str) -> str:
    return re.sub(r"(\.0)+$", "", version)
