# Every target sets up what it needs under .venv/ or build/; no environment has to be active.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: build test lint

.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet scikit-build-core 'nanobind>=3.0,<4'
	$(BIN)/pip install --quiet --no-build-isolation -C build-dir=build/dev --editable '.[dev]'
	touch $@

# An editable install keeps its old binaries after a C++ edit, so every test run rebuilds.
build: .venv/ready
	$(BIN)/pip install --quiet --no-build-isolation --no-deps -C build-dir=build/dev --editable .

test: build
	$(BIN)/pytest --quiet --numprocesses auto

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
