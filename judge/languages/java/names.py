"""Java's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_java

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import, path_of

_QUERY = """
[(block) (class_body) (interface_body) (enum_body) (method_declaration) (constructor_declaration)
 (lambda_expression) (for_statement) (enhanced_for_statement) (catch_clause) (switch_block)
 (try_with_resources_statement)] @scope
(import_declaration) @import
(package_declaration [(identifier) @ignored (scoped_identifier (identifier) @ignored)])
(local_variable_declaration (variable_declarator name: (identifier) @variable))
(spread_parameter (variable_declarator name: (identifier) @variable))
[(formal_parameter name: (identifier) @variable) (catch_formal_parameter name: (identifier) @variable)
 (enhanced_for_statement name: (identifier) @variable) (instanceof_expression name: (identifier) @variable)
 (resource name: (identifier) @variable) (lambda_expression parameters: (identifier) @variable)
 (inferred_parameters (identifier) @variable)]
(field_declaration (variable_declarator name: (identifier) @variable @member))
(record_declaration (formal_parameters (formal_parameter name: (identifier) @member)))
[(method_declaration name: (identifier) @member) (enum_constant name: (identifier) @member)]
[(class_declaration name: (identifier) @type) (interface_declaration name: (identifier) @type)
 (enum_declaration name: (identifier) @type) (record_declaration name: (identifier) @type)
 (constructor_declaration name: (identifier) @type)]
"""


def _read_import(statement: str) -> Iterator[Import]:
    if found := re.match(r"import\s+(?:static\s+)?([\w$.\s]+?)(\.\s*\*)?\s*;", statement):
        path = path_of(found[1])
        yield Import(path, "*" if found[2] else path[-1])


_GRAMMAR = Grammar(
    tree_sitter_java.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("Arrays Collections Collectors Math Objects StrictMath System lang util".split()),
    always_imported=(("java", "lang"),),
    variables_hide_functions=False,
    has_global_functions=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
