level: warning
title: This version or surface is known not to fire correct hooks
why: >-
  The catalog records a defect for the version in use, or for a surface that cannot be ruled out while no version is
  pinned. A note where it concerns only an optional mode, such as Gemini CLI inside an editor, and where no hook runs
  before a tool.
remedy: >-
  Upgrade, or test on the surface that your team uses and pin its version.
bad:
  files:
    .agents/hooks.json: |
      {"gate": {"PreToolUse": [{"matcher": "*", "hooks": [
        {"command": "echo '{\"decision\": \"deny\"}'"}]}]}}
  args: --target antigravity-cli@1.2.1
good:
  args: --target antigravity-cli@1.5.7
