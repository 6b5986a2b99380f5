"""A process that is being interpreted, and its streams."""

from dataclasses import dataclass

from auditor.analysis.core.values import SourceLine, Text, join


class OutputStream:
    def __init__(self, born: int) -> None:
        self.born = born  # the step of the run at which it was made
        self.parts: list[Text] = []
        self.site: SourceLine | None = None  # the line that last wrote to it

    @property
    def text(self) -> Text:
        return join(*self.parts) if self.parts else ""


@dataclass(eq=False, repr=False)
class InputStream:
    text: Text
    site: SourceLine | None = None  # of a here-document
    spent: bool = False  # it held the payload, and has been read to its end


@dataclass(eq=False, repr=False)
class ProcessState:
    argv: list[Text]
    environment: dict[str, Text | None]  # None where it is known to be unset
    folder: Text
    stdin: InputStream
    stdout: OutputStream
    stderr: OutputStream
    folder_varies: bool = True  # it is still wherever the agent started the hook

    def copy(self) -> "ProcessState":
        streams = self.stdin, self.stdout, self.stderr
        return ProcessState(self.argv, self.environment, self.folder, *streams, self.folder_varies)
