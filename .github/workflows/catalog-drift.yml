# Runs each agent's newest release against a scripted model. A job fails where the catalog no longer matches the agent,
# and its summary holds the draft catalog file.
name: catalog drift

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  capture:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - {provider: claude-code, package: "@anthropic-ai/claude-code"}
          - {provider: codex-cli, package: "@openai/codex"}
          - {provider: copilot-cli, package: "@github/copilot"}
          - {provider: droid, package: "@factory/cli"}
          - {provider: gemini-cli, package: "@google/gemini-cli"}
          - {provider: qwen-code, package: "@qwen-code/qwen-code"}
    env:
      PROVIDER: ${{ matrix.provider }}
      PACKAGE: ${{ matrix.package }}
      AGENTS_UNDER_TEST: .agents-under-test
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install hook-audit and the agent's newest release
        run: |
          pip install ".[dev]"
          npm install --prefix "$AGENTS_UNDER_TEST" --ignore-scripts --no-audit --no-fund "$PACKAGE@latest"
      - name: Set up the sandbox
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Capture tools and failure behaviour
        run: audit catalogs capture "$PROVIDER" --agent "$AGENTS_UNDER_TEST" --output draft.yaml
      - name: Show the draft
        if: ${{ !cancelled() && hashFiles('draft.yaml') != '' }}
        run: sed 's/^/    /' draft.yaml >> "$GITHUB_STEP_SUMMARY"
      - name: Compare matching, loading and verdicts on generated cases
        if: ${{ !cancelled() }}
        run: pytest -m agents tests/agents/test_differential.py -k "$PROVIDER"
