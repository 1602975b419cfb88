PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OLDEST := build/oldest

ifneq ($(wildcard ../shared/corpora),)
export TATTR_MIRROR ?= $(abspath ../shared/corpora)
endif

.PHONY: run test check benchmarks lower-bounds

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

# The quick tests, on the oldest libraries that pyproject.toml allows.
lower-bounds:
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/pip install --quiet uv
	$(OLDEST)/bin/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --requirement pyproject.toml
	$(OLDEST)/bin/uv pip install --quiet --python $(OLDEST) hypothesis psutil pytest pytest-xdist trustme
	$(OLDEST)/bin/pytest -n 2 --dist loadfile tests/corpus tests/models tests/views --ignore tests/views/test_headlines.py $(ARGS)

$(VENV)/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "The pinned libraries need Python 3.11 to 3.14: try make PYTHON=python3.14")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing Tattr's libraries. This takes a minute or two, once."
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
