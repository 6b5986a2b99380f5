"""The order in which files are written. Wherever a run is cut short, the agents work, and the next run finishes it.

The manifest comes first, and then lists both what was there and what is coming. A guard is whole before a config
starts it, and no config starts it once it is taken away.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from auditor.policy.remembered import CENTRAL
from auditor.repair.enforce.drafts import Drafts
from auditor.repair.enforce.layers import SPARE, Layer
from auditor.repair.enforce.manifest import MANIFEST, Manifest
from auditor.repair.writing import WriteStep

_HOOK = "hook.py"
_START_SPARE = f'''\
"""`audit enforce` is replacing the guard, whose spare copy answers meanwhile. If this stays, run that again."""

import os
import runpy
import sys

sys.path[0] = os.path.dirname(os.path.abspath(__file__)) + "{SPARE}"
runpy.run_path(os.path.join(sys.path[0], "{_HOOK}"), run_name="__main__")
'''


def in_safe_order(layer: Layer, drafts: Drafts, guard: Mapping[str, str], both: Manifest) -> list[WriteStep]:
    """`guard` is what its folder is to hold, if anything, and `both` joins the old manifest and the new."""
    changed = {path: WriteStep(path, change.after) for path, change in drafts.changes.items()}
    manifest = drafts.real(layer.own(MANIFEST))
    if changed.keys() <= {manifest}:
        return list(changed.values())
    own_paths = dict.fromkeys(drafts.real(file) for file in both.digests)
    own = [changed[path] for path in own_paths if path in changed]
    configs = [step for path, step in changed.items() if path not in own_paths and path != manifest]

    steps = [*_replacing_guard(layer, drafts, guard, own), *configs] if guard else [*configs, *own]
    spare = {step.file: "" for step in steps if step.file.startswith(layer.spare(""))}
    meanwhile = replace(both, digests={**both.digests, **spare})
    return [WriteStep(manifest, meanwhile.text()), *steps, WriteStep(manifest, drafts.text(manifest))]


def _replacing_guard(
    layer: Layer, drafts: Drafts, guard: Mapping[str, str], own: Sequence[WriteStep]
) -> list[WriteStep]:
    """`own` are the changes to its folder, and the removal of a spare copy that an earlier run has left."""
    hook = drafts.real(layer.own(_HOOK))
    old_spare = [step for step in own if step.file.startswith(layer.spare(""))]
    in_folder = [step for step in own if step not in old_spare]
    read_by_guard = [step for step in in_folder if not step.file.endswith(f"/{CENTRAL}")]
    is_new = hook in drafts.changes and drafts.changes[hook].before is None
    if is_new or len(read_by_guard) <= 1:
        hook_last = sorted(in_folder, key=lambda step: step.file == hook)
        return [*hook_last, *old_spare]

    # Old and new files do not work together, so a whole new guard answers from another folder in between.
    return [
        *(WriteStep(layer.spare(name), text) for name, text in guard.items()),
        WriteStep(hook, _START_SPARE),
        *(step for step in in_folder if step.file != hook),
        WriteStep(hook, guard[_HOOK]),
        *(WriteStep(layer.spare(name), None) for name in guard),
        *old_spare,
    ]
