"""Fixtures for the tests that hold the built command against real Python tools."""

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
    """The public material beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not there")
    return folder
