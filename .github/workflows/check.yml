name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Install OpenGL and WebKitGTK
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq libegl1 libgl1 libgl1-mesa-dri libgles2 webkit2gtk-driver xvfb
      - name: Draw through Direct3D, since the runner has no OpenGL 2
        if: runner.os == 'Windows'
        shell: bash
        run: echo KIVY_GL_BACKEND=angle_sdl2 >> "$GITHUB_ENV"
      - run: python run.py lint
        if: runner.os == 'Linux' && matrix.python == '3.11'
      - run: python run.py test

  wheels:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - run: pipx install uv
      - run: .ci/wheels

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a glibc as new as its builder's, so that is an old one.
          - os: ubuntu-24.04
            container: python:3.13-bookworm
            program: Dice Companion/dice-companion
          - { os: windows-2025, program: Dice Companion/dice-companion.exe }
          - { os: macos-15, program: Dice Companion.app/Contents/MacOS/dice-companion }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.13"
          cache: pip
      - name: Install OpenGL
        if: ${{ matrix.container }}
        run: apt-get update -qq && apt-get install -y -qq libegl1 libgl1 libgles2
      - run: python run.py bundle
      - name: Read a photo with the bundle
        shell: bash
        env:
          PROGRAM: dist/${{ matrix.program }}
        run: '"$PROGRAM" scan tests/fixtures/two-and-five.heic | grep ": 2 5"'
      - uses: actions/upload-artifact@v4
        with:
          name: dice-companion-${{ runner.os }}
          path: dist/dice-companion-*.*
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - run: python run.py web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  publish:
    # It needs Settings > Pages > Source set to "GitHub Actions".
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: [test, web]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  apk:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.buildozer
            .buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Install Buildozer
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev libtool
          pip install buildozer "cython<3.1" setuptools
      - name: Build, accepting the Android SDK's licences
        run: yes | buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: dice-companion-Android
          path: bin/*.apk
          if-no-files-found: error
