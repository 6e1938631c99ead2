# A GitHub Actions workflow that fuzzes your compiler. Copy it to
# .github/workflows/fuzz.yml, and put your own command after --exec.
name: fuzz
on: [push, pull_request]
permissions:
  contents: read
jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/heapc/heapc/cmd/heapc@latest
      # Any exit code but 0 fails the job, so a run that checked nothing does too.
      # The failures that you have committed in fuzz-failures/ are replayed first.
      - run: >-
          heapc fuzz --exec 'python3 compiler.py' --kinds elementary
          --seed "$GITHUB_RUN_NUMBER" --duration 2m --junit fuzz.xml --no-record
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fuzz
          path: |
            fuzz.xml
            fuzz-failures/
