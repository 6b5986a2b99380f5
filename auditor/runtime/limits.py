"""Bounds on running hooks."""

from auditor.project.limits import *  # noqa: F403

# Running hooks
HOOK_SECONDS = 60.0  # the longest wait for one hook, unless --max-wait says otherwise
OUTPUT_BYTES = 4_000_000  # of each stream
SANDBOX_SECONDS = 30  # for the sandbox itself to start, answer or end
SANDBOX_PROCESSES = 256
SANDBOX_THREADS = 4_096  # the kernel's limit, behind the one on processes
SANDBOX_MEMORY_BYTES = 2_000_000_000
SANDBOX_FOLDER_BYTES = 500_000_000  # in each writable folder
SANDBOX_COPY_BYTES = 50_000_000  # of the project, with 16 kB added for each file; the rest is mounted read-only
SANDBOX_TRIPWIRES = 2_000
