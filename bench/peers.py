"""Measures whole processes, and the work that Toolsmith is measured against. Each command prints one figure.

check ARCHIVE           Milliseconds for CPython to do the least that Smarter does
cookiecutter TEMPLATE   Milliseconds for Cookiecutter, in-process
process WORD...         Milliseconds for a program. The word OUT is a path that does not exist yet
change FOLDER WORD...   The same, where OUT is a new copy of the folder
memory WORD...          A program's peak resident memory, in bytes
"""

import hashlib
import io
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

MOST_RUNS = 15
FEWEST_RUNS = 3
ENOUGH_SECONDS = 3


def timed(work: Callable[[Path], object], original: str | None = None) -> float:
    """Give the median time of work on a temporary path. Copying the original there, and removing it, are not counted."""
    times: list[float] = []
    while len(times) < (MOST_RUNS if sum(times) < ENOUGH_SECONDS else FEWEST_RUNS):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "out")
            if original:
                shutil.copytree(original, out)
            start = time.perf_counter()
            work(out)
            times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def check(archive: Path, folder: Path) -> None:
    """Do the least that Smarter does with one of the benchmark's archives."""
    data = archive.read_bytes()
    hashlib.sha256(data).hexdigest()
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    package = folder / tomllib.loads((folder / "pyproject.toml").read_text())["tool"]["smarter"]["package"]
    imported = re.findall(r"from \. import (\w+)", (package / "tools.py").read_text())
    for name in ["__init__", "tools", *imported]:
        compile((package / f"{name}.py").read_bytes(), name, "exec")


def process(words: list[str], out: Path) -> None:
    """Run a program. Python starts one in a fraction of the time that Node takes."""
    command = [str(out) if word == "OUT" else word for word in words]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def peak_memory(words: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        process(words, Path(folder, "out"))
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def measure(arguments: list[str]) -> float:
    match arguments:
        case ["check", archive]:
            return timed(partial(check, Path(archive)))
        case ["cookiecutter", template]:
            from cookiecutter.main import cookiecutter  # type: ignore[import-untyped]

            return timed(lambda out: cookiecutter(template, no_input=True, output_dir=str(out)))
        case ["process", *words]:
            return timed(partial(process, words))
        case ["change", folder, *words]:
            return timed(partial(process, words), folder)
        case ["memory", *words]:
            return peak_memory(words)
    sys.exit(__doc__)


if __name__ == "__main__":
    print(measure(sys.argv[1:]))
