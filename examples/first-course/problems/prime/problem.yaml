name: Is it prime?
prompts: ignore
checker: case-insensitive
languages:
  python:
  c: {flags: [-Wall, -Werror]}
input:
  - n: 1..10^4
