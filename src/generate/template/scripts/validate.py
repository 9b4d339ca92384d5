"""Package the extension, load the archive as Smarter does, and show each tool as the LLM sees it."""

import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.loading import loaded
from scripts.package import ROOT, build
from standin.loader import function_name

VERDICT = """
{archive} loads.
Checked, with a stand-in for Smarter: the package imports under a private name, and each tool has a valid
name, description, call() and schema.
Not checked: the rules for pyproject.toml, the size limits, and compatibility. Toolsmith's Check covers those,
and `make validate-platform` has the last word."""


def main() -> None:
    """Validate the project."""
    archive, digest = build(ROOT / "dist")
    with TemporaryDirectory() as folder, zipfile.ZipFile(archive) as files:
        files.extractall(folder)
        with loaded(Path(folder).resolve(), digest) as extension:
            manifest = extension.manifest
            print(f"{manifest.display_name or manifest.slug} ({manifest.slug} {manifest.version}), sha256 {digest}")
            for definition in extension.definitions:
                offered = {**definition, "name": function_name(manifest.slug, definition["name"])}
                print(json.dumps(offered, indent=2, ensure_ascii=False))
    print(VERDICT.format(archive=archive.relative_to(ROOT)))


if __name__ == "__main__":
    main()
