"""Find a hook that does I/O before the early return with which it switches itself off."""

import ast
import re
from collections.abc import Iterator

from auditor.analysis.configs.evaluator import Evaluator
from auditor.analysis.configs.values import ProjectFunction, Unknown, function_in
from auditor.findings.model import Finding

_IO = re.compile(
    r"open$|(subprocess|requests|httpx|aiohttp|urllib\.request|socket|shutil|sqlite3)\.|os\.(system|popen|listdir|walk|scandir)"
    r"|asyncio\.(create_subprocess|open_connection)|.*\.(read_text|read_bytes|write_text|write_bytes|urlopen|execute)$"
)
_SWITCH = re.compile(r"enable|disable|flag|active|strict|feature|environ|getenv|skip|dry_run", re.I)


def work_before_return(code: Evaluator, function: ProjectFunction, name: str) -> Finding | None:
    if isinstance(function.node, ast.Lambda):
        return None
    given = {parameter.arg for parameter in function.node.args.args} - {"self"}
    body = function.node.body
    for index, clause in enumerate(body):
        if isinstance(clause, ast.If) and not clause.orelse and isinstance(clause.body[-1], ast.Return):
            needed, spare = _split(body[:index], clause.test)
            about_the_call = given & set().union(*map(_names, (clause.test, *needed)))
            if (about_the_call and not _SWITCH.search(ast.unparse(clause.test))) or _denies(clause.body[-1]):
                continue
            if work := next((node for statement in spare for node in _io(code, function, statement)), None):
                message = f"{name} does I/O before its early return on line {clause.lineno}, even when it is off"
                at = code.place_of(work, function.scope).at
                return Finding("work-before-guard-clause", message, "Move the early return above it.", at, subject=name)
    return None


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _split(before: list[ast.stmt], test: ast.expr) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """The statements that the condition needs, and those that it does not."""
    wanted, needed, spare = _names(test), list[ast.stmt](), list[ast.stmt]()
    for statement in reversed(before):
        stored = {
            part.id for part in ast.walk(statement) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        }
        if stored & wanted:
            wanted |= _names(statement)
            needed.append(statement)
        elif not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            spare.insert(0, statement)
    return needed, spare


def _denies(answer: ast.Return) -> bool:
    return bool(re.search(r"allow=False", ast.unparse(answer)))


def _io(code: Evaluator, function: ProjectFunction, statement: ast.AST, depth: int = 0) -> Iterator[ast.expr]:
    """Known I/O, calls of the project's functions that do some, and whatever is awaited from elsewhere."""
    awaited = {node.value for node in ast.walk(statement) if isinstance(node, ast.Await)}
    for node in ast.walk(statement):
        if isinstance(node, ast.Call):
            dotted = all(isinstance(part, ast.Name | ast.Attribute | ast.Load) for part in ast.walk(node.func))
            callee = code.evaluate(node.func, function.scope) if dotted else None
            if helper := function_in(callee):
                if depth < 2 and any(_io(code, helper, helper.node, depth + 1)):
                    yield node
            elif node in awaited or _IO.match(callee.name if isinstance(callee, Unknown) else ast.unparse(node.func)):
                yield node
