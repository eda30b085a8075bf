# Each target does its own set-up. It needs Python 3.11 or newer and, for the tests, Node.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint docs

demo: .venv/.runtime
	$(BIN)/sapwood demo

test: .venv/.dev
	$(BIN)/pytest -n 3 --dist worksteal

# These mostly wait on real time, so they run six at once.
# Needs Chromium, and Ollama: see docs/development.md.
test-slow: .venv/.dev
	$(BIN)/pytest -m slow -n 6 --dist worksteal

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .

docs: .venv/.dev
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q sapwood
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q sapwood
	touch $@ .venv/.runtime

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
