# A version tag builds an archive and a wheel for each system, and attaches them to a draft release.
# Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A static binary runs whatever the C library, so its wheel claims both.
          - {os: ubuntu-24.04, target: x86_64-unknown-linux-musl, wheel: --compatibility manylinux_2_17 musllinux_1_2}
          - {os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, wheel: --compatibility manylinux_2_17 musllinux_1_2}
          - {os: macos-15, target: aarch64-apple-darwin}
          - {os: macos-15-intel, target: x86_64-apple-darwin}
          - {os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/chainward${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - name: Build the wheel
        run: pipx run maturin==1.17.3 build --release --locked --target "$TARGET" --out dist ${{ matrix.wheel }}
      - name: Build the binary
        run: cargo build --release --locked --target "$TARGET"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "chainward ${GITHUB_REF_NAME#v}"
      - name: Run the main job
        run: '"$BINARY" demo'
      - name: Pack the archive
        run: |
          name=chainward-$TARGET
          mkdir "$name"
          cp "$BINARY" LICENSE README.md "$name"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum chainward-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes chainward-* SHA256SUMS
