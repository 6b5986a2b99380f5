"""Releases from the npm registry. Only `audit catalogs bisect` uses the network."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from auditor.catalog.versions import known_key, version_key
from auditor.project import limits
from auditor.project.errors import AuditError
from auditor.runtime import process
from auditor.runtime.verify.session import last_words


def published(package: str) -> list[str]:
    """Oldest first, without pre-releases."""
    listed = json.loads(_npm("view", package, "versions", "--json"))
    versions = [listed] if isinstance(listed, str) else listed
    return sorted((version for version in versions if "-" not in version and version_key(version)), key=known_key)


@contextmanager
def installed(package: str, version: str) -> Iterator[Path]:
    """A folder with that release, which is deleted afterwards. No install script runs."""
    with tempfile.TemporaryDirectory(prefix="audit-release-") as folder:
        _npm("install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", f"{package}@{version}")
        yield Path(folder)


def _npm(*arguments: str) -> bytes:
    ended = process.run(["npm", *arguments, "--loglevel=error"], timeout=limits.INSTALL_SECONDS)
    if ended.exit_code != 0:
        raise AuditError(f"npm {arguments[0]} failed: {last_words(ended)}")
    return ended.stdout
