# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - when: Missing parentheses in call to 'print'
    says: In Python 3, `print` is a function.
    try: Write `print(...)`, with parentheses.
  - when: SyntaxError
    line: ^(<{7}|={7}$|>{7})
    says: The file still has the marks of a merge conflict from Git.
    try: Keep one of the two versions, and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`.
  - when: SyntaxError
    line: ^else\s+if\b
    says: Python has no `else if`.
    try: Write `elif`.
  - when: expected ':'|invalid syntax
    line: ^else\s+[^:\s]
    says: '`else` takes no condition.'
    try: Write `elif` with the condition, or only `else:`.
  - when: Maybe you meant '=='|invalid syntax|expected ':'
    line: ^(if|elif|while)\b[^(]*[^=!<>:]=[^=<>]
    says: '`=` assigns, and cannot stand in a condition.'
    try: To compare, write `==`.
  - when: invalid syntax
    line: =<|=>|<>
    says: An operator on this line is misspelt.
    try: The comparisons are `==`, `!=`, `<=` and `>=`.
  - when: invalid syntax
    line: ^[^"']*(&&|\|\|)
    says: Python has no `&&` or `||`.
    try: Write `and` or `or`.
  - when: invalid syntax
    line: \w(\+\+|--);?$
    says: Python has no `++` or `--`.
    try: Write `+= 1` or `-= 1`.
  - when: expected ':'|invalid syntax
    line: ^(?P<word>if|elif|else|for|while|def|class|try|except|with)\b[^:{]*$
    says: A line that starts with `{word}` must end with a colon.
    try: Add `:` at its end.
  - when: invalid syntax
    line: ^(?P<word>else|elif)\b\s*(:|.*\w.*:)$
    unless: '^\s*elif\s*:'
    says: Python cannot read this `{word}`.
    try: It must stand directly after the block of its `if`, indented as far as that `if`.
  - when: expected an indented block( after .* on line \d+)?
    says: A line that ends with `:` has no indented block under it.
    try: Indent the lines that belong to it. If there are none yet, write `pass`.
  - when: unexpected indent
    says: This line is indented, but no block starts above it.
    try: Line it up with the line before, or end that line with `:` if it should start a block.
  - when: unindent does not match
    says: This line's indentation matches no block above it.
    try: Line it up exactly with the other lines of its block.
  - when: ^TabError
    says: The indentation mixes tabs and spaces.
    try: Indent every line with spaces only.
  - when: '''(?P<mark>[(\[{])'' was never closed'
    says: The `{mark}` on this line is never closed.
    try: Add its closing bracket.
  - when: unmatched '(?P<mark>.)'|closing parenthesis '(?P<other>.)' does not match
    says: The `{mark}{other}` on this line closes no bracket of its kind.
    try: Check that the brackets come in pairs.
  - when: unterminated (triple-quoted |f-)?string|EOL while scanning|end of line \(EOL\)
    says: A text is not closed.
    try: End it with the same quote that it starts with.
  - when: invalid (non-printable )?character
    says: >-
      This line has a character that cannot stand in code, as happens when text is pasted from a document.
    try: Type the line again, with straight quotes and plain spaces.
  - when: "'(?P<word>return|break|continue)' (outside|not properly in)"
    says: This `{word}` stands outside its function or loop.
    try: Check its indentation. `return` belongs in a function, and `break` and `continue` in a loop.
  - when: cannot assign to|illegal expression for augmented assignment
    says: What stands on the left of `=` is not a variable.
    try: Put the variable on the left and the value on the right. To compare, write `==`.
  - when: Perhaps you forgot a comma
    says: Two values stand side by side with nothing between them.
    try: Look for a missing comma, operator or closing bracket.
  - when: invalid decimal literal
    says: A number runs into a name.
    try: Write `*` to multiply, as in `2 * x`. A name cannot start with a digit.

crash:
  - generic

  # Indexes and keys
  - when: '^IndexError: list assignment index'
    says: This line assigns to a place that the list does not have.
    try: Assigning does not make a list longer. Use `append`, or make the list at its full size first.
    mistake: BAD_INDEX
  - when: "^IndexError: (pop from (an )?empty|index out of range$)|^KeyError: 'pop from an empty"
    line: pop
    says: This line takes an item from an empty collection.
    try: Test that it is not empty first.
    mistake: EMPTY
  - when: '^IndexError: pop index'
    says: '`pop` is given a position that the list does not have.'
    try: '`pop` takes a position and `remove` a value. Each `pop` also makes the list shorter.'
    mistake: BAD_INDEX
  - when: '^IndexError: .*`(?P<name>\w+)\[.* of an empty tuple'
    source: \b{name} *[=!]= *\[\]
    unless: \b{name} *[=!]= *\(\)
    says: This line takes an item from an empty tuple, which does not equal `[]`.
    try: Test `len({name}) == 0` before this line. That works for both lists and tuples.
    mistake: BAD_INDEX
  - when: '^IndexError: .*`(?P<name>\w+)\[.* of an empty list'
    source: \b{name} *[=!]= *\(\)
    unless: \b{name} *[=!]= *\[\]
    says: This line takes an item from an empty list, which does not equal `()`.
    try: Test `len({name}) == 0` before this line. That works for both lists and tuples.
    mistake: BAD_INDEX
  - when: '^IndexError: .*`(?P<name>\w+)\[.* of an empty'
    source: '^([ \t]+)if (len\({name}\) *== *0|not {name}|{name} *== *(\[\]|\(\))).*:\n\1[ \t]+\w+ *=.*\n\1if\b.*\b{name}\['
    says: The empty case is tested above, but the program then goes on to this line.
    try: Use `elif` or `else` for the other cases, or `return` in the empty one.
    mistake: BAD_INDEX
  - when: '^IndexError: .* asks for index -?\d+ of an empty'
    says: This line takes an item from something that is empty.
    try: >-
      If it can rightly be empty, handle that case before this line. If not, find out why nothing is in it.
    mistake: BAD_INDEX
  - when: '^IndexError: list index'
    line: (?P<name>\w+)\[
    source: \bfor \w+ in range\(.*len\({name}\).*\n(.*\n){0,8}?.*(\b{name}\.(pop|remove)\(|\bdel {name}\[)
    says: An index lies outside the list.
    try: >-
      `range(len({name}))` is worked out once, so removing items in the loop leaves it too long. Check the
      loop's bounds, or build a new list.
    mistake: BAD_INDEX
  - when: '^IndexError: list index'
    line: (?P<name>\w+)\[
    source: \bfor \w+ in range\(.*\n(.*\n){0,6}?.*(\b{name}\.(pop|remove)\(|\bdel {name}\[|\b{name} *= *{name}\[:)
    says: An index lies outside the list.
    try: >-
      Check where the loop stops. Its `range` is worked out once, so it goes too far if `{name}` gets shorter
      in the loop.
    mistake: BAD_INDEX
  - when: '^IndexError: .* `(?P<name>\w+)\[(?P<item>\w+)\]` asks'
    source: '\bfor {item} in {name} *:'
    unless: \bfor {item} in (?!{name} *:)|\b{item} *[-+]?=[^=]
    says: An item of `{name}` is used as a position in it.
    try: >-
      `for {item} in {name}` gives the items themselves: for the item, write only `{item}`, and for the
      positions, use `range(len({name}))`. If the items are meant as positions, those start at 0.
    mistake: BAD_INDEX
  - when: '^IndexError: (?P<kind>list|tuple|string|range object) index'
    says: An index lies outside the {kind}.
    try: >-
      The indexes run from 0 to its length less 1. Check where the loop stops, any `+ 1`, and that the right
      thing is indexed.
    mistake: BAD_INDEX
  - when: '^KeyError: (?P<key>.{1,60}?)( Here .*)?$'
    says: The key {key} is not there.
    try: >-
      Test for it with `in` first, or use `get` with a default. Mind that `1` and `'1'` are different keys.
    mistake: MISSING_KEY
  - when: '^ValueError: (list\.remove\(x\)|.* is not in list|tuple\.index|substring not found)'
    says: The item that this line looks for is not there.
    try: >-
      Check that it is the whole item, and that it was not removed before. Test for it with `in` first.
    mistake: MISSING_KEY
  - when: '^ValueError: (?P<name>max|min)\(\) (arg is an empty|iterable argument is empty)'
    says: '`{name}` is given nothing to choose from.'
    try: >-
      Handle the empty case before this line, and check that a loop does not remove more items than there are.
    mistake: EMPTY

  # Names
  - when: "^NameError: .*name '(?P<name>true|false|none|null)' is not defined"
    says: '`{name}` is not defined.'
    try: Python writes `True`, `False` and `None`, with a capital letter.
  - when: "^NameError: .*name '(?P<name>(?P<initial>\\w)\\w{3,})' is not defined. Did you mean: '(?P<word>(?=(?i:(?P=initial)))(True|False|None|print|range))'"
    says: '`{name}` is not defined.'
    try: Did you mean `{word}`? If not, define it before this line runs.
  - when: "^NameError: .*name '(?P<name>raw_input|xrange|unicode|long)' is not defined"
    says: '`{name}` is from Python 2.'
    try: Python 3 has `input`, `range`, `str` and `int` in their place.
  - when: "^NameError: .*name '(?P<name>math|sys|re|os|heapq|bisect|itertools|functools|collections|string|random|operator|copy)' is not"
    line: \b{name}\.(?!append|count|split|lower|upper|replace|strip|sort|remove|pop)
    says: The module `{name}` is not imported.
    try: Add `import {name}` at the top.
  - when: "^NameError: .*name '(?P<name>deque|Counter|defaultdict|OrderedDict)' is not"
    says: '`{name}` is not imported.'
    try: Add `from collections import {name}` at the top.
  - when: "^NameError: .*name '(?P<name>sqrt|floor|ceil|gcd)' is not"
    line: \b{name}\(
    says: '`{name}` is not imported.'
    try: Add `from math import {name}` at the top.
  - when: "^NameError: .*name '(?P<name>count|append|sort|split|remove|index|pop|upper|lower|reverse)' is not"
    line: (?<![.\w]){name}\(
    unless: \bdef {name}\b
    says: 'There is no function `{name}`: it is a method.'
    try: Call it on the list or string, as in `items.{name}(...)`.
  - when: "^NameError: .*name '(?P<name>count|append|sort|remove|index|pop|reverse)' is not"
    line: (?<![.\w]){name}\.(?!append|extend|insert|remove|pop|sort|reverse|index|count|copy)(?P<items>\w+)\(
    source: (?<![.\w]){items}\b[^\n=(]*=[^=]|\bdef \w+\(.*\b{items}\b|\bfor {items} in
    says: '`{name}` is a method, so it goes after the dot.'
    try: Write `{items}.{name}(...)`.
  - when: '^NameError: .*name ''(?P<name>\w+)'' is not defined'
    line: ^while {name} in range\(
    says: '`while` only tests `{name}`, and gives it no value.'
    try: To count, write `for {name} in range(...)`.
  - when: '^(NameError: .*name|UnboundLocalError: .*variable) ''(?P<name>\w+)'''
    line: ^{name} *== *[^=:]+$
    says: '`==` compares, so this line gives `{name}` no value.'
    try: To assign, write one `=`.
  - when: '^NameError: .*name ''(?P<name>\w{2,3})'' is not defined. Did you mean: ''(?P<word>\w(?P=name)|(?P=name)[^\Ws\d])'''
    source: \bdef \w+ *\(.*\b{word}\b
    says: '`{name}` is not defined.'
    try: Did you mean `{word}`? If not, define it before this line runs.
  - when: '^NameError: .*name ''(?P<name>\w+)'' is not defined'
    says: '`{name}` is not defined.'
    try: Did you mean `{similar}`? If not, define it before this line runs.
  - when: '^NameError: .*name ''(?P<name>\w+)'' is not defined'
    line: (?<![.\w]){name}\(
    unless: \bdef {name}\b
    says: There is no function called `{name}`.
    try: Define it in your file, or check its spelling.
  - when: '^NameError: .*name ''(?P<name>\w+)'' is not defined'
    line: ^(?!return \w+$|{name}\.(append|extend|add)\()
    says: '`{name}` is not defined, and the parameter `{unused}` is never used.'
    try: If you mean that parameter, use one name for both. If not, give `{name}` a value before this line.
  - when: '^NameError: .*name ''(?P<name>\w+)'' is not defined'
    says: '`{name}` is not defined at this point.'
    try: >-
      Check its spelling against your variables and parameters. It must get a value before this line, and one
      function cannot see another's variables.
  - when: '^UnboundLocalError: .*variable ''(?P<name>\w+)'''
    source: \b(?P<items>\w+) *(==|is) *(\(\)|\[\])(?:.*\n){1,8}?[ \t]+for [\w, ()]*\b{name}\b[\w, ()]* in .*\b(?P=items)\b
    unless: ^[ \t]+{name} *=[^=]|{items} *== *\(\).*{items} *== *\[\]|{items} *== *\[\].*{items} *== *\(\)
    says: '`{name}` has no value yet: only a `for` loop gives it one, and that has not run a single round.'
    try: >-
      Handle the case where there is nothing to loop over with `len({items}) == 0`. An empty list does not
      equal `()`, nor an empty tuple `[]`.
  - when: '^UnboundLocalError: .*variable ''(?P<name>\w+)'''
    source: ^[ \t]+for [\w, ()]*\b{name}\b[\w, ()]* in\b
    unless: ^[ \t]+{name} *=[^=]
    says: '`{name}` has no value yet: only a `for` loop gives it one, and that has not run a single round.'
    try: >-
      If the loop comes first, handle the case where there is nothing to loop over. If not, you may mean
      another variable.
  - when: '^UnboundLocalError: .*variable ''(?P<name>\w+)'''
    source: ^{name} *=[^=]
    says: The function assigns to `{name}`, so that is a new local variable, which has no value yet.
    try: >-
      To use the outer one, write `global {name}` in the function, or pass it in. Otherwise give it a first
      value.
  - when: '^UnboundLocalError: .*variable ''(?P<name>\w+)'''
    says: '`{name}` is read before it has a value.'
    try: Did you mean `{similar}`? If not, give it a first value above.
  - when: '^UnboundLocalError: .*variable ''(?P<name>\w+)'''
    says: '`{name}` is read before it has a value.'
    try: Give it a first value above, also for the case where a loop or an `if` is skipped.
  - when: "^AttributeError: 'NoneType' object|^TypeError: 'NoneType' object is not subscriptable"
    line: \.(?P<name>sort|append|reverse|remove|extend|insert)\([^()]*\)\)?[.\[]
    says: This line goes on with the result of `{name}`, which is `None`.
    try: '`{name}` changes its list and returns nothing. Call it on a line of its own, and then use the list.'
    mistake: NO_VALUE
  - when: "^AttributeError: 'NoneType' object|^TypeError: .*'NoneType'"
    source: (\w *\+?=|\bin|\breturn|\w\(|[,+]) *[\w.\[\]:+]+\.(?P<name>sort|append|reverse|remove|extend|insert)\(
    says: A value on this line is `None`.
    try: >-
      `{name}` changes its list and returns `None`, so do not keep its result. A function without `return`
      gives `None` too.
    mistake: NO_VALUE
  - when: '^AttributeError: ''NoneType'' object|^TypeError: .*(''NoneType''|"NoneType"|not NoneType)'
    says: A value on this line is `None`.
    try: >-
      Find where it comes from. A function that ends without `return` gives `None`, and so do `sort`, `append`
      and `remove`.
    mistake: NO_VALUE
  - when: "^AttributeError: '(builtin_function_or_method|method|function)' object"
    says: A function is used as if it were a value.
    try: Look for a function's name without `(...)` after it, here or where the variable was set.
  - when: "^AttributeError: '(?P<type>tuple|str)' object has no attribute '(?P<name>append|insert|remove|pop|sort|reverse|extend|copy)'"
    says: A `{type}` cannot be changed, so it has no `{name}`.
    try: 'Use a list: start with `[]`, or convert with `list(...)`.'
  - when: '^AttributeError: ''(?P<type>list|str|dict)'' object has no attribute ''(?P<name>(?P<start>\w{3})\w*)''. Did you mean: ''(?P<word>(?P=start)\w*)'''
    says: A `{type}` has no `{name}`.
    try: Did you mean `{word}`? If not, check that the value is what you think it is.
  - when: '^AttributeError: ''(?P<type>\w+)'' object has no attribute ''(?P<name>\w+)'''
    says: This value is of the type `{type}`, which has no `{name}`.
    try: Check the spelling, and that the value is what you think it is.
  - when: '^AttributeError: (partially initialized )?module ''(?P<module>\w+)''.* has no attribute ''(?P<name>\w+)'''
    says: The module `{module}` has no `{name}`.
    try: Check the spelling, and that none of your own files has that module's name.

  # Types
  - when: '^TypeError: unsupported operand type\(s\) for (?P<sign>[-+]):'
    line: ^\w+ *{sign} *\w+$
    previous: '[^(\[{,\\]$'
    says: This line works out a value with `{sign}`, and stores it nowhere.
    try: To assign, write `=`. To change the variable, write `{sign}=`.
  - when: "^TypeError: '(builtin_function_or_method|method|function)' object is not subscriptable"
    says: A function is followed by square brackets.
    try: Call it with round ones, as in `items.append(x)`. If you meant a variable, check its name.
  - when: "^TypeError: .*'(builtin_function_or_method|method|function)'"
    says: A function is used as if it were a value.
    try: Look for a function's name without `(...)` after it, here or where the variable was set.
  - when: '^TypeError: (list|tuple|set|dict)\[.*\] is not a generic class|^TypeError: .*types\.GenericAlias'
    source: (?P<here>)(?<![\w.])(?P<type>list|tuple|set|dict)\[(?!int\b|str\b|float\b|list\b|tuple\b)
    says: '`{type}` is the name of a type, but is indexed here as if it were a variable.'
    try: Write the name of your own variable there.
  - when: '^TypeError: .*(''type'' object is not (iterable|subscriptable)|of type ''type''|type ''\w+'' is not subscriptable)'
    says: A type's name, such as `list`, is used as if it were a value.
    try: Write the name of your own variable there.
  - when: "^TypeError: '(int|float)' object is not iterable"
    line: \bfor\b.*\bin\s+len\(
    says: '`for` cannot go through a number, and `len` gives one.'
    try: Write `range(len(...))` for the indexes, or loop over the items themselves.
  - when: "^TypeError: 'bool' object is not iterable"
    line: ^for\b.*\bin\b.*(\b(and|or|not)\b|[=!<>]=)
    says: All that follows `in` is worked out first, and gives `True` or `False`.
    try: Put only what the loop goes through after `in`, and the condition in an `if` inside the loop.
  - when: "^TypeError: '(int|float)' object is not iterable.* `(?P<name>\\w+)` is -?\\d"
    line: \b(?P<type>list|tuple)\({name}\)
    says: '`{type}(...)` goes through the items of what it is given, and a number has none.'
    try: >-
      For just this one item, write `[{name}]` or `({name},)`. For its digits, use `str({name})`; for the numbers
      below it, `range({name})`.
  - when: "^TypeError: '(int|float)' object is not iterable Here `(?P<name>\\w+)` is (\\[|a list).*`(?P<items>\\w+)` is (\\[-?\\d|a list)"
    line: ^{name} *\+= *(max|min|sum)\({items}\)$
    says: A single number is joined to a list, which needs another list.
    try: Use `append(x)`, or `+= [x]`.
  - when: "^TypeError: '(int|float)' object is not iterable"
    line: \+=|\.extend\(
    unless: \+=.*\b(sum|max|min|list|tuple)\(
    says: A single number is joined to a list, which needs another list.
    try: Use `append(x)`, or `+= [x]`.
  - when: "^TypeError: argument of type '(int|float)' is not"
    line: '\bin (?P<name>\w+) *:'
    source: ^[ \t]*{name} *= *(?P<item>\w+\[\w+\])$
    says: '`in` needs a list or the like, but `{name}` is a single number.'
    try: '`{item}` is one item. For a list that starts with it, write `[{item}]`.'
  - when: '^TypeError: cannot unpack non-iterable (int|float)'
    line: '^for (?P<names>\w+, *\w+) in (?P<items>\w+) *:'
    says: The loop takes each item of `{items}` apart into two, but this one is a single number.
    try: >-
      For a list's positions and items, write `for {names} in enumerate({items})`. For a dictionary's keys and
      values, write `for {names} in {items}.items()`. For the items alone, use one name.
  - when: "^TypeError: ('(int|float|bool)' object is not iterable|argument of type '(int|float|bool)' is not|cannot unpack non-iterable|object of type '(int|float|bool)' has no len)"
    says: A single number is used where a list or the like is needed.
    try: >-
      Check what the variable holds. To count up to a number, use `range(n)`; a tuple of one item is written
      `(x,)`.
  - when: "^TypeError: '(?P<type>list|tuple)' object cannot be interpreted as an integer"
    line: \brange\(
    says: '`range` needs a number, but is given a {type}.'
    try: Write `range(len(...))` for the indexes, or loop over the items themselves.
  - when: "^TypeError: ('float' object cannot be interpreted as an integer|.*indices must be integers.*not '?float)"
    says: A whole number is needed here, but this is a `float`.
    try: '`/` always gives a float. Use `//`, or convert with `int(...)`.'
  - when: '^TypeError: slice indices must be integers'
    line: '\[[^\]]*(?<!/)/(?!/)[^\]]*\]'
    says: The ends of a slice must be whole numbers, and `/` always gives a `float`.
    try: Divide with `//`.
  - when: '^TypeError: slice indices must be integers'
    says: The ends of a slice must be whole numbers.
    try: Check what stands on each side of the `:`. If it comes from a division, use `//`.
  - when: '^TypeError: ''(?P<type>list|tuple|str)'' object cannot be interpreted as an integer'
    line: \.pop\([^)]
    says: '`pop` takes a position, but is given a `{type}`.'
    try: Give it the index. To take out an item by its value, use `remove`.
  - when: "^TypeError: 'str' object cannot be interpreted as an integer"
    says: A whole number is needed here, but this is a text.
    try: Check the arguments. Text, such as what `input()` gives, must be converted with `int(...)`.
  - when: '^TypeError: ''(?P<type>\w+)'' object cannot be interpreted as an integer'
    says: A whole number is needed here, but this is a `{type}`.
    try: Check what each argument holds, and their order.
  - when: '^TypeError: ''in <string>'' requires string as left operand, not (?P<type>\w+)'
    says: '`in` looks for a `{type}` in a text, which can hold only texts.'
    try: Check what stands on each side of `in`. To look for a number's digits, convert it with `str(...)`.
  - when: '^TypeError: .*indices must be integers.*not ''?(?P<type>\w+)'
    says: An index must be a whole number, but this one is a `{type}`.
    try: >-
      Check what is between the brackets. `for x in items` gives the items themselves, not their positions.
  - when: "^TypeError: '(?P<type>int|float|bool)' object (is not subscriptable|does not support item)"
    says: Square brackets follow a single `{type}`, which has no items.
    try: Check what the variable holds, and whether there is one `[...]` too many.
  - when: '^TypeError: ''(?P<type>map|filter|zip|set|generator|dict_\w+|\w*reverse\w*)'' object is not subscriptable|^TypeError: object of type ''(?P<other>map|filter|zip|generator)'' has no len'
    says: A `{type}{other}` is not a list.
    try: Make one of it first, with `list(...)`.
  - when: "^TypeError: '(list|tuple|str)' object is not callable"
    line: \b(?P<items>\w+)\((?P<name>max|min|len|sum|sorted)\)
    unless: \b{name} *=[^=]
    says: The function `{name}` and what it works on have changed places.
    try: Write `{name}({items})`.
  - when: '^TypeError: ''(?P<type>\w+)'' object is not callable'
    says: Round brackets follow a `{type}`, which is not a function.
    try: >-
      Use `[...]` to index and `*` to multiply. Check that no variable has the name of a function, such as
      `max` or `list`.
  - when: "^TypeError: 'tuple' object does not support item assignment"
    line: ^(?P<name>\w+)\[[^\[\]]+\]\[\w+\] *, *(?P=name)\[[^\[\]]+\]\[\w+\] *=
    says: This line swaps parts of two tuples, and a tuple cannot be changed.
    try: To swap the whole tuples, leave out the second index on both sides. Otherwise build new ones.
  - when: "^TypeError: '(?P<type>tuple|str)' object (does not|doesn't) support item"
    says: A `{type}` cannot be changed.
    try: Build a new one, or work on a list, which `list(...)` makes.
  - when: '^TypeError: (unsupported operand.*: .(list|tuple|str). and .int|can only concatenate \w+ \(not "int")'
    line: \blen\((?P<name>\w+) *(?P<sign>[-+]) *(?P<number>\d+)\)
    says: The `{sign} {number}` stands inside the brackets of `len`, so it is applied to `{name}` itself.
    try: Write `len({name}) {sign} {number}`.
  - when: '^TypeError: can only concatenate (?P<type>list|tuple) \(not "(?P<other>list|tuple)"\)'
    says: '`+` cannot join a {type} and a {other}.'
    try: >-
      If one of them is a single item, wrap it: `[x]` for a list, `(x,)` for a tuple. Otherwise convert one, with
      `list(...)` or `tuple(...)`.
  - when: '^TypeError: can only concatenate (?P<type>list|tuple) \(not "(?P<other>\w+)"\)'
    says: '`+` joins a {type} only to another {type}, and this is a `{other}`.'
    try: >-
      To add one item, write `[x]` for a list or `(x,)` for a tuple. If you meant to add numbers, check the
      brackets.
  - when: "^TypeError: (can only concatenate str|can't multiply sequence|not all arguments converted|(unsupported operand|'.*' not supported between).*('str' and '(int|float|str)'|'(int|float)' and 'str'))"
    says: A text is used as if it were a number, or is mixed with one.
    try: >-
      Convert first: `int(...)` makes a number of a text, such as what `input()` gives, and `str(...)` does
      the opposite.
  - when: '^TypeError: unsupported operand type\(s\) for \+: ''(int|float)'' and ''(?P<type>list|tuple)'''
    line: ^(?!.*\bsum\().*\+
    says: '`+` stands between a single number and a {type}.'
    try: >-
      To put the number in front, write `[x]` for a list or `(x,)` for a tuple. To add numbers, take one item of
      the {type}.
  - when: '^TypeError: unsupported operand type\(s\) for \+: ''(int|float)'' and ''(?P<type>list|tuple)'''
    line: ^[^+]*\bsum\([^+]*$
    says: '`sum` adds numbers, but one of its items is a {type}.'
    try: Add up each {type} first, as in `sum(sum(row) for row in rows)`, or take one number from each.
  - when: '^TypeError: (unsupported operand type\(s\) for (?P<sign>\S+).*:|''(?P<other>\S+)'' not supported between instances of) ''(?P<left>\w+)'' and ''(?P<right>\w+)'''
    says: '`{sign}{other}` does not work between the types `{left}` and `{right}`.'
    try: Check what each side holds. One may be a whole list or tuple where you meant one of its items.
  - when: '^TypeError: unhashable type: ''(?P<type>\w+)'''
    says: A `{type}` cannot be in a set, or be a dict's key.
    try: Use a tuple in its place.
  - when: '^TypeError: (sort\(\) takes no positional|sorted expected 1 argument)'
    says: The sorting options must be given by name.
    try: Write `key=...` and `reverse=True`.
  - when: '^TypeError: sequence item \d+: expected str'
    says: '`join` joins only texts.'
    try: Convert the items, as in `" ".join(map(str, items))`.
  - when: '^TypeError: (int|float)\(\) argument must be .*''list'''
    line: \bsplit\(
    says: A whole list cannot be converted to one number.
    try: Convert each item, as in `map(int, input().split())`.
  - when: '^TypeError: (int|float)\(\) argument must be .*''list'''
    says: A whole list cannot be converted to one number.
    try: Take one item of it, or convert each with `map(int, items)`.
  - when: '^TypeError: (?P<name>[\w.]+)(\(\))? (missing \d+ required|takes .*argument|takes no|expected .*argument|got an unexpected)'
    says: '`{name}` is called with arguments that do not fit its parameters.'
    try: Compare the call with the parameters. A method's first parameter is `self`.

  # Input and numbers
  - when: '^ValueError: (invalid literal for int\(\) with base 10|could not convert string to float): ''(?P<text>[-\d.]+( +[-\d.]+)+) *(\\n)?'''
    says: The line "{text}" holds several numbers, but is read as one.
    try: Split it first, as in `map(int, input().split())`.
    mistake: BAD_NUMBER
  - when: '^ValueError: invalid literal for int\(\) with base 10: ''(?P<text>-?\d*\.\d+)'''
    says: '"{text}" is not a whole number.'
    try: Read it with `float(...)`.
    mistake: BAD_NUMBER
  - when: '^ValueError: (invalid literal for int\(\) with base 10|could not convert string to float): (?P<text>''[^'']*'')'
    says: The text {text} is not a number.
    try: Compare what the program reads, line by line, with the input's format.
    mistake: BAD_NUMBER
  - when: '^ValueError: (?P<amount>not enough|too many) values to unpack \((?P<counts>[^)]*)\)'
    says: There are {amount} values for the variables ({counts}).
    try: >-
      Give as many variables as there are values. If they come from the input, check how many are on that
      line.
    mistake: WRONG_COUNT
  - when: '^ValueError: (math domain error|expected a (nonnegative|positive) input)'
    says: A mathematical function is given a value for which it is not defined.
    try: Check for the root of a negative number, or the logarithm of 0 or less.
  - when: '^ZeroDivisionError: (?!0)'
    says: This line divides by zero.
    try: >-
      Find out why what follows the `/`, `//` or `%` is 0: a loop may start at 0, or this case may need its
      own `if`.
  - when: ^EOFError
    says: '`input()` is called when no line is left.'
    try: >-
      Each `input()` takes a whole line. Use `split()` for several values on one line, and count the lines
      that you read.
  - when: '^RuntimeError: (dictionary|Set|deque) (changed size|keys changed|mutated)'
    says: A collection changes while this loop goes through it.
    try: Loop over a copy, as in `list(items)`.
    mistake: CHANGED_IN_LOOP
  - when: ^RecursionError
    source: setrecursionlimit(?s:.*)@(functools\.)?(lru_)?cache\b|@(functools\.)?(lru_)?cache\b(?s:.*)setrecursionlimit
    says: The recursion goes too deep.
    try: >-
      Check that it ends. If it does: in Python 3.12 and 3.13, calls through `lru_cache` or `cache` have a low
      limit that cannot be raised, so keep the results in a dict of your own.
    mistake: CACHED_RECURSION
  - when: ^RecursionError
    source: \bsetrecursionlimit\(
    says: The recursion goes deeper than the limit that the program has set.
    try: Check that there is a base case, and that every call comes closer to it.
    mistake: RECURSION
  - when: ^RecursionError
    says: The recursion is 1,000 calls deep, which is Python's limit.
    try: >-
      Check that there is a base case, and that every call comes closer to it. Only if it must go this deep,
      raise the limit with `sys.setrecursionlimit`.
  - when: ^AssertionError
    line: ^assert\b
    says: This assertion does not hold.
    try: Check what it assumes against the statement and this input.
