"""Makes up a tool's arguments from its definition alone, as an LLM must."""

import math
import re
from random import Random
from typing import Any

from rstr.xeger import Xeger

FORMATS = {
    "byte": "YSB0ZXh0",
    "date": "2030-01-31",
    "date-time": "2030-01-31T12:00:00Z",
    "duration": "P1D",
    "email": "someone@example.com",
    "hostname": "example.com",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "time": "12:00:00Z",
    "uri": "https://example.com/a?b=c",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
}
# Each of these characters is lost or misread if it is not encoded.
PLAIN_TEXT = "a&b=c+d %e"


class Arguments:
    """The values for one definition: the fewest that it takes, or with `fill`, every optional one too."""

    def __init__(self, definition: dict[str, Any], fill: bool) -> None:
        self.definition, self.fill, self.random = definition, fill, Random(0)

    def draw(self) -> Any:
        return self.value(self.definition)

    def value(self, schema: dict[str, Any]) -> Any:
        if "$ref" in schema:
            return self.value(self.definition["$defs"][schema["$ref"].rpartition("/")[2]])
        if "anyOf" in schema:
            options = [option for option in schema["anyOf"] if option.get("type") != "null"]
            beside = {key: value for key, value in schema.items() if key != "anyOf"}
            return self.value(beside | (self.random.choice(options) if self.fill else options[0]))
        if "enum" in schema or "const" in schema:
            return schema["enum"][0] if "enum" in schema else schema["const"]
        match schema.get("type"):
            case "object":
                names = schema.get("properties", {}) if self.fill else schema.get("required", [])
                return {name: self.value(schema["properties"][name]) for name in names}
            case "array":
                return [self.value(schema["items"]) for _ in range(clamp(1, schema, "minItems", "maxItems"))]
            case "integer" | "number":
                return number(schema)
            case "boolean":
                return True
        return self.text(schema)

    def text(self, schema: dict[str, Any]) -> str:
        usual = FORMATS.get(schema.get("format", ""), PLAIN_TEXT)
        if "pattern" not in schema:
            length = clamp(len(usual), schema, "minLength", "maxLength")
            return usual.ljust(length, "x")[:length]
        # Random matches are tried until one also has the right length.
        candidates = (Xeger(self.random).xeger(schema["pattern"]) if attempt else usual for attempt in range(200))
        return next((text for text in candidates if fits(text, schema)), usual)


def fits(text: str, schema: dict[str, Any]) -> bool:
    is_plain = text.isprintable() and text.strip(".") != ""
    has_length = len(text) == clamp(len(text), schema, "minLength", "maxLength")
    return is_plain and has_length and re.search(schema["pattern"], text) is not None


def clamp(value: int, schema: dict[str, Any], least: str, most: str) -> Any:
    return min(max(value, schema.get(least, -math.inf)), schema.get(most, math.inf))


def number(schema: dict[str, Any]) -> Any:
    value = clamp(schema.get("multipleOf", 7), schema, "minimum", "maximum")
    return min(max(value, schema.get("exclusiveMinimum", -math.inf) + 1), schema.get("exclusiveMaximum", math.inf) - 1)
