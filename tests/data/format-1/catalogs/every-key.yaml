schema: 1
provider: claude-code
version: "99.1"
title: Claude Code
summary: A Patch tool takes over from Edit
released: 2027-01-05
shutdown: 2099-01-01
successor: "99.2"
evidence: {kind: ran, ref: our own run, date: 2027-01-05}
tools:
  Edit: null
  Patch:
    effect: file-write
    availability: conditional
    hookable: true
    hook_name: Patch
    aliases: [Diff]
    also_as: Write
    parameters: [path, diff]
    call: {path: "{absolute_path}", diff: x}
    replaces: [Edit]
    renamed_parameters: {file_path: path}
    disputed_names: [ApplyPatch]
    disputed_parameters: [patch]
    default_on: [linux]
    only_on: [linux, macos]
    note: new
    remedy: deny it
    evidence: {kind: docs, ref: the changelog, date: 2027-01-05}
events:
  PrePatch: {phase: pre-tool, subject: tool, matcher: exact, tools: {Patch: Patch}, partial: only large ones, protocol: x}
matchers:
  exact:
    dialect: exact
    whole_name: true
    match_all: ["*"]
    trim: true
    ignored: false
    list_characters: "|"
    list_names: own
    regex_names: own
failure_modes: {timeout: closed, http-error: null}
fail_closed: {key: onFailure, value: block, handlers: [command], closes: [crash]}
defects:
  offline: {message: hooks do not fire offline, fix: Go online., unpinned_only: false, level: note}
behaviour:
  # Format 1 checks only the outer type of a fact.
  order: random
  strict_events: [PreToolUse, 7]
  setting_types: {add: {theme: string}}
  default_timeout: {value: 5, evidence: {kind: source, ref: cli.js, date: 2027-01-05}}
