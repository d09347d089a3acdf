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
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, micromamba: linux-64 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, micromamba: linux-aarch64 }
          - { target: x86_64-pc-windows-msvc, runner: windows-latest, rust: x86_64-pc-windows-msvc }
          - { target: aarch64-pc-windows-msvc, runner: windows-latest, rust: aarch64-pc-windows-msvc }
          - { target: universal-apple-darwin, runner: macos-latest, rust: "x86_64-apple-darwin,aarch64-apple-darwin" }
          - { target: aarch64-linux-android, runner: ubuntu-24.04, rust: aarch64-linux-android }
          - { target: web, runner: ubuntu-24.04, micromamba: linux-64 }
    env:
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      # The web build uses unstable flags, so the version is the one that they are tested with.
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: 1.95.0
          targets: ${{ matrix.rust }}
      - name: Install micromamba, with which xtask fetches glibc 2.28 and Emscripten
        if: matrix.micromamba
        run: |
          gh release download --repo mamba-org/micromamba-releases \
            --pattern micromamba-${{ matrix.micromamba }} --output "$RUNNER_TEMP/micromamba"
          sudo install "$RUNNER_TEMP/micromamba" /usr/local/bin/
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Use the NDK's linker
        if: matrix.target == 'aarch64-linux-android'
        run: |
          linker=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$linker" >> "$GITHUB_ENV"
      - run: cargo xtask build --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: bin-${{ matrix.target }}
          path: addons/surf/bin
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v7
        with:
          pattern: bin-*
          path: addons/surf/bin
          merge-multiple: true
      - run: cargo xtask package --prebuilt
      - uses: actions/upload-artifact@v6
        with:
          name: surf
          path: dist/surf-*.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/surf-*.zip --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
