PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo run test check stress bench

demo: $(READY)
	$(BIN)/roundkeeper demo $(ARGS)

run: $(READY)
	$(BIN)/roundkeeper run

test: $(READY)
	$(BIN)/pytest -q -n auto $(ARGS)

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stress: $(READY)
	$(BIN)/python -m stress $(ARGS)

# Every benchmark runs, and the target fails if any of them missed a figure.
bench: $(READY) .venv-krcg/.installed
	@status=0; for name in $(or $(ARGS),seating pods swiss conference rematches bracket prospects pictures service large teams predictions ratings); do \
		KRCG_PYTHON=.venv-krcg/bin/python $(BIN)/python -m benchmarks.$$name || status=1; \
	done; exit $$status

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Roundkeeper needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@

# The seating benchmark's peer, kept apart from the bot's own dependencies.
.venv-krcg/.installed:
	$(PYTHON) -m venv .venv-krcg
	.venv-krcg/bin/python -m pip install --quiet --disable-pip-version-check krcg==4.19
	touch $@
