# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic
  - when: cannot (assign twice to immutable variable|borrow|assign to immutable argument) `(?P<name>\w+)`( as mutable, as it is not declared|:|$)
    says: '`{name}` is changed, but is not declared as mutable.'
    try: Write `mut {name}` where it is declared.
  - when: cannot find (value|function) `(?P<name>\w+)`
    says: '`{name}` is not declared.'
    try: Did you mean `{similar}`? If not, declare it.
  - when: cannot find (value|function) `(?P<name>\w+)`
    says: '`{name}` is not declared here.'
    try: Check its spelling. What `let` declares is known only inside its braces.
  - when: (undeclared type|cannot find type) `(?P<name>HashMap|HashSet|BTreeMap|BTreeSet|VecDeque|BinaryHeap)`
    says: '`{name}` is not imported.'
    try: Add `use std::collections::{name};` at the top.
  - when: (module|crate) `io`
    says: The module `io` is not imported.
    try: Add `use std::io;` at the top.
  - when: '(borrow|use) of moved value: `(?P<name>\w+)`'
    says: '`{name}` was moved away above, so it cannot be used here.'
    try: Lend it there with `&{name}`, or hand over `{name}.clone()`.
  - when: cannot be indexed by `(?P<type>[iu]\d+)`
    says: An index must be a `usize`, and this one is `{type}`.
    try: Write `as usize` after it.
  - when: 'mismatched types: expected `(?P<wanted>[^`]+)`, found `\(\)`'
    says: No value is given where `{wanted}` is needed.
    try: End the block with the value, and no `;` after it. An `if` that gives a value needs an `else`.
  - when: 'mismatched types: expected `(?P<wanted>[^`]+)`, found `(?P<given>[^`]+)`'
    says: '`{given}` is given where `{wanted}` is needed.'
    try: >-
      Rust converts nothing by itself. Change the declared type, or convert the value; for numbers, with `as`.
  - when: ^expected `;`
    says: A statement does not end with `;`.
    try: Add `;` at its end.
  - when: expected function, found macro `(?P<name>\w+)`
    says: '`{name}` is a macro.'
    try: Write `{name}!(...)`.
  - when: type annotations needed
    says: The compiler cannot tell which type is meant.
    try: 'Name it, as in `let n: i64 = ...` or `parse::<i64>()`.'

crash:
  - generic
  - when: 'index out of bounds: the len is (?P<size>\d+) but the index is (?P<index>1844674\d{13})'
    says: The index has gone below 0 and wrapped round; the length is {size}.
    try: A `usize` cannot be negative. Test it before you subtract.
    mistake: BAD_INDEX
  - when: 'index out of bounds: the len is (?P<size>\d+) but the index is (?P<index>\d+)'
    says: This asks for index {index} where the length is {size}.
    try: >-
      The indexes run from 0 to `len() - 1`. Check where the loop stops: `0..n` leaves out n, and `0..=n` does
      not.
    mistake: BAD_INDEX
  - when: attempt to (divide by zero|calculate the remainder with a divisor of zero)
    says: This line divides by zero.
    try: >-
      Find out why what follows the `/` or `%` is 0: a loop may start at 0, or this case may need its own
      `if`.
    mistake: DIVIDES_BY_ZERO
  - when: ParseIntError.*(Pos|Neg)Overflow
    says: The number is too large for the type that it is read as.
    try: Read it as a wider type, such as `i64`.
    mistake: OVERFLOW
  - when: Parse(Int|Float)Error
    says: The text that is parsed here is not one number of that type.
    try: >-
      `read_line` keeps the line break, so use `trim()`, or `split_whitespace()` for several numbers. It also
      appends to its string.
    mistake: BAD_NUMBER
  - when: '`Option::unwrap\(\)` on a `None` value'
    says: '`unwrap` is called on `None`.'
    try: 'Handle the case with no value: the input may have ended, or a collection be empty.'
    mistake: NO_VALUE
