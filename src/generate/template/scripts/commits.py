"""Check that a commit message is conventional: commits.py FILE."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

TYPES = ("feat", "fix", "perf", "revert", "docs", "test", "style", "refactor", "ci", "build", "chore")
MAX_HEADER = 72


@dataclass(frozen=True)
class Commit:
    """What a conventional message says."""

    type: str
    summary: str
    breaking: bool


def parse(message: str) -> Commit | None:
    """Read a message, or return ``None`` if it is not conventional."""
    header, _, body = message.strip().partition("\n")
    if header.startswith('Revert "'):  # As `git revert` words it.
        return Commit("revert", header, breaking=False)
    found = re.fullmatch(rf"({'|'.join(TYPES)})(?:\(([^()]+)\))?(!?): +(\S.*)", header.strip())
    if not found:
        return None
    kind, scope, mark, subject = found.groups()
    noted = re.search(r"^BREAKING[ -]CHANGES?:", body, re.MULTILINE)
    return Commit(kind, f"{scope}: {subject}" if scope else subject, breaking=bool(mark or noted))


def check(message: str) -> None:
    """Stop with an explanation unless a message, as git hands it to a hook, is acceptable."""
    header = next((line for line in message.splitlines() if line.strip() and not line.startswith("#")), "")
    if header.startswith(("Merge ", 'Revert "', 'Reapply "', "fixup! ", "squash! ", "amend! ")):
        return
    if not parse(header):
        sys.exit(f"Start the message with a type, as in 'fix: round minutes up'. The types: {', '.join(TYPES)}.")
    if len(header) > MAX_HEADER:
        sys.exit(f"The first line has {len(header)} characters, and may have {MAX_HEADER}.")


if __name__ == "__main__":
    check(Path(sys.argv[1]).read_text(encoding="utf-8-sig", errors="replace"))
