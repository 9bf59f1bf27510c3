# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  - generic

  # The preprocessor
  - when: ^expected
    line: ^#\s*define\s+(?P<name>\w+)\s+[^;=]+;$
    says: The `;` becomes part of `{name}`, and turns up wherever that is used.
    try: Remove the `;` from the `#define`.
  - when: ^expected
    line: ^#\s*define\s+(?P<name>\w+)\s*=
    says: The `=` becomes part of `{name}`, and turns up wherever that is used.
    try: Remove the `=`, as in `#define {name} 100`.
  - when: ^expected|does not name a type|unknown type name
    line: ^(\w{0,3}lude\s*[<"]|define\s+\w+\s+\S)
    says: This directive lacks its start.
    try: Write it as in `#include <stdio.h>` or `#define SIZE 100`, with the `#`.
  - when: '#include expects|empty filename in #include|missing terminating > character'
    says: This `#include` does not name a header.
    try: Write it as in `#include <stdio.h>`. A constant is made with `#define`.
  - when: no macro name given|macro names must be identifiers|whitespace after the macro name
    says: This `#define` is not a name, a space and a value.
    try: Write it as in `#define SIZE 100`, with no accents in the name, or remove it.
  - when: 'invalid preprocessing directive #(?P<name>\w+)'
    says: There is no directive `#{name}`.
    try: >-
      Check its spelling: the usual ones are `#include` and `#define`. A comment goes between `/*` and `*/`.
  - when: '^(?i:conio|windows|tchar|pch|stdafx|framework)\.h: No such file'
  - when: '^(?P<header>(?i:studio|stido|sdtio|stdoi|stio|sdio|stdi|stdio)(\.\w*)?): No such file'
    says: There is no header called `{header}`.
    try: Write `#include <stdio.h>`, which is short for "standard input and output".
  - when: '^(?P<header>\S+): No such file or directory'
    says: There is no header called `{header}`.
    try: Check its spelling, and that it is of this language. If it is your own, hand it in too.
  - when: 'extra tokens at end of #include'
    says: Something follows the header's name.
    try: 'Remove it: an `#include` has no `;`.'

  # Punctuation
  - when: ^expected .* before '(?P<word>and|or|not)'
    says: C has no `{word}`.
    try: Write `&&` for and, `||` for or, and `!` for not.
  - when: ^expected .* before ':'
    line: ^[^?]*[^:]:$
    says: This line ends with a colon.
    try: End a statement with `;`, and put a block between `{` and `}`.
  - when: ^expected (primary-)?expression before '\)'
    line: \b(?P<word>if|while|switch)\s*\(\s*\)
    says: This `{word}` has no condition.
    try: Put one between its parentheses.
  - when: ^stray '\\' in program
    line: \\[nt0]
    says: A character such as `\n` stands outside quotes.
    try: Write it in single quotes, as `'\n'`, or inside a text.
  - when: ^expected '[;)]'|^expected (primary-)?expression
    line: \bfor\s*\(([^;:()]|\((?:[^()]|\([^()]*\))*\))*((;([^;:()]|\((?:[^()]|\([^()]*\))*\))*)?|(;([^;:()]|\((?:[^()]|\([^()]*\))*\))*){3,})\)
    says: A `for` needs exactly two `;` between its parentheses.
    try: >-
      Write it as in `for (i = 0; i < n; i++)`: start, condition and step. Commas only join things within one
      part.
  - when: ^expected '\(' before '\{'
    line: \belse\s+if\s*\{
    says: This `else if` has no condition.
    try: Give it one in parentheses, or write only `else`.
  - when: ^expected '\(' before
    line: \b(?P<word>if|while|for|switch)\b(?!\s*\()
    says: '`{word}` must be followed by parentheses.'
    try: Write it as `{word} (...) { ... }`.
  - when: ^expected '\(' before
    previous: (?P<here>\b)(?P<word>if|while|for|switch)$
    says: This `{word}` is not finished.
    try: Write it as `{word} (...) { ... }`, or remove it.
  - when: ^expected (';'|(primary-)?expression) before
    line: \belse\s*\(.*\)\s*\{?$
    says: '`else` takes no condition.'
    try: Write `else if (...)`, or leave the condition out.
  - when: ^expected ';' before
    line: \b(?P<word>elif|elseif|If|While|For)\s*\(
    says: "`{word}` is not a keyword here, so it is read as a function's name."
    try: The keywords are `if`, `else if`, `while` and `for`, in small letters.
  - when: ^expected (primary-)?expression before '%'
    line: scanf\s*\(.*".*,\s*%
    says: '`%` stands before a variable, where `&` is needed.'
    try: Write it as in `scanf("%d", &n)`.
  - when: ^expected ':' before
    line: \?
    says: A `?` has no `:` to go with it.
    try: 'Write `condition ? a : b`, or use `if`.'
  - when: ^expected ('=', )?(',',? (or )?)?';'.* before '(?P<token>[^']+)'|^expected initializer before '(?P<word>\w+)'
    line: ^{token}{word}
    previous: ^(?!#|(else\s+)?(if|for|while|switch)\b|else$|do$|(int|void)\s+\w+\s*\(.*\)$)(?P<here>.*[\w)\]"'+-])$
    says: The statement on this line does not end with `;`.
    try: Add `;` at its end.
  - when: ^expected ';' before '(?P<token>\w+)'
    line: ^{token}\b
    previous: ^\}$
    source: \bdo\s*\{
  - when: ^expected ';' before
    line: ^(?P<number>\d+)\s+[a-z]|;\s*(?P<last>\d+)$
    says: The number {number}{last} stands by itself, and belongs to no statement.
    try: Remove it.
  - when: ^expected (',' or )?';' (before|after|at end)|^expected ';', identifier or '\('
    line: ^(?!#|(\}\s*)?(else\s+)?(if|for|switch)\b|while\b)(?P<text>[^;]*[\w)\]"'+-]|.*\bwhile\s*\(.*\))$
    previous: ^#|^(?!.*[-+*/%=&|<>?(]$)
    says: The statement on this line does not end with `;`.
    try: Add `;` at its end.
  - when: ^expected ';' after (struct|class|enum|union)|^expected ';', identifier or '\(' before
    says: The definition of a type must end with `;`.
    try: Add `;` after its closing `}`.
  - when: ^expected (';'|',' or ';'|statement) before '\)'
    brackets: surplus
    says: This line has a `)` that closes nothing.
    try: 'Count its parentheses: each `)` needs a `(`.'
  - when: ^expected ';' before '\}'
    previous: (?P<here>[^;{}])$
    line: ^\}
    says: The statement on this line does not end with `;`.
    try: Add `;` at its end.
  - when: ^expected (',' or )?';' before (?P<token>'[^']+'|\w+ constant)
    says: The statement should have ended before {token}.
    try: >-
      Look just before that for a missing `;`, `,` or operator, or for something that does not belong there.
  - when: ^expected '(?P<mark>[)\]])' before
    brackets: unclosed
    says: A bracket on this line is never closed.
    try: Add the missing `{mark}`.
  - when: ^expected '\)' before '(?P<name>\w+)'
    line: '"\s*{name}\b'
    says: Nothing separates the text from `{name}`.
    try: Put a comma between them. A `"` inside a text is written `\"`.
  - when: missing terminating ' character
    line: '''\\''(?!'')'
    says: In `'\'`, the backslash keeps the second quote from closing the first.
    try: Write `'\\'` for a backslash.
  - when: ^invalid suffix "\w+" on integer constant
    says: A number runs into letters.
    try: Write `*` to multiply, as in `2 * n`. A name cannot start with a digit.
  - when: missing terminating (?P<quote>["']) character
    says: A text that starts with `{quote}` is not closed on its line.
    try: Add the closing `{quote}`.
  - when: unterminated comment
    says: This comment is never closed.
    try: End it with `*/`.
  - when: "'else' without a previous 'if'"
    says: This `else` does not directly follow an `if` and its one statement or block.
    try: Put braces around the statements of the `if`, and check that no `;` follows its condition.
  - when: ^expected (primary-)?expression before '='
    line: =\s+=|=[<>]|[<>!]\s+=
    says: An operator on this line is misspelt.
    try: The comparisons are `==`, `!=`, `<=` and `>=`, without spaces.
  - when: ^expected (primary-)?expression before '(?P<type>int|char|float|double|long)'
    line: '[(,]\s*{type}\s+\w'
    says: The type `{type}` stands where a value is expected.
    try: Name the type only where a variable is declared. In a call, pass only the variable's name.
  - when: ^expected (primary-)?expression before '(?P<type>int|char|float|double|long)'
    line: '[=!]=? *{type} *\)'
    says: The type `{type}` stands where a value is expected.
    try: >-
      A value cannot be compared with a type. To test whether a division leaves nothing over, use
      `a % b == 0`.
  - when: ^ISO C requires a named argument before '\.\.\.'|^expected .* before '\.\.\.'
    line: \.\.\.
    says: The dots stand where code is expected.
    try: Put the real parameters or statements in their place.
  - when: ^expected (primary-)?expression before '\]'
    says: The `[]` has no index in it.
    try: Give an index. To pass a whole array, write only its name.
  - when: ^expected (identifier or '\('|unqualified-id) before '(?P<token>[^']+)'
    line: ^{token}
    previous: (?P<here>,|\b(int|long|float|double|char))$
    says: The declaration on this line is not finished.
    try: End it with a name and `;`, or remove it.
  - when: ^expected (primary-)?expression before '(?P<token>\}|return|if|for|while)'
    line: ^{token}
    previous: (?P<here>[-+*/%=<>,(&|?:]|\belse|\b(if|while|for) *\(.*\))$
    says: The statement on this line is not finished.
    try: Complete it, or remove it.
  - when: ^expected (primary-)?expression before '(?P<token>[);,])'
    line: '[-+*/%=<>,&|!?:]\s*{token}'
    says: A value is missing before the `{token}`.
    try: Finish the expression there, or remove the operator or comma that is left over.
  - when: ^expected (identifier or '\('|unqualified-id) before '\{'
    previous: (?P<here>\))\s*;$
    says: The `;` ends the function before its body begins.
    try: Remove the `;` after the function's heading.
  - when: ^expected (identifier or '\('|unqualified-id) before '(?P<word>if|for|while|return|else|do)'
    line: ^(\}\s*)?{word}\b
    previous: '[;{}]$'
    says: This `{word}` stands outside every function.
    try: Move it into one, and check that no `}` above ends the function too early.
  - when: ^expected declaration specifiers or '\.\.\.' before
    line: ^(?P<name>printf|scanf|puts|putchar)\s*\(
    says: This call of `{name}` stands outside every function.
    try: Put it inside `int main(void) { ... }`, and check the braces above.
  - when: ^expected ('=', ',', ';'|initializer|'\{')
    line: ^(int|void)\s+main\b(?!\s*\(.*\)\s*\{)
    says: '`main` is not written as a function.'
    try: Write it as `int main(void) { ... }`.
  - when: ^expected '\{' at end of input
    line: \)$
    says: The function has no body.
    try: Write its statements between `{` and `}`. A declaration alone ends with `;`.
  - when: has initializer but incomplete type|^storage size of '\w+' isn't known
    line: \b(?P<type>(enum|struct) \w+)
    unless: '{type}\s*\{'
    says: The type `{type}` is not defined.
    try: Define it above, as `{type} { ... };`, or check its spelling.
  - when: has initializer but incomplete type|^storage size of '\w+' isn't known
    line: \b(?P<type>(enum|struct) \w+)
    says: The type `{type}` is not defined yet at this line.
    try: Move its whole definition, `{type} { ... };`, above the functions that use it.
  - when: ^expected '=', ',', ';'.* before (?P<token>'[^']+'|\w+ constant)
    says: A declaration is not finished before {token}.
    try: Separate its names with `,` and end it with `;`. A name has only letters, digits and `_`.
  - when: ^expected ('=', ',', ';'.*|initializer) at end of input
    says: The file ends in the middle of a declaration.
    try: Finish it or remove it, and check that you saved the whole program.
  - when: ^expected (unqualified-id|identifier or '\(') before '(?P<word>new|delete|class|default|case|switch|this|union|register|goto|friend|private|public)'
    line: \b(int|long|float|double|char|bool|string) +{word} *[=;,\[]
    says: '`{word}` is a keyword, so it cannot be a name.'
    try: Choose another name.
  - when: ^stray '(\\\d+|[@`$])' in program
    says: This line has a character that cannot stand in code, such as an accented letter or a stray sign.
    try: Remove it, or type the line again. Keep names to plain letters, digits and `_`.
  - when: function-definition is not allowed here|ISO C forbids nested functions
    says: A function is defined inside another.
    try: Close the function above with `}` before this one starts, or move this one out.

  # Names
  - when: (^|of function )'(?P<name>\w+_s|__int64|_getch|getch)'
  - when: (^|of function )'(?P<name>EOF|stdin|stdout|printf|scanf|getchar|putchar|puts|fgets|FILE)'( undeclared| was not declared|;| \[|$)
    says: '`{name}` is not declared.'
    try: Add `#include <stdio.h>` at the top.
    unless: '#\s*include\s*<stdio\.h>'
  - when: (^|of function )'(?P<name>str(len|cpy|cmp|cat|ncpy|ncmp|chr|str|tok)|mem(set|cpy))'( undeclared| was not declared|;| \[|$)
    says: '`{name}` is not declared.'
    try: Add `#include <string.h>` at the top.
    unless: '#\s*include\s*<string\.h>'
  - when: (^|of function )'(?P<name>malloc|calloc|realloc|free|exit|atoi|abs|qsort|NULL|EXIT_\w+)'( undeclared| was not declared|;| \[|$)
    says: '`{name}` is not declared.'
    try: Add `#include <stdlib.h>` at the top.
    unless: '#\s*include\s*<stdlib\.h>'
  - when: (^|of function )'(?P<name>sqrt|pow|fabs|floor|ceil|round|INFINITY)'( undeclared| was not declared|;| \[|$)
    says: '`{name}` is not declared.'
    try: Add `#include <math.h>` at the top.
    unless: '#\s*include\s*<math\.h>'
  - when: (^|of function )'(?P<name>is(digit|alpha|alnum|space|upper|lower)|to(upper|lower))'( was not declared|;| \[|$)
    says: '`{name}` is not declared.'
    try: Add `#include <ctype.h>` at the top.
  - when: ^'(?P<name>(U?INT|U?L?LONG)_M(AX|IN))' (undeclared|was not declared)
    says: '`{name}` is not declared.'
    try: Add `#include <limits.h>` at the top.
  - when: ^'(?P<name>(FLT|DBL)_M(AX|IN))' (undeclared|was not declared)
    says: '`{name}` is not declared.'
    try: Add `#include <float.h>` at the top.
  - when: ^(unknown type name '(?P<type>bool)'|'(?P<name>true|false|bool)' undeclared)
    says: In C, `{type}{name}` comes from a header.
    try: Add `#include <stdbool.h>` at the top, or use `int` with 1 and 0.
  - when: ^'(?P<name>cout|cin|endl|cerr|string|vector|map|set|queue|stack|sort|setprecision)' (was not declared|does not name a type)
    unless: using\s+namespace\s+std|using\s+std::{name}\b|\b{name}\s*(=|\[)
    says: '`{name}` is in the namespace `std`.'
    try: >-
      Write `std::{name}`, or add `using namespace std;` after the includes. Its header must be included too.
  - when: ^'(?P<name>cout|cin|endl|cerr)' (was not declared|is not a member of 'std')
    says: '`{name}` is not declared.'
    try: Add `#include <iostream>` at the top.
  - when: ^'(?P<name>string|vector|map|set|queue|stack|deque|unordered_map|unordered_set)' (was not declared|does not name a|is not a member of 'std'|in namespace 'std')
    unless: '#\s*include\s*<({name}|bits/stdc\+\+\.h)>|\b{name}\s*(=|\[|\.)'
    says: '`{name}` is not declared.'
    try: Add `#include <{name}>` at the top.
  - when: ^'(?P<name>sort|reverse|max_element|min_element|lower_bound|upper_bound)' (was not declared|is not a member of 'std')
    unless: '#\s*include\s*<(algorithm|bits/stdc\+\+\.h)>|\b(void|int)\s+{name}\b'
    says: '`{name}` is not declared.'
    try: Add `#include <algorithm>` at the top.
  - when: ^'(?P<name>setprecision|setw|setfill)' (was not declared|is not a member of 'std')
    says: '`{name}` is not declared.'
    try: Add `#include <iomanip>` at the top.
  - when: ^(implicit declaration of function '(?P<name>\w+)'|'(?P<word>\w+)' was not declared|conflicting types for '(?P<other>\w+)')
    source: ^\w[\w \t*]*[ *]{name}{word}{other}\s*\([^;{}]*\)\s*\{
    unless: ^\w[\w \t*]*[ *]{name}{word}{other}\s*\([^;{}]*\)\s*;
    says: >-
      `{name}{word}{other}` is defined only after its first use, or has the name of a library's function.
    try: Move it above its first use, or declare it there. If a library has that name, choose another.
  - when: ^(implicit declaration of function |undefined reference to |(?=.*did you mean '(printf|scanf)'))'(?P<name>print|print[a-eg-z]|pritnf|prinf|pintf|prinft|Printf|scan|scnaf|sacnf|Scanf)'
    says: There is no function called `{name}`.
    try: 'Check its spelling: the library has `printf` and `scanf`.'
  - when: ^(implicit declaration of function|undefined reference to) '(?P<name>\w+)'
    says: There is no function called `{name}`.
    try: Did you mean `{similar}`? If not, define it.
  - when: ^undefined reference to '(?P<name>\w{5,})'
    warning: of function '{name}'; did you mean '(?P<word>getchar|putchar|printf|scanf|fgets|str(len|cpy|cmp|cat)|to(upper|lower))'
    says: There is no function called `{name}`.
    try: Did you mean `{word}`? If not, define it.
  - when: ^(implicit declaration of function|undefined reference to) '(?P<name>len|length|lenght)'
    unless: \b(int|long|size_t|unsigned) +{name} *\(
    says: There is no function called `{name}`.
    try: For a string, use `strlen` from `<string.h>`. Keep the length of any other array in a variable.
  - when: ^(implicit declaration of function|undefined reference to) '(?P<name>max|min|swap)'
    unless: \b(int|long|float|double|void) +{name} *\(
    says: C has no function called `{name}`.
    try: Write it yourself, or use `if` and ordinary assignments in its place.
  - when: ^undefined reference to '(?P<name>\w+)'
    says: '`{name}` is used, but defined nowhere.'
    try: Check its spelling, or write its definition. A declaration alone is not enough.
  - when: ^implicit declaration of function '(?P<name>\w+)'
    says: '`{name}` is called, but not declared before this line.'
    try: Check its spelling. Define it above, or include its header.
  - when: ^'(?P<name>\w+)' (undeclared|was not declared)
    says: '`{name}` is not declared.'
    try: Did you mean `{similar}`? If not, declare it before this line.
  - when: ^'(?P<name>\w+)' (undeclared|was not declared)
    source: \b(int|long|float|double|char|bool|auto|string)\b([^;(){}]*,)?[ *&]*\b{name} *[,;=\[)]
    says: '`{name}` is declared elsewhere, but not where this line can see it.'
    try: >-
      A variable is known only after its declaration, and inside that block or function. Declare it here, or
      pass it in.
  - when: ^'(?P<name>[A-Z][A-Z_\d]+)' (undeclared|was not declared)
    says: '`{name}` is not declared.'
    try: >-
      If it is a constant, add `#define {name}` with its value at the top. Otherwise declare it, or check its
      spelling.
  - when: ^'(?P<name>\w+)' (undeclared|was not declared)
    says: '`{name}` is not declared.'
    try: Declare it with its type before this line, or check its spelling.
  - when: ^'(?P<name>\w+)' redeclared as different kind of symbol|^declaration of '.*?(?P<word>\w+)' shadows a parameter
    says: The name `{name}{word}` is taken already, as by a parameter or a function.
    try: Remove this declaration, or choose another name.
  - when: ^(redeclaration of|redefinition of|conflicting declaration) '(?:[^'(]* )?(?P<name>\w+)[^']*'
    says: '`{name}` is declared a second time.'
    try: >-
      Keep one declaration, or rename one. If this line is meant to use it, check that the declaration above
      ends with `;`.
  - when: ^conflicting types for '(?P<name>\w+)'
    says: '`{name}` is declared twice, with different types.'
    try: Make the declarations agree, or choose another name.
  - when: ^unknown type name '(?P<name>\w+)'|^'(?P<word>\w+)' does not name a type
    says: '`{name}{word}` stands where a type is expected, and is none.'
    try: >-
      Check its spelling. Each variable and parameter needs a type before its name, and statements belong in
      functions.

  # Types
  - when: ^lvalue required as left operand of assignment
    line: \?.*:.*[^=!<>]=[^=]
    says: An assignment stands after the `:` of a `?`, so the whole choice is taken as its left side.
    try: Use `if` and `else`, or put the assignment in parentheses.
  - when: ^lvalue required as left operand of assignment
    line: \b(if|while)\s*\(
    says: '`=` assigns, and what stands on its left here is not a variable.'
    try: To compare, write `==`. To assign within a condition, put the assignment in parentheses.
  - when: ^lvalue required as (?P<what>.*)
    says: Only a variable can stand as the {what}.
    try: >-
      Put a variable there. In an assignment, the variable goes on the left and the calculation on the right.
  - when: ^assignment to expression with array type|^invalid array assignment|incompatible types in assignment of .*\]'
    says: A whole array cannot be assigned with `=`.
    try: Assign to one element, as in `a[i] = x`. Copy a string with `strcpy`.
  - when: ^invalid initializer|^array must be initialized with a brace
    says: An array cannot start from this value.
    try: >-
      Give it a list in braces or a string in double quotes, or declare it with a size and fill it afterwards.
  - when: variable-sized object .*may not be initialized
    says: An array whose size is a variable cannot have an initialiser.
    try: Give it a constant size, or fill it in a loop.
  - when: ^(array size missing in|storage size of) '(?P<name>\w+)'
    line: \[\s*\]
    says: The array `{name}` has no size.
    try: Put one between its brackets.
  - when: ^too (?P<amount>few|many) arguments to function '(?:[^'(]* )?(?P<name>\w+)
    says: '`{name}` is called with too {amount} arguments.'
    try: Give it one for each of its parameters.
  - when: ^subscripted value is n|^invalid types '.*' for array subscript
    says: '`[...]` is applied to something that is not an array, or the index is not an integer.'
    try: Check the variable's declaration, and how many dimensions it has.
  - when: ^array subscript is not an integer
    says: The index is not an integer.
    try: Use an `int` between the brackets.
  - when: ^invalid operands .*(binary %|'operator%')
    says: '`%` works only on integers.'
    try: Use `int` variables, or `fmod` for real numbers.
  - when: ^invalid operands of types 'const char ?[*\[].* and 'const char ?[*\[].*'operator\+'
    says: '`+` cannot join two texts in double quotes, nor such a text and a number.'
    try: Print the parts with `<<` between them, or join `string`s, as in `"n = " + to_string(n)`.
  - when: ^invalid operands (to binary (?P<sign>\S+) \(have|of types) (?P<types>'.*' and '[^']*')
    says: The operator cannot combine the types {types}.
    try: Check what stands on each side of it, and that no `,` or index is missing.
  - when: ^called object .*is not a function|cannot be used as a function
    says: Something that is not a function is followed by `(`.
    try: Write `*` to multiply and `[...]` to index. Check that no variable has a function's name.
  - when: ^void value not ignored|^invalid use of void expression
    says: The result of a `void` function is used, but it has none.
    try: Give the function a return type and return a value, or call it by itself.
  - when: ^no match for 'operator>>'.*ostream|^no match for 'operator<<'.*istream
    says: The arrows point the wrong way.
    try: Write `cin >> x` to read and `cout << x` to print.
  - when: ^no matching function for call to '(?P<call>(min|max)\([^,<]*,[^,<]*\))'
    says: The two arguments of `{call}` must have the same type.
    try: Convert one of them, as in `max(0LL, x)`.
  - when: ^no matching function for call to '(?P<name>[\w:]+)
    says: No form of `{name}` takes these arguments.
    try: Compare their number and types with its parameters.
  - when: has no member named '(?P<name>\w+)'
    says: This type has no member `{name}`.
    try: Check its spelling, and the type of what stands before it.
  - when: (did you mean|maybe you meant) to use '->'
    says: What stands before the `.` is a pointer.
    try: Write `->` in place of the `.`.
  - when: ^request for member '(?P<name>size|length)' .*type '[^']*\[
    says: A plain array has no `{name}`.
    try: Keep its length in a variable, or use a `vector` or a `string`.
  - when: ^request for member '(?P<name>\w+)'
    says: What `{name}` is asked of has no members.
    try: Check how it is declared. A number, a character and a plain array have none.
  - when: ^invalid use of (non-static )?member function '.*?(?P<name>\w+)\(
    line: (\.|->){name}\b(?!\s*\()
    says: '`{name}` is a function, and is named but not called.'
    try: Write `{name}()`.
  - when: (?P<name>\w+)(\(.*\))?( const)?' is private within this context
    says: '`{name}` is private, as the members of a `class` are unless it says otherwise.'
    try: Put it after `public:` in the class, or use it through a public function.
  - when: ^conversion from '(int|char)' to non-scalar type 'std::string'
    line: = *'
    says: Single quotes make one character, and a `string` is needed.
    try: Put the text in double quotes.
  - when: ^(?P<word>break|continue) statement not within
    unless: \b(for|while|switch)\b
    says: '`{word}` works only inside a loop, and the program has none.'
    try: Put a loop around what should be repeated, or remove the `{word}`.
  - when: ^(break|continue) statement not within
    says: This statement stands outside every loop.
    try: Check the loop's braces, and that no `;` follows its heading.
  - when: ^invalid conversion from ('const char\*' to '.*char'|'char' to 'const char\*')
    says: One character is mixed up with a whole text.
    try: One character goes in single quotes, and a text in double quotes.
  - when: ^(invalid conversion from|cannot convert) '(?P<given>[^']*)'.* to '(?P<wanted>[^']*)'
    says: A `{given}` is given where a `{wanted}` is needed.
    try: Change the declared type, or convert the value.

  # Warnings, which a course may make errors
  - when: ^format '%\w*[^s\W]' expects argument of type '(?P<type>[\w ]+) \*', but argument \d+ has type '(int|long int|long long int|double|float|char|unsigned int)'
    line: scanf
    says: "`scanf` is given a variable's value, but it needs the address to store into."
    try: Put `&` before the variable, as in `scanf("%d", &n)`. The format must fit its type too.
    mistake: BAD_MEMORY
  - when: ^format '(?P<format>%[^']*)' expects argument of type '(?P<wanted>[\w ]+)', but argument \d+ has type '[\w ]+ \*'
    line: printf.*,\s*&
    says: '`printf` is given an address, but `{format}` needs a value.'
    try: 'Remove the `&`: only `scanf` needs it.'
  - when: ^format '(?P<format>%[^']*)' expects argument of type '(?P<wanted>[\w ]+) \*', but argument \d+ has type '(?P<given>[\w ]+) \*'
    line: scanf
    says: '`{format}` reads a `{wanted}`, but the variable is a `{given}`.'
    try: >-
      Make them agree: `%d` reads an int, `%ld` a long, `%f` a float, `%lf` a double, `%c` one character and
      `%s` a word.
  - when: ^writing into constant object
    line: scanf\s*\(\s*"[^"]*"\s*,\s*"
    says: '`scanf` takes only one format, so it would store into the second text.'
    try: Join the formats, and put `&` before each variable, as in `scanf("%d %d", &a, &b)`.
  - when: ^format '(?P<format>%[^']*)' expects argument of type '(?P<wanted>[^']+)', but argument (?P<number>\d+) has type '(?P<given>[^']+)'
    says: '`{format}` is for `{wanted}`, but argument {number} is `{given}`.'
    try: >-
      Make them agree: `%d` is for int, `%ld` long, `%f` float, `%lf` double, `%c` one character and `%s` a
      string. One format comes first, then the variables.
  - when: ^format '(?P<format>%[^']*)' expects a matching
    says: No argument is given for `{format}`.
    try: After the format, give one argument for each `%`.
  - when: ^too many arguments for format
    says: There are more arguments than the format has places for.
    try: Give the one format a `%` for each argument, as in `"%d %d"`.
  - when: ^unknown conversion type character|spurious trailing '%'|does not support the '%[A-Z]'|conversion lacks type
    says: The format has a `%` with no valid letter after it.
    try: Use `%d`, `%f`, `%c` or `%s`, in small letters. Write `%%` for a percent sign.
  - when: ^ISO C90 does not support the '%lf'
    says: In C90, `printf` has no `%lf`.
    try: Print a double with `%f`.
  - when: ^(multi-character character constant|character constant too long)
    says: Single quotes hold one character, and these hold several.
    try: Put a text in double quotes, and a number in none. A line break is `'\n'`, with a backslash.
  - when: ^empty character constant
    says: There is nothing between the single quotes.
    try: Write `' '` for a space, or `'\0'` for the end of a string.
  - when: ^passing argument 1 of '(?P<name>printf|scanf|puts)' (makes pointer from integer|from incompatible)|^incompatible type for argument 1 of '(?P<word>printf|scanf)'
    says: The first argument of `{name}{word}` must be a text in double quotes.
    try: Start with the format, as in `printf("%d", n)` or `scanf("%d", &n)`.
  - when: ^passing argument (?P<number>\d+) of '(?P<name>\w+)' makes pointer from integer
    says: >-
      `{name}` needs an array or an address as argument {number}, but gets a single number or character.
    try: Pass the array's name without an index, a text in double quotes, or an address with `&`.
  - when: ^passing argument (?P<number>\d+) of '(?P<name>\w+)' makes integer from pointer
    says: >-
      `{name}` needs a single number or character as argument {number}, but gets an array, a text or an
      address.
    try: >-
      Pass one element, or a character in single quotes. If it should take an array, add `[]` to its
      parameter.
  - when: ^passing argument (?P<number>\d+) of '(?P<name>\w+)' from incompatible pointer|^incompatible type for argument (?P<place>\d+) of '(?P<word>\w+)'
    says: Argument {number}{place} of `{name}{word}` does not have its parameter's type.
    try: Compare the argument's declaration with the parameter's.
  - when: from '\w+ \(\*\)\(.*makes integer from pointer|^comparison between pointer and integer
    line: \b(?P<name>getchar)\b(?!\s*\()
    says: '`{name}` is named, but not called.'
    try: Write `{name}()`.
  - when: forbids comparison between pointer and integer
    line: '[=!]=\s*"|"\s*[=!]='
    says: One character or number is compared with a text in double quotes.
    try: Put one character in single quotes, as in `c == 'a'`, and a number in none.
  - when: ^comparison between pointer and integer|comparison with string literal
    line: '[=!]=\s*"|"\s*[=!]='
    says: '`==` and `!=` do not compare with a text in double quotes.'
    try: Put one character in single quotes, as in `c == 'a'`. Compare whole strings with `strcmp`.
  - when: comparison between pointer and integer
    says: An array or a pointer is compared with a number.
    try: Compare one element, as in `s[i]`. Check that no index or `()` is missing.
  - when: ^returning '(?P<given>[\w ]+ \*)' from a function with return type '(?P<type>[\w ]+)' makes integer
    says: This returns an array or an address, but the function is declared to return one `{type}`.
    try: Declare its return type as `{given}`, or return one element.
    mistake: BAD_MEMORY
  - when: ^(assignment to|initialization of|returning) .*makes integer from pointer
    says: A text, an array or an address is used where one number or character is needed.
    try: Use single quotes for one character, and an index for one element. Check the declared type.
  - when: suggest parentheses around assignment used as truth value
    line: =!
    says: '`=!` assigns the opposite of what follows, and does not compare.'
    try: Write `!=`.
  - when: suggest parentheses around comparison in operand of '(?P<sign>[|&])'
    says: '`{sign}` works on single bits.'
    try: To join conditions, write `{sign}{sign}`. If you do mean the bits, add parentheses.
  - when: suggest parentheses around assignment used as truth value
    says: The condition assigns with `=`, and does not compare.
    try: Write `==` to compare. If you do mean to assign, put the assignment in parentheses of its own.
  - when: comparisons like 'X<=Y<=Z'|comparison of constant .* with boolean expression|suggest parentheses around comparison in operand of '[=!]='
    says: 'Comparisons cannot be chained: the first gives 0 or 1, and that is compared next.'
    try: Write each in full and join them, as in `a < b && b < c`.
  - when: suggest parentheses around '&&' within
    says: '`&&` and `||` are mixed without parentheses.'
    try: Put parentheses around the parts that are joined by `&&`.
  - when: this '(?P<word>\w+)' clause does not guard|suggest braces around empty body in an '(?P<other>\w+)'
    line: ^(\}\s*)?(else\s*)?((if|for|while)\s*\(([^()]|\([^()]*\))*\))?\s*;$
    says: The `;` at the end of this line is all that the `{word}{other}` controls.
    try: Remove it, or put braces around what the `{word}{other}` should control.
  - when: this '(?P<word>\w+)' clause does not guard
    says: Without braces, this `{word}` controls only one statement, whatever the indentation.
    try: Put braces around all that it should control, or mend the indentation.
  - when: suggest explicit braces to avoid ambiguous 'else'
    says: An `else` belongs to the nearest `if`, whatever the indentation.
    try: Put braces around the body of each `if`.
  - when: ^statement with no effect|^statement has no effect|^value computed is not used
    line: \bfor\s*\(
    says: A part of this `for` computes a value and does nothing with it.
    try: >-
      The first part should assign, as in `i = 0`, or be empty. The last should change the variable, as in
      `i++`.
  - when: ^statement with no effect|^statement has no effect|^value computed is not used
    says: This statement computes a value and does nothing with it.
    try: To store a value, use one `=`, or `+=`. To call a function, add `()`.
  - when: operand of comma (expression|operator) has no effect
    says: A comma joins two expressions here, and the value of one is thrown away.
    try: >-
      Join conditions with `&&` or `||`, and write separate statements with `;`. A decimal number has a point.
  - when: ^'(?P<name>\w+)' (is|may be) used uninitialized
    says: '`{name}` can be read before it has a value.'
    try: Give it a first value where it is declared.
    mistake: UNSET_VARIABLE
  - when: ^unused (?P<kind>variable|parameter) '(?P<name>\w+)'
    says: The {kind} `{name}` is never used.
    try: Use it, or remove it.
  - when: ^(variable|parameter) '(?P<name>\w+)' set but not used
    says: '`{name}` gets a value that is never read.'
    try: Use it, or remove it.
  - when: control reaches end of non-void function|no return statement in function returning
    says: The function can end here without returning a value.
    try: Add a `return` on every path; in `main`, `return 0;`.
    mistake: NO_VALUE
  - when: "'return' with a value, in function returning .?void|return-statement with a value"
    says: A `void` function cannot return a value.
    try: Give the function a return type, or write only `return;`.
  - when: "'return' with no value|return-statement with no value"
    says: This function must return a value.
    try: Put one after `return`.
  - when: ^return type defaults to 'int'
    says: The function has no return type.
    try: Put one before its name, as in `int main(void)`.
  - when: ^type of '(?P<name>\w+)' defaults to 'int'|parameter names \(without types\)
    says: A parameter has no type.
    try: Put a type before each parameter, as in `int n`.
  - when: ^data definition has no type or storage class
    says: Outside a function, this line is read as a declaration without a type.
    try: If it is a statement, move it into a function. If it declares something, put the type first.
  - when: "'main' takes only zero or two arguments|argument of 'main' should be|return type of 'main' is not|'::main' must return"
    says: '`main` does not have one of its allowed forms.'
    try: Write `int main(void)`, and read the input inside it.
  - when: ^comparison of integer expressions of different signedness
    says: A signed number is compared with an unsigned one, such as the result of `strlen`.
    try: Store the unsigned one in an `int` first, or give both the same type.
  - when: ^operation on '(?P<name>[^']+)' may be undefined
    says: '`{name}` is changed and used again within one expression, in no fixed order.'
    try: Split it into separate statements. `i++` needs no `i =` before it.
  - when: ^array subscript has type 'char'
    says: A `char` is used as an index, and it may be negative.
    try: Declare the index as an `int`.
  - when: ^array subscript (?P<index>-?\d+) is (above|below|outside) array bounds of '[^'\[]*\[(?P<size>\d+)\]'
    says: This asks for index {index} of an array of {size}.
    try: The indexes run from 0 to one less than the size.
    mistake: BAD_INDEX
  - when: ^division by zero
    says: This divides by zero.
    try: Check what stands after the `/` or `%`.
  - when: function returns address of local variable|(address of|reference to) local variable .* returned
    says: The function returns a local variable's address, but that variable ends with the call.
    try: Let the caller pass in the array, or return a copy.

  # Courses that ask for C90
  - when: "'for' loop initial declarations are only allowed"
    says: This exercise uses C90, where a variable cannot be declared inside `for (...)`.
    try: Declare it at the top of the function, and write `for (i = 0; ...)`.
  - when: ISO C90 forbids mixed declarations and code
    says: This exercise uses C90, where declarations must come before the first statement of their block.
    try: Move the declaration to the top of the block, and assign its value here.
  - when: ISO C90 forbids (variable length array|array .* whose size)
    says: This exercise uses C90, where an array's size must be a constant.
    try: Give it the largest size that it can need, with a `#define`.
  - when: C\+\+ style comments are not allowed
    says: This exercise uses C90, which has no `//` comments.
    try: Write `/* ... */`.
  - when: ISO C90 does not support 'long long'
    says: This exercise uses C90, which has no `long long`.
    try: Use `long`, and `%ld` for it.
  - when: comma at end of enumerator list
    says: The list ends with a comma, which C90 does not allow.
    try: Remove the last comma.
  - when: ISO C does not allow extra ';' outside of a function
    says: There is a `;` too many.
    try: Remove the `;` after the function's `}`.
  - when: ISO C forbids an empty translation unit
    says: The file has no code.
    try: Check that you saved your program, and handed in the right file.

crash:
  - generic
  - when: ^exited with code (?P<code>\d+)
    source: (?P<here>)\b(?P<type>void|float|double)\s+main\s*\(
    unless: \bexit\s*\(
    says: >-
      `main` is `{type}`, so the program ends with a chance exit code, here {code}. Any code but 0 counts as a
      crash.
    try: Declare it as `int main(void)`, and end it with `return 0;`.
  - when: ^exited with code (?P<code>\d+)
    source: \bmain\s*\((?:.*\n(?!\}))*?.*(?P<here>)\breturn +{code} *;
    unless: (?s)\bexit\s*\(|\bmain\s*\(.*\breturn +{code} *;.*\breturn +{code} *;
    says: '`main` returns {code} here, and any exit code but 0 counts as a crash.'
    try: Return 0 when the work is done. If this line is for bad input, find out why it is reached.
  - when: ^exited with code (?P<code>\d+)
    source: \bmain\s*\((?:.*\n(?!\}))*?.*(?P<here>)\breturn\b(?! *\(? *(\d|EXIT_))
    unless: \bexit\s*\(|\bmain\s*\((?:.*\n(?!\}))*?.*\breturn\b(?:.*\n(?!\}))+?.*\breturn\b
    says: What `main` returns is the exit code, here {code}, and any code but 0 counts as a crash.
    try: Print the answer, and end `main` with `return 0;`.
  - when: ^exited with code (?P<code>\d+)
    source: \bmain\s*\((?:.*\n(?!\}))*?.*(?P<here>)\breturn\b(?! *\(? *(\d|EXIT_|;))
    unless: \bexit\s*\(|\breturn *\(? *(-|[1-9]\d* *\)? *;|EXIT_F)
    says: What `main` returns is the exit code, here {code}, and any code but 0 counts as a crash.
    try: Print the answer, and make every `return` in `main` a `return 0;`.
  - when: bad pointer|null pointer|misaligned|outside a
    warning: format '%\w*[^s\W]' expects argument of type '[\w ]+ \*', but argument \d+ has type '[\w ]+'
    line: scanf
    says: "`scanf` is given a variable's value, and uses it as the address to store into."
    try: Put `&` before each variable that it reads into, as in `scanf("%d", &n)`.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    warning: (multi-character character constant|character constant too long)
    says: A text stands in single quotes, so it is taken as a number, and then as an address.
    try: Put the text in double quotes.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    warning: passing argument 1 of '(?P<name>printf|scanf|puts)' makes pointer from integer
    says: '`{name}` needs a text as its first argument, but gets a number or a character.'
    try: Start with a format in double quotes, as in `printf("%d", n)`. `putchar` prints one character.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    line: ^printf *\( *"[^%]*%s[^%]*" *, *(?P<name>\w+) *\(
    warning: format '%s' expects argument of type 'char \*', but argument 2 has type 'int'
    source: ^(?P<type>char|int) +{name} *\(
    says: '`%s` needs a string, but `{name}` is declared to return one `{type}`.'
    try: To return a string, declare it as `char *{name}`. Otherwise print with `%c` or `%d`.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    warning: format '%s' expects argument of type 'char \*', but argument \d+ has type '(int|char|double)'
    says: '`%s` needs a string, but gets a single character or number, and uses it as an address.'
    try: >-
      Use `%c` for one character and `%d` for a number. For a string, pass an array of `char` by its name.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    warning: format '(?P<format>%[^']*)' expects a matching
    says: No argument is given for `{format}`, so a chance address is used.
    try: After the format, give one argument for each `%`.
    mistake: BAD_MEMORY
  - when: bad pointer
    line: scanf\s*\(\s*"[^"]*"\s*,\s*"
    says: '`scanf` takes only one format, so it tries to store into the second text.'
    try: Join the formats, and put `&` before each variable, as in `scanf("%d %d", &a, &b)`.
    mistake: BAD_MEMORY
  - when: bad pointer|outside a
    warning: format '(?P<format>%[^']*)' expects argument of type '(?P<wanted>[^']+)', but argument \d+ has type '(?P<given>[^']+)'
    says: '`{format}` is for `{wanted}`, but is given `{given}`.'
    try: Make the format fit the variable's type.
    mistake: BAD_MEMORY
  - when: bad pointer|out of bounds|outside a
    warning: passing argument (?P<number>\d+) of '(?P<name>\w+)' makes pointer from integer
    says: >-
      `{name}` needs an array or an address as argument {number}, but gets a single number or character.
    try: Pass the array's name without an index, or an address with `&`.
    mistake: BAD_MEMORY
  - when: bad pointer|null pointer|misaligned
    caller: passing argument (?P<number>\d+) of '(?P<name>\w+)' makes pointer from integer
    says: >-
      This line uses a bad address. The call of `{name}` gives a single number or character as argument
      {number}, where an array or an address is needed.
    try: In that call, pass the array's name without an index, or an address with `&`.
    mistake: BAD_MEMORY
  - when: ^index -?\d{7,} out of bounds for type '[^'\[]*\[\d{1,4}\]
    says: An index lies far outside its array.
    try: >-
      Check that each variable in the index has been given a value before this line, and how it is worked out.
    mistake: BAD_INDEX
  - when: ^index \d+ out of bounds|outside a
    line: ^(while|for)\b(?!.*(\\0|<|getchar|scanf)).*\] *!= *(EOF|'\\n')
    says: This loop runs past the end of its array.
    try: A string ends with `'\0'`. It need not hold a `'\n'`, and holds no `EOF`, so stop at `'\0'` too.
    mistake: BAD_INDEX
  - when: ^index \d+ out of bounds|outside a|insufficient space
    line: \[.*\]\s*=[^=]
    source: >-
      (?P<here>)\b(while|for)\b.*?(?<![\w\[*])(?P<tested>\*?\w+(\[\w+\])?)( *= *\w+\(\w*\)\))? *!= *(EOF|'\\[n0]')\)* *\|\|[ (]*(?P=tested) *!= *(EOF|'\\[n0]')
    says: >-
      Every character differs from one of the two values, so this condition is always true, and the loop runs
      past the end of its array.
    try: Join the two tests with `&&`, in place of `||`.
    mistake: BAD_INDEX
  - when: ^index \d+ out of bounds|outside a|insufficient space
    line: \[.*\]\s*=\s*(?P<name>\w+)\s*;
    source: \b(while|for)\b.*\b{name} *!= *(EOF|'\\[n0]')(?:.*\n){1,6}?\s*scanf *\( *"%c" *, *&{name} *\) *;
    says: This line writes outside its array.
    try: >-
      At the end of the input, `scanf` leaves `{name}` as it was, so the loop may never stop. Stop when `scanf`
      does not return 1, and check the array's size.
    mistake: BAD_INDEX
  - when: ^index \d+ out of bounds|outside a|insufficient space
    line: \[.*\]\s*=[^=]
    source: \b(while|for)\b.*getchar.*'\\n'|getchar.*\n.*\bwhile\b.*'\\n'
    unless: \bEOF\b|\bfeof\b
    says: This line writes outside its array.
    try: >-
      Check the array's size and the index. If the loop reads characters, stop it at `EOF` too: the last line
      may have no `\n`.
    mistake: BAD_INDEX
  - when: ^index -\d+ out of bounds for type '[^'\[]*\[\d+\]
    says: This line uses a place before its array.
    try: An index cannot be negative. Check its first value, and where the loop stops.
    mistake: BAD_INDEX
  - when: ^index \d+ out of bounds for type '[^'\[]*\[\d+\]
    says: This line uses a place outside its array.
    try: >-
      The indexes run from 0 to one less than the size. Check the index's first value, where the loop stops,
      and that the array is large enough.
    mistake: BAD_INDEX
  - when: ^index (?P<index>-?\d+) out of bounds
    says: This asks for index {index}, which the array does not have.
    try: >-
      The indexes run from 0 to one less than the size. Check the loop's bounds, and that the size has its
      value before the array is declared.
    mistake: BAD_INDEX
  - when: out-of-bounds index (?P<index>\d+), but container only holds 0\b
    line: (?P<name>\w+)\[
    source: \b(for|while)\b.*<=? *{name}\.size\(\) *- *\d
    says: This asks for index {index} of an empty container.
    try: >-
      `size()` is unsigned, so `{name}.size() - 1` is huge when `{name}` is empty. Write the condition as in
      `i + 1 < {name}.size()`, or find out why nothing is in it.
    mistake: BAD_INDEX
  - when: out-of-bounds index (?P<index>-?\d+), but container only holds (?P<size>\d+)
    says: This asks for index {index} of a container of {size}.
    try: >-
      The indexes run from 0 to `size() - 1`. `[]` adds no element: give the container its size first, or use
      `push_back`.
    mistake: BAD_INDEX
  - when: ^std::out_of_range.*which is (?P<index>\d+)\).*which is (?P<size>\d+)\)
    says: This asks for position {index} where the size is {size}.
    try: The positions run from 0 to `size() - 1`. Check the loop's bounds.
    mistake: BAD_INDEX
  - when: '^std::out_of_range: .*map::at'
    says: The map has no such key.
    try: Test for it first, with `count` or `find`.
    mistake: MISSING_KEY
  - when: '^std::out_of_range: sto[il]'
    says: The number is too large for its type.
    try: Use `stoll`, or keep the digits as a string.
    mistake: OVERFLOW
  - when: '^std::invalid_argument: (?P<name>sto\w+)'
    says: '`{name}` is given a text that is not a number.'
    try: Print the text first. It may be empty, as after `cin >>` and then `getline`.
    mistake: BAD_NUMBER
  - when: ^std::(length_error|bad_array_new_length)|variable length array bound evaluates to non-positive|allocation size too big
    says: An array or a container gets a size that is zero, negative or far too large.
    try: Check that the size has been read or computed before this line.
    mistake: BAD_SIZE
  - when: element in an empty container|!(this->)?empty\(\) does not hold
    says: This takes an element from an empty container.
    try: Test `empty()` first.
    mistake: EMPTY
  - when: attempt to \w+ a (past-the-end|singular)
    says: This uses an iterator that points at no element.
    try: Compare it with `end()` first. After `erase` or `push_back`, old iterators may be invalid.
    mistake: BAD_MEMORY
  - when: outside a.* in (scanf|f?gets|strcpy|strcat)
    says: More is stored here than there is room for.
    try: 'Make the array larger: a string needs one more place for its `''\0''`. Check any index too.'
    mistake: BAD_INDEX
  - when: outside a.* in (printf|puts|strlen|strcmp)
    says: A string is read past the end of its array.
    try: Check that it ends with `'\0'`, and that the array has room for that.
    mistake: BAD_INDEX
  - when: an index (outside|before)|insufficient space for an object
    says: This line uses a place outside its array.
    try: >-
      The indexes run from 0 to one less than the size. Check the index's first value, where the loop stops,
      and that the array is large enough.
    mistake: BAD_INDEX
  - when: division by zero
    line: ^(?:[^"/%]|"[^"]*")*[/%]=? *(?P<name>\w+)(?:[^"/%]|"[^"]*")*$
    source: \bscanf *\( *"%\w+ *(?P<mark>[,;]) *%[^"]*" *,.*, *&{name}\b
    says: >-
      This line divides by `{name}`, which is 0. The `scanf` that reads it does so only if the input has a `{mark}`
      between the numbers.
    try: If the numbers have only spaces or line breaks between them, leave the `{mark}` out of the format.
    mistake: DIVIDES_BY_ZERO
  - when: division by zero
    says: This line divides by zero.
    try: >-
      Find out why what follows the `/` or `%` is 0: a loop may start at 0, the variable may not have its
      value yet, or this case may need its own `if`.
    mistake: DIVIDES_BY_ZERO
  - when: '^signed integer overflow: (?P<sum>.*) cannot be represented in type ''(?P<type>[\w ]+)'''
    says: '{sum} does not fit in the type `{type}`.'
    try: >-
      Check that the variables start with a value and that the loop ends. If the number really is this large,
      use a wider type, such as `long long` for `int`.
    mistake: OVERFLOW
  - when: null pointer
    says: This line uses a null pointer.
    try: Make it point at something first, or test it against `NULL`.
    mistake: NO_VALUE
  - when: ^a bad pointer|misaligned address
    says: This line uses memory that is not the program's.
    try: Check that each index and pointer here has been given a value, and stays inside its array.
    mistake: BAD_MEMORY
  - when: used after it was freed|^(attempting|double.free|bad.free)
    says: This line uses or frees memory that has been freed, or was never allocated.
    try: Free each block once, after its last use.
    mistake: BAD_FREE
  - when: after its block has ended|stack use after return
    says: This line uses a local variable whose block has ended.
    try: Declare it further out, or allocate it.
    mistake: BAD_MEMORY
  - when: the recursion does not end
    says: The stack is full.
    try: >-
      If this is a recursion, check that every call comes closer to the base case. If a local array is large,
      make it global.
  - when: reached the end of a value-returning function
    says: The function ends without returning a value.
    try: Add a `return` on every path.
  - when: does not hold
    line: \bassert\s*\(
    says: This assertion does not hold.
    try: Check what it assumes against the statement and this input.
    mistake: FAILED_ASSERTION
