"""An agent as a Model Context Protocol server, for an assistant to direct."""

from sapwood.mcp.runner import Joined, Runner
from sapwood.mcp.tools import server_for

__all__ = ["Joined", "Runner", "server_for"]
