"""The project's files in the sandbox, and places in them."""

import linecache
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

ROOT = Path("/project")
_PREFIX = f"{ROOT}/"
_IMPORT_PATH = [entry for entry in sys.path if entry]


class Place(TypedDict):
    file: str
    line: int


def replace(files: Iterable[tuple[str, bytes]]) -> None:
    """Lay out these files, and forget everything that was imported from the last ones."""
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and any(map(holds, [spec.origin or "", *getattr(spec.submodule_search_locations, "_path", [])])):
            del sys.modules[name]
    # As on a platform, the working folder is not the extension's.
    os.chdir("/tmp")
    shutil.rmtree(ROOT, ignore_errors=True)
    for path, contents in files:
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_bytes(contents)
    sys.path[:] = _IMPORT_PATH
    for entry in [entry for entry in sys.path_importer_cache if holds(f"{entry}/")]:
        del sys.path_importer_cache[entry]
    linecache.clearcache()


def holds(filename: str) -> bool:
    return filename.startswith(_PREFIX)


def relative(text: str) -> str:
    """Shorten the project's paths in a text to those that its author knows."""
    return text.replace(_PREFIX, "")


def place(filename: str | None, line: int | None) -> Place | None:
    return Place(file=relative(filename), line=line) if filename and line and holds(filename) else None


def current_place() -> Place | None:
    """Return the innermost line of the project that is running."""
    frame = sys._getframe()
    while frame.f_back and not holds(frame.f_code.co_filename):
        frame = frame.f_back
    return place(frame.f_code.co_filename, frame.f_lineno)
