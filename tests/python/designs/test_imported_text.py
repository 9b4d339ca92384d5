"""Whatever text an imported file holds is still that text in the project, and never code or markup."""

import ast
import json
import tomllib
from pathlib import Path
from typing import Any

import pytest
from markdown_it import MarkdownIt

# `escaped` is a name that the project would have only if a text broke out of its quotes or its comment.
AWKWARD = [
    '""" + escaped + """ \'\'\' + escaped + \'\'\' " + escaped + " \\',
    "a\nescaped = 1\r[escaped]\u2028escaped\x00\x1b\x0c\u202e # noqa",
    "{{ escaped }} {% escaped %} ${{ escaped }} $(escaped) `escaped` %(escaped)s {escaped} \\N{x} é🌊",
    "```\n<script>escaped</script> | ![escaped](https://a.example) <!-- *a: &b",
]


def schema(text: str) -> dict[str, Any]:
    described = {"title": text, "description": text}
    fields = {
        text: {"type": "string", "example": text, "format": text, "contentMediaType": text, **described},
        "choice": {"enum": [text, "b"], "default": text},
        "nested": {"properties": {text: {"const": text}}, "required": [text], **described},
    }
    return {"type": "object", "properties": fields, "required": [text, "nested"], **described}


def openapi(text: str) -> str:
    content = {"content": {"application/json": {"schema": schema(text), "example": {text: text}}}}
    query = {"name": text, "in": "query", "required": True, "description": text, "example": text}
    version = {"name": "X-Version", "in": "header", "schema": {"default": text}}
    operation = {
        **dict.fromkeys(["operationId", "summary", "description"], text),
        "tags": ["all", text],
        "parameters": [query, version],
        "requestBody": {"description": text, **content},
        "responses": {"200": content},
        "security": [{text: [], "grant": [text]}],
    }
    key = {"type": "apiKey", "in": "query", "name": f"key {text}", "description": text}
    grant = {"type": "oauth2", "description": text, "flows": {"clientCredentials": {"tokenUrl": f"/{text}"}}}
    document = {
        "openapi": "3.1.0",
        "info": {"title": text, "description": text},
        "servers": [{"url": f"https://a.example/{text}", "description": text}],
        "paths": {"/" + text.replace("{", "").replace("}", ""): {"post": operation}},
        "components": {"securitySchemes": {text: key, "grant": grant}},
    }
    return json.dumps(document)


def definitions(text: str) -> str:
    return json.dumps([{"name": text, "title": text, "description": text, "inputSchema": schema(text)}])


def module(text: str) -> str:
    return f"""from typing import Annotated, Literal
from fastmcp import FastMCP
from pydantic import Field
mcp = FastMCP({text!r})
@mcp.tool(name={text!r}, description={text!r})
def echo(a: Annotated[str, Field(alias={text!r}, description={text!r})], b: Literal[{text!r}, "b"] = {text!r}):
    return [a, b]
"""


def assert_only_text(root: Path) -> None:
    for path in (path for path in root.rglob("*") if path.is_file()):
        text = path.read_text(encoding="utf-8")
        if "escaped" not in text or path.parent.name in ("scripts", "standin"):
            continue
        if path.suffix == ".py":
            assert not any(isinstance(node, ast.Name) and node.id == "escaped" for node in ast.walk(ast.parse(text)))
        elif path.suffix == ".toml":
            assert "escaped" not in key_names(tomllib.loads(text))
        elif path.suffix == ".md":
            html = MarkdownIt().enable("table").render(text)
            assert "<script" not in html and "<!--" not in html and 'alt="escaped"' not in html
        else:
            # No such text reaches the Makefile or a workflow.
            assert path.name == ".toolsmith.json"


def key_names(value: object) -> list[str]:
    if isinstance(value, dict):
        return [*value, *key_names(list(value.values()))]
    return [name for item in value for name in key_names(item)] if isinstance(value, list) else []


@pytest.mark.parametrize("text", AWKWARD, ids=["quotes", "lines", "templates", "markup"])
@pytest.mark.parametrize("write", [openapi, definitions, module])
def test_text_stays_text(write: Any, text: str, toolsmith: Any, standin: Any, tmp_path: Path) -> None:
    source = tmp_path / ("source.py" if write is module else "source.json")
    source.write_text(write(text), encoding="utf-8")
    only = ["--only=all"] if write is openapi else []
    listed = toolsmith("new", "--import", source, "--list")
    done = toolsmith("new", "repository_name=project", "--import", source, *only, "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert (listed.stdout + done.stderr).replace("\n", "").isprintable()

    root = tmp_path / "project"
    assert_only_text(root)
    assert json.loads(toolsmith("check", root, "--format=json").stdout)["verdict"] == "valid"
    [tool] = standin.loader.load(root).tools.values()
    assert json.dumps([text, "b"]) in json.dumps(tool.arguments_model.model_json_schema())
