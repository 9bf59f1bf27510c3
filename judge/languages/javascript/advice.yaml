# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: Identifier '(?P<name>[\w$]+)' has already been declared
    says: '`{name}` is declared a second time.'
    try: Leave out `let` or `const` to use the same variable, or choose another name.
  - when: missing \) after argument list
    says: The arguments of a call do not end where they should.
    try: Look for a missing `)`, or a missing `,` or `+` between them.
  - when: Unexpected token 'else'
    says: This `else` does not directly follow an `if` and its one statement or block.
    try: Put braces around the statements of the `if`, and check that no `;` follows its condition.
  - when: Invalid left-hand side in assignment
    says: What stands on the left of `=` is not a variable.
    try: To compare, write `===`.
  - when: Missing initializer in const
    says: A `const` must get its value where it is declared.
    try: Give it one, or declare it with `let`.
  - when: Invalid or unexpected token
    line: ^[^"'`]*("[^"]*|'[^']*)$
    says: A text is not closed on its line.
    try: End it with the same quote that it starts with.
  - when: Unexpected (token|identifier)
    line: \b(?P<word>elif|elseif)\s*\(
    says: JavaScript has no `{word}`.
    try: Write `else if`.
  - when: Unexpected (identifier|number|token '!')
    line: ^(\}\s*)?(else\s+)?(?P<word>if|while|for|switch)\s+(?!await\b)[\w!]
    says: '`{word}` must be followed by parentheses.'
    try: Write it as `{word} (...) { ... }`.
  - when: Unexpected identifier
    line: ^(for\s*\(\s*)?(?P<type>int|long|float|double|char|bool|boolean|[Ss]tring)\s+\w+\s*[=;,]
    says: A declaration names no type, such as `{type}`.
    try: Write `let` or `const` in its place.
  - when: Unexpected token '[)\]]'
    brackets: surplus
    says: This line has a bracket that closes nothing.
    try: 'Count its brackets: each closing one needs an opening one.'
  - when: Unexpected token
    brackets: unclosed
    says: A bracket on this line is never closed.
    try: Add the closing one.

crash:
  - generic
  - when: '^ReferenceError: require is not defined'
    says: A file that uses `import`, or `await` outside a function, is a module, and has no `require`.
    try: Write `import fs from "fs"` in place of `require("fs")`, or use only `require`.
  - when: '^ReferenceError: (?P<name>Console|math|number|True|False|None|parseint|ParseInt) is not defined'
    unless: \b(let|const|var|function|class)\s+{name}\b
    says: '`{name}` is not defined.'
    try: JavaScript writes `console`, `Math`, `Number`, `parseInt`, `true`, `false` and `null`.
  - when: '^ReferenceError: len is not defined'
    line: \blen\(
    says: JavaScript has no `len`.
    try: Write `.length` after the array or string.
  - when: '^TypeError: (Cannot (read|set) prop|.* is not a function)'
    line: ^(?P<mark>[(\[])
    previous: ^(?!(\}\s*)?(else\s+)?(if|for|while)\b|else$|do$)(?P<here>.*[\w)\]"'])$
    says: This line does not end with `;`, so the `{mark}` that starts the next line continues it.
    try: Add `;` at its end.
  - when: '^ReferenceError: (?P<name>prompt|alert|document|window|readline|readLine|input|print) is not defined'
    line: \b{name}[(.]
    unless: \b{name}\.createInterface
    says: Node.js has no `{name}`.
    try: Read the input with `require("fs").readFileSync(0, "utf8")`, and print with `console.log`.
  - when: '^ReferenceError: (?P<name>fs|readline) is not defined'
    says: The module `{name}` is not loaded.
    try: Add `const {name} = require("{name}");` at the top.
  - when: '^ReferenceError: (?P<name>[\w$]+) is not defined$'
    says: '`{name}` is not defined.'
    try: Did you mean `{similar}`? If not, declare it.
  - when: '^ReferenceError: (?P<name>[\w$]+) is not defined$'
    says: '`{name}` is not defined here.'
    try: Check its spelling. What `let` or `const` declares is known only inside its braces.
  - when: '^ReferenceError: Cannot access ''(?P<name>[\w$]+)'' before initialization'
    says: '`{name}` is used before the line that declares it has run.'
    try: Move the declaration above its first use.
    mistake: UNSET_VARIABLE
  - when: '^TypeError: Cannot (read|set) properties of undefined \(\w+ ''-?\d+''\)'
    line: \]\[
    says: This line uses a row that does not exist.
    try: Check the first index, and that each row has been made. `new Array(n)` makes no rows.
    mistake: NO_VALUE
  - when: '^TypeError: Cannot (read|set) properties of null \(\w+ ''(?P<name>[^'']*)''\)'
    says: This line asks for `{name}` of something that is `null`.
    try: Find which value that is, and test it against `null` first.
    mistake: NO_VALUE
  - when: '^TypeError: Cannot (read|set) properties of undefined \(\w+ ''(?P<name>[^'']*)''\)'
    says: This line asks for `{name}` of something that is `undefined`.
    try: >-
      Find which value that is. An index outside an array gives `undefined`, and so do a missing key and a
      function without `return`.
    mistake: NO_VALUE
  - when: '^TypeError: Assignment to constant variable'
    says: A `const` cannot be changed.
    try: Declare the variable with `let`.
  - when: '^TypeError: \S+\.(?P<name>length|size) is not a function'
    says: '`{name}` is called, but is not a function.'
    try: Write `.length` for an array or a string, and `.size` for a `Map` or a `Set`, without parentheses.
  - when: '^TypeError: (?P<name>\S+) is not a function'
    says: '`{name}` is called, but is not a function.'
    try: Check its spelling, and the type of the value before the dot.
  - when: '^TypeError: (?P<name>.+) is not iterable'
    says: '`{name}` is used as a list, but is not one.'
    try: Check what it holds. To count up to a number, use `for (let i = 0; i < n; i++)`.
  - when: '^TypeError: Cannot mix BigInt'
    says: A `BigInt` is mixed with an ordinary number.
    try: Convert the number with `BigInt(...)`, or write it as in `1n`.
  - when: '^TypeError: Reduce of empty array'
    says: '`reduce` is given an empty array, and no first value.'
    try: Pass a first value, as in `reduce((a, b) => a + b, 0)`.
    mistake: EMPTY
  - when: '^RangeError: Invalid array length'
    says: An array gets a length that is negative, too large or not a whole number.
    try: 'Print the length first: `NaN` means that a text was not read as a number.'
    mistake: BAD_SIZE
  - when: Maximum call stack
    line: \(\s*\.\.\.
    says: The stack is full.
    try: >-
      `...` puts every element on the stack, so use a loop for a large array. If this is a recursion, check
      that it ends.
  - when: Maximum call stack
    says: The recursion goes so deep that the stack is full.
    try: Check that there is a base case, and that every call comes closer to it.
