name: Build
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.95.0
      - run: cargo test --locked

  package:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # Debian 12 is what Chromebooks run, and its programs also run on later systems.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { system: linux, runner: ubuntu-24.04-arm, container: "rust:1.95.0-bookworm" }
          - { system: windows, runner: ubuntu-latest, container: "rust:1.95.0-bookworm", targets: x86_64-pc-windows-gnu }
          - { system: macos, runner: macos-latest, targets: x86_64-apple-darwin aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: |
          git config --global --add safe.directory "$PWD"
          apt-get update
          apt-get install -y jq python3 advancecomp nsis gcc-mingw-w64-x86-64
      - run: rustup default 1.95.0
      - if: matrix.targets
        run: rustup target add ${{ matrix.targets }}
      - run: packaging/build ${{ matrix.system }}
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}-on-${{ matrix.runner }}
          path: target/packages/

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum knights-tour* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
