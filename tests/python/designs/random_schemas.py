"""JSON Schemas as generators emit them, each with a way to draw values that it may or may not take."""

from random_designs import NAMES

WORDS = ["", "a", "abc", "ABC", "hello world", "x" * 12, "2030-01-31", "2030-02-30", "é😀"]
NUMBERS = [-10, -1, 0, 2, 3, 5, 10, 11, 100]
SCALARS = [
    ({"type": "string"}, WORDS),
    ({"type": "string", "minLength": 2, "maxLength": 5}, WORDS),
    ({"type": "string", "pattern": "^[a-z]+$"}, WORDS),
    ({"type": "string", "pattern": r"\d{2}-", "default": "12-"}, WORDS),
    ({"type": "string", "format": "date"}, WORDS[1:]),
    ({"type": "string", "enum": ["a", "hello world", ""], "default": ""}, WORDS),
    ({"type": ["string", "null"], "enum": ["abc", None]}, [*WORDS, None]),
    ({"type": ["integer", "null"], "minimum": 0}, [*NUMBERS, None]),
    ({"type": ["string", "integer"], "maxLength": 3, "maximum": 3}, WORDS + NUMBERS),
    ({"type": "integer", "exclusiveMinimum": 2, "maximum": 10.5}, NUMBERS),
    ({"type": "integer", "multipleOf": 5, "default": 5}, NUMBERS),
    ({"type": "number", "minimum": 0.5, "exclusiveMaximum": 10}, [*NUMBERS, 0.25, 0.5, 9.75]),
    ({"allOf": [{"type": "integer", "minimum": 0}, {"minimum": 3, "maximum": 10}]}, NUMBERS),
    ({"type": "boolean"}, [True, False]),
    ({"enum": [2, 3, "a"]}, NUMBERS + WORDS),
    ({"const": "abc"}, WORDS),
    ({"oneOf": [{"const": "a", "description": "The first."}, {"const": "abc"}]}, WORDS),
    ({}, [*WORDS, None, [1], {"a": None}]),
    ({"type": "object"}, [{}, {"a": [1, {"b": None}]}]),
]


class Schemas:
    def __init__(self, random):
        self.random = random
        self.definitions = {}

    def root(self):
        schema, draw = self.object(0)
        return schema | {"$defs": self.definitions}, draw

    def any(self, depth):
        compounds = [self.object, self.list, self.map, self.nullable, self.tagged, self.reference]
        if depth < 3 and self.random.random() < 0.4:
            return self.random.choice(compounds)(depth + 1)
        schema, values = self.random.choice(SCALARS)
        return schema, lambda: self.random.choice(values)

    def object(self, depth):
        properties = {name: self.any(depth) for name in self.random.sample(NAMES, self.random.randint(1, 3))}
        schema = {"type": "object", "properties": {name: schema for name, (schema, _) in properties.items()}}
        schema["required"] = [name for name in properties if self.random.random() < 0.5]
        schema |= self.random.choice([{}, {"additionalProperties": False}])
        draws = {name: draw for name, (_, draw) in properties.items()}

        def draw():
            other = {"other": 1} if self.random.random() < 0.1 else {}
            return {name: draw() for name, draw in draws.items() if self.random.random() < 0.75} | other

        return schema, draw

    def list(self, depth):
        item, draw = self.any(depth)
        schema = {"type": "array", "items": item} | self.random.choice([{}, {"minItems": 1, "maxItems": 2}])
        return schema, lambda: [draw() for _ in range(self.random.randint(0, 3))]

    def map(self, depth):
        item, draw = self.any(depth)
        return {"type": "object", "additionalProperties": item}, lambda: {"key": draw()}

    def nullable(self, depth):
        schema, draw = self.any(depth)
        return {"anyOf": [schema, {"type": "null"}]}, lambda: draw() if self.random.random() < 0.7 else None

    def tagged(self, depth):
        variants = {tag: self.object(depth) for tag in ("one", "two")}
        for tag, (schema, _) in variants.items():
            schema["properties"]["tag"] = {"const": tag}
            schema["required"].append("tag")

        def draw():
            tag = self.random.choice(sorted(variants))
            return variants[tag][1]() | {"tag": tag}

        return {"oneOf": [schema for schema, _ in variants.values()]}, draw

    def reference(self, depth):
        schema, draw = self.any(depth)
        name = f"Part{len(self.definitions)}"
        self.definitions[name] = schema
        return {"$ref": f"#/$defs/{name}", "description": "A part."}, draw
