TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(TOOLS)/venv/bin:$(CURDIR)/node_modules/.bin:$(PATH):$(TOOLS)/rust/bin

WASM_RUST := PATH="$(TOOLS)/rust/bin:$$PATH"
# Offline, so that Trunk does not look for a newer version of itself.
TRUNK := $(WASM_RUST) TRUNK_OFFLINE=true trunk
PORT ?= 8080
# The public test data. Without it, the tests that read it show as skipped.
export TOOLSMITH_SHARED ?= ../shared

.PHONY: serve build site dev-site command test test-all lint format bench site-tools test-tools

serve: site-tools
	$(TRUNK) serve --release --port $(PORT)

build: site command

site: site-tools
	$(TRUNK) build --release

# Quick to build and slow to run.
dev-site: site-tools
	$(TRUNK) build

command:
	@scripts/tools.sh cargo
	cargo build --release --locked

test: lint site
	cargo test --workspace --locked -- $(if $(wildcard $(TOOLSMITH_SHARED)/outside),--include-ignored)
	cargo build --locked --bins --examples
	env pytest --numprocesses=auto --dist=loadfile
	env playwright test

test-all:
	TOOLSMITH_EXHAUSTIVE=1 $(MAKE) test

# `env` makes macOS's make search the PATH set above.
lint: test-tools
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	@# Clippy links nothing, so libFuzzer need not be compiled.
	cp Cargo.lock fuzz/ && CUSTOM_LIBFUZZER_PATH=unused/libfuzzer.a cargo clippy --manifest-path fuzz/Cargo.toml -- -D warnings
	env ruff format --check
	env ruff check
	env mypy
	env prettier --check --log-level warn "**/*.js"
	env eslint
	env tsc
	env shellcheck scripts/*.sh .ci/run
	env actionlint

format: test-tools
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml
	env ruff format
	env prettier --write --log-level warn "**/*.js"

bench: build test-tools
	$(WASM_RUST) cargo build --package toolsmith-floor --target wasm32-unknown-unknown --profile floor
	env node bench/run.js

site-tools:
	@scripts/tools.sh node wasm32 trunk

test-tools:
	@scripts/tools.sh cargo node python actionlint zip chromium firefox webkit
