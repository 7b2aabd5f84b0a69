PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
SITE := pysrc/urlchips/site/dist/sw.js
LOWEST := $(CURDIR)/.venv/lowest
SOURCES := index.html pyscript.toml pyproject.toml site-requirements.txt $(shell find pysrc static -type f -not -path '*/site/dist/*' -not -name '*.pyc')
FUZZ_SECONDS ?= 60
# Without this, hatch_build.py leaves out a site that it can't build.
export URLCHIPS_REQUIRE_SITE := 1

.PHONY: run site docs test quick lowest lint engines bench fuzz wheel chromium

run: site ## Build the site and serve it on this machine
	@$(BIN)/urlchips serve $(if $(PORT),--port $(PORT))

site: $(SITE)

docs: site ## The manual in _site/manual/, with the tool beside it, as GitHub Pages gets them
	$(BIN)/mkdocs build --strict
	$(BIN)/urlchips site _site

test: site chromium ## All tests, those in Chromium included
	$(BIN)/pytest

quick: $(INSTALLED) ## The tests that need no browser, server or package index
	$(BIN)/pytest --quiet --numprocesses=auto --dist=worksteal -m 'not slow' --ignore=tests/browser --ignore=tests/engines

lowest: site ## The core tests, with the oldest libraries that pyproject.toml allows put before the pinned ones
	rm -rf "$(LOWEST)"
	floors=$$($(BIN)/python -m tests.support.libraries) && \
		$(BIN)/pip install --quiet --no-warn-conflicts --target "$(LOWEST)" $$floors
	URLCHIPS_LOWEST=1 PYTHONPATH="$(LOWEST)" $(BIN)/pytest --quiet --numprocesses=auto --dist=worksteal -m 'not slow' \
		$(addprefix --ignore=tests/,browser docs engines site)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

engines: site ## The main flows in Firefox and WebKit. docs/development.md says what they need.
	xvfb-run --auto-servernum $(BIN)/pytest -m engines tests/engines

bench: site chromium ## The figures of docs/performance.md
	$(BIN)/python -m benchmarks $(ONLY)

fuzz: $(INSTALLED)
	$(BIN)/pip install --quiet atheris
	for target in splitter decoder checks lists texts; do \
		$(BIN)/python -m tests.fuzz.run $$target -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

wheel: $(INSTALLED)
	$(BIN)/python -m build --wheel

chromium: $(INSTALLED)
	@$(BIN)/python -m tests.support.chromium

# Installing also runs `npm ci` and builds the site: see hatch_build.py.
$(INSTALLED): pyproject.toml site-requirements.txt package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement site-requirements.txt --editable '.[dev]'
	touch $@

# The pins are installed again, in case something else has changed a version.
$(SITE): $(SOURCES) | $(INSTALLED)
	@test -f $@ && test -z "$$(find $(SOURCES) -newer $@)" || \
		{ $(BIN)/python -m pip install --quiet --requirement site-requirements.txt && $(BIN)/python -m urlchips.site.build; }
