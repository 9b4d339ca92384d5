"""Writes the benchmark's inputs into the folder given. They are the same on every run."""

import json
import lzma
import os
import random
import sys
import zipfile
from pathlib import Path

import yaml

RANDOM = random.Random(2027)
WORDS = ["".join(RANDOM.choices("etaoinshrdlcumwfgyp", k=RANDOM.randint(3, 9))) + "x" for _ in range(300)]

MANIFEST = """[project]
name = "smarter-extension-large"
version = "1.0.0"

[tool.smarter]
slug = "large"
package = "large"
tools = ["large.tools:Look"]
"""

TOOLS = '''from pydantic import BaseModel, Field
from smarter.apps.llmtool.extension import SmarterExtensionTool

{imports}


class Query(BaseModel):
    text: str = Field(description="What to look up.")


class Look(SmarterExtensionTool):
    """Looks a text up."""

    name = "look"
    arguments_model = Query

    def call(self, arguments, context):
        return arguments.text
'''

FUNCTION = '''
def {a}_{n}(rows: list[dict[str, int]], limit: int = {n}) -> dict[str, int]:
    """Sum the {b} of each {c}."""
    totals = {{}}
    for row in rows[:limit]:
        if row.get("{b}", 0) > LIMITS["low"] and "{c}" in row:
            totals[f"{{row['{c}']}}-{a}"] = math.ceil(row["{b}"] / 3) + len(totals)
    return totals
'''

ACCESS = """
def fetch_{n}():
    requests.get("https://host-{n}.example.org/", headers={{"Key": os.environ["KEY_{n}"]}}, timeout=5)
    return open("/var/data/{n}.txt").read()
"""

MCP_TOOL = '''
class Filter{n}(BaseModel):
    place: str = Field(description="Where to look.", max_length=80)
    kind: Literal["high", "low"] = "high"


@mcp.tool()
def tool_{n}(query: str, filters: list[Filter{n}], limit: int = 10) -> str:
    """Do job {n}.

    Args:
        query: What to look for.
        limit: How many to give.
    """
    return ", ".join(query + each.place for each in filters[:limit])
'''

MCP_SERVER = """from typing import Literal

from mcp.server.fastmcp import FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("Large")
"""


def module(functions: int) -> str:
    """Write a module of some 300 bytes for each function."""
    bodies = (FUNCTION.format(n=n, **dict(zip("abc", RANDOM.sample(WORDS, 3), strict=True))) for n in range(functions))
    return 'import math\n\nLIMITS = {"low": 1, "high": 9}\n\n' + "\n".join(bodies)


def table(size: int) -> str:
    """Write CSV that deflates to about a fifth, as real data does."""
    places = RANDOM.sample(WORDS, 40)
    rows = (
        f"2026-03-{n // 24 + 1:02},{RANDOM.choice(places)},harbour,measured,{RANDOM.gauss(400, 300):.7f},metres\n"
        for n in range(size // 55)
    )
    return "".join(rows)


def project(modules: int, imported: int, tables: int = 0, functions: int = 30) -> dict[str, str]:
    """Make a valid project with so many modules, of which the tool imports some."""
    imports = "\n".join(f"from . import part_{n}" for n in range(imported))
    return {
        "pyproject.toml": MANIFEST,
        "large/__init__.py": '"""A large extension."""\n',
        "large/tools.py": TOOLS.format(imports=imports),
        **{f"large/part_{n}.py": module(functions) for n in range(modules)},
        **{f"large/data/{n // 100}/{n}.csv": table(25_500) for n in range(tables)},
    }


def with_findings(count: int) -> dict[str, str]:
    """Make a project that has so many findings."""
    broken = "".join(f"\n\ndef slip_{n}():\n    return missing_{n}\n" for n in range(count))
    files = project(0, 0)
    return {**files, "large/tools.py": files["large/tools.py"] + broken}


def with_mistakes(files: dict[str, str]) -> dict[str, str]:
    """Make each of a project's imports one that needs fixing."""
    return {path: text.replace("from . import", "from large import") for path, text in files.items()}


def with_access(functions: int) -> dict[str, str]:
    """Make a project in which each function reaches a host, a variable and a file of its own."""
    code = "import os\n\nimport requests\n" + "\n".join(ACCESS.format(n=n) for n in range(functions))
    return {**project(1, 1), "large/part_0.py": code}


def with_saved_calls(count: int) -> dict[str, str]:
    """Make a project that has so many saved calls, each with a response of 2 KB."""
    call = {"tool": "large.tools:Look", "arguments": '{"text": "tide"}'}
    response = {"status": "200", "headers": "", "body": table(2000)}
    calls = [{"name": f"Call {n}", **call, "responses": [response]} for n in range(count)]
    return {**project(0, 0), "tests/saved_calls.json": json.dumps(calls)}


def schema() -> dict[str, object]:
    """Make the JSON Schema of an object with ten properties."""
    kinds: list[dict[str, object]] = [
        {"type": "string", "maxLength": 80},
        {"type": "integer", "minimum": 0},
        {"enum": ["a", "b"]},
    ]
    properties = {name: {**RANDOM.choice(kinds), "description": f"The {name}."} for name in RANDOM.sample(WORDS, 10)}
    return {"type": "object", "properties": properties, "required": list(properties)[:3]}


def definitions(tools: int, name: str = "tool") -> str:
    """Write OpenAI function definitions."""
    functions = [{"name": f"{name}_{n}", "description": f"Does job {n}.", "parameters": schema()} for n in range(tools)]
    return json.dumps(functions)


def openapi(operations: int) -> str:
    """Write an OpenAPI document in YAML, with a schema for each operation and a tag for each ten."""

    def operation(n: int) -> dict[str, object]:
        body = {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/Thing{n}"}}}}
        return {
            "operationId": f"put_thing_{n}",
            "summary": f"Replace thing {n}",
            "tags": [f"group-{n // 10}"],
            "parameters": [{"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}],
            "requestBody": body,
            "responses": {"200": {"description": "The thing.", **body}},
        }

    document = {
        "openapi": "3.1.0",
        "info": {"title": "Things", "version": "1"},
        "servers": [{"url": "https://api.example.org"}],
        "paths": {f"/things-{n}/{{id}}": {"put": operation(n)} for n in range(operations)},
        "components": {"schemas": {f"Thing{n}": schema() for n in range(operations)}},
    }
    return yaml.safe_dump(document, sort_keys=False)


def write(folder: Path, files: dict[str, str]) -> None:
    """Write a project both as a folder and as a zip beside it."""
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text)


def main(out: Path) -> None:
    """Write every input. Those that end in -x10 are ten times their namesake."""
    out.mkdir(parents=True)
    github = Path(os.environ.get("TOOLSMITH_SHARED", "../shared"), "outside/openapi/github.json.xz")
    if github.exists():
        (out / "github.json").write_bytes(lzma.decompress(github.read_bytes()))
    write(out / "small", project(2, 2))
    near_limit = project(198, 10, 1799)
    write(out / "near-limit", near_limit)
    write(out / "near-limit-mistakes", with_mistakes(near_limit))
    write(out / "findings", with_findings(5000))
    (out / "one-tool.json").write_text(definitions(1, "added"))
    for suffix, scale in [("", 1), ("-x10", 10)]:
        # Short enough that the larger one is still within the reader's limits, and so is read whole.
        write(out / f"imported{suffix}", project(199 * scale, 199 * scale, functions=12))
        write(out / f"mixed{suffix}", project(19 * scale, 5, 180 * scale))
        write(out / f"mistakes{suffix}", with_mistakes(project(19 * scale, 19 * scale, 20 * scale)))
        write(out / f"long-file{suffix}", {**project(1, 1), "large/part_0.py": module(150 * scale)})
        write(out / f"access{suffix}", with_access(30 * scale))
        write(out / f"calls{suffix}", with_saved_calls(15 * scale))
        (out / f"tools{suffix}.json").write_text(definitions(10 * scale))
        (out / f"nine-tools{suffix}.json").write_text(definitions(9 * scale))
        (out / f"openapi{suffix}.yaml").write_text(openapi(100 * scale))
        (out / f"server{suffix}.py").write_text(
            "\n".join([MCP_SERVER, *(MCP_TOOL.format(n=n) for n in range(10 * scale))])
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
