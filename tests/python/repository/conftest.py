"""Generated projects, set up with their own `make init`."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

# As in an author's terminal: nothing from the make or the Python that runs these tests.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "PYTHON", "GIT", "VIRTUAL"))},
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_NAME": "Pat" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "pat@example.com" for role in ("AUTHOR", "COMMITTER")},
    "PIP_COMPILE": "0",
}
ANSWERS = (
    "extension_name=Reading Time",
    "description=Says how many minutes a text needs.",
    "cache_ttl=3600",
    "author_name=Pat Example",
    "author_email=pat@example.com",
    "github_owner=pat",
)


@dataclass
class Project:
    root: Path

    def run(self, *command, ok=True, **variables):
        """Gives all that a command printed, having checked whether it succeeded."""
        done = subprocess.run(
            command,
            cwd=self.root,
            env=ENVIRONMENT | {"PRE_COMMIT_HOME": str(self.root.parent / "hooks")} | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout

    def make(self, *arguments, **options):
        return self.run("make", *arguments, **options)

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def commit(self, message, **options):
        self.run("git", "add", ".")
        return self.run("git", "commit", "--allow-empty", "--message", message, **options)


@pytest.fixture(scope="session")
def generate(toolsmith, tmp_path_factory):
    """Makes a Reading Time project, always in a folder whose path has a space."""

    def generate(*answers):
        folder = tmp_path_factory.mktemp("project") / "my projects"
        folder.mkdir()
        done = toolsmith("new", *ANSWERS, *answers, "--out", folder)
        assert done.returncode == 0, done.stderr
        return Project(folder / "smarter-extension-reading-time")

    return generate


@pytest.fixture(scope="session")
def initialized(generate):
    """One project for each starter, Python and layout, after `make init` and before `git init`."""
    projects = {}

    def initialized(starter, python, layout="full"):
        key = starter, python, layout
        if key not in projects:
            projects[key] = generate(f"starter={starter}", f"layout={layout}")
            projects[key].make("init", f"PYTHON={python}")
        return projects[key]

    return initialized


@pytest.fixture
def project(initialized, tmp_path):
    """A copy of the pure-function project, for a test to change."""
    original, root = initialized("pure-function", "python3.14").root, tmp_path / "a copy"
    shutil.copytree(original, root, symlinks=True, ignore=shutil.ignore_patterns("venv", "dist", "__pycache__"))
    shutil.copytree(original / "venv", root / "venv", symlinks=True, copy_function=os.link)
    return Project(root)
