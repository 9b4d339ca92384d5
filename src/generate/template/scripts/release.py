"""Release what the commits since the last tag call for: stamp, validate, tag, push and publish.

The release workflow runs this. Running it again on the same commit finishes a release that failed after its tag.
"""

import argparse
import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime

from packaging.version import InvalidVersion, Version

from scripts.commits import Commit, parse
from scripts.package import ROOT, read_manifest
from scripts.publish import publish
from scripts.set_version import set_version

CHANGELOG = ROOT / "CHANGELOG.md"
SECTIONS = {"feat": "Features", "fix": "Fixes", "perf": "Performance", "revert": "Reverts"}
"""The types that cause a release, with their headings in the changelog."""


def git(*arguments: str) -> str:
    """Run git, and return what it prints."""
    done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"git {arguments[0]} failed, so nothing was released.")
    return done.stdout.decode(errors="replace")


def succeeds(*command: str) -> bool:
    """Run a command that may fail."""
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def version_tags() -> dict[str, Version]:
    """Return the tags such as v1.2.3, 1.2.3 and v2.0, lowest first. A release's tag need not be on main."""
    versions = {}
    for tag in git("tag").split():
        if re.match(r"[vV]\d|\d+\.\d", tag):  # So that a date is not taken for one.
            with suppress(InvalidVersion):
                versions[tag] = Version(tag)
    return dict(sorted(versions.items(), key=lambda item: item[1]))


def release_subject(tag: str) -> str:
    """Return the message of the commit that a release adds."""
    return f"chore(release): {tag.removeprefix('v')} [skip ci]"


def tag_of_earlier_run(tags: dict[str, Version]) -> str | None:
    """Return the tag of a release that this script made from HEAD, or that HEAD is."""
    head = git("rev-parse", "HEAD").strip()
    for tag in tags.keys() & git("tag", "--contains", "HEAD").split():
        commit_and_parent, subject = git("log", "-1", "--format=%H %P%n%s", f"refs/tags/{tag}").splitlines()
        if head in commit_and_parent and subject == release_subject(tag):
            return tag
    return None


def unreleased_changes(tags: dict[str, Version]) -> list[Commit]:
    """Return the commits that call for a release, and that no tag has."""
    messages = git("log", "-z", "--format=%B", "HEAD", *(f"^refs/tags/{tag}" for tag in tags), "--").split("\0")
    return [commit for commit in map(parse, messages) if commit and (commit.breaking or commit.type in SECTIONS)]


def next_version(tags: dict[str, Version], changes: list[Commit]) -> str:
    """Return the version that follows from the changes. It is higher than every tag, and than the manifest's."""
    try:
        last = max([Version(str(read_manifest()["project"]["version"])), *tags.values()])
    except (KeyError, InvalidVersion):
        sys.exit('pyproject.toml needs a line such as version = "1.2.3" under [project].')
    if not tags and last == Version("0"):
        return "1.0.0"
    if any(commit.breaking for commit in changes):
        numbers = f"{last.major + 1}.0.0"
    elif any(commit.type == "feat" for commit in changes):
        numbers = f"{last.major}.{last.minor + 1}.0"
    else:
        numbers = f"{last.major}.{last.minor}.{last.micro + 1}"
    if last.is_prerelease and len(last.release) <= 3:  # 2.0.0 is what 2.0.0rc1 was leading to.
        numbers = f"{last.major}.{last.minor}.{last.micro}"
    if Version(numbers) <= last:
        sys.exit(f"No version such as 1.2.3 is higher than {last}.")
    return numbers


def release_notes(changes: list[Commit]) -> str:
    """Return the changes as Markdown."""
    sections: dict[str, str] = dict.fromkeys(["Breaking changes", *SECTIONS.values()], "")
    for commit in changes:
        summary = re.sub(r"[\\*_<\[&]", r"\\\g<0>", commit.summary)
        sections["Breaking changes" if commit.breaking else SECTIONS[commit.type]] += f"- {summary}\n"
    return "\n".join(f"### {heading}\n\n{lines}" for heading, lines in sections.items() if lines)


def split_changelog(text: str) -> list[str]:
    """Return a changelog's title and introduction, and then each release."""
    return [part.strip() for part in re.split(r"^(?=## )", text, flags=re.MULTILINE)]


def add_to_changelog(version: str, notes: str, tags: dict[str, Version]) -> None:
    """Put a release above the earlier ones. If main is protected, those are taken from the last tag."""
    head, *earlier = split_changelog(CHANGELOG.read_text(encoding="utf-8") if CHANGELOG.exists() else "# Changelog")
    last = next(reversed(tags), None)
    if last and git("tag", "--list", last, "--no-merged", "HEAD") and git("ls-tree", last, CHANGELOG.name):
        headings = {entry.partition("\n")[0] for entry in earlier}
        tagged = split_changelog(git("show", f"{last}:./{CHANGELOG.name}"))[1:]
        earlier[:0] = [entry for entry in tagged if entry.partition("\n")[0] not in headings]
    entry = f"## {version} ({datetime.now(UTC):%Y-%m-%d})\n\n{notes.strip()}"
    CHANGELOG.write_bytes("\n\n".join([head, entry, *earlier]).encode() + b"\n")


def push(tag: str) -> None:
    """Push HEAD as the tag, and as main too unless that is protected."""
    as_tag = f"HEAD:refs/tags/{tag}"
    if not succeeds("git", "push", "--atomic", "origin", "HEAD:refs/heads/main", as_tag):
        git("fetch", "origin", "main")
        if not succeeds("git", "merge-base", "--is-ancestor", "FETCH_HEAD", "HEAD"):
            sys.exit("git push failed because main has moved. The run for its newest commit makes the release.")
        git("push", "origin", as_tag)
        print(f"main did not accept the release's commit, so only {tag} has it.")
    git("tag", tag)


def make_tag(tags: dict[str, Version], changes: list[Commit]) -> str:
    """Commit the next version, and tag it if Smarter would install it."""
    version = next_version(tags, changes)
    tag = f"v{version}"
    set_version(version)
    add_to_changelog(version, release_notes(changes), tags)
    git("add", "pyproject.toml", CHANGELOG.name)
    git("commit", "--no-verify", "--message", release_subject(tag))
    try:
        if not succeeds(sys.executable, "-m", "scripts.validate"):
            sys.exit("The archive did not pass validation, so nothing was released.")
        push(tag)
    except SystemExit:
        git("reset", "--keep", "HEAD~")
        raise
    return tag


def main() -> None:
    """Make the release, if one is due."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repository", required=True, help="owner/name on GitHub")
    parser.add_argument("--publisher", required=True, help="your id in the registry")
    options = parser.parse_args()

    if git("status", "--porcelain", "--untracked-files=no"):
        sys.exit("Commit your changes first: a release must be what its tag has.")
    tags = version_tags()
    if tag := tag_of_earlier_run(tags):
        git("checkout", "--quiet", "--detach", f"refs/tags/{tag}")
    elif changes := unreleased_changes(tags):
        tag = make_tag(tags, changes)
    else:
        print("No commit calls for a release.")
        return
    notes = split_changelog(CHANGELOG.read_text(encoding="utf-8"))[1].partition("\n")[2].strip()
    publish(tag, notes, options.repository, options.publisher)


if __name__ == "__main__":
    main()
