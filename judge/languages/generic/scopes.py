"""Whether each name in a syntax tree is a library's or the program's own, by scopes and simple aliases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tree_sitter import Node

from judge.languages.forbidden import Use
from judge.languages.generic.syntax import (
    Definition,
    Grammar,
    Kind,
    Path,
    Tree,
    ancestors,
    contains,
    name_of,
    path_of,
    text_of,
)
from judge.model.program import SourceFile

_SEPARATORS = (".", "::", "->", "?.", "&.")
_THE_OBJECT_ITSELF = ("this", "self", "Self")
_MAX_MENTIONS = 2000  # of one name in one file. Each is looked up among all its definitions


class _Answer(Enum):
    """Whether a mention is a use of the forbidden name."""

    YES = auto()
    NO = auto()
    CANNOT_TELL = auto()


@dataclass(frozen=True, slots=True)
class _Mention:
    node: Node
    path: Path  # its name, after the plain names that qualify it
    root: Node  # the first of those
    of_expression: bool  # the path follows a call, an index or a literal, as in `f().sort`
    constructed: str  # the class of that expression, if it is `new A()`
    is_call: bool


def uses_by_scopes(
    grammar: Grammar, files: Sequence[SourceFile], provided: Sequence[SourceFile], names: Sequence[str]
) -> Iterator[Use]:
    trees = [Tree(grammar, file) for file in (*files, *provided)]
    for tree in trees[: len(files)]:
        search = _Search(grammar, tree, trees)
        for name in names:
            for node, answer in search.answers(name):
                if answer is not _Answer.NO:
                    is_certain = answer is _Answer.YES and search.is_plain_code(node)
                    yield Use(tree.file.name, node.start_point[0] + 1, name, is_certain)


def _is_name(token: Node) -> bool:
    return "identifier" in token.type or token.type in ("constant", "implicit_parameter")


class _Search:
    """It searches one file, and knows what the program's other files define."""

    def __init__(self, grammar: Grammar, tree: Tree, trees: Sequence[Tree]) -> None:
        self._grammar, self._tree, self._trees = grammar, tree, trees
        self._tokens = tree.tokens()
        self._texts = [name_of(token) for token in self._tokens]
        self._passed_over = {node.id for key in (*Kind, "ignored") for node in tree.captures[key]}
        self._imported = {each.name: each.path for _, each in tree.imports}
        self._opened = [each.path for _, each in tree.imports if each.name == "*"]

    def answers(self, name: str) -> Iterator[tuple[Node, _Answer]]:
        forbidden = path_of(name)
        word = forbidden[-1]
        for node, each in self._tree.imports:
            prefixes = (each.path[:end] for end in range(1, len(each.path) + 1))
            is_named = "/".join(each.path) == name or any(
                self._fits(prefix, forbidden) for prefix in prefixes
            )
            if is_named and not any(self._defined(part, Kind.TYPE) for part in each.path):
                yield node, _Answer.YES
        for node in self._tree.captures["may_name"]:
            code = re.sub(r'"(?:\\.|[^"\\])*"|//.*|/\*.*?\*/', "", text_of(node))
            if re.search(rf"(?<![\w$]){re.escape(word)}(?![\w$])", code):
                yield node, self._in_unparsed_text(forbidden, code)
        places = [index for index, text in enumerate(self._texts) if text == word]
        if len(places) > _MAX_MENTIONS:
            yield self._tokens[places[_MAX_MENTIONS]], _Answer.CANNOT_TELL
        for index in places[:_MAX_MENTIONS]:
            token = self._tokens[index]
            if token.id in self._passed_over or token in self._tree.captures["may_name"]:
                continue
            if not _is_name(token):  # a keyword
                yield token, _Answer.YES if len(forbidden) == 1 else _Answer.NO
            elif not any(contains(node, token) for node, _ in self._tree.imports):
                yield token, self._answer(self._mention(index), forbidden)

    def is_plain_code(self, node: Node) -> bool:
        """Says whether the parser understood it, and no preprocessor's condition may leave it out."""
        conditional = self._tree.captures["conditional"]
        return not any(each.is_error or each in conditional for each in ancestors(node))

    def _fits(self, path: Path, forbidden: Path) -> bool:
        """`std::ranges::sort` fits `std::sort`, and `Arrays.sort` fits `java.util.Arrays.sort`."""
        if path[-1] != forbidden[-1] or len(forbidden) == 1:
            return path[-1] == forbidden[-1]
        qualifiers = [
            each for each in path[:-1] if each not in self._grammar.inner_namespaces or each in forbidden
        ]
        return qualifiers[-1:] == [forbidden[-2]]

    def _defined(self, name: str, *kinds: Kind) -> list[Definition]:
        return [each for tree in self._trees for each in tree.definitions(name) if each.kind in kinds]

    def _in_unparsed_text(self, forbidden: Path, code: str) -> _Answer:
        """A macro's body has no tree, and a symbol or a string may name a method."""
        word = re.escape(forbidden[-1])
        if self._defined(forbidden[-1], *Kind):
            return _Answer.CANNOT_TELL if re.search(rf"::\s*{word}\b", code) else _Answer.NO
        is_only_a_member = len(re.findall(rf"\b{word}\b", code)) == len(re.findall(rf"[.>]{word}\b", code))
        if len(forbidden) == 1 or (self._grammar.always_imported and not is_only_a_member):
            return _Answer.YES
        return _Answer.NO if forbidden[-2] in self._grammar.namespaces else _Answer.CANNOT_TELL

    def _mention(self, index: int) -> _Mention:
        texts, tokens, start = self._texts, self._tokens, index
        while (
            start >= 2
            and texts[start - 1] in _SEPARATORS
            and re.fullmatch(r"[^\W\d][\w$]*", texts[start - 2])
        ):
            if not tokens[start - 2].is_named:  # a keyword, as in `return ::max(a, b)`
                break
            start -= 2
        of_expression = start > 0 and texts[start - 1] in _SEPARATORS
        if of_expression and texts[start - 1] == "::" and texts[start - 2] != ">":
            of_expression = False  # the global namespace
        before = "".join(texts[max(0, start - 30) : start])
        constructed = re.search(r"(?:new|[^\w.]|^)([A-Z]\w*)(?:<[^()]*>)?\([^()]*\)\.$", before)
        token, following = tokens[index], "".join(texts[index + 1 : index + 2])
        has_type_arguments = following in ("<", "::") and token.parent and "function" in token.parent.type
        is_call = following in ("(", "!", "{") or bool(has_type_arguments)
        path = tuple(text for text in texts[start : index + 1 : 2] if text != "prototype")
        return _Mention(
            token, path, tokens[start], of_expression, constructed[1] if constructed else "", is_call
        )

    def _visible(self, name: str, place: Node, is_call: bool) -> list[Definition]:
        """Returns the program's definitions of a name that are in scope at a place, the innermost first."""
        grammar, found = self._grammar, []
        is_in_method = any(contains(method, place) for method in self._tree.captures["method"])
        for tree in self._trees:
            for each in tree.definitions(name):
                is_inside = contains(each.scope, place) if tree is self._tree else each.scope == tree.root
                if each.kind is Kind.MEMBER:
                    is_visible = grammar.members_are_in_scope and (is_inside or is_in_method)
                elif each.kind is Kind.VARIABLE and is_call:
                    is_visible = (
                        is_inside and grammar.variables_hide_functions and not self._sets(each, place)
                    )
                else:
                    is_visible = is_inside
                is_later = each.kind is Kind.VARIABLE and each.node.start_byte > place.start_byte
                if is_visible and not (
                    is_later and is_call and tree is self._tree and each.scope != tree.root
                ):
                    found.append(each)
        return sorted(found, key=lambda each: each.scope.end_byte - each.scope.start_byte)

    def _sets(self, variable: Definition, place: Node) -> bool:
        """Says whether the place is in the variable's own first value, as in `max := max(a, b)`."""
        for ancestor in list(ancestors(variable.node))[:2]:
            value = ancestor.child_by_field_name("value") or ancestor.child_by_field_name("right")
            if value and contains(value, place):
                return not any(
                    contains(value, each) and contains(each, place) for each in self._tree.captures["scope"]
                )
        return False

    def _answer(self, mention: _Mention, forbidden: Path) -> _Answer:
        if mention.of_expression:
            return self._of_member(mention, forbidden, mention.constructed if len(mention.path) == 1 else "")
        root, *rest = mention.path
        visible = self._visible(root, mention.root, mention.is_call and not rest)
        if not rest:
            return self._of_plain_name(mention, forbidden, visible)
        if root in _THE_OBJECT_ITSELF and len(rest) == 1 and self._defined(rest[0], Kind.MEMBER):
            return _Answer.NO
        if visible and visible[0].alias_of and not self._defined(visible[0].alias_of[0], Kind.TYPE):
            return self._of_library_path((*visible[0].alias_of, *rest), forbidden)
        if root in _THE_OBJECT_ITSELF or visible or self._defined(root, *Kind):
            owner = mention.path[-2]
            holders = (
                visible if len(rest) == 1 and visible else self._defined(owner, Kind.MEMBER, Kind.VARIABLE)
            )
            types = {each.type_name for each in holders[: 1 if holders is visible else None]}
            is_type = bool(self._defined(owner, Kind.TYPE))
            return self._of_member(
                mention, forbidden, owner if is_type else types.pop() if len(types) == 1 else ""
            )
        path = (*self._imported.get(root, (root,)), *rest)
        is_own_module = self._grammar.namespaces.isdisjoint(path) and self._defined(rest[-1], Kind.FUNCTION)
        if is_own_module and any(root in tree.file.name for tree in self._trees):
            return _Answer.NO
        return self._of_library_path(path, forbidden)

    def _of_library_path(self, path: Path, forbidden: Path) -> _Answer:
        paths = [path, *((*opened, *path) for opened in (*self._opened, *self._grammar.always_imported))]
        return _Answer.YES if any(self._fits(each, forbidden) for each in paths) else _Answer.NO

    def _of_plain_name(self, mention: _Mention, forbidden: Path, visible: list[Definition]) -> _Answer:
        grammar, name = self._grammar, mention.path[0]
        answer = self._of_library_path(self._imported.get(name, (name,)), forbidden)
        if answer is _Answer.NO:
            return answer
        if visible:
            overloads = [each for each in visible if each.kind is Kind.FUNCTION]
            if not (grammar.reaches_own_function and mention.is_call and visible[0] in overloads):
                return _Answer.NO
            reaches = grammar.reaches_own_function(self._tree, mention.node, overloads)
            return {True: _Answer.NO, False: _Answer.YES, None: _Answer.CANNOT_TELL}[reaches]
        may_be_library = grammar.has_global_functions or name in self._imported or self._opened
        if self._defined(name, Kind.TYPE) and name not in self._imported:
            return _Answer.NO
        if grammar.members_are_in_scope and self._defined(name, Kind.MEMBER):  # it may be inherited
            return _Answer.CANNOT_TELL if mention.is_call and may_be_library else _Answer.NO
        if not mention.is_call and self._defined(name, Kind.VARIABLE):
            return _Answer.CANNOT_TELL
        return answer if may_be_library or mention.is_call or name[0].isupper() else _Answer.CANNOT_TELL

    def _of_member(self, mention: _Mention, forbidden: Path, type_name: str) -> _Answer:
        """`type_name` is that of the value or the class whose member it is, where that is known."""
        is_call = mention.is_call or not self._grammar.calls_need_parentheses
        is_own = bool(self._defined(forbidden[-1], Kind.MEMBER, Kind.FUNCTION, Kind.TYPE))
        is_own_type = bool(type_name and self._defined(type_name, Kind.TYPE))
        if len(forbidden) > 1 and type_name == forbidden[-2] and not is_own_type:
            return _Answer.YES
        if len(forbidden) > 1 and (forbidden[-2] in self._grammar.namespaces or not is_call):
            return _Answer.NO
        if is_own and (is_own_type or not is_call):
            return _Answer.NO
        has_own_method = bool(self._defined(forbidden[-1], Kind.MEMBER))
        if len(forbidden) > 1 or (has_own_method and not type_name):
            return _Answer.CANNOT_TELL
        return _Answer.YES if is_call or not self._defined(forbidden[-1], Kind.VARIABLE) else _Answer.NO
