"""An imported tool takes what a JSON Schema validator takes, and refuses what it refuses."""

import json
import re
from collections import Counter
from random import Random

import pytest
from jsonschema import Draft202012Validator
from pydantic import ValidationError
from random_schemas import Schemas

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def reaching(standin, tool, arguments):
    """What a tool gets after Smarter's two validations, or None if they refuse."""
    try:
        first = tool.arguments_model.model_validate(arguments)
    except ValidationError:
        return None
    assert standin.calls.validate_again(first) == first
    return first.model_dump(mode="json", by_alias=True, exclude_unset=True)


def import_schemas(designed, schemas):
    definitions = [{"name": f"t{n}", "description": "A tool.", "parameters": each} for n, each in enumerate(schemas)]
    project = designed(definitions=definitions)
    return list(project.load().tools.values()), project.notes


@pytest.mark.parametrize("seed", range(3))
def test_random_schemas_agree_with_a_validator(designed, standin, seed):
    random = Random(seed)
    cases = [Schemas(random).root() for _ in range(100)]
    tools, _ = import_schemas(designed, [schema for schema, _ in cases])
    verdicts = Counter()
    for tool, (schema, draw) in zip(tools, cases, strict=True):
        validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
        for arguments in (draw() for _ in range(40)):
            is_valid = validator.is_valid(arguments)
            verdicts[is_valid] += 1
            assert reaching(standin, tool, arguments) == (arguments if is_valid else None), json.dumps(schema)
    assert min(verdicts[True], verdicts[False]) > 500


def of(**properties):
    return {"type": "object", "properties": properties}


TREE = of(name={"type": "string"}, children={"type": "array", "items": {"$ref": "#"}})
EITHER = {
    "oneOf": [of(by={"const": by}, **{by: {"type": "string"}}) | {"required": ["by", by]} for by in ("id", "url")]
}


@pytest.mark.parametrize(
    ("schema", "taken", "refused", "note"),
    [
        (of(a={"type": "string", "pattern": "^(?!x)", "maxLength": 3}), {"a": "abc"}, {"a": "abcd"}, "look-ahead"),
        (of(a={"type": "string", "pattern": r"^[\w-]{1,500}$"}), {"a": "a-b"}, {"a": "a b"}, "became"),
        (TREE, {"children": [{"children": [{"name": "a"}]}]}, {"children": [1]}, "repeats a schema"),
        (EITHER, {"by": "url", "url": "a"}, {"by": "name"}, "merged"),
        (of(a={"type": "integer", "minimum": 1, "default": 0}), {}, {"a": 0}, "the default `0` was left out"),
        (of(a={"type": "array", "prefixItems": [{"type": "integer"}], "items": False}), {"a": [1]}, {"a": 1}, "prefix"),
        (of(a={"$ref": "other.json#/a"}) | {"required": ["a"]}, {"a": [1]}, {}, "cannot be followed"),
        (of(a={"type": "string", "format": "date-time"}), {"a": "2030-01-31T01:00:00+01:00"}, {"a": 1}, "format"),
        (of(a={"type": "null"}) | {"required": ["a", "b"]}, {"a": None, "b": 1}, {"a": None}, "only be null"),
        (of(**{"": {"type": "integer"}, " a": {"type": "integer"}}), {"": 1, " a": 2}, {"": "x"}, ""),
        (of(a={"type": "array", "items": {"type": "string"}, "uniqueItems": True}), {"a": ["b"]}, {"a": "b"}, "unique"),
    ],
)
def test_what_cannot_be_carried_over_is_listed(designed, standin, schema, taken, refused, note):
    [tool], notes = import_schemas(designed, [schema])
    assert reaching(standin, tool, taken) == taken
    assert reaching(standin, tool, refused) is None
    assert note in notes


PATTERN_PARTS = [
    *"ab1-&~ <>]}{,é",
    *(r"\d", r"\w", r"\s", r"\W", r"\.", r"\-", r"\/", r"\<", r"\u0061", r"\x31", r"\b", r"\\", r"\p{L}", r"\1", r"\Z"),
    *(
        "[",
        "[",
        "]",
        "[^",
        "a-z",
        "(",
        "(?:",
        "(?=",
        ")",
        ")",
        "|",
        "*",
        "+",
        "?",
        "{2}",
        "{1,3}",
        "{2,}",
        "^",
        "$",
        ".",
    ),
]


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_pattern_that_is_kept_compiles_and_means_the_same(designed, standin):
    random = Random(0)
    patterns = ["".join(random.choices(PATTERN_PARTS, k=random.randint(1, 7))) for _ in range(3000)]
    patterns += [
        f"^{part}{{1,{count}}}$" for part in (r"\w", r"\d", r"[\w\s]", ".", "[a-z]") for count in (150, 700, 6000)
    ]
    texts = ["".join(random.choices("ab1z-&~ <]{.[", k=random.randint(1, 4))) for _ in range(30)]
    rows = [
        {f"p{n}": {"type": "string", "pattern": each} for n, each in enumerate(patterns[start : start + 100])}
        for start in range(0, len(patterns), 100)
    ]
    tools, _ = import_schemas(designed, [of(**row) for row in rows])
    compared = 0
    for tool, row in zip(tools, rows, strict=True):
        validator = tool.arguments_model.__pydantic_validator__
        for name, schema in tool.parameters()["properties"].items():
            if "pattern" in schema["anyOf"][0] and (original := compiled(row[name]["pattern"])):
                compared += 1
                for text in texts:
                    assert validator.isinstance_python({name: text}) == bool(original.search(text)), (original, text)
    assert compared > 1000


def compiled(pattern):
    """None where Python's own syntax is not JSON Schema's."""
    try:
        return None if "[^]" in pattern or "{," in pattern else re.compile(pattern)
    except re.error:
        return None
