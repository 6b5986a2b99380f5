"""What a piece of JavaScript can see while it runs."""

from dataclasses import dataclass, field

from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import UNDEFINED, External, Record, SourceLine, Value

NOT_YET_SET = External("a variable before its declaration")  # what `let`, `const` and `class` hold until their line


@dataclass(eq=False, repr=False)
class ScriptModule:
    """One file of JavaScript."""

    record: Record  # its `module` object, which holds its exports
    origin: SourceLine  # its first line
    is_strict: bool | None  # so that to assign to an undeclared name is an error. None where only parts of it may be
    constants: set[tuple[VariableScope, str]] = field(default_factory=set)


@dataclass(eq=False, repr=False)
class Frame:
    module: ScriptModule
    scope: VariableScope
    function_scope: VariableScope  # where `var` goes
    this: Value = UNDEFINED
    base: Value = None  # the class that `super` means

    def for_block(self, run: Run) -> "Frame":
        """The same frame, with a scope of its own for `let` and `const`."""
        return Frame(self.module, VariableScope(run, self.scope), self.function_scope, self.this, self.base)
