"""The guard that `enforce` copies into a project: payload, call, effects, matching rules, the strictest answer."""
