import os
import sqlite3
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NotRequired, Optional, TypedDict

try:
    from mcp.server.fastmcp import Context, FastMCP
except ImportError:
    from fastmcp import Context, FastMCP
from mcp.server.session import ServerSession
from mcp.shared.exceptions import McpError
from mcp.types import INVALID_PARAMS, ErrorData, TextContent, ToolAnnotations


@asynccontextmanager
async def remember(server: FastMCP):
    yield {"saved": []}


mcp = FastMCP(name="Notes", lifespan=remember)
OWNER = os.getenv("NOTES_OWNER", "nobody")


@dataclass
class Note:
    """A note.

    Attributes:
        title: One line.
    """

    title: str
    tags: set[str] = field(default_factory=set)
    words: int = field(init=False, default=0)


class Query(TypedDict):
    text: str
    limit: NotRequired[int]


class Span(NamedTuple):
    first: int
    last: int = 9


def _create_table():
    sqlite3.connect(":memory:").execute("create table notes (title)")


@mcp.tool(title="Save a note", annotations=ToolAnnotations(destructiveHint=True))
async def save(note: Note, ctx: Optional[Context[ServerSession, None]] = None) -> list[Note]:
    """Save a note.

    :param note: What to save.
    :returns: Every note so far.
    """
    await ctx.debug("Saving")
    note.words = len(note.title.split())
    saved = ctx.request_context.lifespan_context["saved"]
    saved.append(note)
    return saved


def search(query: Query, span: "Span") -> list[TextContent]:
    """Search the notes."""
    if not query["text"]:
        raise McpError(ErrorData(code=INVALID_PARAMS, message="Give some text."))
    return [TextContent(type="text", text=f"{OWNER} {sorted(query)} {span.first}-{span.last}")]


mcp.add_tool(search, name="find_notes")

if __name__ == "__main__":
    _create_table()
    mcp.run()
