name: Grids
problems:
  - problem: nearest-number
    points: 12
    files: ["nearest*", "q1*"]
  - problem: laboratory
    points: 8
    files: ["lab*", "q2*"]
