# Builds every platform's libraries into one zip. A version tag also drafts a release with it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runners, so that the libraries ask for an old glibc.
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-22.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-22.04-arm }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest, rust: x86_64-pc-windows-msvc }
          - { target: aarch64-pc-windows-msvc, runner: windows-latest, rust: aarch64-pc-windows-msvc }
          - { target: universal-apple-darwin, runner: macos-latest, rust: "x86_64-apple-darwin,aarch64-apple-darwin" }
          - { target: web, runner: ubuntu-latest }
    env:
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      # The web build uses unstable flags, so the version is the one that they are tested with.
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: 1.95.0
          targets: ${{ matrix.rust }}
      - if: matrix.target == 'web'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: cargo xtask build --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: bin-${{ matrix.target }}
          path: addons/surf/bin
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v4
        with:
          pattern: bin-*
          path: addons/surf/bin
          merge-multiple: true
      - run: cargo xtask package --prebuilt
      - uses: actions/upload-artifact@v4
        with:
          name: surf
          path: dist/surf-*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/surf-*.zip --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
