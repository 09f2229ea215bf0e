name: Build a release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  binary-and-wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: dtolnay/rust-toolchain@stable
      # Zig links against glibc 2.17, so that they run on the old systems of clusters.
      - name: Build for Linux
        if: runner.os == 'Linux'
        run: |
          pip install maturin cargo-zigbuild
          cargo zigbuild --release --locked --target "$TARGET.2.17"
          maturin build --release --locked --target "$TARGET" --zig --compatibility manylinux2014 --out dist
      - name: Build for macOS or Windows
        if: runner.os != 'Linux'
        run: |
          pip install maturin
          cargo build --release --locked --target "$TARGET"
          maturin build --release --locked --target "$TARGET" --out dist
      - name: Pack the binary
        run: |
          if [[ $RUNNER_OS == Windows ]]; then binary=caracole.exe format=zip; else binary=caracole format=gztar; fi
          mkdir "caracole-$TARGET"
          cp "target/$TARGET/release/$binary" README.md LICENSE-* "caracole-$TARGET"
          cp crates/caracole-cli/data/README.md "caracole-$TARGET/OEIS.md"
          python -c "import shutil; shutil.make_archive('dist/caracole-$TARGET', '$format', '.', 'caracole-$TARGET')"
      - name: Try both
        run: |
          "caracole-$TARGET/caracole" oeis --check
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            "caracole-$TARGET/caracole" --version | grep -Fw "${GITHUB_REF_NAME#v}"
          fi
          pip install dist/*.whl matplotlib pytest
          pytest tests/python/test_docstrings.py
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  source-and-explorer:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - name: Build the source distribution and the one-file explorer
        run: |
          pip install maturin
          maturin sdist --out dist
          cargo xtask site
          cp site/caracole.html dist
      - uses: actions/upload-artifact@v6
        with:
          name: source-and-explorer
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [test, binary-and-wheel, source-and-explorer]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: List the checksums
        run: (cd dist && sha256sum -- * >../SHA256SUMS)
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/* SHA256SUMS
