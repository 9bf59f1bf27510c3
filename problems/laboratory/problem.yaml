format: 1
name: Laboratory
source: Baekjoon 14502
limits:
  time: 2s
  memory: 512MiB
  languages: # a plain search copies and floods the floor 37,820 times
    python: {time_factor: 5, extra_time: 2s, extra_memory: 32MiB}
input:
  - {n: 3..8, m: 3..8}
  - lab: {grid: [n, m], of: 0..2, legend: {0: empty, 1: wall, 2: virus}}
require:
  - 2 <= count(lab, 2) <= 10
  - count(lab, 0) >= 3
output:
  - safe: 0..59
