PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
AGENTS := .agents-under-test

.PHONY: demo test lint test-agents test-tools docs benchmark

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --prefer-binary --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q auditor
	touch $@

# `leaks` and the first two audits must each find a gap, which is exit code 1.
demo: $(READY)
	@echo '$$ audit leaks examples/leaks'
	@if $(BIN)/python -c 'from auditor.runtime.sandbox import unavailable; raise SystemExit(unavailable() or 0)'; \
	then PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/audit leaks examples/leaks; test $$? -eq 1; \
	else echo 'Left out: `audit leaks` needs the sandbox.'; fi
	@echo
	@echo '$$ audit --preview 09-2026 examples/antigravity-upgrade/before'
	@$(BIN)/audit --preview 09-2026 examples/antigravity-upgrade/before; test $$? -eq 1
	@printf '\n%s\n' '$$ audit --preview 09-2026 examples/antigravity-upgrade/old-names'
	@$(BIN)/audit --preview 09-2026 examples/antigravity-upgrade/old-names; test $$? -eq 1
	@printf '\n%s\n' '$$ audit --preview 09-2026 examples/antigravity-upgrade/after'
	@$(BIN)/audit --preview 09-2026 examples/antigravity-upgrade/after

test: $(READY)
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Needs Linux and Node. Set AGENTS_UNDER_TEST to use an existing npm prefix.
test-agents: $(READY) $(if $(AGENTS_UNDER_TEST),,$(AGENTS)/.installed)
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 2 -m agents tests/agents

$(AGENTS)/.installed: tests/agents/package.json
	mkdir -p $(AGENTS)
	cp $< $(AGENTS)/
	npm install --prefix $(AGENTS) --ignore-scripts --no-audit --no-fund
	touch $@

# A browser, actionlint, pre-commit, the Antigravity SDK and a built wheel.
test-tools: $(READY)
	.ci/install-tools
	$(BIN)/pytest --quiet -m tools

docs: $(READY)
	$(BIN)/python docs/generate.py

benchmark: $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check agnix==0.59.3
	$(BIN)/python benchmarks/run.py
