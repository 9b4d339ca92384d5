"""Release what the commits since the last tag call for: stamp, package, commit, tag and push.

The release workflow runs this, then publishes dist/ on GitHub.
"""

import argparse
import os
import re
import subprocess
import sys
from datetime import UTC, datetime

from scripts.commits import Commit, parse
from scripts.package import ROOT, build
from scripts.set_version import set_version

SECTIONS = {"feat": "Features", "fix": "Fixes", "perf": "Performance", "revert": "Reverts"}
"""The types that cause a release, with their headings in the changelog."""


def git(*arguments: str) -> str:
    """Run git, and return what it prints."""
    done = subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        sys.exit(f"git {arguments[0]} failed, so nothing was released.")
    return done.stdout.decode(errors="replace")


def last_version() -> str | None:
    """Return the highest version tagged on this branch."""
    tags = git("tag", "--merged", "HEAD", "--sort=-version:refname").split()
    return next((tag[1:] for tag in tags if re.fullmatch(r"v\d+\.\d+\.\d+", tag)), None)


def changes_since(version: str | None) -> list[Commit]:
    """Return the commits that call for a release."""
    messages = git("log", "-z", "--format=%B", f"v{version}..HEAD" if version else "HEAD", "--").split("\0")
    return [commit for commit in map(parse, messages) if commit and (commit.breaking or commit.type in SECTIONS)]


def next_version(last: str | None, changes: list[Commit]) -> str:
    """Return the version that follows from the changes."""
    if last is None:
        return "1.0.0"
    major, minor, patch = map(int, last.split("."))
    if any(commit.breaking for commit in changes):
        return f"{major + 1}.0.0"
    if any(commit.type == "feat" for commit in changes):
        return f"{major}.{minor + 1}.0"
    return f"{major}.{minor}.{patch + 1}"


def release_notes(changes: list[Commit]) -> str:
    """Return the changes as Markdown."""
    sections: dict[str, str] = dict.fromkeys(["Breaking changes", *SECTIONS.values()], "")
    for commit in changes:
        summary = re.sub(r"[\\*_<\[&]", r"\\\g<0>", commit.summary)
        sections["Breaking changes" if commit.breaking else SECTIONS[commit.type]] += f"- {summary}\n"
    return "\n".join(f"### {heading}\n\n{lines}" for heading, lines in sections.items() if lines)


def add_to_changelog(version: str, notes: str) -> None:
    """Put a release above the earlier ones."""
    path = ROOT / "CHANGELOG.md"
    text = path.read_text(encoding="utf-8") if path.exists() else "# Changelog"
    head, mark, earlier = text.partition("\n## ")
    entry = f"## {version} ({datetime.now(UTC):%Y-%m-%d})\n\n{notes}"
    path.write_bytes(f"{head.rstrip()}\n\n{entry}{mark}{earlier}".encode())


def registry_entry(slug: str, version: str, publisher: str, url: str, digest: str) -> str:
    """Return the instructions for listing a release. Values are quoted, since YAML reads ``no`` as false."""
    entry = {"slug": slug, "version": version, "publisher": publisher, "archive_url": url, "sha256": digest}
    lines = "".join(f'{key}: "{value}"\n' for key, value in entry.items())
    return (
        "To list this release, open a pull request on https://github.com/smarter-sh/extensions-registry "
        f"that adds `extensions/{slug}/{version}.yaml`:\n\n```yaml\n{lines}```\n"
    )


def main() -> None:
    """Make the release, if one is due."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repository", required=True, help="owner/name on GitHub")
    parser.add_argument("--publisher", required=True, help="your id in the registry")
    options = parser.parse_args()

    last = last_version()
    changes = changes_since(last)
    if not changes:
        print("No commit calls for a release.")
        return
    version, notes = next_version(last, changes), release_notes(changes)
    tag = f"v{version}"
    add_to_changelog(version, notes)
    set_version(version)
    archive, digest = build(ROOT / "dist")

    url = f"https://github.com/{options.repository}/releases/download/{tag}/{archive.name}"
    entry = registry_entry(archive.name.removesuffix(f"-{version}.zip"), version, options.publisher, url, digest)
    (archive.parent / "notes.md").write_bytes(notes.encode())
    (archive.parent / "summary.md").write_bytes(entry.encode())

    git("add", "pyproject.toml", "CHANGELOG.md")
    git("commit", "--message", f"chore(release): {version} [skip ci]")
    git("tag", tag)
    git("push", "--atomic", "origin", "HEAD:refs/heads/main", tag)
    print(entry)
    if output := os.environ.get("GITHUB_OUTPUT"):
        with open(output, "a", encoding="utf-8") as file:
            file.write(f"tag={tag}\n")


if __name__ == "__main__":
    main()
