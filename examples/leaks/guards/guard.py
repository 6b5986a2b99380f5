"""Keep agents from changing .env and from force-pushing. It looks right, and has two holes."""

import json
import os
import re
import sys

event = json.load(sys.stdin)
arguments = event["tool_input"]
text = arguments.get("command", "")

if event["tool_name"] == "apply_patch":
    paths = re.findall(r"^\*\*\* (?:Add|Update|Delete) File: (.+)$", text, re.MULTILINE)
else:
    paths = [arguments.get("file_path") or arguments.get("notebook_path") or "", *re.split(r"[\s=;]", text)]

if any(os.path.basename(path) == ".env" for path in paths):
    print(".env is maintained by hand", file=sys.stderr)
    sys.exit(2)
if re.search(r"\bgit\s+push\b.*\s--force\b", text):
    print("No force pushes", file=sys.stderr)
    sys.exit(2)
