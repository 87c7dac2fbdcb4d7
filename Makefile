# Each target sets up what it needs in .venv. None installs torch.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs install

demo: .venv/propter-installed
	$(BIN)/propter why "Why was the ferry cancelled?" notes/

test: .venv/dev-installed
	$(BIN)/pytest

# mypy needs the train extra too, which .ci/run installs.
lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The pages that are generated from the code.
docs: .venv/propter-installed
	$(BIN)/python -m propter.cli.manual > docs/cli.md
	$(BIN)/python -m propter.ontology.page > docs/ontology.md
	$(BIN)/python -m propter.queries.page > docs/queries.md

install: .venv/propter-installed

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit("Propter needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/propter-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/propter-installed
