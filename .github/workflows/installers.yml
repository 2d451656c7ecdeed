name: Installers

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
        env:
          ONNXRUNTIME_NODE_INSTALL: skip
      - name: Fetch Electron, so that the browser tests run in it
        run: node node_modules/electron/install.js
      - name: Browser tests on Linux
        if: runner.os == 'Linux'
        run: |
          # Ubuntu 24.04 forbids the user namespaces that Chromium's sandbox needs.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --server-args='-screen 0 1920x1080x24' npm run test:browser
      - name: Browser tests on Windows
        if: runner.os == 'Windows'
        run: npm run test:browser
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: Millwright-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.exe
            dist/*.AppImage
            dist/*.tar.gz
