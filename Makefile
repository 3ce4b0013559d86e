PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo run test test-more browser check stress bench catalogues

demo: $(READY)
	$(BIN)/roundkeeper demo $(ARGS)

run: $(READY)
	$(BIN)/roundkeeper run

test: $(READY) browser
	$(BIN)/pytest -q -n auto -m "not more" $(ARGS)

# What `test` leaves out: the other formats and releases of each test, the mishaps, and the slowest tests.
test-more: $(READY) browser
	$(BIN)/pytest -q -n auto -m more $(ARGS)

# The pages are tested in Chromium: the system's, or else Playwright's own.
browser: $(READY)
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || \
	if [ "$$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >/dev/null; \
	else $(BIN)/playwright install --only-shell chromium; fi

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogues: $(READY)
	$(BIN)/python -m translating

stress: $(READY)
	$(BIN)/python -m stress $(ARGS)

# Every benchmark runs, and the target fails if any of them missed a figure.
bench: $(READY) .venv-krcg/.installed
	@status=0; for name in $(or $(ARGS),seating pods swiss conference rematches bracket prospects pictures service web large teams predictions ratings); do \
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
