PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run test lint bench docs

demo: .venv/has-demo
	$(BIN)/killroll demo

run: .venv/has-postgres
	$(BIN)/killroll run

test: .venv/has-dev
	$(BIN)/pytest -q -n auto

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m tests.bench.commands

docs: .venv/has-dev
	$(BIN)/python -m tests.reference > docs/commands.md

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	touch $@
