# The newest Python at hand, since Smarter runs 3.14. To choose another: make init PYTHON=python3.12
PYTHON ?= $(shell command -v python3.14 || command -v python3.13 || command -v python3.12 || echo python3)
BIN := venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# These reach the scripts through the environment, exactly as typed.
override TOOL := $(value TOOL)
override ARGS := $(value ARGS)
override SETTINGS := $(value SETTINGS)
override SWITCHES := $(value SWITCHES)
export TOOL ARGS SETTINGS SWITCHES

.PHONY: help init test call validate lint format package test-platform validate-platform clean

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-18s %s\n", $$1, $$2 }' Makefile

init: ## Create venv/ with the platform's library versions, and install the git hooks
	"$(PYTHON)" scripts/init.py

test: | $(BIN) ## Run the tests, with coverage
	$(BIN)/python -m coverage run -m unittest discover -s tests -t .
	$(BIN)/python -m coverage report

call: | $(BIN) ## Call a tool as a platform would: TOOL=name ARGS='{...}' SETTINGS='{...}' SWITCHES='{...}'
	@$(BIN)/python -m scripts.call "$$TOOL" "$$ARGS" --settings "$$SETTINGS" --switches "$$SWITCHES"

validate: test ## Run the tests, then load the archive as Smarter does and show its tools
	$(BIN)/python -m scripts.validate

lint: | $(BIN) ## Check the code, and in a git repository run every hook
	$(BIN)/python -m ruff check
	$(BIN)/python -m ruff format --check
	@if [ -e .git ]; then $(BIN)/python -m pre_commit run --all-files; fi

format: | $(BIN) ## Mend what Ruff can
	$(BIN)/python -m ruff check --fix-only
	$(BIN)/python -m ruff format

package: ## Build the release archive and its sha256 in dist/
	"$(PYTHON)" scripts/package.py dist

test-platform: ## Run the tests in a running Smarter container (CONTAINER=name)
	sh scripts/run-tests.sh

validate-platform: ## The same, then Smarter's own validation
	sh scripts/run-tests.sh --validate

clean: ## Remove venv/, dist/ and caches
	rm -rf venv dist htmlcov .coverage coverage.xml .pytest_cache .ruff_cache
	find . -name __pycache__ -type d -prune -exec rm -rf {} +

$(BIN):
	@echo "There is no venv/ yet: run make init first." >&2; exit 1
