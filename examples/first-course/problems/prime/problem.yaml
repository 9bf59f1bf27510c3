name: Is it prime?
scoring: earned # most numbers are not prime, so printing NO would otherwise score well
prompts: ignore
checker: case-insensitive
languages:
  python:
  c: {flags: [-Wall, -Werror]}
input:
  - n: 1..10^4
