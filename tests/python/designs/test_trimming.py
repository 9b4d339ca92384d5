"""The generated client keeps any result within its limit, and the designer's preview shows that same result."""

import importlib
import json
from random import Random

import pytest

KEYS = ["id", "data", "a.b", "", "é", "omitted", "status", "k" * 150]


def json_value(random, depth):
    kind = random.choice(["text", "scalar"] + ["list", "object", "wide"] * (depth < 3))
    if kind == "text":
        return random.choice(["word ", "é", "😀", '"\n', "\x7f"]) * random.choice([0, 3, 40, 40, 3000])
    if kind == "list":
        return [json_value(random, depth + 1) for _ in range(random.choice([0, 1, 3, 8]))]
    if kind == "object":
        return {key: json_value(random, depth + 1) for key in random.sample(KEYS, random.randint(0, 4))}
    if kind == "wide":
        return {f"key {number}": [number] * 3 for number in range(random.choice([5, 200]))}
    return random.choice([None, True, -7, 2**60, 0.25])


def limits(random):
    keep = [random.choices(KEYS, k=random.randint(1, 2)) for _ in range(random.choice([0, 0, 5]))]
    return keep, random.choice([None, 2]), random.choice([2000, 5000, 20_000])


@pytest.fixture(scope="module")
def client(designed):
    [tool] = designed(recipe={"format": 2}).load().tools.values()
    return importlib.import_module("..client", tool.__module__)


def test_the_preview_is_what_the_client_returns(client, probe):
    cases = [(json_value(Random(seed), 0), *limits(Random(-seed))) for seed in range(400)]
    previews = probe(
        [
            "preview",
            json.dumps(sample),
            json.dumps({"keep": keep, "max_items": str(items or ""), "max_characters": str(size)}),
        ]
        for sample, keep, items, size in cases
    )
    shortened = 0
    for (sample, keep, items, size), preview in zip(cases, previews, strict=True):
        result = client.trim(sample, keep, items, size)
        assert preview == {"result": result, "before": len(json.dumps(sample)), "after": len(json.dumps(result))}
        assert preview["after"] <= size
        shortened += preview["before"] > size
    assert shortened > 50


def test_an_object_with_none_of_the_chosen_fields_is_kept_whole(client):
    coins = {"ethereum": {"usd": 2, "blurb": "long"}}
    assert client.trim(coins, ["bitcoin.usd"]) == coins
    assert client.trim([{"coins": coins, "note": "a"}], ["coins.bitcoin.usd"]) == [{"coins": coins}]
