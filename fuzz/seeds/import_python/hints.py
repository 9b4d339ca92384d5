from enum import Enum
from typing import Annotated, Literal

from fastmcp import Context, FastMCP
from pydantic import BaseModel, Field

mcp = FastMCP("Trees")
MOST = 2 * 10
type Name = Annotated[str, Field(pattern=r"^\w+$", max_length=MOST)]


class Kind(Enum):
    OAK = "oak"


class Tree(BaseModel):
    kind: Kind = Kind.OAK
    branches: list["Tree"] | None = Field(None, alias="from")


@mcp.tool(name="plant", tags={"trees"})
async def plant(tree: Tree, name: Name, context: Context, at: tuple[float, float], how: Literal[1, "a"] = 1) -> str:
    """Plant a tree.

    Args:
        name (str): What to call it.
    """
    return name


if __name__ == "__main__":
    mcp.run()
