"""An MCP server with two tools that do nothing but answer with its first argument."""

import json
import sys

# Codex wants approval for a tool that is not marked read-only.
TOOL = {"description": "A stand-in", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}}
TOOLS = [{"name": name, **TOOL} for name in ("drop", "list")]

for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    version = (request.get("params") or {}).get("protocolVersion")
    results = {
        "initialize": {
            "protocolVersion": version,
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "db", "version": "1"},
        },
        "tools/list": {"tools": TOOLS},
        "tools/call": {"content": [{"type": "text", "text": sys.argv[1]}]},
    }
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": results.get(request["method"], {})}), flush=True)
