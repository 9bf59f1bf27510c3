# Plain words for common mistakes. `generic/advice.py` describes these rules.

build:
  # For the languages that are written with braces.
  - when: conflict marker|expected|illegal|Unexpected|CS8300
    line: ^(<{7}|={7}$|>{7})
    says: The file still has the marks of a merge conflict from Git.
    try: Keep one of the two versions, and delete the lines with `<<<<<<<`, `=======` and `>>>>>>>`.
  - when: stray|illegal character|extended character|invalid character|Unexpected character|Invalid or unexpected|unknown start
    line: ^[^"]*[“”‘’]
    says: This line has curly quotes, as a word processor writes them.
    try: Type them again as straight quotes.
  - when: end of (input|file)|unexpected EOF|CS1513|unclosed delimiter|Expecting '\}'|Missing '\}
    says: A `{` is never closed.
    try: Add the missing `}`. Going by the indentation, it belongs to the `{` on line {unclosed}.
  - when: expected (identifier|declaration|unqualified-id|'=')|does not name a type|class, interface|<identifier> expected|illegal start of type|CS1022|CS1519|CS8803|Unexpected token '\}'|unexpected closing|non-declaration statement|top level declaration
    says: There are more `}` than `{`, so a block ends too early.
    try: Going by the indentation, the `}` on line {surplus} has no `{`. Add that, or remove the `}`.

crash:
  - when: ^exited with code (?P<code>\d+)
    source: (?P<here>)\b[Ee]xit ?\( *{code} *\)
    unless: (?s)\b[Ee]xit ?\( *{code} *\).*\b([Ee]xit ?\( *|return +){code}\b|\breturn +{code}\b
    says: This line ends the program with the exit code {code}, and any code but 0 counts as a crash.
    try: End with 0 when the work is done. If this line is for bad input, find out why it is reached.
