format: 1
name: Population Movement
source: Baekjoon 16234
limits:
  time: 2s
  memory: 512MiB
  languages: # a plain simulation visits 2,500 countries on each of 2,000 days
    python: {time_factor: 9, extra_time: 2s, extra_memory: 32MiB}
input:
  - {n: 1..50, l: 1..100, r: l..100}
  - people: {grid: [n, n], of: 0..100}
output:
  - days: 0..2000
