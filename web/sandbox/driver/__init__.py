"""Does the page's jobs inside the sandbox. Jobs, events and results are JSON, which the page reads as untrusted."""

import json
from collections.abc import Iterable
from typing import Any

import standin  # noqa: F401 (makes Smarter's API importable)

from . import gaps, jobs, network, project, unit_tests
from .output import Output, Send, encode

JOBS = {"confirm": jobs.confirm, "call": jobs.call, "test": unit_tests.run}

gaps.install()


def run(job_json: str, files: Iterable[tuple[str, Any]], send: Send) -> str:
    """Run one job on a project, whose contents are JavaScript byte arrays."""
    job = json.loads(job_json)
    project.replace((path, contents.to_bytes()) for path, contents in files)
    gaps.reset(job["libraries"])
    output = Output(send)
    with output.capturing(), network.intercepting(job.get("replies", []), output):
        result = JOBS[job["kind"]](job, output)
    return encode({**result, "gaps": gaps.met()})
