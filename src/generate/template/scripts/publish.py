"""Attaching a tagged archive to a GitHub release, with the ``gh`` command."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

from scripts.package import ROOT, build, read_manifest


def publish(tag: str, notes: str, repository: str, publisher: str) -> None:
    """Publish the checked-out tag, or finish what an earlier run began, and print the registry entry."""
    archive, _ = build(ROOT / "dist")
    _attach(archive, tag, notes, repository)
    entry = {
        "slug": read_manifest()["tool"]["smarter"]["slug"],
        "version": tag.removeprefix("v"),
        "publisher": publisher,
        "archive_url": f"https://github.com/{repository}/releases/download/{tag}/{archive.name}",
        "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
    }
    # Values are quoted, since YAML reads no as false.
    lines = "".join(f'{key}: "{value}"\n' for key, value in entry.items())
    instructions = (
        "To list this release, open a pull request on https://github.com/smarter-sh/extensions-registry "
        f"that adds `extensions/{entry['slug']}/{entry['version']}.yaml`:\n\n```yaml\n{lines}```\n"
    )
    print(instructions)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(instructions)


def _attach(archive: Path, tag: str, notes: str, repository: str) -> None:
    """Leave the release published, and ``archive`` the same file that it has."""

    def gh(action: str, *arguments: str) -> None:
        command = ["gh", "release", action, tag, "--repo", repository, *arguments]
        if subprocess.run(command, cwd=ROOT, check=False).returncode:
            sys.exit(f"{tag} is tagged, but gh release {action} failed. Run this again to finish the release.")

    files = [f"dist/{archive.name}", f"dist/{archive.name}.sha256"]
    view = ["gh", "release", "view", tag, "--repo", repository, "--json", "assets,isDraft"]
    found = subprocess.run(view, cwd=ROOT, capture_output=True, check=False).stdout
    if not found.strip():
        (archive.parent / "notes.md").write_bytes(notes.encode())
        gh("create", "--verify-tag", "--title", tag, "--notes-file", "dist/notes.md", *files)
        return
    release = json.loads(found)
    if release["isDraft"] or archive.name not in (asset["name"] for asset in release["assets"]):
        gh("upload", "--clobber", *files)
        gh("edit", "--draft=false")
    else:
        # The registry may list it already, so it is never replaced, even if this build has other bytes.
        gh("download", "--pattern", archive.name, "--dir", "dist", "--clobber")
