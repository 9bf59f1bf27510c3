"""Go's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_go

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import

_QUERY = """
[(block) (function_declaration) (method_declaration) (func_literal) (for_statement) (if_statement)] @scope
(import_spec) @import
[(parameter_declaration name: (identifier) @variable) (var_spec name: (identifier) @variable)
 (variadic_parameter_declaration name: (identifier) @variable) (const_spec name: (identifier) @variable)]
(short_var_declaration left: (expression_list (identifier) @variable))
(range_clause left: (expression_list (identifier) @variable))
(function_declaration name: (identifier) @function)
[(field_declaration name: (field_identifier) @member) (method_declaration name: (field_identifier) @member)]
(type_spec name: (type_identifier) @type)
(keyed_element key: (literal_element (identifier) @ignored))
"""


def _read_import(statement: str) -> Iterator[Import]:
    if found := re.match(r'(?:([\w.]+)\s+)?["`](.+)["`]', statement):
        path = tuple(found[2].split("/"))
        yield Import(path, "*" if found[1] == "." else found[1] or path[-1])


_GRAMMAR = Grammar(
    tree_sitter_go.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("bytes fmt heap maps math slices sort strconv strings".split()),
    members_are_in_scope=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
