- id: hook-audit
  name: hook-audit
  description: Check which of an AI coding agent's tools reach a guard
  entry: hook-audit
  language: python
  stages: [pre-commit, manual] # or it runs again for each kind of git hook that is installed
  minimum_pre_commit_version: 3.2.0 # which has that name for the stage
  pass_filenames: false
  # A guard's script can be anywhere, and a deleted config matches no file pattern.
  always_run: true
