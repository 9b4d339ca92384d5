"""The command installs and runs away from the checkout."""

import os
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

pytestmark = pytest.mark.skipif(not os.environ.get("TOOLSMITH_EXHAUSTIVE"), reason="runs in make test-all")


def cargo(*arguments, cwd):
    # A folder of its own keeps these builds apart from the checkout's, and quick the second time.
    environment = {**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target/install")}
    subprocess.run(["cargo", *arguments], cwd=cwd, env=environment, check=True)


def from_package(folder):
    cargo("package", "--package", "toolsmith", "--no-verify", "--allow-dirty", cwd=ROOT)
    newest = max((ROOT / "target/install/package").glob("*.crate"), key=os.path.getmtime)
    with tarfile.open(newest) as crate:
        crate.extractall(folder, filter="data")
    return ["--path", folder / newest.stem]


def from_git(_folder):
    return ["--git", ROOT.as_uri(), "toolsmith"]


@pytest.mark.parametrize("source", [from_package, from_git])
def test_the_installed_command_makes_and_checks_a_project(source, tmp_path):
    cargo("install", "--locked", "--debug", "--root", tmp_path, *source(tmp_path), cwd=tmp_path)
    command = tmp_path / "bin/toolsmith"
    subprocess.run([command, "new", "extension_name=Tides"], cwd=tmp_path, check=True)
    report = subprocess.check_output([command, "check", "smarter-extension-tides", "--format", "json"], cwd=tmp_path)
    assert b'"verdict": "valid"' in report
