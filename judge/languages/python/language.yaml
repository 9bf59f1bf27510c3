python: &python
  name: Python
  start_ms: 12
  faster_with: pypy
  extensions: [.py, .py3]
  main: '\b(input|stdin|print|stdout|open)\b'
  imports: '(?m)^\s*(from|import)\b[^#\n]*\b{stem}\b'
  tools: {python: ["<own>"]}
  compile: "{python} -S -B -c {python_check} {entry}"
  run: "{python} -S -B -c {python_start} {folder}/{entry}"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0"}
  allowance: {time_factor: 4, extra_time: 2s, extra_memory: 32MiB}
  out_of_memory: '(?m)^MemoryError'
  example: print("ok")
  warm: {mode: fork, instead_of: "{python_start}", words: "{python_fork}"}

pypy:
  <<: *python
  name: PyPy
  debian_tool: "pypy3:pypy3"
  start_ms: 40
  faster_with: ""
  shebang: pypy
  tools: {python: [pypy3, pypy]}
  locate: "{tool} -c 'import sys; print(sys.executable)'"
  env: {PYTHONHASHSEED: "0", PYTHONUTF8: "1", PYTHONINTMAXSTRDIGITS: "0", PYPY_GC_NURSERY: 4MB}
  allowance: {time_factor: 3, extra_time: 2s, extra_memory: 128MiB}
  install: Install PyPy, for example with `apt install pypy3`.
