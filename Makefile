PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since a test of the real process spends much of its time waiting.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(8, os.cpu_count() + 1))')

# Without saved bytecode, every process that a test starts would compile Numba's and discord.py's source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint bench soak

# With no token, and no sign of one under a wrong name, a person at a terminal gets the demo.
NO_TOKEN := from bot.config import Config; config = Config.load(); exit(bool(config.token or config.mislaid_token))

run: .venv/.run
	@if [ -t 0 ] && $(BIN)/python -c '$(NO_TOKEN)' 2>/dev/null; \
	then $(MAKE) --no-print-directory .venv/.demo && exec $(BIN)/absurdle demo; \
	else exec $(BIN)/absurdle; fi

test: .venv/.dev
	$(BIN)/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks --tiny
	$(BIN)/python -m benchmarks

soak: .venv/.dev
	$(BIN)/python -m benchmarks soak

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.demo: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[demo]"
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	@touch $@ .venv/.run .venv/.demo
