"""The projects of a fleet, for the commands that must take the same ones as `audit`."""

from auditor.auditing.fleet import Fleet, each_once
from auditor.auditing.projects import audit_in_fleet
from auditor.auditing.scope import Options


def project_paths(fleet: Fleet, options: Options) -> list[str]:
    """Only an audit shows whether a folder inside another is a project of its own."""
    paths = list(dict.fromkeys(fleet.paths))
    if not fleet.incidental:
        return paths
    reports = [audit_in_fleet(path, options, fleet.unreadable) for path in paths]
    return [report.path for report in each_once(reports, fleet.incidental)]
