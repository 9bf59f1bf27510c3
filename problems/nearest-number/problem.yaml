format: 1
name: Nearest Number
source: POJ 2329; NEERC 2003, Far-Eastern Subregion
limits: {time: 5s, memory: 64MiB}
input:
  - n: 1..200
  - grid: {grid: [n, n], of: 0..10^6}
output:
  - filled: {grid: [n, n], of: 0..10^6}
