# The static commands on each system that they are meant for. Everything else is checked by .ci/run, on Linux.
name: platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  static-commands:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[dev]"
      - run: python -m pytest tests/cli/test_portability.py tests/auditing/test_platforms.py -k "not probe and not rule_holds"
