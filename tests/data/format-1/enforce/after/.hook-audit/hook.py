"""Starts guard.py. Python keeps an imported file compiled, but would compile a script anew on every tool call."""

import sys

try:
    from guard import main  # type: ignore[import-not-found]
except Exception as error:
    print(f"The project's guard cannot start, so the call is refused: {error}", file=sys.stderr)
    sys.exit(2)

sys.exit(main())
