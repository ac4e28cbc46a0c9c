name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  stack:
    strategy:
      matrix:
        include:
          - { arch: arm64, runner: ubuntu-24.04-arm }
          - { arch: x86_64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: make dist ARCH=${{ matrix.arch }}
      - run: tar --create --gzip --file throng-stack-${{ matrix.arch }}.tar.gz dist
      - uses: actions/upload-artifact@v4
        with:
          name: stack-${{ matrix.arch }}
          path: "*.tar.gz"

  command:
    strategy:
      matrix:
        include:
          # An older Ubuntu, so that the binary also runs with an older C library.
          - { platform: linux-amd64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: macos-amd64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95
      - run: cargo build --release --locked --bin throng --features throng/kafka
      - run: target/release/throng --version
      - run: tar -czf throng-${{ matrix.platform }}.tar.gz LICENSE-APACHE LICENSE-MIT -C target/release throng
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.platform }}
          path: "*.tar.gz"

  publish:
    needs: [check, stack, command]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - uses: docker/setup-buildx-action@v3
      - name: Publish the image
        run: |
          echo "$GH_TOKEN" | docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin
          docker buildx build --file .github/Dockerfile --platform linux/amd64,linux/arm64 \
            --tag "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME" --push release
      - name: Publish the files
        working-directory: release
        run: |
          sha256sum -- *.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- *
