name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

env:
  # The version that xtask takes from conda-forge for the web, so that one compiler builds every library.
  RUSTUP_TOOLCHAIN: 1.94.0

jobs:
  desktops:
    strategy:
      matrix:
        include:
          - os: ubuntu-24.04
            desktops: linux-x86_64 linux-arm64 windows-x86_64
            web: web web-threads
          - os: macos-15
            desktops: macos-x86_64 macos-arm64
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y gcc-mingw-w64-x86-64 wine gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask dist ${{ matrix.desktops }} ${{ matrix.web }}
      - run: cargo xtask test-replay ${{ matrix.desktops }}
      - uses: actions/upload-artifact@v4
        with:
          name: desktops-${{ matrix.os }}
          path: target/libraries

  phones:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            phones: android-arm64 android-arm32 android-x86_64
          - os: macos-15
            phones: ios-arm64
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo xtask dist ${{ matrix.phones }}
      - uses: actions/upload-artifact@v4
        with:
          name: phones-${{ matrix.os }}
          path: target/libraries

  package:
    needs: [desktops, phones]
    # It waits for the phones, and goes without those that failed.
    if: ${{ !cancelled() && needs.desktops.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - uses: actions/download-artifact@v4
        with:
          path: target/libraries
          merge-multiple: true
      - if: needs.phones.result != 'success'
        run: echo "::warning::A build for phones failed, so this release lacks its libraries."
      - run: cargo xtask dist --package-only
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft dist/*
        env:
          GH_TOKEN: ${{ github.token }}
