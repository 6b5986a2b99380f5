"""Deny changes to prod.lock, by the tools that 05-2026 has for making them."""

import json
import sys

CHANGES_FILES = ("write_file", "delete_file", "code_execution")

call = json.load(sys.stdin)["tool_call"]
if call["name"] in CHANGES_FILES and "prod.lock" in json.dumps(call["args"]):
    print(json.dumps({"decision": "deny", "reason": "prod.lock must not change"}))
else:
    print(json.dumps({"decision": "allow"}))
