name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  libraries:
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
            platforms: linux-x86_64 linux-arm64 windows-x86_64 web web-threads android-arm64 android-arm32 android-x86_64
          - os: macos-latest
            platforms: macos-x86_64 macos-arm64 ios-arm64
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: cargo xtask dist ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries

  package:
    needs: libraries
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: target/libraries
          merge-multiple: true
      - run: cargo xtask dist --package-only
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft dist/*
        env:
          GH_TOKEN: ${{ github.token }}
