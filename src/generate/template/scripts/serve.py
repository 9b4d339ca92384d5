"""Serve the tools to an MCP client over standard input and output, so that a real LLM can try them."""

import argparse
import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from scripts.call import add_options, make_caller
from scripts.loading import loaded
from scripts.package import ROOT
from standin.calls import ESCAPED, Outcome
from standin.loader import Extension


def make_server(extension: Extension, call: Callable[[str, str], Outcome]) -> Server[Any]:
    """Return a server whose descriptions, schemas and results are those that a platform gives its LLM."""

    async def list_tools(_context: object, _page: object) -> types.ListToolsResult:
        tools = [
            types.Tool(name=tool["name"], description=tool["description"], input_schema=tool["parameters"])
            for tool in extension.definitions
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(_context: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        if request.name not in extension.tools:
            return _answer(f"The tools are: {', '.join(extension.tools)}", failed=True)
        outcome = await asyncio.to_thread(call, request.name, json.dumps(request.arguments))
        if outcome.escaped:
            return _answer(f"{outcome.exception!r}\n{ESCAPED}", failed=True)
        return _answer(json.dumps(outcome.result, ensure_ascii=False), failed=outcome.failed)

    manifest = extension.manifest
    return Server(manifest.slug, version=manifest.version, on_list_tools=list_tools, on_call_tool=call_tool)


def _answer(text: str, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=failed)


async def serve(server: Server[Any]) -> None:
    """Serve until the client disconnects."""
    async with stdio_server() as (requests, answers):
        with redirect_stdout(sys.stderr):
            await server.run(requests, answers, server.create_initialization_options())


def main() -> None:
    """Load the extension, and serve it."""
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    options = parser.parse_args()
    protocol = sys.stdout
    # What the extension prints must not reach the client as a message.
    with redirect_stdout(sys.stderr), loaded(ROOT) as extension:
        server = make_server(extension, make_caller(extension, options))
        with redirect_stdout(protocol):
            asyncio.run(serve(server))


if __name__ == "__main__":
    main()
