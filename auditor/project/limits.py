"""Every limit on untrusted input, each far above real use.

To add one, follow it with a docstring of the form "What it limits. Past it: what happens." and run `make docs`, which
writes the table in docs/limits.md from this file.
"""

# Files

FILE_BYTES = 1_000_000
"""Bytes in a config, policy or catalog. Past it: exit 2."""
SEARCHED_BYTES = 200_000_000
"""Bytes in a source file that is searched for hooks. Past it: `not-analysed`."""
FINGERPRINTED_BYTES = 200_000_000
"""Bytes in a script or compiled guard that a receipt covers. Past it: exit 2."""
SYMLINK_HOPS = 40
"""Links followed in one path. Past it: `not-analysed`."""
GIT_SECONDS = 20
"""Seconds for one git command. Past it: exit 2 under `--base`; otherwise file modes are taken from the disk."""

# Configs

NESTING = 100
"""Levels of nesting in a config, policy or catalog. Past it: exit 2."""
YAML_NODES = 100_000
"""YAML values, with aliases expanded. Past it: exit 2."""
HANDLERS = 1_000
"""Handlers in one agent's configuration. Past it: exit 2."""
TOOLS = 1_000
"""MCP servers, and deny rules for whole tools. Past it: exit 2."""
CONTROLS = 2_000
"""Native rules of one agent. Past it: exit 2."""
CONTROL_EXAMPLES = 64
"""Calls by which `--base` compares one native rule. Past it: its further alternatives are not compared."""
VARIABLE_CHARACTERS = 1_000
"""Characters of a shell variable's value that are compared with native rules. Past it: the rest is cut."""
POLICY_VERSIONS = 1_000
"""Versions of one agent in a policy, as its schema also says. Past it: exit 2."""
PROJECT_SECONDS = 25
"""Seconds of processor time for matching, reading and checking in one project. Past it: exit 2."""

# Matchers

MATCHER_CHARACTERS = 10_000
"""Characters in a matcher. Past it: exit 2."""
REGEX_SECONDS = 0.1
"""Seconds for one regex on one name. Past it: that tool is `unknown`."""
MATCHING_SECONDS = 5
"""Seconds for all the matchers of one configuration. Past it: exit 2."""
MATCHER_WORDS_DIAGNOSED = 100
"""Words of a matcher that are checked for dead names. Past it: the rest get no diagnosis."""
MATCHER_WORDS_AS_NAMES = 50
"""Words of a matcher that are tried as whole MCP tool names. Past it: the rest are not tried."""
MATCHER_WORDS_AS_PARTS = 20
"""Words of a matcher that are tried as part of an MCP tool's name. Past it: the rest are not tried."""

# Guards

SCRIPT_BYTES = 300_000
"""Bytes in a guard's script, in a data file that it reads, or in a text that it builds. Past it: `unknown`."""
HOOK_STEPS = 90_000
"""Steps to follow one hook for all its tools; one tool gets about half of what is left. Past it: `unknown`."""
RUN_STEPS = 15_000
"""Steps on one path through a hook. Past it: `unknown`, unless a witness is found."""
FAILURE_STEPS = 10_000
"""Further steps to learn what a hook does when it fails. Past it: later failures are not looked at."""
STEPS_PER_RUN = 20
"""Steps that starting on a path counts for. Past it: nothing, as it is a price."""
BYTES_PER_STEP = 20
"""Bytes of a script whose parsing counts as one step. Past it: nothing, as it is a price."""
SCRIPT_DEPTH = 24
"""Nested calls and programs in a guard. Past it: `unknown`, unless a witness is found."""
SCRIPT_ITEMS = 2_000
"""Items in a guard's list, and rounds of its loop. Past it: `unknown`, unless a witness is found."""
LOOP_ROUNDS = 3
"""Rounds of a loop over the call's content, while each still changes something. Past it: the same."""
WITNESS_FIRST_CALLS = 5
"""Calls of a tool that are tried on a guard, besides the policy's. Past it: its paths are searched first."""
SMALL_GUARD_STEPS = 400
"""Steps that a guard takes on a harmless call. Past it: commonly forbidden calls are tried before its paths."""
WITNESS_CALLS = 120
"""Further calls that are tried. Past it: `unconfirmed`."""
WITNESS_EXAMPLES = 12
"""Texts that are made from one regex of a guard. Past it: its further alternatives are not tried."""
WITNESS_CHARACTERS = 12_000
"""Characters in a call that is made to exceed a guard's limit. Past it: that call is not tried."""
WITNESS_PATHS = 40
"""Paths on which one call must be denied, since what is not modelled may go either way. Past it: it is no witness."""
WITNESS_SPOILT = 4
"""Calls whose deny rests on something that is not modelled. Past it: `unconfirmed`."""
BACKREFERENCE_TEXT = 32
"""Characters that a guard's regex with a backreference is tried on. Past it: that guard is `unconfirmed`."""
PARSING_MEGABYTES = 200
"""Megabytes of memory to parse a JavaScript file over 16 kB. Past it: that guard is `unconfirmed`."""

# Configs that are built in Python

CONFIG_IMPORTERS = 200
"""Python files that are evaluated because they import one that builds a config. Past it: the rest are left out."""
CONFIG_STEPS = 1_000_000
"""Steps to evaluate a project's Python. Past it: calls and loops give unknown values."""
CONFIG_STEPS_PER_ENTRY = 40_000
"""Steps for one module, or one function that nothing calls. Past it: the same, and `not-analysed` at twice as many."""
CONFIG_STEPS_PER_TRIAL = 10_000
"""Steps for one trial call of a hook's function. Past it: calls and loops give unknown values."""
CONFIG_STEPS_PER_HELPER = 8_000
"""Steps for one nested call. Past it: calls and loops give unknown values."""
CONFIG_CALL_DEPTH = 12
"""Nested calls in Python. Past it: the result is unknown."""
CONFIG_LIST_ITEMS = 2_000
"""Items in a Python list. Past it: the rest are unknown."""
CONFIG_ALTERNATIVES = 64
"""Alternatives for one Python value, and nested conditions. Past it: the value is unknown."""
CONFIG_VALUES = 10_000
"""Values in a config that Python builds. Past it: `not-analysed`."""
CONFIG_DEPTH = 60
"""Levels of nesting in a config that Python builds. Past it: the deeper parts are unknown."""
REQUEST_FORMS = 16
"""Forms that conditions in the code give one request to a hosted agent. Past it: `not-analysed`."""
SDK_CONFIG_FORMS = 128
"""Forms that conditions in the code give one SDK config. Past it: `not-analysed`."""

# Reports

SARIF_RESULTS = 25_000
"""Results in a SARIF report, which is all that GitHub accepts. Past it: the rest are counted."""
MARKDOWN_CHARACTERS = 65_000
"""Characters in a Markdown report, so that it fits a GitHub comment. Past it: the report is shortened."""
HTML_PROJECTS = 300
"""Projects that an HTML report shows in full without `--all`. Past it: the rest get no section of their own."""

# Running hooks and agents

AGENT_SECONDS = 120.0
"""Seconds for one run of a real agent, unless `--timeout` is given. Past it: the agent is stopped."""
HOOK_SECONDS = 60.0
"""Seconds to wait for a hook whose own timeout is longer, unless `--max-wait` is given. Past it: `unknown`."""
LEAKS_HOOK_SECONDS = 10.0
"""The same for `leaks`, which makes many calls. Past it: `unknown`."""
HANGS = 3
"""Calls on which one hook hangs in a run of `leaks`. Past it: its other calls are `unknown`, and are not tried."""
FILES_PER_PATTERN = 4
"""Real files that `leaks` tries a pattern on, chosen to differ in depth, ending and folder. Past it: not tried."""
GUARD_FILES = 8
"""Files of one agent's guards that `leaks` tries to edit at depth `indirect`. Past it: not tried."""
NAMED_IN_GUARDS = 25
"""Paths, and commands, that `leaks` takes from the guards' text when no rule is given. Past it: not tried."""
OUTPUT_BYTES = 4_000_000
"""Bytes that a hook prints on one stream. Past it: the hook is stopped, and the call is `unknown`."""
AGENT_ANSWER_BYTES = 64_000_000
"""Bytes in the record of one run of a real agent. Past it: exit 2."""
SANDBOX_SECONDS = 30
"""Seconds for the sandbox to start, or to answer after a hook's timeout. Past it: exit 2, or `unknown`."""
SANDBOX_PROCESSES = 256
"""Processes of one hook in the sandbox. Past it: the hook is stopped, and the call is `unknown`."""
SANDBOX_THREADS = 4_096
"""Threads in one sandbox, except under root. Past it: the kernel starts no more."""
SANDBOX_MEMORY_BYTES = 2_000_000_000
"""Bytes of memory for one hook in the sandbox. Past it: the hook is stopped, and the call is `unknown`."""
SANDBOX_FOLDER_BYTES = 500_000_000
"""Bytes in each writable folder of the sandbox. Past it: writing fails, and the call is `unknown`."""
SANDBOX_COPY_BYTES = 50_000_000
"""Bytes of the project that hooks can write in the sandbox, with 16 kB added per file. Past it: read-only."""
SANDBOX_TRIPWIRES = 2_000
"""Names in the hooks' text that the sandbox watches for. Past it: a silent search for the rest is not noticed."""
AGENT_SETUP_SECONDS = 30.0
"""Seconds to prepare and end one run of a real agent, on top of its own time. Past it: exit 2."""
INSTALL_SECONDS = 600.0
"""Seconds for npm to install one release in `catalogs bisect`. Past it: that release is left out."""
BACKGROUND_SECONDS = 3.0
"""Seconds that `verify` waits for a command that the agent runs in the background. Past it: it did not run."""
DISPATCHER_SECONDS = 10.0
"""Seconds for one request in `rehearse`, unless `--timeout` is given. Past it: that case fails."""
STORED_OUTPUT_CHARACTERS = 20_000
"""Characters of a hook's stream in the JSON of `probe`. Past it: the rest is cut, and `truncated` is set."""
