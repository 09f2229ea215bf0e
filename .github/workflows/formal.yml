name: Whole proofs

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  two-knights:
    runs-on: ubuntu-24.04
    # Debian, for its Coq.
    container: rust:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends coq
      - run: cargo xtask formal

  three-knights:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: cargo build --release --locked --package caracole-cli
      - run: target/release/caracole prove three-knights --memory 1G -o three.json
      - run: target/release/caracole verify three.json --memory 1G
      - run: target/release/caracole verify crates/caracole-cli/tests/data/v1/swings.json --memory 1G
