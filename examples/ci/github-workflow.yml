# Save as .github/workflows/hook-audit.yml. Replace YOUR_ORG/hook-audit with the repository that holds hook-audit.
name: Hook audit

on:
  pull_request:
  merge_group: # a merge queue waits for the same check
  push:
    branches: [main]
  schedule:
    - cron: "17 6 * * 1" # a shutdown date comes nearer without any commit

permissions:
  contents: read

jobs:
  pull-request:
    if: github.event_name == 'pull_request' || github.event_name == 'merge_group'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # with no credentials left, the base cannot be fetched later
          persist-credentials: false
      - uses: YOUR_ORG/hook-audit@main
        with:
          base: auto

  default-branch:
    if: github.event_name == 'push' || github.event_name == 'schedule'
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: audit
        uses: YOUR_ORG/hook-audit@main
        with:
          sarif-file: ${{ runner.temp }}/hook-audit.sarif
      - if: ${{ !cancelled() && contains(fromJSON('["0", "1"]'), steps.audit.outputs.exit-code) }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/hook-audit.sarif
          category: hook-audit
