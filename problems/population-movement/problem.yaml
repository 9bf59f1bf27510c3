format: 1
name: Population Movement
source: Baekjoon 16234
limits: {time: 2s, memory: 512MiB}
input:
  - {n: 1..50, l: 1..100, r: l..100}
  - people: {grid: [n, n], of: 0..100}
output:
  - days: 0..2000
