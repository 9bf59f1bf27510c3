format: 1
name: Top k
limits: {time: 1s, memory: 256MiB, timeouts: 3} # after 3 timeouts, the other tests count as failed
scoring: earned # a function that ignores its arguments gets 0

# Students write this function, in Python, Java, C++, C or JavaScript. Its arguments are fields of `input`.
function: top_k(a, k)
# Other forms:
# function: [top_k(a, k), top_k(tuple(a), k)]        # several calls in each test
# function: {call: top_k(a, k), arguments: compare}  # what it leaves in `a` counts too

# Tests are generated from this. A test in samples/ or tests/ has one line for each item.
input:
  - {n: 1..50, k: 0..n}
  - a: {list: n, of: -100..100}
  # Other kinds of argument:
  # - {word: {string: 1..20, chars: a-z}, x: {float: 0..1, decimals: 3}}
  # - people: {repeat: n, of: [{name: {string: 1..8}, age: 1..99}]}  # a list of tuples

# Optional: names that students must not use. The reference may.
# languages:
#   python: {forbid: [sorted, sort, heapq]}
