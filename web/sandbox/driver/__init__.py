"""Does the page's jobs inside the sandbox. Jobs, events and results are JSON, which the page reads as untrusted."""

import importlib
import io
import json
import os
import sys
import zipfile
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from toolsmith_load import Json, encode, gaps, installed, loading, standing_for

from . import event_loop, files
from .output import Output, Send

# Under Pyodide, urllib3 would swap its sockets for the browser's fetch.
sys.modules["urllib3.contrib.emscripten"] = SimpleNamespace(inject_into_urllib3=lambda: None)  # type: ignore[assignment]
# Pyodide's own leads to no program, and says nothing about a platform's.
os.environ.pop("PATH", None)


def add_library(archive: Any, folder: str) -> None:
    """Unpack a wheel, which is a JavaScript buffer, into a folder on the import path."""
    zipfile.ZipFile(io.BytesIO(archive.to_bytes())).extractall(folder)
    importlib.invalidate_caches()
    installed.forget()


def run(job_json: str, contents: Iterable[tuple[str, Any]], send: Send) -> str:
    """Run one job on a project, whose contents are JavaScript byte arrays."""
    job = json.loads(job_json)
    files.replace((path, array.to_bytes()) for path, array in contents)
    output = Output(send)
    event_loop.stop_browser_loop()
    with output.capturing():
        return encode(loading.confirm(job) if job["kind"] == "confirm" else _try(job, output))


def _try(job: Json, output: Output) -> Json:
    # These bring in libraries that the platform may lack and a load does not need. Only a test job has pytest.
    from . import calls, network

    if job["kind"] == "test":
        from . import unit_tests

    event_loop.install()
    http_libraries = network.libraries_in_use()
    with standing_for(job["platform"]), network.intercepting(http_libraries, job.get("mocks"), output):
        result = calls.call(job, output) if job["kind"] == "call" else unit_tests.run(output)
    met = gaps.met()
    libraries = [f"another version of `{name}`" if installed.version(name) else f"`{name}`" for name in met["lacking"]]
    return {**result, "gaps": libraries + met["gaps"]}
