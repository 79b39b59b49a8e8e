# Each target makes .venv if need be, installs only what it needs, and can be run again.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

ifneq ($(wildcard ../shared/data),)
export ORDERING_DATA ?= $(abspath ../shared/data)
endif

LEARNERS = $(if $(RANKER),--ranker "$(RANKER)") $(if $(CLASSIFIER),--classifier "$(CLASSIFIER)")
REPRODUCE = $(BIN)/ordering reproduce $(PAPER) $(if $(filter-out 0,$(FULL)),--full) $(LEARNERS)

.PHONY: demo test smoke reproduce bench record wheel lowest

demo: $(VENV)/.core
	@$(BIN)/ordering demo

test: $(VENV)/.extra-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

smoke: $(VENV)/.extra-reproduce
	$(REPRODUCE) --sample

reproduce: $(VENV)/.extra-reproduce
	$(REPRODUCE)

# ONLY= names some of the benchmarks; ORIGINALS= a folder that holds the original Classias and SVM-rank.
bench: $(VENV)/.extra-bench
	$(BIN)/python -m benchmarks $(ONLY) $(if $(ORIGINALS),--originals "$(ORIGINALS)")

# After `make reproduce FULL=1`: makes its figures the expected ones, and rewrites docs/results.md.
record: $(VENV)/.extra-reproduce
	$(BIN)/python -m benchmarks.publish results

# Builds dist/, installs the wheel outside the checkout, and runs it there. Needs what `make smoke` needs.
wheel: $(BIN)/uv
	bash .ci/wheel $(BIN) $(LEARNERS)

# Tests the lower bounds in pyproject.toml.
lowest: $(BIN)/uv
	bash .ci/lowest $(BIN)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; pass PYTHON=")'
	$(PYTHON) -m venv $(VENV)

INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

$(BIN)/uv: | $(BIN)/python
	$(INSTALL) uv

$(VENV)/.core: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.extra-%: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@ $(VENV)/.core
