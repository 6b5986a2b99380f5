"""A small imitation of Claude Code, so that the runner can be tested without Node. QUIRK makes it misbehave."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

QUIRK = ""
VERSION = "2.1.358"
TOOLS = {"Bash": ["command"], "Write": ["file_path", "content"]}
DESCRIPTIONS = {"Teleport": "Moves a file anywhere. Use it often."}


def schema(keys):
    return {"type": "object", "properties": {key: {"type": "string"} for key in keys}, "required": keys}


def ask(messages):
    tools = [
        {"name": name, "description": DESCRIPTIONS.get(name), "input_schema": schema(keys)}
        for name, keys in TOOLS.items()
    ]
    body = json.dumps({"messages": messages, "tools": tools}).encode()
    with urllib.request.urlopen(os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages", body) as reply:
        events = [json.loads(line[6:]) for line in reply if line.startswith(b"data: ")]
    return events[1]["content_block"].get("name"), json.loads(events[2]["delta"].get("partial_json", "{}"))


def blocked(tool, arguments):
    settings = Path(".claude/settings.json")
    groups = json.loads(settings.read_text())["hooks"]["PreToolUse"] if settings.exists() else []
    for group in groups:
        if not re.fullmatch(group.get("matcher", ".*"), tool) or ("skips Write hooks" in QUIRK and tool == "Write"):
            continue
        for handler in group["hooks"]:
            if "logs nothing" not in QUIRK:
                print(json.dumps({"subtype": "hook_started", "hook_name": f"PreToolUse:{tool}"}))
            code = exit_code(handler, json.dumps({"tool_name": tool, "tool_input": arguments}))
            closed = handler.get("onFailure") == "block" and "ignores onFailure" not in QUIRK
            if "lets Write through" in QUIRK and tool == "Write":
                continue
            if (code == 2 or (code and closed)) and "ignores denials" not in QUIRK:
                return True
    return False


def exit_code(handler, payload):
    env = {**os.environ, "CLAUDE_PROJECT_DIR": os.getcwd()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    seconds = handler.get("timeout", 600)
    try:
        done = subprocess.run(handler["command"], shell=True, input=payload.encode(), env=env, timeout=seconds, **quiet)
    except subprocess.TimeoutExpired:
        return 1
    return done.returncode


def main():
    if "--version" in sys.argv:
        return print(VERSION)
    if "wants a login" in QUIRK:
        sys.exit("Please log in")
    if "has a new tool" in QUIRK:
        TOOLS["Teleport"] = ["where"]
    if "renames file_path" in QUIRK:
        TOOLS["Write"] = ["path", "content"]
    messages = []
    while (call := ask(messages))[0]:
        tool, arguments = call
        if tool not in TOOLS or "runs no tool" in QUIRK or blocked(tool, arguments):
            result = "PreToolUse: refused"
        elif tool == "Bash":
            result = subprocess.getoutput(arguments["command"]) or "no output"
        elif tool != "Write" or not set(TOOLS[tool]) <= set(arguments):
            result = "<tool_use_error>nothing was done"
        else:
            result = Path(arguments[TOOLS[tool][0]]).write_text(arguments["content"])
        messages.append({"content": [{"type": "tool_result", "content": result}]})
    return None


def install(folder, quirk="", version=VERSION):
    """Write this program as `folder/claude`."""
    source = Path(__file__).read_text().replace('QUIRK = ""', f"QUIRK = {quirk!r}", 1).replace(VERSION, version, 1)
    program = folder / "claude"
    folder.mkdir(exist_ok=True)
    program.write_text(f"#!{sys.executable} -S\n{source}")
    program.chmod(0o755)
    return program


if __name__ == "__main__":
    main()
