name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      # The proof needs chroot, mounts, a network namespace and strace.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
      - run: apt-get update -qq && .ci/check-installers --best
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.tar.gz
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: choco upgrade innosetup --yes --no-progress
      - run: pip install -r installers/requirements.txt
      - run: pyinstaller build.spec
      - run: PATH="$PATH:/c/Program Files (x86)/Inno Setup 6" python -m installers
      - name: Install it under a Japanese path, and check it
        shell: pwsh
        run: |
          $folder = "$env:RUNNER_TEMP\読影室"
          Start-Process (Get-Item dist\*-setup.exe) -Wait -ArgumentList /VERYSILENT, /SUPPRESSMSGBOXES, "/DIR=$folder"
          python -m pytest installers/checks --readroom "'$folder\readroom.exe'"
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: dist/*-setup.exe
          if-no-files-found: error

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install -r installers/requirements.txt
      - run: pyinstaller build.spec
      - run: python -m installers
      - name: Install it under a Japanese path, and check it
        run: |
          app="$RUNNER_TEMP/読影室/Readroom.app"
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Readroom.app" "$app"
          codesign --verify --deep "$app"
          python -m pytest installers/checks --readroom "'$app/Contents/MacOS/readroom'"
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: dist/*.dmg
          if-no-files-found: error

  # Only a draft: the weights' terms must be cleared before anything is published.
  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum readroom* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" readroom* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
