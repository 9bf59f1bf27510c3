c:
  name: C
  start_ms: 3
  extensions: [.c]
  headers: [.h]
  main: &c-main '\bmain\s*\([^;{]*\)\s*(try\s*)?\{'
  tools: {cc: [gcc, clang, cc]}
  version_flags: # GCC 14 and Clang 16 made errors of old warnings, such as a call without its header
    '\) (1[4-9]|[2-9]\d)\.\d': -fpermissive
    clang: -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type
  warnings: &c-warnings -Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-char-subscripts -Wno-unknown-pragmas
  compile: # static linking halves the start-up of every test
    - "{cc} -O2 -std=gnu17 {warnings} {version_flags} -pipe -static -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
    - "{cc} -O2 -std=gnu17 {warnings} {version_flags} -pipe -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
  sanitize: "{cc} -O1 -g -std=gnu17 {version_flags} -fsanitize=address,undefined -fno-sanitize-recover=all -DONLINE_JUDGE -I. -o {binary} {sources} -lm -pthread"
  debug_flags: -fno-sanitize=object-size # AddressSanitizer finds the same, and names the array and its size
  run: "{folder}/{binary}"
  install: Install GCC, for example with `apt install gcc`.
  example: |
    #include <stdio.h>
    int main(void) { puts("ok"); return 0; }

cpp:
  name: C++
  start_ms: 3
  also_compiles: [.c]
  extensions: [.cpp, .cc, .cxx, .c++, .cp]
  headers: [.h, .hpp, .hh, .hxx, .inc, .tpp, .ipp]
  main: *c-main
  tools: {cxx: [g++, clang++, c++]}
  warnings: *c-warnings
  compile:
    - "{cxx} -O2 -std=gnu++20 {warnings} -pipe -static -pthread -DONLINE_JUDGE {boost} -I. -o {binary} {sources}"
    - "{cxx} -O2 -std=gnu++20 {warnings} -pipe -pthread -DONLINE_JUDGE {boost} -I. -o {binary} {sources}"
    - "{cxx} -O2 -std=gnu++17 {warnings} -pipe -pthread -DONLINE_JUDGE -I. -o {binary} {sources}"
  sanitize: "{cxx} -O1 -g -std=gnu++20 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -pthread -DONLINE_JUDGE -I. -o {binary} {sources}"
  run: "{folder}/{binary}"
  debug_flags: -fno-sanitize=object-size -D_GLIBCXX_DEBUG # the containers then name the index and their size
  older_standards: # what each later standard removed, and the names that it took
    -std=gnu++17: >-
      (?mx) error: .* (operator>>.*char\s?\*
      | ['‘](concept|requires|char8_t|consteval|constinit|co_\w+)['’] | char8_t
      | ['‘](ranges|views|numbers|span|ssize|lerp|midpoint|popcount|bit_\w+|rot[lr]|barrier|latch|format|identity
      |endian|integral|regular|predicate|relation|erase|erase_if)\b.*(ambiguous|redeclared))
    -std=gnu++14: >-
      (?mx) error: .* (dynamic\sexception\sspecifications | invocable\sas\sconst | operand\sof\stype\s.bool
      | ['‘](data|size|empty|byte|gcd|lcm|apply|any|sample|beta|visit|clamp|reduce|optional|variant|invoke|hypot
      |legendre|hermite)\b.*(ambiguous|redeclared))
    -std=gnu++11: "error: .*['‘]gets['’]"
  out_of_memory: 'std::bad_alloc'
  install: Install G++, for example with `apt install g++`.
  example: |
    #include <cstdio>
    int main() { std::puts("ok"); return 0; }
  boost: # a precompiled header; its flags must be those of `compile`, or GCC ignores it
    when: 'bits/stdc\+\+\.h'
    after: 3 # generating tests builds the reference twice, which would not repay it
    files: {bits/all.h: "#include <bits/stdc++.h>\n"}
    make: "{cxx} -O2 -std=gnu++20 -pipe -pthread -DONLINE_JUDGE -x c++-header bits/all.h -o bits/stdc++.h.gch"
    compile: "-I{boost}"
