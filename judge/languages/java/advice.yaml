# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: 'cannot find symbol: (class|variable) (?P<name>Scanner|ArrayList|List|LinkedList|Map|HashMap|TreeMap|Set|HashSet|TreeSet|Arrays|Collections|Queue|Deque|ArrayDeque|Stack|PriorityQueue|StringTokenizer|Comparator|Random|Locale|Iterator)$'
    says: '`{name}` is not imported.'
    try: Add `import java.util.{name};` at the top of the file.
  - when: 'cannot find symbol: class (?P<name>Buffered(Reader|Writer)|InputStreamReader|OutputStreamWriter|IOException|PrintWriter|StreamTokenizer)$'
    says: '`{name}` is not imported.'
    try: Add `import java.io.{name};` at the top of the file.
  - when: 'cannot find symbol: (class|variable) (?P<name>Big(Integer|Decimal))$'
    says: '`{name}` is not imported.'
    try: Add `import java.math.{name};` at the top of the file.
  - when: 'cannot find symbol: (class|variable) (?P<name>string|scanner|math|integer)$|package (?P<word>system) does not exist'
    says: '`{name}{word}` is not known.'
    try: The library's classes start with a capital letter, as `String` and `System` do.
  - when: 'cannot find symbol: (variable|method) (length|size)\b'
    line: \.(length|size)\b
    says: The size is asked for in a way that this type does not have.
    try: An array has `length`, a `String` has `length()`, and a list has `size()`.
  - when: 'cannot find symbol: (?P<kind>variable|method|class) (?P<name>\w+)'
    says: There is no {kind} called `{name}` here.
    try: Did you mean `{similar}`? If not, declare it.
  - when: 'cannot find symbol: variable (?P<name>\w+)'
    says: There is no variable called `{name}` here.
    try: >-
      Check its spelling. A variable is known only after its declaration, and inside the braces where that
      stands.
  - when: 'cannot find symbol: method (?P<call>.+)'
    says: There is no method `{call}` here.
    try: Check its spelling, its arguments, and the type of what it is called on.
  - when: 'cannot find symbol: class (?P<name>\w+)'
    says: There is no class called `{name}`.
    try: Check its spelling. Import it, or hand in the file that defines it.
  - when: ^';' expected
    line: \bfor\s*\(([^;:()]|\((?:[^()]|\([^()]*\))*\))*((;([^;:()]|\((?:[^()]|\([^()]*\))*\))*)?|(;([^;:()]|\((?:[^()]|\([^()]*\))*\))*){3,})\)
    says: A `for` needs exactly two `;` between its parentheses.
    try: Write it as in `for (int i = 0; i < n; i++)`.
  - when: ^';' expected|not a statement
    line: \belse\s*\(.*\)\s*\{?$
    says: '`else` takes no condition.'
    try: Write `else if (...)`, or leave the condition out.
  - when: ^';' expected
    line: \b(?P<word>elif|elseif|If|While|For)\s*\(
    says: "`{word}` is not a keyword, so it is read as a method's name."
    try: The keywords are `if`, `else if`, `while` and `for`, in small letters.
  - when: ^<identifier> expected
    line: ^System\.out\.print
    says: This statement stands outside every method.
    try: Move it into one, such as `main`, and check that no `}` above ends the method too early.
  - when: '^unexpected type: reference'
    line: '[<,]\s*(?P<type>int|long|double|char|boolean)\s*[,>]'
    says: A plain `{type}` cannot stand between `<` and `>`.
    try: 'Use its class: `Integer`, `Long`, `Double`, `Character` or `Boolean`.'
  - when: ^';' expected
    line: ^(?!.*\bfor\b).*[\w)\]"'+-]$
    says: The statement on this line does not end with `;`.
    try: Add `;` at its end.
  - when: ^'(?P<mark>[)\]])'( or ',')? expected
    brackets: unclosed
    says: A bracket on this line is never closed.
    try: Add the missing `{mark}`.
  - when: ^'\)'( or ',')? expected
    line: \b(?P<word>and|or)\b[^"]*$
    says: Java has no `{word}`.
    try: Write `&&` for and, and `||` for or.
  - when: ^'\)'( or ',')? expected
    line: \("[^"]*"\s*\w|\(\w+\s*"
    says: Nothing separates a text from a value.
    try: Join them with `+`, or separate two arguments with `,`.
  - when: ^'\(' expected
    line: \b(?P<word>if|while|for|switch)\b(?!\s*\()
    says: '`{word}` must be followed by parentheses.'
    try: Write it as `{word} (...) { ... }`.
  - when: unclosed (string|character) literal
    says: A quote is not closed.
    try: A text goes between double quotes on one line, and one character between single quotes.
  - when: "'else' without 'if'|illegal start of type"
    line: \belse\b
    says: This `else` does not directly follow an `if` and its one statement or block.
    try: Put braces around the statements of the `if`, and check that no `;` follows its condition.
  - when: illegal start of expression
    line: ^(public|private|static)\b.*\(
    says: A method starts inside another.
    try: Close the method above with `}` first.
  - when: possible lossy conversion from (?P<given>\w+) to (?P<wanted>\w+)
    says: A `{given}` may not fit in the type `{wanted}`.
    try: Use `{given}` there too, or convert it with `({wanted})` if nothing can be lost.
  - when: 'incompatible types: \w+ cannot be converted to boolean'
    line: \b(if|while)\s*\(.*[^=!<>]=[^=]
    says: The condition assigns with `=`, and does not compare.
    try: Write `==` to compare.
  - when: 'incompatible types: String cannot be converted to (int|long|double)'
    says: A text is given where a number is needed.
    try: Convert it, as with `Integer.parseInt(...)`, or read a number in the first place.
  - when: 'incompatible types: (?P<given>\S+) cannot be converted to (?P<wanted>\S+)'
    says: A value of the type `{given}` is given where `{wanted}` is needed.
    try: Change the declared type, or convert the value.
  - when: variable (?P<name>\w+) might not have been initialized
    says: '`{name}` can be read before it has a value.'
    try: Give it a first value where it is declared.
  - when: variable (?P<name>\w+) is already defined
    says: '`{name}` is declared a second time.'
    try: Leave out the type to use the same variable, or choose another name.
  - when: missing return statement
    says: The method can end here without returning a value.
    try: Add a `return` on every path, also after the last `if` or loop.
  - when: non-static (method|variable) (?P<name>(?!this)\w+).* from a static context
    says: '`{name}` belongs to an object, but is used without one.'
    try: Declare it `static`, or make an object with `new` and use that.
  - when: unreported exception (?P<name>[\w.]+)
    says: This call can throw `{name}`, and the method does not say so.
    try: Add `throws {name}` to the method's heading, or catch it.
  - when: (method|constructor) (?P<name>\w+) in .* cannot be applied to given types|no suitable (method|constructor) found for (?P<word>\w+)
    says: '`{name}{word}` is called with arguments that do not fit its parameters.'
    try: Compare their number, order and types.
  - when: array required, but (?P<type>\S+) found
    says: '`[...]` works only on arrays, and this is a `{type}`.'
    try: Use `charAt(i)` on a `String`, and `get(i)` on a list.
  - when: (?P<type>\w+) cannot be dereferenced
    says: A plain `{type}` has no methods or fields.
    try: Compare it with `==`, or pass it to a method such as `String.valueOf(...)`.
  - when: bad operand types .*operator '[=!]='|incomparable types
    line: '[=!]=\s*"(?P<letter>\\?[^"])"'
    says: '`"{letter}"` is a `String`, and what it is compared with is not.'
    try: Put one character in single quotes, as in `c == 'a'`, and a number in none.
  - when: bad operand types .*operator '[<>]=?'
    line: \w\s*[<>]=?\s*[\w.\[\]]+\s*[<>]=?\s*\w
    says: Comparisons cannot be chained.
    try: Write each in full and join them, as in `a < b && b < c`.
  - when: bad operand types? .*operator '(?P<sign>[^']+)'|incomparable types
    says: An operator on this line does not work on these types.
    try: Check the type of what stands on each side of it.
  - when: unreachable statement
    says: This line can never run.
    try: Look above it for a `return`, a `break` or a loop without an end.
  - when: integer number too large
    line: (?<![\w.])0\d*[89]
    says: A number that starts with 0 is read as octal, which has no digits 8 and 9.
    try: Remove the leading 0.
  - when: integer number too large
    says: The number is too large for an `int`.
    try: Put `L` after it, and keep it in a `long`.
  - when: invalid method declaration; return type required
    says: The method has no return type.
    try: Put one before its name, or `void`. A constructor must have exactly its class's name.

crash:
  - generic
  - when: 'IndexOutOfBoundsException: .*[Ii]ndex:? (?P<index>-?\d+)(,| out of bounds for) ?(length|Size:) (?P<size>\d+)'
    line: \bargs\s*\[
    says: The program is given no command-line argument with the index {index}.
    try: Unless the statement says otherwise, read the standard input, as with `new Scanner(System.in)`.
  - when: 'ArrayIndexOutOfBoundsException: Index (?P<index>-?\d+) out of bounds for length (?P<size>\d+)'
    says: This asks for index {index} of an array of {size}.
    try: The indexes run from 0 to `length - 1`. Check where the loop stops, and the array's size.
  - when: 'IndexOutOfBoundsException: .*[Ii]ndex:? (?P<index>-?\d+)(,| out of bounds for) ?(length|Size:) (?P<size>\d+)'
    line: ^(?!.*\.(get|set|charAt)\().*\.remove\(
    says: This asks for index {index} where the length is {size}.
    try: >-
      Given an `int`, `remove` takes it as a position, and each call shortens the list. To remove a value,
      write `remove(Integer.valueOf(x))`.
  - when: 'IndexOutOfBoundsException: .*[Ii]ndex:? (?P<index>-?\d+)(,| out of bounds for) ?(length|Size:) (?P<size>\d+)'
    says: This asks for index {index} where the length is {size}.
    try: >-
      The indexes run from 0 to one less than the length. Check where the loop stops, and the empty case.
  - when: 'StringIndexOutOfBoundsException: (?P<what>String index out of range: -?\d+|begin -?\d+, end -?\d+, length \d+|Range .*? length \d+)'
    says: A position lies outside the string ({what}).
    try: >-
      The positions run from 0 to `length() - 1`. Check where the loop stops, and whether the string is empty.
  - when: 'ArithmeticException: (/ by zero|BigInteger divide by zero)'
    says: This line divides by zero.
    try: >-
      Find out why what follows the `/` or `%` is 0: a loop may start at 0, or this case may need its own
      `if`.
    mistake: DIVIDES_BY_ZERO
  - when: 'NoSuchElementException.*Scanner|NullPointerException|NumberFormatException: (Cannot parse )?null'
    source: (new\s+(java\.\w+\.)?(Scanner|InputStreamReader)\s*\(\s*System\.in(?s:.*)){2}|^.*\bstatic\b(?!.*\bmain\b).*\(.*\)[^;=]*\{[^{}]*\bnew\s+(java\.\w+\.)?(Scanner|InputStreamReader)\s*\(\s*System\.in
    line: \.(next\w*|readLine)\(
    says: >-
      Nothing is left for this reader. Each new `Scanner` or `BufferedReader` takes a large piece of the input
      for itself.
    try: Make one `Scanner` or reader for the whole program, in a static field, and use it everywhere.
    mistake: SECOND_READER
  - when: NoSuchElementException.*(Scanner|StringTokenizer)
    says: This line reads a value when none is left.
    try: Compare what the program reads with the input's format. Check how often the loop runs.
  - when: 'IllegalStateException: Scanner closed'
    says: The `Scanner` is used after it was closed.
    try: Close it only at the very end, or not at all.
  - when: 'InputMismatchException: For input string: "(?P<text>-?\d+)"|NumberFormatException: For input string: "(?P<word>-?\d{10,})"'
    says: '{text}{word} is too large for the type that it is read as.'
    try: Read it as a `long`, or as a `BigInteger` if it has more than 18 digits.
    mistake: OVERFLOW
  - when: InputMismatchException
    says: The next word of the input is not of the type that this line reads.
    try: Compare the order and the types of what you read with the input's format.
  - when: 'NumberFormatException: (For input string: ""|empty String)'
    source: \.next(Int|Long|Double)?\(\)(?s:.*)\.nextLine\(\)
    says: An empty text is read as a number.
    try: >-
      After `nextInt()`, `nextLine()` gives the rest of that same line. Call it once more to skip that.
  - when: 'NumberFormatException: For input string: "(?P<text>[-\d.]+( +[-\d.]+)+) *"'
    says: The line "{text}" holds several numbers, but is read as one.
    try: Split it first, with `split(" ")`.
  - when: 'NumberFormatException: For input string: (?P<text>"[^"]*")'
    says: The text {text} is not a number of this type.
    try: Compare what the program reads with the input's format, and `trim()` any spaces.
  - when: NullPointerException.*(return value of|because) "[\w.]*Map\.get
    says: The map has no such key, so `get` gives `null`.
    try: Use `getOrDefault`, or test with `containsKey` first.
    mistake: MISSING_KEY
  - when: NullPointerException.*return value of "[\w.]*readLine
    says: '`readLine` gives `null`, because no line is left.'
    try: Compare what the program reads with the input's format.
    mistake: READS_TOO_MUCH
  - when: NullPointerException.*return value of "java\.util\.\w+\.(?P<name>(poll|peek)\w*)\(
    says: The collection is empty, so `{name}` gives `null`.
    try: Test `isEmpty()` first.
    mistake: EMPTY
  - when: NullPointerException.*return value of "[\w.$]*\.(?P<name>\w+)\(
    says: '`{name}` returns `null`, and this line uses that as an object.'
    try: Find out when it does so, and handle that case first.
  - when: NullPointerException
    says: Something that this line uses is `null`.
    try: >-
      Find where it should get its value. Fields and the elements of a new array of objects start as `null`,
      and a method may return it.
  - when: 'NegativeArraySizeException: (?P<size>-\d+)'
    says: An array is made with the size {size}.
    try: Check how the size is computed, also for the smallest input.
  - when: ConcurrentModificationException
    says: A collection changes while this loop goes through it.
    try: Loop over a copy, or use `removeIf`.
  - when: EmptyStackException|NoSuchElementException.*(LinkedList|Deque|Queue|TreeMap|TreeSet|List is empty)
    says: This line takes an item from an empty collection.
    try: Test `isEmpty()` first.
    mistake: EMPTY
  - when: 'IllegalFormatConversionException: (?P<letter>\w) != java\.lang\.(?P<type>\w+)'
    says: '`%{letter}` cannot print a `{type}`.'
    try: Use `%d` for whole numbers, `%f` for real ones and `%s` for texts.
    mistake: MIXED_TYPES
  - when: UnsupportedOperationException.*(Immutable|AbstractList)
    says: This list cannot be changed in that way.
    try: Copy it first, with `new ArrayList<>(...)`.
  - when: StackOverflowError
    says: The recursion goes so deep that the stack is full.
    try: Check that there is a base case, and that every call comes closer to it.
