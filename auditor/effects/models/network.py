"""Programs that download, whose output a line may go on to save or run."""

from __future__ import annotations

import posixpath

from auditor.effects.model import NOTHING, Output, Text
from auditor.effects.operands import ROLES, is_url
from auditor.effects.process import Process


def download(process: Process) -> Output:
    """curl, wget and Invoke-WebRequest."""
    arguments = process.arguments
    urls = [*arguments.values("--url"), *(word for word in process.operands if "." in word or ":" in word or word.gap)]
    for url in urls:
        process.fetch(url)
    body = Output(carried=[process.run], upstream=[process.run])
    names = arguments.values("--output")
    if not names and (arguments.has("--remote-name") or process.entry.get("saves")):
        names = [Text(posixpath.basename(url.partition("?")[0]) or "index.html") for url in urls]
    if not names or "-" in names:
        return body
    for name in names:
        folder = arguments.value("--output-dir")
        process.store(Text(posixpath.join(folder, name)) if folder else name, body)
    return NOTHING


def httpie(process: Process) -> Output:
    """`http [METHOD] URL [ITEM...]`"""
    operands = list(process.operands)
    if len(operands) > 1 and operands[0].isalpha() and not is_url(operands[0]):
        operands.pop(0)
    for url in operands[:1]:
        process.fetch(url)
    for item in operands[1:]:
        ROLES["sent"](process, item)
    return Output(carried=[process.run])
