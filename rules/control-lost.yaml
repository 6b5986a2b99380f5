level: error
title: A change takes a native control away
why: >-
  Under --base: a deny rule or a sandbox setting is removed, narrowed or switched off, or a way round it is opened.
  What the rules stop is compared, so a rule that is reordered, respelled or widened loses nothing. A warning where a
  deny becomes an ask.
remedy: >-
  Restore the rule, or waive the finding with the reason.
bad:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Read(.env*)"]}}
  change:
    .claude/settings.json: |
      {"permissions": {"deny": ["Read(.env)"]}}
  args: --base HEAD
good:
  files:
    .claude/settings.json: |
      {"permissions": {"deny": ["Read(.env)"]}}
  change:
    .claude/settings.json: |
      {"permissions": {"deny": ["Read(**/.env*)"]}}
