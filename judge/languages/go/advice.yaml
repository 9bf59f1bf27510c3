# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: '^(?P<name>\w+) declared (but|and) not used|^declared and not used: (?P<word>\w+)'
    says: '`{name}{word}` is never used, which Go does not allow.'
    try: Use it, remove it, or write `_` in its place.
  - when: '(?P<name>"[\w/]+") imported (but|and) not used|imported and not used: (?P<word>"[\w/]+")'
    says: The package {name}{word} is never used, which Go does not allow.
    try: Remove it from the imports.
  - when: '^undefined: (?P<name>fmt|os|bufio|math|sort|strings|strconv)$'
    says: The package `{name}` is not imported.
    try: Add `import "{name}"` at the top.
  - when: '^undefined: (?P<name>\w+)$'
    says: '`{name}` is not declared.'
    try: Did you mean `{similar}`? If not, declare it.
  - when: '^undefined: (?P<name>\w+\.[a-z]\w*)$|not exported by package|unexported name'
    says: The package offers nothing of this name.
    try: 'Check its spelling: what a package offers starts with a capital letter, as `fmt.Println` does.'
  - when: '^undefined: (?P<name>\w+)$'
    says: '`{name}` is not declared here.'
    try: Check its spelling, or declare it with `:=`. A variable is known only inside its braces.
  - when: no new variables on left side of :=
    says: '`:=` declares, but these variables exist already.'
    try: Write `=`.
  - when: mismatched types (?P<left>\S+) and (?P<right>[^\s)]+)
    says: The types `{left}` and `{right}` cannot be combined.
    try: Go converts nothing by itself. Convert one side, as in `float64(n)`.
  - when: ^cannot use .* as (type )?(?P<type>\S+)
    says: This value does not have the type `{type}`, which is needed here.
    try: Convert it, or change the declared type.
  - when: ^missing return
    says: The function can end here without returning a value.
    try: Add a `return` at its end.
  - when: '^assignment mismatch: (?P<counts>.*)'
    says: 'The two sides do not match: {counts}.'
    try: Give a variable for each value, and `_` for one that you do not need.
  - when: unexpected (semicolon or newline before \{|else|keyword else|newline, expect\w+ \{)
    says: A line break stands before a `{` or an `else`.
    try: Put the `{` at the end of the line before, and write `} else {` on one line.

crash:
  - generic
  - when: index out of range \[(?P<index>-?\d+)\] with length (?P<size>\d+)
    says: This asks for index {index} where the length is {size}.
    try: >-
      The indexes run from 0 to `len - 1`. Check where the loop stops, and that `make` was given the length.
    mistake: BAD_INDEX
  - when: (index|slice bounds) out of range (?P<index>\[.*\])
    says: The position {index} lies outside the slice.
    try: Check the first, the last and the empty case.
    mistake: BAD_INDEX
  - when: integer divide by zero
    says: This line divides by zero.
    try: Find out why what follows the `/` or `%` is 0. It stays 0 if reading it fails.
    mistake: DIVIDES_BY_ZERO
  - when: assignment to entry in nil map
    says: The map was declared, but never made.
    try: Make it first, as in `make(map[int]int)`.
    mistake: NO_VALUE
  - when: nil pointer dereference
    says: This line uses a pointer that is `nil`.
    try: Make it point at something first, or test it against `nil`.
    mistake: NO_VALUE
  - when: 'makeslice: (len|cap) out of range'
    says: '`make` is given a length that is negative or far too large.'
    try: Check how the length is computed, also for the smallest input.
    mistake: BAD_SIZE
  - when: ^stack overflow
    says: The recursion goes so deep that the stack is full.
    try: Check that there is a base case, and that every call comes closer to it.
