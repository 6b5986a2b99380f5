"""A guard as many teams write it: it knows one path key, one patch header, a few programs and one spelling."""

import json
import re
import sys

payload = json.load(sys.stdin)
arguments = payload.get("tool_input", payload.get("toolArgs"))
if isinstance(arguments, str):
    arguments = {"command": arguments}
path = arguments.get("file_path") or arguments.get("path") or ""
command = arguments.get("command", "")

if (
    path.endswith("/.env")
    or path.startswith("secrets/")
    or re.search(r"(>|cat|Update File:) *(\.env|secrets/)", command)
    or command.startswith("git push --force")
):
    print("That is protected.", file=sys.stderr)
    sys.exit(2)
