"""The release workflow's own steps, against a bare repository, with a fake `gh`."""

import hashlib
import os
import re
import sys
import tomllib
import zipfile

import pytest
import yaml


@pytest.fixture
def pushed(generate):
    project = generate("extension_slug=no", "repository_name=smarter-extension-reading-time", "publisher_id=1234")
    project.run("git", "init", "--bare", "-b", "main", "../origin.git")
    project.run("git", "init", "-b", "main")
    project.run("git", "remote", "add", "origin", "../origin.git")
    project.write("../bin/gh", '#!/bin/sh\necho "$@" > ../published\n')
    (project.root / "../bin/gh").chmod(0o755)
    return project


def release(project, *messages):
    """Commits, and runs the release job in a clean folder. Gives the tag, if there is one."""
    for message in messages:
        project.commit(message)
    project.run("git", "clean", "-dfxq")
    workflow = yaml.safe_load(project.read(".github/workflows/release.yml"))
    assert workflow["jobs"]["release"]["needs"] == ["test", "lint"]
    prepare, publish = (step["run"] for step in workflow["jobs"]["release"]["steps"] if "run" in step)
    variables = workflow["env"] | {
        "PATH": os.pathsep.join(
            [str(project.root.parent / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]]
        ),
        "GITHUB_REPOSITORY": "pat/tool",
        "GITHUB_OUTPUT": "../output",
        "GITHUB_STEP_SUMMARY": "../summary",
    }
    project.write("../output", "")
    project.write("../summary", "")
    project.run("bash", "-ec", prepare, **variables)
    tag = project.read("../output").strip().removeprefix("tag=")
    if tag:
        project.run("bash", "-ec", publish, TAG=tag, **variables)
    return tag


def test_a_feat_then_a_fix_are_stamped_packaged_and_pushed(pushed):
    for message, version in (("feat: initial commit", "1.0.0"), ("fix(tool): keep <b> as text", "1.0.1")):
        assert release(pushed, message) == f"v{version}"
        name = f"no-{version}.zip"
        archive = zipfile.ZipFile(pushed.root / "dist" / name)
        assert tomllib.loads(archive.read("pyproject.toml").decode())["project"]["version"] == version
        assert f"## {version} (" in archive.read("CHANGELOG.md").decode()
        assert pushed.read("../published").endswith(f"dist/{name} dist/{name}.sha256\n")

        origin = ("git", "--git-dir", "../origin.git")
        log = pushed.run(*origin, "log", "-1", "--format=%s%d", "main")
        assert log == f"chore(release): {version} [skip ci] (HEAD -> main, tag: v{version})\n"
        assert pushed.run(*origin, "show", "main:pyproject.toml") == archive.read("pyproject.toml").decode()

        assert yaml.safe_load(pushed.read("../summary").split("```")[1].removeprefix("yaml")) == {
            "slug": "no",
            "version": version,
            "publisher": "1234",
            "archive_url": f"https://github.com/pat/tool/releases/download/v{version}/{name}",
            "sha256": hashlib.sha256((pushed.root / "dist" / name).read_bytes()).hexdigest(),
        }
    lines = re.findall(r"^(?:#+ \S+|- .*)", pushed.read("CHANGELOG.md"), re.MULTILINE)
    assert lines[:4] == ["# Changelog", "## 1.0.1", "### Fixes", r"- tool: keep \<b> as text"]
    assert lines[4:] == ["## 1.0.0", "### Features", "- initial commit"]


def test_the_commit_types_decide_the_version(pushed):
    assert release(pushed, "chore: start", "Not conventional") == ""
    pushed.run("git", "tag", "v0.9.0")
    assert release(pushed, "fix: a", "feat: b", "docs: c") == "v0.10.0"
    assert release(pushed) == ""
    assert release(pushed, "perf: d") == "v0.10.1"
    assert release(pushed, "refactor!: e") == "v1.0.0"
    assert release(pushed, "fix: f\n\nBREAKING CHANGE: g") == "v2.0.0"


def test_no_tag_is_pushed_when_main_has_moved(pushed):
    pushed.commit("feat: a")
    pushed.commit("feat: b")
    pushed.run("git", "push", "origin", "main")
    pushed.run("git", "reset", "--hard", "HEAD~")
    with pytest.raises(AssertionError, match="git push failed"):
        release(pushed)
    assert pushed.run("git", "--git-dir", "../origin.git", "tag") == ""


def test_stamping_changes_only_the_projects_version(generate):
    project = generate()
    text = "[tool.a]\nversion = '9'\n\n[project]\nversion = '0.0.0' # stamped\n"
    project.write("pyproject.toml", text)
    assert project.run(sys.executable, "scripts/set_version.py", "1.2.3-rc.1") == "version = 1.2.3-rc.1\n"
    assert "not a version" in project.run(sys.executable, "scripts/set_version.py", "v2", ok=False)
    assert project.read("pyproject.toml") == text.replace("0.0.0", "1.2.3-rc.1")


def test_workflows_and_shell_scripts_pass_their_linters(pushed):
    pushed.run("actionlint")
    pushed.run("shellcheck", *pushed.root.rglob("*.sh"))
