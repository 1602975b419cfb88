PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

ifneq ($(wildcard ../shared/corpora),)
export TATTR_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: run test check benchmarks

run: $(VENV)/installed
	$(BIN)/tattr $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

check: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmarks: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

$(VENV)/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Tattr needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing Tattr's libraries. This takes a minute or two, once."
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
