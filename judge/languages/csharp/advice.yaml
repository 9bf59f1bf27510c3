# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: ^CS1002
    line: ^(?!.*\bfor\b).*[\w)\]"'+-]$
    says: The statement on this line does not end with `;`.
    try: Add `;` at its end.
  - when: ^CS1026
    brackets: unclosed
    says: A bracket on this line is never closed.
    try: Add the missing `)`.
  - when: ^CS1010
    says: A text is not closed on its line.
    try: Add the closing quote.
  - when: "^CS0(103|246): .*'(?P<name>StringBuilder|BigInteger|Regex|CultureInfo)'"
    says: '`{name}` is in a namespace that the file does not use.'
    try: >-
      Add its `using` at the top: `System.Text`, `System.Numerics`, `System.Text.RegularExpressions` or
      `System.Globalization`.
  - when: '^CS0103: The name ''(?P<name>\w+)'''
    says: '`{name}` is not declared.'
    try: Did you mean `{similar}`? If not, declare it.
  - when: '^CS0103: The name ''(?P<name>\w+)'''
    says: '`{name}` is not declared here.'
    try: >-
      Check its spelling and its capitals. A variable is known only inside the braces where it is declared.
  - when: '^CS(0117|1061): ''(?P<type>[^'']+)'' does not contain a definition for ''(?P<name>\w+)'''
    says: '`{type}` has no `{name}`.'
    try: >-
      Check its spelling and its capitals, as in `WriteLine`. An array has `Length`, and a list has `Count`.
  - when: "^CS0029: .* to 'bool'"
    line: \b(if|while)\s*\(.*[^=!<>]=[^=]
    says: The condition assigns with `=`, and does not compare.
    try: Write `==` to compare.
  - when: "^CS0029: .*'string' to '(?P<type>int|long|double)'"
    says: A text is given where a number is needed.
    try: Convert it with `{type}.Parse(...)`.
  - when: "^CS(0029|0266|1503): .*convert (type|from) '(?P<given>[^']+)' to '(?P<wanted>[^']+)'"
    says: A value of the type `{given}` is given where `{wanted}` is needed.
    try: Change the declared type, or convert the value.
  - when: '^CS0165: .*''(?P<name>\w+)'''
    says: '`{name}` can be read before it has a value.'
    try: Give it a first value where it is declared.
  - when: ^CS0161
    says: This method can end without returning a value.
    try: Add a `return` on every path, also after the last `if` or loop.
  - when: "^CS0120: .*'(?P<name>[^']+)'"
    says: '`{name}` belongs to an object, but is used without one.'
    try: Declare it `static`, or make an object with `new` and use that.
  - when: '^CS01(28|36): .*''(?P<name>\w+)'''
    says: '`{name}` is declared a second time.'
    try: Leave out the type to use the same variable, or choose another name.

crash:
  - generic
  - when: Cannot read keys|ConsolePal\.ReadKey
    says: '`Console.ReadKey` waits for a key, but there is no keyboard here.'
    try: 'Remove `Console.ReadKey()`: nothing needs to keep a window open.'
    mistake: READS_KEY
  - when: IndexOutOfRangeException
    says: An index lies outside its array or string.
    try: >-
      The indexes run from 0 to `Length - 1`. Check where the loop stops, and how many parts `Split` gives.
  - when: 'ArgumentOutOfRangeException: (Index|startIndex)'
    says: An index lies outside its list or string.
    try: >-
      The indexes run from 0 to one less than the length. Check where the loop stops, and the empty case.
    mistake: BAD_INDEX
  - when: DivideByZeroException
    says: This line divides by zero.
    try: >-
      Find out why what follows the `/` or `%` is 0: a loop may start at 0, or this case may need its own
      `if`.
  - when: 'FormatException: The input string ''(?P<text>[-\d.]+( +[-\d.]+)+) *'''
    says: The line "{text}" holds several numbers, but is read as one.
    try: Split it first, with `Split()`.
    mistake: BAD_NUMBER
  - when: 'FormatException: .*[Ii]nput string.*(Parse|Convert)'
    says: The text that is parsed here is not a number of that type.
    try: Compare what the program reads with the input's format.
    mistake: BAD_NUMBER
  - when: 'OverflowException: Value was either too large'
    says: The number does not fit the type that it is read as.
    try: Read it as a wider type, such as `long`.
    mistake: OVERFLOW
  - when: ArgumentNullException|NullReferenceException
    line: Parse\(Console\.ReadLine\(\)|ReadLine\(\)\.
    says: '`Console.ReadLine` gives `null`, because no line is left.'
    try: Each call takes a whole line. Use `Split()` for several values on one line.
    mistake: READS_TOO_MUCH
  - when: NullReferenceException
    says: Something that this line uses is `null`.
    try: >-
      Check that each object here was made with `new`. Fields and the elements of a new array of objects start
      as `null`.
  - when: "KeyNotFoundException: The given key (?P<key>'.*') was"
    says: The dictionary has no key {key}.
    try: Use `TryGetValue`, or test with `ContainsKey` first.
    mistake: MISSING_KEY
  - when: 'InvalidOperationException: (Sequence contains no elements|Stack empty|Queue empty)'
    says: This line takes an item from an empty collection.
    try: Test its `Count` first.
    mistake: EMPTY
  - when: 'InvalidOperationException: Collection was modified'
    says: A collection changes while this loop goes through it.
    try: Loop over a copy, which `ToList()` makes.
    mistake: CHANGED_IN_LOOP
