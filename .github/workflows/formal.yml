name: Two knights in Coq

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
