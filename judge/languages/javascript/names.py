"""JavaScript's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_javascript

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import, path_of

_QUERY = """
[(statement_block) (function_declaration) (function_expression) (arrow_function) (method_definition)
 (for_statement) (for_in_statement) (catch_clause)] @scope
(import_statement) @import
((call_expression function: (identifier) @_name) @import (#eq? @_name "require"))
(call_expression function: (import)) @import
((variable_declarator name: (object_pattern) value: (_) @_value) @import
 (#match? @_value "^(Math|Array|Object|Number|String|JSON|require)([.(]|$)"))
[(variable_declarator name: (identifier) @variable) (formal_parameters (identifier) @variable)
 (assignment_pattern left: (identifier) @variable) (rest_pattern (identifier) @variable)
 (array_pattern (identifier) @variable) (pair_pattern value: (identifier) @variable)
 (shorthand_property_identifier_pattern) @variable (for_in_statement left: (identifier) @variable)
 (arrow_function parameter: (identifier) @variable) (catch_clause parameter: (identifier) @variable)
 (assignment_expression left: (identifier) @variable) (import_specifier (identifier) @variable)]
[(function_declaration name: (identifier) @function) (function_expression name: (identifier) @function)
 (generator_function_declaration name: (identifier) @function)]
[(method_definition name: (property_identifier) @member) (pair key: (property_identifier) @member)
 (field_definition property: (property_identifier) @member)]
(assignment_expression left: (member_expression property: (property_identifier) @member))
(class_declaration name: (identifier) @type)
(pair_pattern key: (property_identifier) @ignored)
(call_expression function: (subscript_expression index: (string (string_fragment) @may_name)))
"""


def _read_import(statement: str) -> Iterator[Import]:
    """Reads an `import`, a `require`, or `const {max} = Math`. The program's own files start with a dot."""
    source = re.search(r"""["'](?:node:)?([^"']+)["']|=\s*([\w.]++)(?!\()""", statement)
    if not source or (source[1] or "").startswith("."):
        return
    module = tuple(source[1].split("/")) if source[1] else path_of(source[2])
    whole = re.match(r"import\s+(?:\*\s*as\s+)?([\w$]+)", statement)
    yield Import(module, whole[1] if whole else "")
    listed = re.search(r"\{([^{}]*)\}", statement)
    for name in re.findall(r"(?:^|,)\s*([\w$]+)", listed[1] if listed else ""):
        yield Import((*module, name))


_GRAMMAR = Grammar(
    tree_sitter_javascript.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("JSON Math Object console fs process".split()),
    members_are_in_scope=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
