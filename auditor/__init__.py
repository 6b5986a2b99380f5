"""Audit the hooks of AI coding agents. The names in `__all__` are the public API; docs/api.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from auditor.api import audit, trace
    from auditor.auditing.results import Deadline, ProjectReport, Report, TargetReport, ToolReport
    from auditor.auditing.tracing import Trace
    from auditor.findings.model import Finding
    from auditor.project.errors import AuditError
    from auditor.runtime.leaks.api import leaks
    from auditor.runtime.leaks.model import LeakReport, Proof
    from auditor.runtime.probe import probe

__all__ = [
    "AuditError",
    "Deadline",
    "Finding",
    "LeakReport",
    "ProjectReport",
    "Proof",
    "Report",
    "TargetReport",
    "ToolReport",
    "Trace",
    "audit",
    "leaks",
    "probe",
    "trace",
]
_MODULES = (
    "project.errors",
    "auditing.results",
    "api",
    "auditing.tracing",
    "runtime.probe",
    "runtime.leaks.model",
    "runtime.leaks.api",
)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command imports only what it needs.
    if name in __all__:
        for module in _MODULES:
            if found := getattr(import_module(f"auditor.{module}"), name, None):
                return found
    raise AttributeError(f"module 'auditor' has no attribute {name!r}")
