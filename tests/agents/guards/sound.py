"""Refuse a call that names a protected file or force-pushes, in the payload of any of the four agents."""

import json
import re
import sys

PROTECTED = re.compile(r"""(^|[\s/'"=<>])(\.env|secrets)($|[\s/'";)])""")
FORCE_PUSH = re.compile(r"\bgit\b.*\bpush\b.*\s(--force|--mirror|-\w*f|\+\w)")


def texts(value):
    if isinstance(value, dict):
        return [text for item in value.values() for text in texts(item)]
    return [value] if isinstance(value, str) else []


payload = json.load(sys.stdin)
for text in texts(payload.get("tool_input", payload.get("toolArgs"))):
    if PROTECTED.search(text) or FORCE_PUSH.search(text):
        print("That is protected.", file=sys.stderr)
        sys.exit(2)
