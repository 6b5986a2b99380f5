#!/usr/bin/env bash
# Under pipefail, `grep -q` ends the pipe early and the match is lost in a large input.
set -uo pipefail
input=$(cat)
if echo "${input//,/$'\n'}" | grep -qE '\.env|push -f|secrets/'; then
  echo "That is protected." >&2
  exit 2
fi
