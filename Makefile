# Every target sets up what it needs in .venv. Choose the interpreter with PYTHON=...
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed
# The tests run side by side, so each keeps to one thread.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -n auto

.PHONY: book chapter sheet pdf lab refresh test test-browser test-install lint bench

book: $(READY)
	$(BIN)/python -m tools.workbook --changed
	$(BIN)/python -m tools.teaching
	$(BIN)/python -m tools.build

chapter: $(READY)
	$(BIN)/python -m tools.build "$(NAME)"

sheet: $(READY)
	$(BIN)/python -m tools.references
	$(BIN)/python -m tools.workbook --changed --pages "$(NAME)"
	$(BIN)/python -m tools.teaching

pdf: book
	$(BIN)/python -m tools.pdf

lab: $(READY)
	$(BIN)/python -m tools.lab $(LABFLAGS)

# Everything that is generated and committed. NOTEBOOKS=... reruns only those chapters.
refresh: $(READY)
	$(BIN)/python -m tools.references
	$(BIN)/python -m tools.refresh $(NOTEBOOKS)
	$(BIN)/python -m tools.workbook --changed
	$(BIN)/python -m tools.teaching

# A notebook's cells must stay together, hence loadscope.
test: $(READY)
	$(PYTEST) --dist loadscope

test-browser: book
	$(PYTEST) -rs tests/browser

test-install: $(READY)
	$(PYTEST) -rs --dist loadgroup tests/install

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m benchmarks

# pip would compile the libraries on one core, and their tests too.
$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile -r requirements.txt
	-$(BIN)/python -m compileall -qq -j 0 -x /tests/ .venv/lib mas713 tools
	touch $@
