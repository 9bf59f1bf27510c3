# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - when: unexpected end-of-input|expected an `end`
    says: The file ends while something is still open.
    try: >-
      Each `def`, `do`, and `if` or `while` that starts a line needs its `end`; write `elsif`, not `else if`.
      Check the brackets too.
  - when: unexpected .end'
    says: This `end` comes where none is expected.
    try: Look above for an `end` too many, or for a bracket or an expression that is not finished.
  - when: unterminated string
    says: A text is never closed.
    try: Look here and above for a quote without its partner.

crash:
  - generic
  - when: divided by 0
    says: This line divides by zero.
    try: Find out why what follows the `/` or `%` is 0. `to_i` gives 0 for a text that is not a number.
  - when: undefined method .(?P<name>\S+)' for nil
    line: \bgets\.{name}\b
    says: '`gets` gives `nil`, because no line is left.'
    try: Each `gets` takes a whole line. Use `split` for several values on one line.
    mistake: READS_TOO_MUCH
  - when: undefined method .(?P<name>\S+)' for nil|nil can't be coerced|comparison of \w+ with nil|from nil to integer
    says: A value on this line is `nil`.
    try: Find which one. An index outside an array gives `nil`, and so does a missing key.
    mistake: NO_VALUE
  - when: undefined local variable or method .(?P<name>\w+)'
    says: '`{name}` is not defined.'
    try: Did you mean `{similar}`? If not, give it a value first.
  - when: undefined local variable or method .(?P<name>\w+)'
    says: '`{name}` is not defined here.'
    try: >-
      Check its spelling. A method cannot see the variables outside it, and a block's variables end with it.
  - when: String can't be coerced|no implicit conversion of (Integer into String|String into Integer)|comparison of (String with \d+|Integer with String)
    says: A text is mixed with a number.
    try: >-
      Convert first: `to_i` makes a number of a text, such as what `gets` gives, and `to_s` does the opposite.
  - when: undefined method .(?P<name>\S+)' for
    says: This value has no method `{name}`.
    try: Check the spelling, and that the value is what you think it is.
  - when: wrong number of arguments \((?P<counts>[^)]*)\)
    says: A method is called with the wrong number of arguments ({counts}).
    try: Compare the call with the method's parameters.
  - when: 'invalid value for (Integer|Float)\(\): (?P<text>".*")'
    says: The text {text} is not a number.
    try: Compare what the program reads with the input's format.
    mistake: BAD_NUMBER
  - when: stack level too deep
    says: The recursion goes so deep that the stack is full.
    try: Check that there is a base case, and that every call comes closer to it.
