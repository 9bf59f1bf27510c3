"""Rust's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_rust

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import, path_of

_QUERY = """
[(block) (function_item) (closure_expression) (declaration_list) (for_expression) (match_arm)] @scope
(use_declaration) @import
[(let_declaration pattern: (identifier) @variable) (parameter pattern: (identifier) @variable)
 (for_expression pattern: (identifier) @variable) (closure_parameters (identifier) @variable)
 (tuple_pattern (identifier) @variable) (mut_pattern (identifier) @variable)
 (reference_pattern (identifier) @variable) (const_item name: (identifier) @variable)
 (static_item name: (identifier) @variable) (tuple_struct_pattern "(" (identifier) @variable)]
(function_item name: (identifier) @function)
(impl_item (declaration_list (function_item name: (identifier) @member)))
[(field_declaration name: (field_identifier) @member) (function_signature_item name: (identifier) @member)]
[(struct_item name: (type_identifier) @type) (enum_item name: (type_identifier) @type)
 (trait_item name: (type_identifier) @type) (mod_item name: (identifier) @type)]
(field_initializer field: (field_identifier) @ignored)
"""


def _read_import(statement: str) -> Iterator[Import]:
    """Reads `use a::{b, c as d, e::*};` from left to right, with the path to each open brace on a stack."""
    prefixes: list[tuple[str, ...]] = [()]
    for item, end in re.findall(r"([^{},;]*)([{},;])", statement.partition("use")[2]):
        name, _, alias = item.partition(" as ")
        path = (*prefixes[-1], *(part for part in path_of(name) if part != "self"))
        if end == "{":
            prefixes.append(path)
        elif item.strip() and path:
            yield Import(path[:-1], "*") if path[-1] == "*" else Import(path, alias.strip() or path[-1])
        if end == "}" and len(prefixes) > 1:
            prefixes.pop()


_GRAMMAR = Grammar(
    tree_sitter_rust.language,
    _QUERY,
    _read_import,
    namespaces=frozenset("cmp collections mem std".split()),
    members_are_in_scope=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
