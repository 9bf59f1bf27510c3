name: Week 3
due: 2027-01-15 23:59
late: {per_day: 10%, max: 50%}
problems:
  - {problem: prime, points: 4}
  - {problem: second-largest, points: 6}
