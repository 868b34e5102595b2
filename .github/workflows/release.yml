# Builds the program, the wheels and the sdist for a tag, and keeps them as artifacts of the run.
# It publishes nothing. Checked by actionlint only: this workflow has never been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux gives a program that runs on the most.
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Build the program
        run: |
          cargo install --locked --no-track --path crates/ungar-cli --root program
          program/bin/ungar count weak:10 | grep -x 'eeta: 166431'
          cp README.md LICENSE-APACHE LICENSE-MIT program
          mkdir dist
          tar -czf "dist/ungar-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C program .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist --manifest-path crates/ungar-python/Cargo.toml
          manylinux: auto
          rust-toolchain: "1.95"
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links dist ungar
          python -c "import ungar; assert ungar.census('weak:10').eeta == 166431"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist --manifest-path crates/ungar-python/Cargo.toml
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
