"""Our zip reader and writer, held against Python's zipfile."""

import hashlib
import io
import json
import os
import random
import re
import stat
import struct
import subprocess
import tomllib
import zipfile
import zlib
from pathlib import Path, PurePosixPath

import pytest

CORPUS = Path(__file__).resolve().parents[1] / "conformance"
MANIFEST = (
    '[project]\nname = "demo"\nversion = "1.0.0"\n'
    '[tool.smarter]\nslug = "demo"\npackage = "demo"\ntools = ["demo.tools:Hello"]\n'
)
PROJECT = {"pyproject.toml": MANIFEST, **json.loads((CORPUS / "base.json").read_text()), "demo/é.txt": ""}
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_ZSTANDARD]
MUTANTS = 60_000 if os.environ.get("TOOLSMITH_EXHAUSTIVE") else 2_000
EXPANDED_LIMIT = 50 << 20
ZSTANDARD_FRAME = b"\x28\xb5\x2f\xfd"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def zipped(members, method=zipfile.ZIP_DEFLATED, extra=b""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members:
            info = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            info.external_attr, info.extra = 0o644 << 16, extra and extra(name)
            archive.writestr(info, text, method)
    return buffer.getvalue()


def unicode_path_field(name):
    data = struct.pack("<BL", 1, zlib.crc32(name.encode())) + name.encode()
    return struct.pack("<HH", 0x7075, len(data)) + data


def files_in(archive):
    return [info for info in archive.infolist() if not info.is_dir()]


def members_in_python(data):
    def digest(info):
        try:
            return hashlib.sha256(archive.read(info)).hexdigest() if info.file_size <= EXPANDED_LIMIT else None
        except Exception:
            return None

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:
        return None
    return [[info.filename, digest(info)] for info in files_in(archive)]


def passes_in_python(data):
    """Whether the archive passes Smarter's first stage and has a manifest, by the documented rules."""
    members = members_in_python(data)
    if not members or any(digest is None for _, digest in members):
        return False
    archive = zipfile.ZipFile(io.BytesIO(data))
    files, names = files_in(archive), [name for name, _ in members]
    paths = [PurePosixPath(name) for name in names]
    if (
        len(set(names)) < len(names)
        or sum(info.file_size for info in files) > EXPANDED_LIMIT
        or any(stat.S_ISLNK(info.external_attr >> 16) for info in files)
        or any(not path.parts or path.is_absolute() or ".." in path.parts or ":" in path.parts[0] for path in paths)
        or any("\\" in name or any(len(part.encode()) > 255 for part in name.split("/")) for name in names)
        or set(paths) & {folder for path in paths for folder in path.parents}
    ):
        return False
    tops = {path.parts[0] for path in paths}
    root = "" if "pyproject.toml" in names or len(tops) > 1 else f"{tops.pop()}/"
    try:
        package = tomllib.loads(archive.read(f"{root}pyproject.toml").decode())["tool"]["smarter"]["package"]
    except (KeyError, ValueError):
        return False
    return f"{root}{package}/__init__.py" in names


def with_changed_bytes(data, chance):
    data = bytearray(data)
    records = [found.start() for found in re.finditer(rb"PK(\x01\x02|\x03\x04|\x05\x06|\x06\x06|\x06\x07)", data)]
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        # Most changes go to the headers, where readers differ.
        at = chance.choice(records) + chance.randrange(64) if chance.random() < 0.75 else chance.randrange(len(data))
        at = min(at, len(data) - 1)
        match chance.randrange(8):
            case 0 | 1 | 2:
                data[at] ^= 1 << chance.randrange(8)
            case 3:
                data[at] = (data[at] + chance.choice([-1, 1])) % 256
            case 4:
                data[at] = chance.choice(b"\0\xff\x08\x09\x0c\x0e\x5d/.\\")
            case 5:
                data[at : at + 4] = chance.choice([b"\0", b"\xff"]) * 4
            case 6:
                data[at : at + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
            case _:
                data = bytearray(chance.choice([chance.randbytes(7) + data, data + chance.randbytes(7), data + data]))
    return bytes(data)


def with_changed_names(chance):
    def respelt(name):
        slash = chance.choice(["//", "/./", "\\", "/../", ":/", "/x/"])
        return chance.choice(
            [f"./{name}", f"/{name}", f"{name}/", f"{name}/x", name.replace("/", slash, 1), name.title()]
        )

    top = chance.choice(["", "", "top/", "top/", "a/b/", "a:b/"])
    members = [(top + name, text) for name, text in PROJECT.items()]
    for _ in range(chance.randrange(1, 3)):
        name, text = chance.choice(members)
        if chance.random() < 0.5:
            members.remove((name, text))
        members.insert(chance.randrange(len(members)), (chance.choice([respelt(name)] * 4 + [name, ".", "top"]), text))
    return zipped(members)


def test_mutated_zips_have_the_same_members_and_verdict(probe, tmp_path):
    recorded = ["bsdtar-zip64", "infozip-zip64", "infozip-streamed-data-descriptors", "infozip-comment", "name-cp437"]
    seeds = [zipped(PROJECT.items(), method) for method in METHODS] + [
        zipped(PROJECT.items(), extra=unicode_path_field)
    ]
    seeds += [(CORPUS / f"archives/{name}.zip").read_bytes() for name in recorded]
    chance = random.Random(1)
    mutants = seeds + [with_changed_bytes(chance.choice(seeds), chance) for _ in range(MUTANTS)]
    mutants += [with_changed_names(chance) for _ in range(MUTANTS // 4)]
    paths = [tmp_path / f"{number}.zip" for number in range(len(mutants))]
    for path, data in zip(paths, mutants, strict=True):
        path.write_bytes(data)

    answers = probe([["archive", str(path)] for path in paths])
    passes = [answer["stages"]["archive"] == answer["stages"]["manifest"] == "passed" for answer in answers]
    differing = [
        path
        for path, data, answer, passed in zip(paths, mutants, answers, passes, strict=True)
        if answer["members"] != members_in_python(data) or passed != passes_in_python(data)
    ]
    # Our Zstandard decoder is not Python's, and the two judge a few damaged frames differently.
    assert len(differing) <= MUTANTS // 10_000, differing
    assert all(ZSTANDARD_FRAME in path.read_bytes() for path in differing), differing
    assert 0.15 < sum(passes) / len(passes) < 0.85


def test_a_release_has_the_headers_that_zipfile_writes(toolsmith, tmp_path):
    for name, text in PROJECT.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "demo/tools.py").chmod(0o755)
    assert toolsmith("package", cwd=tmp_path).returncode == 0

    def headers(data):
        # Only the deflated bytes may differ, for they depend on the implementation.
        fields = [name for name in zipfile.ZipInfo.__slots__ if not re.search("offset|compress_(size|level)", name)]
        archive = zipfile.ZipFile(io.BytesIO(data))
        return [([getattr(info, name) for name in fields], archive.read(info)) for info in archive.infolist()]

    ours = tmp_path / "dist/demo-1.0.0.zip"
    order = ["pyproject.toml", "demo/__init__.py", "demo/hooks.py", "demo/tools.py", "demo/é.txt"]
    assert headers(ours.read_bytes()) == headers(zipped((name, PROJECT[name]) for name in order))
    subprocess.run(["unzip", "-tq", ours], check=True)
