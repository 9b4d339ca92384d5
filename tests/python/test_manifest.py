"""The manifest's reader agrees with `tomllib`, Pydantic and Python's own conversions on seeded, generated input."""

import json
import random
import tomllib

import pytest
from pydantic import TypeAdapter

MANIFEST = """\
[project]
name = "demo"
version = "1"
[tool.smarter]
slug = "demo"
package = "demo"
tools = ["demo.tools:Hello"]
"""
KEYS = ["a", "a", "b", "a.a", "a.b", "b.a", "a.b.a", '"a"', "a . 'b'"]
SCALARS = [
    *["1", "-0", "+1_0", "0x1F", "0o7", "0b1", "1.5", "1e-3", "-inf", "nan", "true"],
    *["2024-02-29", "2024-02-29T07:30:00Z", "2024-02-29 07:30:59.5+23:59", "07:30:00", "07:30", "0001-01-01"],
    *['"a#b"', r'"\u00e9\n"', r'"\x41\e"', "'a\\'", '"""\na\\\n "b"""""', "'''a\n''''", '"“a”"'],
]
NOISE = [*" \t\n\r,.=[]{}\"'#\\_-+:019aexTZ\x00\x7fé“”\u00a0\ufeff\u0660", "\r\n", ""]


def value(chance, depth=0):
    shape = chance.random() if depth < 3 else 1
    if shape < 0.15:
        return (
            "["
            + chance.choice([", ", ", # c\n"]).join(value(chance, depth + 1) for _ in range(chance.randrange(3)))
            + "]"
        )
    if shape < 0.3:
        pairs = (f"{chance.choice(KEYS)} = {value(chance, depth + 1)}" for _ in range(chance.randrange(3)))
        return "{" + chance.choice([", ", ", ", ", # c\n"]).join(pairs) + chance.choice(["}", " }", " }", ",}"])
    return chance.choice(SCALARS)


def document(chance):
    forms = ["[{}]", "[[{}]]", "{} = {}", "{} = {} # c"]
    lines = [chance.choice(forms).format(chance.choice(KEYS), value(chance)) for _ in range(chance.randint(1, 5))]
    text = chance.choice(["\n", "\r\n"]).join(lines)
    for _ in range(chance.choice([0, 0, 1, 2])):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(NOISE) + text[at + chance.randrange(2) :]
    return text + "\n" + MANIFEST


def accepts(answer):
    return all(finding["severity"] != "refused" for finding in answer["findings"])


def attempt(convert, argument):
    try:
        return convert(argument)
    except ValueError:
        return None


def numerals(alphabet):
    chance = random.Random(8)
    return sorted({"".join(chance.choices(alphabet, k=chance.randint(1, 5))) for _ in range(2500)})


def test_toml_is_read_as_tomllib_reads_it(probe):
    chance = random.Random(10)
    texts = [document(chance) for _ in range(6000)]
    verdicts = [accepts(answer) for answer in probe(["manifest", text] for text in texts)]

    wrong = [text for text, ours in zip(texts, verdicts, strict=True) if ours != bool(attempt(tomllib.loads, text))]
    assert wrong == []
    assert 1000 < sum(verdicts) < 5000


def test_a_timeout_in_quotes_is_read_as_pydantic_reads_it(probe):
    texts = numerals([*"000125__.+- e\x1c\u00a0\uff13"])
    answers = probe(["manifest", f"{MANIFEST}timeout = {json.dumps(text)}"] for text in texts)

    seconds = [attempt(TypeAdapter(int).validate_python, text) for text in texts]
    expected = {text: number if number in range(1, 301) else None for text, number in zip(texts, seconds, strict=True)}
    assert {text: answer["timeout"] for text, answer in zip(texts, answers, strict=True)} == expected


@pytest.mark.parametrize(("kind", "convert"), [("integer", int), ("float", float)])
def test_a_default_in_quotes_is_converted_as_python_converts_it(probe, kind, convert):
    texts = numerals([*"00125__.+- eE\x1c\u00a0\u0664\uff13²Ⅷ", "inf", "NaN", "infinity"])
    setting = f'{MANIFEST}[[tool.smarter.settings]]\nname = "a"\ntype = "{kind}"\ndefault = '
    answers = probe(["manifest", setting + json.dumps(text)] for text in texts)

    expected = {text: attempt(convert, text) is not None for text in texts}
    assert {text: accepts(answer) for text, answer in zip(texts, answers, strict=True)} == expected


def test_a_number_matches_the_choice_that_python_prints_for_it(probe):
    numbers = ["2.0", "1e15", "1e16", "1e-4", "1e-5", "1.5e300", "-0.0", "0x10", "+1_000", "-0", "9" * 50, "true"]
    setting = f'{MANIFEST}[[tool.smarter.settings]]\nname = "a"\ntype = "choice"\n'
    texts = [f'{setting}default = {text}\nchoices = ["{tomllib.loads(f"a = {text}")["a"]}"]' for text in numbers]

    assert all(accepts(answer) for answer in probe(["manifest", text] for text in texts))
