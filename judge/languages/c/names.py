"""The scopes, definitions and includes of C and C++, and which overload a call of C++ reaches."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Node

from judge.languages.forbidden import Use
from judge.languages.generic.scopes import uses_by_scopes
from judge.languages.generic.syntax import (
    Definition,
    Grammar,
    Import,
    Tree,
    ancestors,
    contains,
    path_of,
    text_of,
)
from judge.model.program import SourceFile

_C_QUERY = """
[(compound_statement) (function_definition) (for_statement) (field_declaration_list)] @scope
(preproc_include) @import
[(declaration declarator: (identifier) @variable) (parameter_declaration declarator: (identifier) @variable)
 (init_declarator declarator: (identifier) @variable) (pointer_declarator declarator: (identifier) @variable)
 (array_declarator declarator: (identifier) @variable) (enumerator name: (identifier) @variable)
 (preproc_params (identifier) @variable) (parenthesized_declarator (identifier) @variable)]
(function_definition declarator: [
  (function_declarator declarator: (identifier) @function)
  (_ (function_declarator declarator: (identifier) @function))
  (_ (_ (function_declarator declarator: (identifier) @function)))])
(function_declarator declarator: (identifier) @ignored)
[(preproc_def name: (identifier) @variable) (preproc_function_def name: (identifier) @variable)]
(_ declarator: (field_identifier) @member)
[(struct_specifier name: (type_identifier) @type body: (_))
 (type_definition declarator: (type_identifier) @type)]
(statement_identifier) @ignored
(field_designator (field_identifier) @ignored)
[(preproc_def (preproc_arg) @may_name) (preproc_function_def (preproc_arg) @may_name)]
[(preproc_if) (preproc_else)] @conditional
(preproc_ifdef "#ifdef") @conditional
"""
_CPP_QUERY = """
[(lambda_expression) (for_range_loop) (catch_clause) (declaration_list)] @scope
[(using_declaration) (namespace_alias_definition)] @import
[(reference_declarator (identifier) @variable) (for_range_loop declarator: (identifier) @variable)
 (optional_parameter_declaration declarator: (identifier) @variable)
 (structured_binding_declarator (identifier) @variable)]
(function_declarator declarator: (qualified_identifier name: (identifier) @ignored))
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier))
  (_ (function_declarator declarator: (qualified_identifier)))]) @method
(field_declaration_list (_ (function_definition (function_declarator declarator: (identifier) @member))))
; The parser takes `vector<int> count(n);` for a prototype.
(declaration declarator: (function_declarator declarator: (identifier) @variable
  parameters: (parameter_list . (parameter_declaration type: (type_identifier) !declarator))))
(qualified_identifier scope: (template_type name: (type_identifier) @_of) name: (identifier) @ignored
  (#eq? @_of "numeric_limits"))
(field_initializer (field_identifier) @ignored)
[(class_specifier name: (type_identifier) @type body: (_)) (alias_declaration name: (type_identifier) @type)
 (namespace_definition name: (namespace_identifier) @type)]
"""


# Each of these starts with two iterators.
_RANGE_ALGORITHMS = frozenset(
    """
    accumulate binary_search copy count equal fill find is_sorted lower_bound max_element merge min_element
    next_permutation partition remove replace reverse rotate search shuffle sort stable_sort unique
    upper_bound
    """.split()
)


class _Type(NamedTuple):
    """Enough of a type to tell `int` from `int *` and from `vector<int>::iterator`."""

    name: str
    pointers: int = 0


def _read_import(statement: str) -> Iterator[Import]:
    if header := re.search(r'include\s*[<"](.+?)[>"]', statement):
        yield Import((header[1],))
    elif found := re.match(r"using\s+namespace\s+([\w:]+)", statement):
        yield Import(path_of(found[1]), "*")
    elif found := re.match(r"(?:using\s+|namespace\s+(\w+)\s*=\s*)([\w:]+)", statement):
        yield Import(path_of(found[2]), found[1] or path_of(found[2])[-1])


def _declared_type(name: Node) -> _Type:
    pointers = 0
    for ancestor in ancestors(name):
        pointers += ancestor.type in ("pointer_declarator", "array_declarator")
        if declared := ancestor.child_by_field_name("type"):
            return _Type(re.sub(r"\s|std::", "", text_of(declared)), pointers)
    return _Type("")


def _type_of(tree: Tree, expression: Node | None) -> _Type | None:
    """Returns None for all but the plainest expressions."""
    if expression is None:
        return None
    field = expression.child_by_field_name
    match expression.type:
        case "number_literal":
            return _Type("int" if text_of(expression).lstrip("-").isdigit() else "double")
        case "identifier":
            visible = [
                each for each in tree.definitions(text_of(expression)) if contains(each.scope, expression)
            ]
            nearest = max(visible, key=lambda each: each.scope.start_byte, default=None)
            return _declared_type(nearest.node) if nearest else None
        case "call_expression":
            return _type_of(tree, field("function"))
        case "parenthesized_expression":
            return _type_of(tree, expression.named_child(0))
        case "binary_expression":
            return _type_of(tree, field("left"))
        case "subscript_expression" | "pointer_expression" if whole := _type_of(tree, field("argument")):
            if text_of(expression).startswith("&"):
                return _Type(whole.name, whole.pointers + 1)
            if whole.pointers:
                return _Type(whole.name, whole.pointers - 1)
            element = re.fullmatch(r"(?:vector|deque)<(.+)>", whole.name)
            return _Type(element[1]) if element else None
    return None


def _reaches_own_function(tree: Tree, name: Node, overloads: list[Definition]) -> bool | None:
    """The standard library's function of the same name is an overload, unless the own one fits exactly."""
    call = next((each for each in ancestors(name) if each.type == "call_expression"), None)
    argument_list = call.child_by_field_name("arguments") if call else None
    if argument_list is None:
        return None
    arguments = [each for each in argument_list.named_children if each.type != "comment"]
    prototypes = [each for each in tree.captures["ignored"] if text_of(each) == text_of(name)]
    defaults = {len(each.types): each.optional for each in map(_signature, prototypes) if each.optional}
    signatures = [
        each._replace(optional=defaults.get(len(each.types), each.optional))
        for each in (_signature(overload.node) for overload in overloads)
    ]
    signatures = [each for each in signatures if each.takes(len(arguments))]
    if not signatures:
        return False
    given = [_type_of(tree, each) for each in arguments]
    if any(each.is_template or each.types[: len(given)] == given for each in signatures):
        return True
    if text_of(name) in _RANGE_ALGORITHMS and not _may_be_a_range(arguments, given):
        return True
    opens_std = any(each.path[:1] == ("std",) for _, each in tree.imports)
    # Without a `using`, only an argument of the library's own types can lead to its function.
    return None if opens_std or re.search(r"\b(c?r?begin|c?r?end)\s*\(", text_of(argument_list)) else True


def _may_be_a_range(arguments: list[Node], given: list[_Type | None]) -> bool:
    def is_no_iterator(argument: Node, known: _Type | None) -> bool:
        is_plain = argument.type in ("identifier", "number_literal")
        return bool(is_plain and known and not known.pointers and re.fullmatch(r"int|vector<.*>", known.name))

    return len(arguments) >= 2 and not any(map(is_no_iterator, arguments[:2], given))


class _Signature(NamedTuple):
    types: list[_Type]
    optional: int  # how many of them have a default
    is_template: bool

    def takes(self, count: int) -> bool:
        return len(self.types) - self.optional <= count <= len(self.types)


def _signature(name: Node) -> _Signature:
    declarator = name.parent
    parameter_list = declarator.child_by_field_name("parameters") if declarator else None
    parameters = [
        each
        for each in (parameter_list.named_children if parameter_list else ())
        if each.type != "comment" and text_of(each) != "void"
    ]
    types = []
    for parameter in parameters:
        declared = parameter.child_by_field_name("type") or parameter
        pointers = len(re.findall(r"[*[]", text_of(parameter).partition("=")[0]))
        types.append(_Type(re.sub(r"\s|std::", "", text_of(declared)), pointers))
    optional = sum(each.type == "optional_parameter_declaration" for each in parameters)
    is_template = any(each.type == "template_declaration" for each in ancestors(name))
    return _Signature(types, optional, is_template)


_C = Grammar(tree_sitter_c.language, _C_QUERY, _read_import, members_are_in_scope=False)
_CPP = Grammar(
    tree_sitter_cpp.language,
    _C_QUERY + _CPP_QUERY,
    _read_import,
    namespaces=frozenset({"std", "ranges"}),
    inner_namespaces=frozenset({"ranges", "views", "pmr"}),
    always_imported=(("std",),),  # an argument's type brings its namespace along
    reaches_own_function=_reaches_own_function,
)


def find_uses(
    files: Sequence[SourceFile], provided: Sequence[SourceFile], names: Sequence[str]
) -> Iterator[Use]:
    is_c = all(file.name.endswith((".c", ".h")) for file in files)
    return uses_by_scopes(_C if is_c else _CPP, files, provided, names)
