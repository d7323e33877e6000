name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-24.04, check: .ci/run }
          - { name: windows-x86_64, os: windows-latest, check: scripts/test }
          - { name: macos-arm64, os: macos-latest, check: scripts/test }
          - { name: web, os: ubuntu-latest, check: CHROMIUM=/usr/bin/google-chrome scripts/check-web }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      # On Linux the scripts install these themselves.
      - if: runner.os != 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: -c conda-forge ffmpeg glslang
      - run: ${{ matrix.check }}
        shell: bash -el {0}
      - if: github.ref_type == 'tag'
        run: scripts/package ${{ matrix.name }}
      - if: github.ref_type == 'tag' && matrix.name == 'linux-x86_64'
        run: scripts/package deb
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.deb

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*.tar.gz ./*.deb
        env:
          GH_TOKEN: ${{ github.token }}
