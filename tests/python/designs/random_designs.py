"""Designs as the designer could make them, awkward names and texts included."""

import base64
import json

NAMES = [
    *("city", "limit", "userId", "user_id", "from", "from_", "max-results", "max_results", "_id", "schema", "json"),
    *(
        "copy",
        "register",
        "model_config",
        "model_dump",
        "model_name",
        "list",
        "str",
        "datetime",
        "date",
        "Field",
        "Config",
        "self",
    ),
    *("class", "None", "2fa", "first name", "天气", "é", "a.b", "$filter", 'say "hi"', "l", "arguments", "match"),
]
TEXTS = [
    *("Plain words.", 'Ends with a "quote"', '"Starts" with one', 'Three """ quotes', "C:\\Users\\", "It's 100%"),
    *("{{ x }} ${{ y }} $(id)", "<b>*a*</b> `c` d_ |e|", "# b: c", "1. First", "- item", "Jörg 😀 李", "Then::"),
    "Long. " * 40 + "End.",
]
PATTERNS = [r"^[A-Z]{3}$", r"^\d{4}-\d{2}$", r"^[\w.-]+@[\w-]+\.\w+$", "a|b", r'^"[^"]*"$', r"(?i)^ab(c|d)+$", r"\\"]
TOOL_NAMES = ["search", "search_arguments", "Search", "field", "none", "test_it", "value", "get_URL", "t" * 48]
HOOKS = ["pre_install", "post_install", "pre_upgrade", "post_upgrade", "on_enable", "on_disable", "post_uninstall"]
SETTING_DEFAULTS = {"string": TEXTS, "integer": ["007", "-3"], "float": ["1", "2.5e30"], "boolean": ["yes", "False"]}
STYLES = ["auto", "auto", "exploded", "comma", "space", "tab", "pipe", "deep_object", "json", "slashes"]
KEY, URL, USER, *API_IDS = range(1, 6)
MANIFEST = "apiVersion: smarter.sh/v1\nkind: LLMClient\nmetadata:\n  name: a\n  description: b\n  version: 1.0.0\nspec:\n  a: 1\n"


def design(random):
    tools = [tool(random, name) for name in random.sample(TOOL_NAMES, random.randint(1, 3))]
    apis = [api(random, id) for id in API_IDS]
    settings = [
        {"id": KEY, "name": "key", "kind": "secret", "required": True},
        {"id": URL, "name": "url", "kind": "url", "required": True},
        {"id": USER, "name": "a_rather_long_name_for_the_setting_that_holds_the_user"},
    ]
    settings.append({"name": "units", "kind": "choice", "choices": json.dumps(TEXTS[:3]), "default": TEXTS[1]})
    for kind in random.sample(sorted(SETTING_DEFAULTS), 2):
        default = random.choice(SETTING_DEFAULTS[kind])
        settings.append({"name": f"a_{kind}", "kind": kind, "default": default, "description": random.choice(TEXTS)})
    extras = {
        "switches": [{"name": "fast", "description": random.choice(TEXTS), "default": random.random() < 0.5}],
        "hooks": random.sample(HOOKS, 3),
        "dependencies": random.sample(["PyYAML", "requests", "python-dateutil", "pandas", "beautifulsoup4"], 2),
        "icon": {"base64": base64.b64encode(b"<svg xmlns='http://www.w3.org/2000/svg'/>").decode()},
        "docs": [{"name": "guide.md", "text": "# Guide\r\n\r\n{{ x }}"}],
        "manifests": [{"name": "client.yaml", "text": MANIFEST}],
    }
    extras = {key: extras[key] for key in extras if random.random() < 0.4}
    if any(each.get("work") == "function" for each in tools):
        extras["modules"] = [{"name": "logic.py", "text": "def run(**keywords: object) -> int:\n  return 1\n"}]
    return {"tools": tools, "apis": apis, "settings": settings} | extras


def api(random, id):
    return {
        "id": id,
        "name": random.choice(["API", "client", "class", *TEXTS]),
        "auth": random.choice(["none", "bearer", "header", "query", "basic", "oauth2"]),
        "auth_name": "X-Key",
        "auth_prefix": random.choice(["", "Token", "id="]),
        "scopes": random.choice(["", *TEXTS]),
        "headers": random.choice([[], [{"name": "X-Fixed", "value": 'a "b"'}, {"name": "X-User", "setting": USER}]]),
        "query": random.choice([[], [{"name": "api version", "value": random.choice(TEXTS)}]]),
    } | {"url_setting": URL, "token_url_setting": URL, "secret_setting": KEY, "user_setting": USER}


def tool(random, name):
    made = {"name": name, "description": random.choice(TEXTS), "cache_ttl": random.choice(["", "060"])}
    made |= {"arguments": fields(random, 0, fewest=0)[0], "others": random.choice(["ignore", "keep", "refuse"])}
    made["work"] = random.choice(["compute", "function", "api", "api", "api"])
    made["function"] = {"module": "logic", "name": "run"}
    made["request"] = request(random, made["arguments"])
    made["response"] = {
        "keep": [random.sample(NAMES, random.randint(1, 2)) for _ in range(random.choice([0, 1, 9]))],
        "max_items": random.choice(["", "5"]),
        "max_characters": random.choice(["", "5,000"]),
    }
    return made


def request(random, arguments):
    """Also says where and how each argument is sent."""
    plain = [each for each in arguments if each["kind"] in ("text", "integer", "date", "choice")]
    in_path = [each["name"] for each in plain if each["required"] and not each["nullable"]]
    others = [each for each in arguments if each["name"] not in in_path[:1]]
    whole = random.choice(others) if others and random.random() < 0.25 else None
    for number, argument in enumerate(arguments):
        argument["style"] = random.choice(STYLES)
        argument["location"] = random.choice(["query", "header", "cookie", *([] if whole else ["auto", "body"] * 2)])
        if argument["location"] in ("header", "cookie") or random.random() < 0.2:
            argument["api_name"] = f"X-{number}"
    formats = ["json", "form", "multipart"]
    if whole:
        whole["location"] = "whole_body"
        formats = [*formats, "text"] if whole["kind"] == "object" else ["json", "text"]
    return {
        "api": random.choice(API_IDS),
        "method": random.choice(["get", "post", "put", "patch", "delete"]),
        "path": "".join(f"/x/{{{name}}}.json" for name in in_path[:1]),
        "body_format": random.choice(formats),
        "media_type": random.choice(["", "", "application/vnd.a+json"]),
    }


def fields(random, depth, fewest=1):
    """Arguments, and an object that they take."""
    made, values = [], {}
    for name in random.sample(NAMES, random.randint(fewest, 5 - depth)):
        argument, values[name] = shape(random, depth)
        argument |= {"name": name, "required": random.random() < 0.5}
        if not argument["required"] and values[name] is not None and random.random() < 0.5:
            argument["default"] = json.dumps(values[name])
        made.append(argument)
    return made, values if None not in values.values() else None


def shape(random, depth):
    """An argument without a name, and a value that it takes or None."""
    kinds = ["text", "text", "integer", "number", "boolean", "choice", "date", "any"]
    kind = random.choice(kinds + ["list", "object", "map", "one_of"] * (depth < 3))
    made = {"kind": kind, "nullable": random.random() < 0.15, "description": random.choice(["", "", *TEXTS])}
    if kind == "text":
        rules, value = random.choice(
            [
                ({}, random.choice(TEXTS)),
                ({"min": "2", "max": "5"}, "a b"),
                ({"format": "email"}, "a@example.com"),
                ({"pattern": random.choice(PATTERNS)}, None),
                ({"pattern": "^[a-z]+$", "min": "12"}, "abcdefghijklm"),
            ]
        )
    elif kind in ("integer", "number"):
        rules, value = random.choice(
            [
                ({}, -5),
                ({"min": "10", "max": "20", "exclusive_min": True}, 20),
                ({"max": "-7", "exclusive_max": True, "multiple_of": "7"}, -14),
                ({"min": "9007199254740993"}, 2**60) if kind == "integer" else ({"min": "0.1", "max": "0.2"}, 0.15),
            ]
        )
    elif kind == "choice":
        choices = random.choice(
            [["low", "high"], [1, 2, 3], [0.5, 2], ["only"], [True, "auto"], random.sample(TEXTS, 4)]
        )
        rules, value = {"choices": json.dumps(choices)}, choices[-1]
    elif kind in ("list", "map"):
        item, value = shape(random, depth + 1)
        if kind == "list":
            rules, value = {"item": item, "min": random.choice(["", "2"])}, value and [value, value]
        else:
            rules, value = {"item": item, "kind": "object"}, value and {"a key": value}
        value = value or None
    elif kind == "object":
        members, value = fields(random, depth + 1)
        rules = {"fields": members, "others": random.choice(["ignore", "keep", "refuse"])}
    elif kind == "one_of":
        (first, value), (second, _) = shape(random, depth + 1), shape(random, depth + 1)
        rules = {"options": [first, second]}
    else:
        rules, value = {}, {"boolean": False, "date": "2028-02-29", "any": {"a": [1, None]}}[kind]
    return made | rules, value
