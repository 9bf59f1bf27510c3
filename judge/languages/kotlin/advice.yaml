# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: (?i)unresolved reference:? '?(?P<name>Scanner|StringTokenizer|PriorityQueue|TreeMap|TreeSet|LinkedList)\b
    says: '`{name}` is not imported.'
    try: Add `import java.util.{name}` at the top of the file.
  - when: (?i)unresolved reference:? '?(?P<name>\w+)
    says: '`{name}` is not known here.'
    try: Did you mean `{similar}`? If not, declare or import it.
  - when: (?i)unresolved reference:? '?(?P<name>\w+)
    says: '`{name}` is not known here.'
    try: Check its spelling, and that it is declared or imported where this line can see it.
  - when: (?i)'?val'? cannot be reassigned
    says: A `val` cannot be changed, and nor can a parameter.
    try: Declare the variable with `var`.
  - when: (?i)only safe \(\?\.\) or non-null
    says: This value may be null.
    try: Handle that with `?.` or `?:`. To read a line, `readln()` never gives null.
  - when: (?i)type mismatch
    says: A value does not have the type that is needed here.
    try: >-
      Kotlin converts nothing by itself. Change the declared type, or use `toInt()`, `toLong()` or the like.
  - when: (?i)variable '(?P<name>\w+)' must be initialized
    says: '`{name}` can be read before it has a value.'
    try: Give it a first value where it is declared.
  - when: (?i)missing return statement|'return' expression required
    says: The function can end here without returning a value.
    try: Add a `return` on every path.

crash:
  - when: ReadAfterEOFException|NullPointerException
    line: \breadln\(|\breadLine\(\)!!
    says: This line reads when no line is left.
    try: Each call takes a whole line. Use `split(" ")` for several values on one line.
    mistake: READS_TOO_MUCH
  - when: NullPointerException
    line: '!!'
    says: The value before a `!!` is null.
    try: Handle that case, as with `?:` and a default.
  - when: 'NoSuchElementException: Key (?P<key>.*) is missing'
    says: The map has no key {key}.
    try: Use `getOrDefault`, or test with `in` first.
    mistake: MISSING_KEY
  - when: 'NoSuchElementException: \w+ is empty'
    says: This line takes an item from an empty collection.
    try: Test `isEmpty()` first.
    mistake: EMPTY
  - when: NullPointerException|ConcurrentModificationException|UnsupportedOperationException
  - java
