"""Fills fuzz/corpus with the conformance corpus, in the form that each target takes, and with a dictionary."""

import json
import re
import shutil
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
CONFORMANCE = FUZZ.parent / "tests/conformance"
MODULES = FUZZ.parent / "tests/python/designs/modules"
# Larger archives slow every run, and hold nothing that the small ones lack.
LARGEST_ZIP = 16_384


def write(target: str, name: str, contents: bytes) -> None:
    path = FUZZ / "corpus" / target / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)


def write_dictionary() -> None:
    """List the short strings in the library's source. Without a sanitizer, libFuzzer cannot see them being compared."""
    sources = (path.read_text(encoding="utf-8") for path in (FUZZ.parent / "src").rglob("*.rs"))
    words = {word for source in sources for word in re.findall(r'"[\w$./+-]{2,40}"', source, re.ASCII)}
    (FUZZ / "corpus/words.dict").write_text("\n".join(sorted(words)), encoding="ascii")


def main() -> None:
    shutil.copytree(FUZZ / "seeds", FUZZ / "corpus", dirs_exist_ok=True)
    shutil.copytree(MODULES, FUZZ / "corpus/import_python", dirs_exist_ok=True)
    shutil.copytree(FUZZ.parent / "tests/openapi", FUZZ / "corpus/openapi", dirs_exist_ok=True)
    for archive in (CONFORMANCE / "archives").iterdir():
        if archive.stat().st_size <= LARGEST_ZIP:
            write("zip", archive.name, archive.read_bytes())
    for line in (CONFORMANCE / "manifests.jsonl").read_bytes().splitlines():
        case = json.loads(line)
        write("manifest", case["id"], case["pyproject"].encode())
    for line in (CONFORMANCE / "code.jsonl").read_bytes().splitlines():
        case = json.loads(line)
        for path, text in case["files"].items():
            if path.endswith("/tools.py"):
                write("python", case["id"], text.encode())
    write_dictionary()


if __name__ == "__main__":
    main()
