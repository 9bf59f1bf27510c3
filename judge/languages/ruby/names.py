"""Ruby's scopes, definitions and imports."""

import re
from collections.abc import Iterator
from functools import partial

import tree_sitter_ruby

from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import Grammar, Import

_QUERY = """
[(class) (module) (method) (singleton_method) (block) (do_block) (lambda)] @scope
((call method: (identifier) @_method) @import (#eq? @_method "require"))
[(assignment left: (identifier) @variable) (assignment left: (constant) @variable)
 (operator_assignment left: (identifier) @variable) (left_assignment_list (identifier) @variable)
 (method_parameters (identifier) @variable) (block_parameters (identifier) @variable)
 (lambda_parameters (identifier) @variable) (destructured_parameter (identifier) @variable)
 (optional_parameter name: (identifier) @variable) (splat_parameter name: (identifier) @variable)
 (keyword_parameter name: (identifier) @variable) (for pattern: (identifier) @variable)]
(program (method name: (identifier) @function))
(body_statement (method name: (identifier) @member))
(singleton_method name: (identifier) @member)
[(class name: (constant) @type) (module name: (constant) @type)]
(block_argument (simple_symbol) @may_name)
((call method: (identifier) @_method arguments: (argument_list (simple_symbol) @may_name))
 (#any-of? @_method "send" "public_send" "method" "inject" "reduce"))
(hash_key_symbol) @ignored
"""


def _read_import(statement: str) -> Iterator[Import]:
    if found := re.search(r"""["'](.+)["']""", statement):
        yield Import(tuple(found[1].split("/")))


_GRAMMAR = Grammar(
    tree_sitter_ruby.language,
    _QUERY,
    _read_import,
    namespaces=frozenset({"Math"}),
    variables_hide_functions=False,
    calls_need_parentheses=False,
)
find_uses = partial(uses_by_scopes, _GRAMMAR)
