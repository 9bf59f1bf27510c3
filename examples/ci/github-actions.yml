# Copy to .github/workflows/judge.yml, in a repository whose requirements.txt names gridjudge.
name: judge

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      JUDGE_CACHE: ${{ github.workspace }}/.judge-cache
      JUDGE_CACHE_SIZE: 1GiB
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --changed needs the commit that the branch started from
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      - run: pip install -r requirements.txt

      # A saved cache never changes, so each run saves its own and starts from the newest.
      - uses: actions/cache/restore@v4
        with:
          path: .judge-cache
          key: judge-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-${{ runner.os }}-

      - name: Check what a pull request touches, or everything
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: judge check ${BASE:+--changed "$BASE"} --junit reports/junit.xml --html reports/html

      - uses: actions/cache/save@v4
        if: always()
        with:
          path: .judge-cache
          key: judge-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: judge-report
          path: reports
