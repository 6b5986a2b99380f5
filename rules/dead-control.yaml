level: warning
title: A native rule is accepted and never applied
why: >-
  Agents load a permission rule in a spelling that matches nothing without a word, and pass over a file of rules that is
  in the wrong place. A note where a working rule covers the same, or on a version where it was not tried.
remedy: >-
  Use the spelling that the finding gives. `audit fix` writes it where only one is right.
bad:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Write(.env)"]}}
good:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Edit(.env)"]}}
