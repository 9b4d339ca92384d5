"""Sizes a tool's result for an LLM."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from pydantic import JsonValue

MAX_RESULT_CHARACTERS = 20_000
"""The size above which :func:`trim` shortens a result."""

_NOTE_CHARACTERS = 1000
_MEMBER_CHARACTERS = 100


def trim(
    response: JsonValue,
    keep: Sequence[str | Sequence[str]] = (),
    max_items: int | None = None,
    max_characters: int = MAX_RESULT_CHARACTERS,
) -> JsonValue:
    """Cut a response down to what the LLM needs.

    :param response: What an API or a function returned.
    :param keep: The fields to keep, like ``"data.id"``, or as a list of keys if one has a dot. By default, all.
        An object that has none of them is kept whole, since it is not the response that was expected.
    :param max_items: The most items that any list keeps.
    :param max_characters: The size above which lists, texts and objects are shortened.
    :returns: JSON data. If anything was capped or shortened, its ``omitted`` key says what.
    """
    paths = [keys.split(".") if isinstance(keys, str) else keys for keys in keep]
    omitted: Counter[tuple[str, str]] = Counter()
    result = _select(response, paths, max_items, "", omitted)
    if not omitted and _size(result) <= max_characters:
        return result
    result = _fit(result, max_characters - _NOTE_CHARACTERS, "", omitted)
    notes: JsonValue = [
        f"{count} {unit}{'s' if count > 1 else ''} of {path[1:] if path else 'the result'}"
        for (path, unit), count in omitted.items()
    ]
    notes = _fit(notes, _NOTE_CHARACTERS - _MEMBER_CHARACTERS, "", Counter())
    if isinstance(result, dict) and "omitted" not in result:
        return {**result, "omitted": notes}
    return {"result": result, "omitted": notes}


def _select(
    value: JsonValue, keep: list[Sequence[str]], max_items: int | None, path: str, omitted: Counter[tuple[str, str]]
) -> JsonValue:
    """Return the fields to keep, with each list capped."""
    if isinstance(value, list):
        _record(omitted, path, "item", len(value) - len(value[:max_items]))
        return [_select(item, keep, max_items, path, omitted) for item in value[:max_items]]
    if not isinstance(value, dict):
        return value
    keep = keep if all(keep) and any(keys[0] in value for keys in keep) else []
    inner = {key: [keys[1:] for keys in keep if keys[0] == key] for key in value}
    kept = [key for key in value if inner[key] or not keep]
    return {key: _select(value[key], inner[key], max_items, f"{path}.{key}", omitted) for key in kept}


def _fit(value: JsonValue, room: int, path: str, omitted: Counter[tuple[str, str]]) -> JsonValue:
    """Return as much of a value as fits. A list keeps whole items where it can."""
    if _size(value) <= room:
        return value
    if isinstance(value, str):
        text = value[:room]
        while text and _size(text) > room:
            text = text[: len(text) * room // _size(text)]
        _record(omitted, path, "character", len(value) - len(text))
        return text
    if isinstance(value, list):
        items = value[: _count_within((_size(item) + 2 for item in value), room) or 1]
        _record(omitted, path, "item", len(value) - len(items))
        return [_fit(item, max(room - 2, 0), path, omitted) for item in items]
    return _fit_object(value, room, path, omitted) if isinstance(value, dict) else value


def _fit_object(value: dict[str, JsonValue], room: int, path: str, omitted: Counter[tuple[str, str]]) -> JsonValue:
    """Share the room among an object's members, so that a small one, such as a cursor, stays whole."""
    count = _count_within((_size(key) + 4 + min(_size(item), _MEMBER_CHARACTERS) for key, item in value.items()), room)
    _record(omitted, path, "field", len(value) - count)
    kept = dict(list(value.items())[:count])
    room -= sum(_size(key) + 4 for key in kept)
    for done, key in enumerate(sorted(kept, key=lambda key: _size(kept[key]))):
        kept[key] = _fit(kept[key], room // (count - done), f"{path}.{key}", omitted)
        room = max(room - _size(kept[key]), 0)
    return kept


def _record(omitted: Counter[tuple[str, str]], path: str, unit: str, count: int) -> None:
    """Count what was left out at a path."""
    if count:
        omitted[path, unit] += count


def _count_within(sizes: Iterable[int], room: int) -> int:
    """Return how many of the first sizes fit in the room together."""
    return sum(total <= room for total in accumulate(sizes))


def _size(value: JsonValue) -> int:
    """Return the size of a result as Smarter measures it."""
    return len(json.dumps(value))
