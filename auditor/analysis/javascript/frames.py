"""What a piece of JavaScript can see while it runs."""

from dataclasses import dataclass, field

from auditor.analysis.core.run import Run, VariableScope
from auditor.analysis.core.values import UNDEFINED, Record, SourceLine, Value


@dataclass(eq=False, repr=False)
class ScriptModule:
    """One file of JavaScript."""

    record: Record  # its `module` object, which holds its exports
    origin: SourceLine  # its first line
    needs_declarations: bool  # to assign to a name that is not declared is an error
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
