level: error
title: A rule under `protect` is missing from a project's controls, or behind the policy
why: >-
  The policy forbids an action, and an agent has no hook or native rule that could stop it, or the guard of
  `audit enforce` lacks the rule or has an older form of it. It is reported for several projects and under `--policy`;
  a single project with only its own policy gets a notice. It is a warning where the rule is unchanged, and only
  the guard is from another release. A project with controls of its own is not judged: `audit leaks` tries those.
remedy: Run `audit enforce`, with the same `--policy` if there is one, and commit what it writes.
bad:
  args: --policy central.yaml
  files:
    central.yaml: |
      protect:
        secrets: {read: [.env]}
    .claude/settings.json: |
      {}
good:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Read(.env)"]}}
