BIN := .venv/bin
READY := .venv/.ready
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda)
PYTHON ?= python3
PIP := $(BIN)/python -m pip install --quiet

$(READY): environment.yml pyproject.toml
	rm -rf .venv
ifeq ($(CONDA),)
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[test]'
else
	"$(CONDA)" env create --yes --quiet --prefix ./.venv --file environment.yml
	$(PIP) --no-deps --editable .
endif
	$(PIP) --no-deps dp-accounting==0.7.0
	touch $@
