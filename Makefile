PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test bench

run: .venv/app
	$(BIN)/tsne-pitfalls $(ARGS)

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest $(ARGS)

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ARGS)

# Each file in .venv marks one set of packages as installed.
EXTRAS_dev := [dev]
EXTRAS_bench := [dev,bench]
.venv/app .venv/dev .venv/bench: .venv/%: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --editable '.$(EXTRAS_$*)'
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv
