"""PyYAML reads back what publishing writes, with every value as text."""

import itertools
import random
from urllib.parse import parse_qs, urlsplit

import yaml

SLUGS = ["tide-times", "no", "on", "null", "true", "y", "e1", "nan", "inf"]
VERSIONS = ["1.0.0", "1.10", "1", "010", "1.0", "2026.1", "1!2.0", "1.0+a.1", "1-1", "0b1", "1.0rc1"]
NAMES = [
    'Pat "Doc" O\'Neil',
    "Jörg Ångström 😀",
    "a: b #c",
    "C:\\Users",
    "{{ x }}",
    "*a",
    "2026-01-31",
    "1:30",
    "~",
    "=",
]


def test_every_value_comes_back_as_text(probe):
    cases = list(itertools.product(SLUGS, VERSIONS))
    for (slug, version), texts in zip(cases, probe(["listing", *case, "Pat"] for case in cases), strict=True):
        assert yaml.safe_load(texts["entry"]) == {
            "slug": slug,
            "version": version,
            "publisher": slug,
            "archive_url": "https://example.com/a.zip?b=c&d#e",
            "sha256": "1" * 64,
        }
        assert yaml.safe_load(texts["client"])["spec"]["extensions"] == [slug]
        query = parse_qs(urlsplit(texts["link"]).query)
        assert query == {"filename": [f"extensions/{slug}/{version}.yaml"], "value": [texts["entry"]]}


def test_any_name_stays_text(probe):
    chance = random.Random(5)
    alphabet = [*"0011789abxeE__..::--+ #'\"\\!,%\t\n\x00\x7f\x85\u2028é"]
    names = NAMES + ["".join(chance.choices(alphabet, k=chance.randint(1, 6))) for _ in range(2000)]
    for name, texts in zip(names, probe(["listing", "a", "1", name] for name in names), strict=True):
        record = {"id": "a", "name": name, "badge": "community"}
        assert yaml.safe_load("publishers:\n" + texts["publisher"]) == {"publishers": [record]}
        assert name in yaml.safe_load(texts["client"])["metadata"]["description"]


def test_an_entry_is_verified_as_pyyaml_reads_it(probe):
    def is_text(entry):
        try:
            return isinstance(yaml.safe_load(entry)["publisher"], str)
        except (yaml.YAMLError, ValueError):
            return False

    chance = random.Random(6)
    pieces = [*"0011789abxeE__..:-+~=", "no", "Off", "null", "inf", "2026-01-31", "T10:00:00"]
    values = {"".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(3000)}
    entries = [f"publisher: {value}\n" for value in sorted(values)]
    answers = probe(["entry", entry] for entry in entries)

    passes = [any("publisher" in check["title"] and not check["detail"] for check in checks) for checks in answers]
    assert [entry for entry, passed in zip(entries, passes, strict=True) if passed != is_text(entry)] == []
