VENV := .venv
CONDA := $(shell command -v micromamba || command -v mamba || command -v conda)
PYTHON := python3

BIN := $(VENV)/bin
# An environment works only where it was built, so a moved clone must build another.
READY := $(VENV)/.ready-$(firstword $(shell pwd -P | cksum))
INSTALL := $(BIN)/python -m pip install --quiet
# Each worker has a core, so more threads would only spin against the other workers.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --quiet --numprocesses auto --dist loadscope

# The name goes by the environment, so that neither make nor the shell reads it as code.
ifeq ($(origin NAME),command line)
export WORKBOOK_NAME := $(value NAME)
unexport NAME
endif

.PHONY: pdf lab practice check hand-in test test-slow lint test-browser test-install test-oldest refresh bench help

pdf: $(READY) ## Run the solved notebooks and write build/<sheet>.pdf (the default)
	$(BIN)/workbook pdf notebooks

lab: $(READY) ## Open the workbook in JupyterLab; LAB takes its options
	$(BIN)/workbook lab -- --allow-root $(LAB)

practice: $(READY) ## Write the practice edition to practice/; never overwrites
	$(BIN)/workbook init practice --practice
	@echo "Next: make lab to solve, make check to see how you stand, make hand-in to export."

check: $(READY) ## Check your practice notebooks; SHEET=ucsb for one sheet
	$(BIN)/workbook check "practice/notebooks/$(SHEET)"

hand-in: $(READY) ## Export your practice notebooks to practice/build; takes SHEET and NAME
	$(BIN)/workbook pdf "practice/notebooks/$(SHEET)" --out practice/build

test: $(READY) ## Strict nbval on every notebook, and the tests
	$(PYTEST) -m 'not slow'

test-slow: $(READY) ## The slow tests that `make test` leaves out
	$(PYTEST) -m slow

lint: $(READY) ## ruff on all code and notebooks, mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy

test-browser: $(READY) ## JupyterLab in headless Chromium, which must be on the PATH
	$(INSTALL) 'playwright>=1.50,<2' $(WITH)
	$(BIN)/pytest --quiet tests/system -m browser

test-install: $(READY) ## Install from a wheel, from git and as an autograder, and use each
	$(BIN)/pytest --quiet tests/system -m 'not browser' -k 'not oldest'

test-oldest: $(READY) ## Practise, check and export on the oldest supported libraries
	$(BIN)/pytest --quiet tests/system/test_oldest.py

refresh: $(READY) ## Run the solved notebooks and save their outputs
	$(BIN)/python -m workbook.refresh notebooks

bench: $(READY) ## Time exports beside nbconvert and Quarto, marking, and the case reader
	$(BIN)/python tests/benchmarks/export.py
	$(BIN)/python tests/benchmarks/marking.py
	$(BIN)/python tests/benchmarks/case_files.py

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

$(READY): environment.yml pyproject.toml
	rm -rf "$(VENV)"
ifeq ($(CONDA),)
	$(PYTHON) -m venv "$(VENV)"
	sed -n 's/^      - //p' environment.yml > "$(VENV)/bounds.txt"
	$(INSTALL) --constraint "$(VENV)/bounds.txt" --editable '.[test]'
else
	"$(CONDA)" env create --yes --quiet --prefix "./$(VENV)" --file environment.yml
	$(INSTALL) --no-deps --editable .
endif
	@# The tests' outside reference. Its own bounds would downgrade what Jupyter needs.
	$(INSTALL) --no-deps dp-accounting==0.7.0
	$(BIN)/python -m compileall -q helpers workbook
	touch $@
