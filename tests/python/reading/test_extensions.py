"""Realistic extensions, and the slips that follow a refactor, judged by really loading them.

Each file of extensions/ is one package, model-written. `=== path` starts a file; `tools` and `manifest` hold the entry
points and the rest of `[tool.smarter]`. Each line under `slips` is `outcome | path | old | new`, where the outcome is
`refused`, or the rule that says what breaks later.
"""

import re
from pathlib import Path

import pytest
from judging import judge, manifest

EXTENSIONS = sorted(Path(__file__).with_name("extensions").glob("*.txt"))


def read(path):
    """The project's files, and each slip's outcome and files."""
    _, *parts = re.split(r"^=== (.+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = {"__init__.py": "", **dict(zip(parts[::2], parts[1::2], strict=True))}
    project = manifest(path.stem, sections.pop("tools").split(), sections.pop("manifest", ""))
    lines = sections.pop("slips").splitlines()
    files = {"pyproject.toml": project, **{f"{path.stem}/{name}": text for name, text in sections.items()}}
    slips = []
    for outcome, name, old, new in (re.split(r" \|(?: |$)", line.replace("\\n", "\n")) for line in lines):
        name = name if name in files else f"{path.stem}/{name}"
        assert old in files[name]
        slips.append((outcome, {**files, name: files[name].replace(old, new, 1)}))
    return files, slips


@pytest.mark.parametrize("path", EXTENSIONS, ids=lambda path: path.stem)
def test_an_extension_is_valid_and_its_slips_are_found(probe, path):
    files, slips = read(path)
    whole, *slipped = judge(probe, [files, *(files for _, files in slips)])

    assert whole.tools and whole.is_settled and not whole.is_wrong and not whole.rules("breaks"), str(whole)
    for (outcome, _), judgement in zip(slips, slipped, strict=True):
        assert judgement.is_settled and not judgement.is_wrong, str(judgement)
        assert (judgement.tools is None) == (outcome == "refused"), str(judgement)
        assert outcome == "refused" or outcome in judgement.rules("breaks"), str(judgement)
