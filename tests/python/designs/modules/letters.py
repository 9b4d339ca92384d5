from mcp.server.mcpserver import MCPServer


def create_server(sender: str = "Ada") -> MCPServer:
    """Build the server."""
    mcp = MCPServer("Letters")
    template = """Dear {},
    yours, {}"""

    # The only tool.
    @mcp.tool()
    def write_letter(to: str) -> str:
        """Write a letter.

        Args:
            to: Who gets it.
        """
        return template.format(to, sender)

    return mcp


if __name__ == "__main__":
    create_server().run()
