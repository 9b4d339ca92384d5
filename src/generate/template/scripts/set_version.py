"""Stamp a version into pyproject.toml: set_version.py VERSION."""

import re
import sys
import tomllib
from pathlib import Path

MANIFEST = Path(__file__).resolve().parent.parent / "pyproject.toml"


def set_version(version: str) -> None:
    """Rewrite ``[project].version`` and nothing else."""
    if not re.fullmatch(r"[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?", version):
        sys.exit(f"{version!r} is not a version such as 1.2.3.")
    text = MANIFEST.read_bytes().decode()
    wanted = tomllib.loads(text)
    wanted["project"]["version"] = version
    for line in re.finditer(r"""^[ \t]*version[ \t]*=[ \t]*["']([^"'\n]*)""", text, re.MULTILINE):
        stamped = text[: line.start(1)] + version + text[line.end(1) :]
        if tomllib.loads(stamped) == wanted:
            MANIFEST.write_bytes(stamped.encode())
            return
    sys.exit('pyproject.toml has no line such as version = "0.0.0" under [project].')


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    set_version(sys.argv[1])
    print(f"version = {sys.argv[1]}")
