name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Each new Rust has new lints, so it is chosen here and not by the runner's image.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: python
        uses: actions/setup-python@v6
        with:
          python-version: |
            3.12
            3.14
      - name: Install Rust
        run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          --component clippy,rustfmt --target wasm32-unknown-unknown
      - name: Install WebKit
        run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - uses: actions/cache@v5
        with:
          path: |
            .tools
            target
          key: >-
            ${{ runner.os }}-${{ env.RUSTUP_TOOLCHAIN }}-${{ steps.python.outputs.python-version }}-${{
            hashFiles('Cargo.lock', 'scripts/tools.sh', 'tests/requirements.txt') }}
      - run: .ci/run
      # The tests expect a build that knows no release, so this one comes after them.
      - name: Build the site, whose projects pin the latest release
        if: github.event_name != 'pull_request'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          release=$(gh release list --exclude-drafts --exclude-pre-releases --limit 1 --json tagName --jq '.[].tagName')
          GH_TOKEN='' TOOLSMITH_REPOSITORY=$GITHUB_REPOSITORY TOOLSMITH_RELEASE=$release make site
      - if: github.event_name != 'pull_request'
        uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: ./
        with:
          path: web/sample
          strict: true

  publish:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
