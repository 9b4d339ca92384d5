#!/bin/sh
# Makes each named tool available. One that the machine has is used as it is; a missing one is installed, pinned, in
# .tools, and linked into .tools/bin. Usage: scripts/tools.sh TOOL...
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/.tools
PATH=$tools/bin:$PATH:$tools/rust/bin
mkdir -p "$tools/bin"

has() { command -v "$1" >/dev/null 2>&1; }

link() { ln -sf "$1" "$tools/bin/${2:-$(basename "$1")}"; }

missing() {
  echo "Toolsmith needs $1, and could not install it. $2" >&2
  exit 1
}

# conda_forge FOLDER PACKAGE...
conda_forge() {
  prefix=$tools/$1
  shift
  [ -d "$prefix/bin" ] && return
  for manager in micromamba mamba conda; do
    if path=$(command -v $manager); then
      echo "Installing $* in .tools"
      "$path" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
      return
    fi
  done
  return 1
}

debian() {
  [ "$(id -u)" = 0 ] && has apt-get && apt-get update -qq && apt-get install -y -qq "$@" >/dev/null
}

# crate NAME VERSION COMMAND [OPTION]...: unoptimized, which saves minutes now and costs seconds a build.
crate() {
  package=$1@$2 program=$3
  shift 3
  cargo install "$package" --locked --debug --bin "$program" --root "$tools/$program" "$@" &&
    link "$tools/$program/bin/$program"
}

conda_rust() { conda_forge rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0; }

need_cargo() {
  has cargo || conda_rust || missing "Rust 1.95 or newer" "Install it with rustup."
}

# The Makefile builds the page with .tools/rust where that exists.
need_wasm32() {
  need_cargo
  [ -d "$tools/rust/bin" ] || [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] ||
    rustup target add wasm32-unknown-unknown 2>/dev/null || conda_rust ||
    missing "Rust's wasm32 target" "Run 'rustup target add wasm32-unknown-unknown', or install micromamba."
}

need_trunk() {
  has trunk || { conda_forge trunk trunk=0.21.14 && link "$tools/trunk/bin/trunk"; } || crate trunk 0.21.14 trunk ||
    missing "Trunk 0.21" "Run 'cargo install trunk --locked'."
}

need_wasm_bindgen() {
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' web/Cargo.toml)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    crate wasm-bindgen-cli "$version" wasm-bindgen ||
    missing "wasm-bindgen $version" "Run 'cargo install wasm-bindgen-cli --version $version'."
}

need_wasm_split() {
  has wasm-split-cli || crate wasm_split_cli_support 0.2.4 wasm-split-cli --features build-binary ||
    missing wasm-split-cli "Run 'cargo install wasm_split_cli_support --features build-binary'."
}

need_cargo_fuzz() {
  need_cargo
  has cargo-fuzz || crate cargo-fuzz 0.13.2 cargo-fuzz || missing cargo-fuzz "Run 'cargo install cargo-fuzz'."
}

# Older versions refuse the instructions that Rust emits.
need_wasm_opt() {
  version=$(wasm-opt --version 2>/dev/null | cut -d' ' -f3)
  [ "${version:-0}" -ge 121 ] || { conda_forge binaryen binaryen=121 && link "$tools/binaryen/bin/wasm-opt"; } ||
    { npm install --prefix "$tools/binaryen-js" binaryen@121.0.0 && link "$tools/binaryen-js/node_modules/.bin/wasm-opt"; } ||
    missing "wasm-opt 121 or newer" "Install Binaryen."
}

need_node() {
  node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null ||
    { conda_forge node nodejs=22 && link "$tools/node/bin/node" && link "$tools/node/bin/npm"; } ||
    missing "Node.js 20 or newer" "Install it, or micromamba."
  cmp -s package-lock.json node_modules/.installed || { npm ci --ignore-scripts && cp package-lock.json node_modules/.installed; }
}

# python_version MINOR_VERSION PINNED_VERSION
python_version() {
  "python$1" -c 'import ensurepip' 2>/dev/null || { conda_forge "python$1" "python=$2" pip && link "$tools/python$1/bin/python$1"; } ||
    missing "Python $1" "Install it, or micromamba."
}

need_python() {
  python_version 3.12 3.12.15
  python_version 3.14 3.14.8
  cmp -s tests/requirements.txt "$tools/venv/.installed" && return
  [ -d "$tools/venv" ] || python3.14 -m venv "$tools/venv"
  "$tools/venv/bin/pip" install --quiet --requirement tests/requirements.txt
  cp tests/requirements.txt "$tools/venv/.installed"
}

# actionlint_release VERSION: the build that its makers publish.
actionlint_release() {
  target=$(uname -sm | tr '[:upper:] ' '[:lower:]_' | sed 's/x86_64/amd64/; s/aarch64/arm64/')
  curl --fail --silent --show-error --location \
    "https://github.com/rhysd/actionlint/releases/download/v$1/actionlint_$1_$target.tar.gz" |
    tar -xzf - -C "$tools/bin" actionlint
}

need_actionlint() {
  version=1.7.12
  has actionlint || { conda_forge actionlint actionlint=$version && link "$tools/actionlint/bin/actionlint"; } ||
    { has go && GOBIN=$tools/bin go install github.com/rhysd/actionlint/cmd/actionlint@v$version; } ||
    { has curl && actionlint_release $version; } ||
    missing actionlint "Install it, or one of micromamba, Go and curl."
}

need_zip() {
  for program in zip unzip; do
    has $program || debian $program || missing $program "Install it."
  done
}

# browser LINK_NAME CANDIDATE...: the tests start a browser through its link in .tools/bin.
browser() {
  name=$1
  shift
  for candidate in "$@"; do
    if [ -n "$candidate" ] && path=$(command -v "$candidate"); then
      link "$path" "$name"
      return
    fi
  done
  return 1
}

need_chromium() {
  browser test-chromium "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" ||
    { debian chromium && browser test-chromium chromium; } ||
    {
      PLAYWRIGHT_BROWSERS_PATH=$tools/playwright && export PLAYWRIGHT_BROWSERS_PATH &&
        node_modules/.bin/playwright install --no-shell chromium &&
        browser test-chromium "$(node -p 'require("@playwright/test").chromium.executablePath()')"
    } || missing "Chromium or Chrome" "Install one, or set CHROMIUM to its path."
}

need_firefox() {
  browser test-firefox "${FIREFOX:-}" firefox-esr firefox "/Applications/Firefox.app/Contents/MacOS/firefox" ||
    { debian firefox-esr && browser test-firefox firefox-esr; } ||
    { conda_forge firefox firefox=140 && browser test-firefox "$tools/firefox/bin/firefox"; } ||
    missing Firefox "Install it, or set FIREFOX to its path."
}

# Only Linux has this driver. Elsewhere, the WebKit tests show as skipped.
need_webkit() {
  { has xvfb-run && browser test-webkit WebKitWebDriver; } ||
    { debian webkit2gtk-driver xvfb xauth && browser test-webkit WebKitWebDriver; } ||
    echo "The WebKit tests will be skipped. They need the packages webkit2gtk-driver and xvfb." >&2
}

for tool in "$@"; do
  "need_$(echo "$tool" | tr - _)"
done
