"""The project's zip, as `unzip` leaves it."""

import re
import subprocess
import time

import pytest


@pytest.mark.parametrize("starter", ["pure-function", "web-api"])
@pytest.mark.parametrize("zone", ["UTC-14", "UTC+12"])
def test_unzip_gives_a_usable_repository(toolsmith, tmp_path, monkeypatch, starter, zone):
    monkeypatch.setenv("TZ", zone)
    assert toolsmith("new", f"starter={starter}", "--out", tmp_path / "project.zip").returncode == 0
    subprocess.run(["unzip", "-q", "project.zip", "-d", "out"], cwd=tmp_path, check=True)
    (root,) = (tmp_path / "out").iterdir()

    files = [path for path in root.rglob("*") if not path.is_dir()]
    assert {path.name for path in files if path.stat().st_mode & 0o100} == {"in-venv.sh", "run-tests.sh"}
    for path in files:
        assert not path.is_symlink()
        assert path.stat().st_mtime < time.time() - 26 * 3600
        assert b"\r" not in path.read_bytes()
    assert "${{ matrix.python }}" in (root / ".github/workflows/test.yml").read_text()
    assert "${{ github.token }}" in (root / ".github/workflows/release.yml").read_text()

    for page in root.rglob("*.md"):
        for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), (page, link)
