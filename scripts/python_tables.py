"""Writes the tables that let Toolsmith read Python without running it.

Run it on Linux, with the platform's versions of Python and Pydantic:

    .tools/venv/bin/python scripts/python_tables.py
"""

import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pydantic

SOURCE = Path(__file__).resolve().parents[1] / "src"

LIBRARIES = ["pydantic", "annotated_types", "typing_extensions"]

# Importing these has side effects, or works only on some builds of Python.
UNSURE = {"antigravity", "ensurepip", "idlelib", "pydoc_data", "readline", "this", "tkinter", "turtle", "turtledemo"}

# These exist, but their names are many, depend on the machine, and are of no use to an extension.
UNLISTED = re.compile(
    r"(asyncio|ctypes|curses|dbm|encodings|multiprocessing|unittest|xml\.dom|pydantic\.(v1|deprecated|experimental))\..+"
    r"|curses|fcntl|posix|pyexpat.*|sre_.*|syslog|termios|tty|pydantic\.(v1|mypy)"
)

# Where an object has several names, the reader knows it by the one in the first of these modules.
HOMES = ["builtins", "typing", "collections.abc", "enum", "dataclasses", "datetime", "pydantic", "annotated_types"]

# Classes whose attributes are checked too.
CLASSES = [
    *(f"builtins.{name}" for name in ("bytes", "dict", "float", "frozenset", "int", "list", "object", "set", "str")),
    *("builtins.tuple", "builtins.type", "decimal.Decimal", "pathlib.Path", "pydantic.BaseModel", "re.Pattern"),
    "http.HTTPStatus",
    *(f"datetime.{name}" for name in ("date", "datetime", "time", "timedelta", "timezone")),
]

# Modules whose classes may be the type of a model's field.
TYPE_MODULES = ["builtins", "datetime", "decimal", "fractions", "ipaddress", "pathlib", "re", "uuid", "zoneinfo"]


def modules(name: str) -> Iterator[tuple[str, ModuleType | None]]:
    """The module and its public submodules, each with None where its names are not listed."""
    if UNLISTED.fullmatch(name):
        yield name, None
        return
    try:
        module = importlib.import_module(name)
    except ImportError:
        return
    yield name, module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith("_") and name != "encodings":
            yield from modules(f"{name}.{child.name}")


def has(module: ModuleType, name: str) -> bool:
    try:
        getattr(module, name)
    except Exception:  # Pydantic explains a removed name with an error of its own.
        return False
    return True


def public_names(name: str, module: ModuleType) -> set[str]:
    names = set(dir(module))
    if hasattr(module, "__path__"):
        # Here, every submodule has been imported; an extension starts with fewer.
        script = f"import pydantic.main, {name} as package; print(*dir(package))"
        names = set(subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], text=True).split())
    if "__getattr__" in vars(module):
        sources = inspect.getsource(module) + inspect.getsource(sys.modules[module.__getattr__.__module__])
        names |= set(re.findall(r"\w+", sources))
    return {each for each in names if not each.startswith("_") and has(module, each)}


def usual_names() -> dict[int, str]:
    found: dict[int, str] = {}
    for home in HOMES:
        module = importlib.import_module(home)
        for name in getattr(module, "__all__", dir(module)):
            value = getattr(module, name)
            if callable(value) and not name.startswith("_") and name not in ("EnvironmentError", "IOError"):
                found.setdefault(id(value), f"{home}.{name}")
    return found


def module_line(name: str, module: ModuleType | None, usual: dict[int, str]) -> str:
    """`module exported… | other…`, where an entry is `name` or `name=usual.path`."""
    if module is None:
        return f"{name} *"

    def entry(each: str) -> str:
        path = usual.get(id(getattr(module, each)), f"{name}.{each}")
        return each if path == f"{name}.{each}" else f"{each}={path}"

    names = public_names(name, module)
    exported = names & set(getattr(module, "__all__", names))
    return " ".join([name, *map(entry, sorted(exported)), "|", *map(entry, sorted(names - exported))])


def names_table() -> Iterator[str]:
    usual = usual_names()
    for top in [*sorted(sys.stdlib_module_names), *LIBRARIES]:
        if top in UNSURE or (top.startswith("_") and top != "__future__"):
            yield f"{top} ?"
        else:
            yield from (module_line(name, module, usual) for name, module in modules(top))
    yield from (module_line(name, sys.modules[name], usual) for name in ("os.path", "collections.abc"))
    for path in CLASSES:
        yield " ".join([f"{path}:", *(name for name in dir(pkgutil.resolve_name(path)) if not name.startswith("_"))])
    yield " ".join(["pydantic.ConfigDict()", *pydantic.ConfigDict.__annotations__])
    for name in pydantic.__all__:
        if name.startswith("con") or name in ("Field", "StringConstraints"):
            yield " ".join([f"pydantic.{name}()", *inspect.signature(getattr(pydantic, name)).parameters])


def type_entry(annotation: Any) -> list[Any] | None:
    """The kind of core schema and the JSON schema of a type that has no parts."""
    try:
        adapter = pydantic.TypeAdapter(annotation)
        schema = adapter.json_schema()
    except Exception:  # Most names are not types.
        return None
    is_leaf = schema.get("type") not in ("object", "array") and "ref" not in adapter.core_schema
    return [adapter.core_schema["type"], schema] if schema and is_leaf and "enum" not in schema else None


def types_table() -> Iterator[str]:
    for home in [*TYPE_MODULES, "pydantic"]:
        module = importlib.import_module(home)
        for name in sorted(getattr(module, "__all__", dir(module))):
            value = getattr(module, name)
            is_type = isinstance(value, type) or hasattr(value, "__metadata__")
            if is_type and name not in ("ImportString", "Json", "bytes_", "int_") and (entry := type_entry(value)):
                yield f"{home}.{name} {entry[0]} {json.dumps(entry[1], separators=(',', ':'))}"


def write(path: str, lines: Iterator[str]) -> None:
    (SOURCE / path).write_text("".join(f"{line}\n" for line in sorted(set(lines))), encoding="utf-8")


def main() -> None:
    warnings.simplefilter("ignore")
    write("platform/stdlib.txt", (name for name in sys.stdlib_module_names))
    write("python/tables/names.txt", names_table())
    write("python/tables/types.txt", types_table())


if __name__ == "__main__":
    main()
