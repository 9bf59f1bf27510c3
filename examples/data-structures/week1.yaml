name: Week 1
problems:
  - {problem: queue, points: 6}
  - {problem: brackets, points: 3}
marks:
  - {name: style, points: 1}
