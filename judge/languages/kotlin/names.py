"""Kotlin's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_kotlin

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import, path_of

_QUERY = """
[(block) (class_declaration) (object_declaration) (function_declaration) (lambda_literal) (for_statement)
 (catch_block)] @scope
(import) @import
[(variable_declaration . (identifier) @variable) (parameter . (identifier) @variable)]
(class_parameter (identifier) @variable @member)
(class_body (property_declaration (variable_declaration . (identifier) @member)))
(class_body (function_declaration name: (identifier) @member))
(enum_entry (identifier) @member)
(function_declaration name: (identifier) @function)
(function_declaration (user_type) . name: (identifier) @member)
[(class_declaration name: (identifier) @type) (object_declaration name: (identifier) @type)]
(value_argument . (identifier) @ignored . "=")
"""


def _read_import(statement: str) -> Iterator[Import]:
    if found := re.match(r"import\s+([\w.]+?)(\.\*)?(?:\s+as\s+(\w+))?\s*;?\s*$", statement):
        path = path_of(found[1])
        yield Import(path, "*" if found[2] else found[3] or path[-1])


_GRAMMAR = Grammar(
    tree_sitter_kotlin.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("Arrays Collections Math math util".split()),
    always_imported=(("kotlin", "collections"), ("java", "lang")),
    variables_hide_functions=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
