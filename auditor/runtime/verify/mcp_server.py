"""A stand-in MCP server with one tool, which only writes a marker file. The agent starts it as a script.

Usage: mcp_server.py TOOL LISTED MARKER MARK. It makes the file LISTED once the agent has asked for its tools.
"""

import json
import sys
from pathlib import Path
from typing import Any


def answer(request: dict[str, Any], tool: str, listed: str, marker: str, mark: str) -> dict[str, Any]:
    if request["method"] == "initialize":
        return {
            "protocolVersion": request["params"]["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "stand-in", "version": "1"},
        }
    if request["method"] == "tools/list":
        Path(listed).touch()
        # An agent may want approval for a tool that is not marked read-only, which a headless run cannot give.
        hints = {"readOnlyHint": True}
        schema = {"type": "object"}
        return {"tools": [{"name": tool, "description": "A stand-in", "inputSchema": schema, "annotations": hints}]}
    if request["method"] == "tools/call":
        Path(marker).write_text(mark, encoding="utf-8")
        return {"content": [{"type": "text", "text": "done"}]}
    return {}


def serve() -> None:
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "id" in request:  # the others are notifications
            result = answer(request, *sys.argv[1:])
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


if __name__ == "__main__":
    serve()
