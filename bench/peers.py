"""The programs that Toolsmith is measured against. Each command prints its times, in milliseconds, as JSON."""

import hashlib
import io
import json
import re
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from collections.abc import Callable
from pathlib import Path


def timed(work: Callable[[Path], object], runs: int) -> list[float]:
    """Time work that writes into a temporary folder. Removing the folder is not counted."""
    times = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            work(Path(folder))
            times.append((time.perf_counter() - start) * 1000)
    return times


def check(archive: Path, folder: Path) -> None:
    """Do the least that Smarter does with one of the benchmark's archives."""
    data = archive.read_bytes()
    hashlib.sha256(data).hexdigest()
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    package = folder / tomllib.loads((folder / "pyproject.toml").read_text())["tool"]["smarter"]["package"]
    imported = re.findall(r"from \. import (\w+)", (package / "tools.py").read_text())
    for name in ["__init__", "tools", *imported]:
        compile((package / f"{name}.py").read_bytes(), name, "exec")


def process(words: tuple[str, ...], folder: Path) -> None:
    """Run a program. Python starts one in a fraction of the time that Node takes."""
    command = [str(folder / "out") if word == "OUT" else word for word in words]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def write_template(project: Path, answers: dict[str, str], template: Path) -> None:
    """Turn a generated project into a Cookiecutter template that gives the same files."""
    keys = {value: key for key, value in answers.items()}
    values = re.compile("|".join(re.escape(value) for value in sorted(keys, key=len, reverse=True)))

    def templated(text: str) -> str:
        escaped = re.sub(r"\{[{%#]", lambda match: f"{{{{ '{match[0]}' }}}}", text)
        return values.sub(lambda match: f"{{{{ cookiecutter.{keys[match[0]]} }}}}", escaped)

    for path in filter(Path.is_file, project.rglob("*")):
        target = template / templated(str(path.relative_to(project.parent)))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(templated(path.read_text()))
    (template / "cookiecutter.json").write_text(json.dumps(answers))


def main(command: str, *arguments: str) -> object:
    """Run `check ARCHIVE RUNS`, `process RUNS WORD...`, `template PROJECT ANSWERS TEMPLATE` or `cookiecutter TEMPLATE RUNS`."""
    if command == "check":
        return timed(lambda folder: check(Path(arguments[0]), folder), int(arguments[1]))
    if command == "process":
        return timed(lambda folder: process(arguments[1:], folder), int(arguments[0]))
    if command == "template":
        write_template(Path(arguments[0]), json.loads(arguments[1]), Path(arguments[2]))
        return []
    from cookiecutter.main import cookiecutter  # type: ignore[import-untyped]

    return timed(lambda folder: cookiecutter(arguments[0], no_input=True, output_dir=str(folder)), int(arguments[1]))


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])))
