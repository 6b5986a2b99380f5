"""How VS Code starts the guard of `audit enforce`."""

from auditor.providers.shared.hooks_folder import register

__all__ = ["register"]
