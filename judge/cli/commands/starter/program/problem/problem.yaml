format: 1
name: Rooms
limits: {time: 1s, memory: 256MiB, timeouts: 3} # after 3 timeouts, the other tests count as failed
scoring: earned # a program that ignores its input gets 0

# One item is one line of the input, or one block of lines. Tests are generated from this.
input:
  - {n: 1..50, m: 1..50}
  - plan: {grid: [n, m], chars: ".#", legend: {".": floor, "#": wall}}
  # Other kinds of field:
  # - g: {grid: [n, m], of: 0..100}
  # - a: {list: n, of: -10^9..10^9, distinct: true, sorted: true}
  # - {s: {string: 1..100, chars: a-z}, x: {float: 0..1, decimals: 3}, turn: [LEFT, RIGHT]}
  # - t: {tree: n, weight: 1..100}
  # - e: {graph: [n, m], connected: true, simple: true}
  # - queries: {repeat: m, of: [{l: 1..n, r: l..n}]}

# Rules that span fields.
require:
  - count(plan, ".") >= 1

# Optional: what the answer looks like, and the range that it is promised to lie in.
output:
  - rooms: 1..1250

# Optional: how to compare answers. The default is token by token.
# checker: {floats: 1e-6}

# Optional: subtasks. Remove `timeouts` then, so that a slow program gets to run all the small tests.
# groups:
#   - {name: small, points: 30, bounds: {n: 1..10, m: 1..10}}
#   - {name: full, points: 70, needs: small}
