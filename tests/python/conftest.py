"""Fixtures for the tests that hold the built command against real Python tools."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def toolsmith():
    """Runs the command, and gives the finished process."""
    command = os.environ.get("TOOLSMITH", ROOT / "target/debug/toolsmith")

    def run(*arguments, **options):
        return subprocess.run([command, *arguments], capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder of public test data."""
    folder = ROOT / os.environ.get("TOOLSMITH_SHARED", "../shared")
    if not folder.is_dir():
        pytest.skip(f"needs the public test data in {folder}")
    return folder


@pytest.fixture(scope="session")
def probe():
    """Puts questions to the library through examples/probe.rs, and gives the answers."""

    def ask(questions):
        lines = "".join(json.dumps(question) + "\n" for question in questions)
        output = subprocess.check_output([ROOT / "target/debug/examples/probe"], input=lines.encode())
        return [json.loads(line) for line in output.splitlines()]

    return ask


@pytest.fixture(scope="session")
def exhaustive():
    """Whether the long runs of `make test-all` are wanted."""
    return bool(os.environ.get("TOOLSMITH_EXHAUSTIVE"))
