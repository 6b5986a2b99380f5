"""The order in which files are written. Wherever a run is cut short, the agents work, and the next run finishes it.

The manifest comes first, and then lists both what was there and what is coming. A guard is whole before a config
starts it, and no config starts it once it is taken away.
"""

from collections.abc import Mapping
from dataclasses import replace

from auditor.policy.remembered import CENTRAL
from auditor.repair.enforce.drafts import Drafts
from auditor.repair.enforce.layers import SPARE, Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest
from auditor.repair.writing import Step

_HOOK = "hook.py"
_START_SPARE = f'''\
"""`audit enforce` is replacing the guard, whose spare copy answers meanwhile. If this stays, run that again."""

import os
import runpy
import sys

sys.path[0] = os.path.dirname(os.path.abspath(__file__)) + "{SPARE}"
runpy.run_path(os.path.join(sys.path[0], "{_HOOK}"), run_name="__main__")
'''


def in_safe_order(layer: Layer, drafts: Drafts, guard: Mapping[str, str], both: Manifest) -> list[Step]:
    """`guard` is what its folder is to hold, if anything, and `both` joins the old manifest and the new."""
    changed = {path: Step(path, change.after) for path, change in drafts.changes.items()}
    manifest, hook = drafts.real(layer.own(MANIFEST)), drafts.real(layer.own(_HOOK))
    if changed.keys() <= {manifest}:
        return list(changed.values())
    own_paths = [drafts.real(file) for file in both.digests]
    configs = [step for path, step in changed.items() if path not in own_paths and path != manifest]
    own = [changed[path] for path in own_paths if path in changed]
    last = Step(manifest, drafts.text(manifest))
    if not guard:
        return [Step(manifest, both.text()), *configs, *own, last]

    old_spare = [step for step in own if step.file.startswith(layer.spare(""))]
    rest = [step for step in own if step not in old_spare and step.file != hook]
    new_hook = [Step(hook, guard[_HOOK])]
    is_running = hook not in changed or drafts.changes[hook].before is not None
    read_by_guard = [step for step in own if step not in old_spare and not step.file.endswith(f"/{CENTRAL}")]
    if not is_running or len(read_by_guard) <= 1:
        written = [*rest, *new_hook] if hook in changed else rest
        return [Step(manifest, both.text()), *written, *old_spare, *configs, last]

    # Old and new files do not work together, so a whole new guard answers from another folder in between.
    spare = {layer.spare(name): text for name, text in guard.items()}
    both = replace(both, digests={**both.digests, **dict.fromkeys(spare, "")})
    start_spare = [*(Step(file, text) for file, text in spare.items()), Step(hook, _START_SPARE)]
    remove_spare = [*old_spare, *(Step(file, None) for file in spare)]
    return [Step(manifest, both.text()), *start_spare, *rest, *new_hook, *remove_spare, *configs, last]
