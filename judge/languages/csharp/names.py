"""C#'s scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_c_sharp

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import, path_of

_QUERY = """
[(block) (declaration_list) (method_declaration) (constructor_declaration) (local_function_statement)
 (lambda_expression) (for_statement) (foreach_statement) (catch_clause)] @scope
(using_directive) @import
[(variable_declarator name: (identifier) @variable) (parameter name: (identifier) @variable)
 (foreach_statement left: (identifier) @variable) (declaration_expression name: (identifier) @variable)
 (declaration_pattern name: (identifier) @variable)
 (catch_declaration name: (identifier) @variable) (implicit_parameter) @variable]
(field_declaration (variable_declaration (variable_declarator name: (identifier) @member)))
[(method_declaration name: (identifier) @member) (property_declaration name: (identifier) @member)
 (enum_member_declaration name: (identifier) @member)]
(local_function_statement name: (identifier) @function)
[(class_declaration name: (identifier) @type) (struct_declaration name: (identifier) @type)
 (record_declaration name: (identifier) @type) (interface_declaration name: (identifier) @type)
 (enum_declaration name: (identifier) @type) (constructor_declaration name: (identifier) @type)]
(argument name: (identifier) @ignored)
"""


def _read_import(statement: str) -> Iterator[Import]:
    if found := re.search(r"using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?([\w.]+)", statement):
        yield Import(path_of(found[2]), found[1] or "*")


_GRAMMAR = Grammar(
    tree_sitter_c_sharp.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("Array Console Convert Math System".split()),
    always_imported=(("System",), ("System", "Collections", "Generic"), ("System", "IO")),
    has_global_functions=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
