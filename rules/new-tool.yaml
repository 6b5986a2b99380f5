level: error
title: An upgrade brings a tool that reaches no guard and is not known to be harmless
why: >-
  Under --preview, for a captured tool whose effect nobody has stated. With --agent, also for a new tool that is known to
  run commands or write files. A warning where the tool is niche, or where a guard's matcher selects it and no call
  could show that the agent starts the hook.
remedy: >-
  Add the tool to a guard's matcher, or state its effect under `tools` in the policy or in your catalog.
bad:
  files:
    .claude/settings.json: |
      {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
        {"type": "command", "command": "echo no >&2; exit 2"}]}]}}
    captured/new.yaml: |
      {schema: 1, provider: claude-code, version: "9.0.0", evidence: {kind: ran, ref: capture, date: 2027-01-05},
       tools: {Teleport: {effect: unknown}}}
  args: --catalog captured --preview claude-code@9.0.0
good:
  files:
    hook-policy.yaml: "tools: {claude-code: {Teleport: other}}"
