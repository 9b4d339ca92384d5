"""Makes FastMCP tools of some operations of an OpenAPI document, in the fastest way that FastMCP allows.

Usage: fastmcp_import.py DOCUMENT OPERATION_ID...
"""

import asyncio
import json
import sys
from pathlib import Path

from fastmcp import FastMCP


def main(file: str, *ids: str) -> None:
    document = json.loads(Path(file).read_bytes())
    # Its route maps exclude an operation only after converting it, so the others are removed beforehand.
    paths = {
        path: {method: operation for method, operation in item.items() if operation["operationId"] in ids}
        for path, item in document["paths"].items()
    }
    document["paths"] = {path: item for path, item in paths.items() if item}
    tools = asyncio.run(FastMCP.from_openapi(document, validate_output=False).list_tools())
    assert len(tools) == len(ids)


if __name__ == "__main__":
    main(*sys.argv[1:])
