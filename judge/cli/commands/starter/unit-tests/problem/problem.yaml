format: 1
name: Median
limits: {time: 1s, memory: 256MiB} # for each test

# pytest, unittest, JUnit 4 or 5, Catch2 or GoogleTest. The files in reference/ must pass them all.
unit_tests:
  public: [test_basic.py] # students get these, and see their messages
  hidden: [test_more.py] # of these they see only names and verdicts

# Optional: points by name. Without groups, each test counts as much as its weight.
# groups:
#   - {name: basics, points: 40, tests: [test_basic.py], scoring: sum}
#   - {name: corners, points: 60, tests: [test_more.py], scoring: sum}
