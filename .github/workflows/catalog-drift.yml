# Runs each agent's newest release against a scripted model, and opens a pull request with its draft catalog file, its
# observation and the generated docs. The job that runs the release has no token that can write.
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
          pip install --editable ".[dev]"
          npm install --prefix "$AGENTS_UNDER_TEST" --ignore-scripts --no-audit --no-fund "$PACKAGE@latest"
      - name: Set up the sandbox
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Draft the release's catalog file
        run: |
          version=$(.ci/follow-release "$PROVIDER" "$AGENTS_UNDER_TEST")
          if [ -n "$version" ]; then
            git add "tool_catalogs/$PROVIDER" "docs/providers/$PROVIDER.md"
            git diff --cached > "$PROVIDER.patch"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.provider }}
          path: ${{ matrix.provider }}.patch
          if-no-files-found: ignore
      - name: Compare matching, loading and verdicts on generated cases
        if: ${{ !cancelled() }}
        run: pytest -m agents tests/agents/test_differential.py -k "$PROVIDER"

  propose:
    needs: capture
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: ${{ runner.temp }}/drafts
          merge-multiple: true
      - name: Open one pull request for each agent that has a new release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          shopt -s nullglob
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          for patch in "$RUNNER_TEMP"/drafts/*.patch; do
            provider=$(basename "$patch" .patch)
            branch="catalog/$provider"
            # A reviewer may be editing the open draft.
            if [ -n "$(gh pr list --head "$branch" --json number --jq '.[].number')" ]; then continue; fi
            git switch --create "$branch" "$GITHUB_SHA"
            git apply --index --include="tool_catalogs/$provider/*" --include="docs/providers/$provider.md" "$patch"
            draft=$(git diff --cached --name-only --diff-filter=A -- '*.yaml')
            title="Follow $provider $(basename "$draft" .yaml)"
            git commit --message "$title"
            git push --force origin "$branch"
            sed 's/^/    /' "$draft" | gh pr create --head "$branch" --title "$title" --body-file -
          done
