"""Packs the standard library and the wheels for the sandbox. The build runs this inside Pyodide.

Compiling takes most of a cold start, so the modules that nearly every run imports are shipped as bytecode. The others
stay as source, which is smaller.
"""

import importlib
import importlib.util
import marshal
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

WHEELS = Path("/cache/wheels")
OUTPUT = Path("/cache/packed")
STDLIB = "/lib/python314.zip"
LIBRARIES = "/lib/libraries.zip"
USUAL_IMPORTS = ["argparse", "coverage", "difflib", "requests", "tomllib", "unittest.mock"]

type Member = tuple[str, bytes]


def members(archive: Path | str) -> Iterator[Member]:
    with zipfile.ZipFile(archive) as opened:
        for name in opened.namelist():
            yield name, opened.read(name)


def write(archive: Path | str, contents: Iterable[Member]) -> None:
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in contents:
            opened.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def import_the_usual() -> None:
    for name in USUAL_IMPORTS:
        importlib.import_module(name)
    pydantic = importlib.import_module("pydantic")
    pydantic.create_model("Arguments", text=(pydantic.JsonValue, pydantic.Field(""))).model_json_schema()


def with_bytecode(archive: str) -> Iterator[Member]:
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for name, data in members(archive):
        path = f"{archive}/{name}"
        if path in imported:
            unchecked_header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
            yield name + "c", unchecked_header + marshal.dumps(compile(data, path, "exec", dont_inherit=True))
        else:
            yield name, data


def main() -> None:
    # Compiled code cannot be imported from a zip, so that wheel is shipped whole.
    (core,) = WHEELS.glob("pydantic_core-*.whl")
    shutil.copyfile(core, OUTPUT / "pydantic_core.zip")
    shutil.unpack_archive(core, "/lib/core", "zip")

    pure = sorted(set(WHEELS.glob("*.whl")) - {core})
    write(LIBRARIES, (member for wheel in pure for member in members(wheel) if not member[0].endswith(".so")))
    sys.path += [LIBRARIES, "/lib/core"]
    import_the_usual()
    write(OUTPUT / "python_stdlib.zip", with_bytecode(STDLIB))
    write(OUTPUT / "libraries.zip", with_bytecode(LIBRARIES))


main()
