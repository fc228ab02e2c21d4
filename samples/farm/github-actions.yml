# Renders one film on a matrix of runners. Copy it to .github/workflows/, and set the repository
# variable SHADERVID_REPOSITORY to the OWNER/NAME that holds shadervid's source.
name: film
on: workflow_dispatch
permissions:
  contents: read
env:
  SHADER: film.frag

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.SHADERVID_REPOSITORY }}
      - run: |
          tools/packages.sh install build
          make -j"$(nproc)" deb
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/*.deb
          if-no-files-found: error

  render:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false # "Re-run failed jobs" then renders only what is missing
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install -y ./*.deb
      - run: shadervid "$SHADER" --strict --shard "$SHARD" -o 'part-{shard}.mp4'
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: part-${{ matrix.shard }}.mp4
          retention-days: 1

  join:
    needs: render
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sudo apt-get update && sudo apt-get install -y ./*.deb
      - run: shadervid join part-*.mp4 -o film.mp4
      - uses: actions/upload-artifact@v4
        with:
          name: film
          path: film.mp4
