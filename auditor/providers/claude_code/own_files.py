"""Claude Code asks before a write to its own files, where it can see the write."""

from collections.abc import Sequence

from auditor.matching.paths import PathPattern
from auditor.providers.claude_code.named_paths import checked_paths
from auditor.providers.controls import Attempt, text_argument
from auditor.providers.shared.command_lines import split_line, unwrapped
from auditor.providers.shared.file_access import resolved, within


def sensitive_writes(attempt: Attempt, patterns: Sequence[str]) -> list[str]:
    """The absolute paths that the call plainly writes and that match one of the patterns."""
    found = []
    for path in _plainly_written(attempt):
        inside = within(path, attempt.root)
        if inside and any(PathPattern(pattern).matches(inside) for pattern in patterns):
            found.append(path)
    return found


def _plainly_written(attempt: Attempt) -> list[str]:
    """By a file tool, or by a command with no `cd`, launcher, braces or parentheses. Others are not established."""
    if attempt.tool.effect == "file-write":
        name = text_argument(attempt, "file_path", "notebook_path")
        return [resolved(attempt.root, name)] if name else []
    text = text_argument(attempt, "command")
    if attempt.tool.name != "Bash" or any(character in text for character in "(){}"):
        return []
    line = split_line(text)
    if any(command.folder or len(list(unwrapped(command.literal))) > 1 for command in line.commands):
        return []
    return [access.path for access in checked_paths(line, attempt.root) if access.kind == "write"]
