name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15, macos-15-intel]
        include:
          # The library needs the glibc that it was built on, and this image has 2.35.
          - os: ubuntu-24.04
            container: buildpack-deps:jammy
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.container
        uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo addon
      - if: runner.os == 'Linux'
        run: cargo verify glibc
      - run: cargo verify rust-tests
      - run: cargo verify engine-tests
      - if: runner.os == 'Windows'
        run: cargo verify windows-library
      - if: runner.os != 'Windows'
        run: strip -x addons/voxel_world/bin/*
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.os }}
          path: addons/voxel_world/bin/
          if-no-files-found: error

  verify:
    runs-on: ubuntu-24.04
    # On Debian, `cargo verify` installs Godot, its templates and every other tool itself.
    container: rust:1-bookworm
    env:
      VOXEL_SKIP_NOTHING: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - run: cargo verify --all
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: pictures
          path: target/pictures/

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [library, verify]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: addons/voxel_world/bin/
      - run: cargo dist --zip-only
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*.zip
        env:
          GH_TOKEN: ${{ github.token }}
