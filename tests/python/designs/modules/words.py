import asyncio

import mcp.server.stdio
import mcp.types as types
from mcp.server import Server
from pydantic import BaseModel

app = Server("words")


class Shout(BaseModel):
    text: str


@app.list_tools()
async def list_tools() -> list[types.Tool]:
    return [
        types.Tool(
            name="first-words",
            description="Gives the first words of a text.",
            inputSchema={
                "type": "object",
                "properties": {"text": {"type": "string"}, "count": {"type": "number", "default": 1}},
                "required": ["text"],
            },
        ),
        types.Tool(name="shout", description="Gives a text in capitals.", inputSchema=Shout.model_json_schema()),
    ]


@app.call_tool()
async def call_tool(name: str, arguments: dict) -> list[types.TextContent]:
    if name == "shout":
        return [types.TextContent(type="text", text=Shout(**arguments).text.upper())]
    return [types.TextContent(type="text", text=" ".join(arguments["text"].split()[: arguments["count"]]))]


async def main():
    async with mcp.server.stdio.stdio_server() as (read, write):
        await app.run(read, write, app.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main())
