name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown
      # The runner has Chrome, Firefox, Node.js and Python.
      - name: Install the other programs
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends coq ffmpeg fonts-dejavu-core librsvg2-bin poppler-utils strace
      - name: Allow the user namespace in which a job's memory limit is tested
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: cargo xtask test
      - run: cargo xtask test --rare

  rust:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked --no-fail-fast -- --include-ignored --skip the_two_largest_boards_hold
