"""Packs the standard library and the wheels for the sandbox. The build runs this inside Pyodide.

Compiling takes most of a cold start, so the modules that nearly every run imports are shipped as bytecode. The others
stay as source, which is smaller.
"""

import importlib
import importlib.metadata
import importlib.util
import io
import json
import marshal
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

WORK = Path("/work")
OUTPUT = WORK / "packed"
# Where worker.js puts them.
STDLIB = "/lib/python314.zip"
LIBRARIES = "/lib/libraries.zip"
UNPACKED = "/lib/unpacked"
USUAL_IMPORTS = ["argparse", "difflib", "requests", "tomllib", "unittest.mock"]

type Member = tuple[str, bytes]


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def members(archive: Path | str) -> Iterator[Member]:
    with zipfile.ZipFile(archive) as opened:
        for name in opened.namelist():
            # Some wheels are built for Linux, and work without their compiled parts.
            if not name.endswith("-linux-gnu.so"):
                yield name, opened.read(name)


def zipped(contents: Iterable[Member], compression: int = zipfile.ZIP_STORED) -> bytes:
    """Return a zip. Those of the first download are compressed later, whole, which makes them a third smaller."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in contents:
            opened.writestr(zipfile.ZipInfo(name), data, compression, 9)
    return archive.getvalue()


def import_the_usual() -> None:
    for name in USUAL_IMPORTS:
        importlib.import_module(name)
    pydantic = importlib.import_module("pydantic")
    pydantic.create_model("Arguments", text=(pydantic.JsonValue, pydantic.Field(""))).model_json_schema()


def import_the_test_tools() -> None:
    importlib.import_module("coverage")
    options = ["-qq", "--capture=no", "--disable-plugin-autoload", "-p", "no:faulthandler"]
    importlib.import_module("pytest").main([*options, tempfile.mkdtemp()])


def with_bytecode(archive: Path | str, imported_from: str) -> Iterator[Member]:
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for name, data in members(archive):
        path = f"{imported_from}/{name}"
        if path in imported and name.endswith(".py"):
            unchecked_header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
            yield name + "c", unchecked_header + marshal.dumps(compile(data, path, "exec", dont_inherit=True))
        else:
            yield name, data


def with_requirements(name: str) -> set[str]:
    requirement = importlib.import_module("packaging.requirements").Requirement
    required = map(requirement, importlib.metadata.requires(name) or [])
    linux = {"sys_platform": "linux", "platform_system": "Linux"}
    names = [normalized(each.name) for each in required if not each.marker or each.marker.evaluate(linux)]
    return {name}.union(*map(with_requirements, names))


def files_by_module(files: dict[str, str]) -> dict[str, list[str]]:
    """Return, for each top-level module, which of these files an import of it needs."""
    needs = {
        module: sorted(files[name] for name in with_requirements(normalized(owner)) if name in files)
        for module, (owner, *_) in sorted(importlib.metadata.packages_distributions().items())
    }
    return {module: needed for module, needed in needs.items() if needed}


def main() -> None:
    wheels = {normalized(path.name.partition("-")[0]): path for path in sorted(WORK.glob("wheels/*.whl"))}
    marked = re.findall(r"^([\w-]+)==.*# on-demand$", (WORK / "wheels.txt").read_text(), re.MULTILINE)
    on_demand = {name: wheels.pop(name) for name in marked}

    # Compiled code cannot be imported from a zip, so that wheel is shipped whole.
    core = wheels.pop("pydantic-core")
    (OUTPUT / "pydantic_core.zip").write_bytes(zipped(members(core)))
    Path(LIBRARIES).write_bytes(zipped(member for wheel in wheels.values() for member in members(wheel)))
    for wheel in (core, *on_demand.values()):
        shutil.unpack_archive(wheel, UNPACKED, "zip")
    sys.path += [LIBRARIES, UNPACKED]

    import_the_usual()
    (OUTPUT / "python_stdlib.zip").write_bytes(zipped(with_bytecode(STDLIB, STDLIB)))
    (OUTPUT / "libraries.zip").write_bytes(zipped(with_bytecode(LIBRARIES, LIBRARIES)))

    import_the_test_tools()
    files = {name: f"on-demand/{name}.zip" for name in on_demand}
    (OUTPUT / "on-demand").mkdir()
    for name, wheel in on_demand.items():
        (OUTPUT / files[name]).write_bytes(zipped(with_bytecode(wheel, UNPACKED), zipfile.ZIP_DEFLATED))
    (OUTPUT / "imports.json").write_text(json.dumps(files_by_module(files)))


main()
