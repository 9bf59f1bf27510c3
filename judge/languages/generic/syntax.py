"""A source file's tokens, definitions and imports, from its tree-sitter syntax tree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from judge.model.program import SourceFile

Path = tuple[str, ...]  # of a qualified name, such as ("std", "sort")
_TEXT_TOKEN = re.compile("comment|string|char_literal|character|regex|heredoc|escape")
_INFERRED_TYPES = ("auto", "var")
# What may follow a variable's name: its type, or a value that shows it.
_TYPE_AFTER_NAME = re.compile(
    r"\s*:\s*(?:&|mut\s|\s)*([A-Z]\w*)|\s*:?=\s*(?:new\s+|&)?([A-Z]\w*)\s*(?:[({<]|\.new\b|::new\b)"
)
_LIST_AFTER_NAME = re.compile(r"\s*=\s*(?:\[|vec!)")
_ALIAS_AFTER_NAME = re.compile(
    r"""\s*=\s*(?:([A-Z][\w.:]*)|require\(["'](?:node:)?(\w+)["']\))[ \t]*[;,\n]"""
)


@dataclass(frozen=True, slots=True)
class Import:
    path: Path
    name: str = ""  # by which the file knows it; "*": every name in it needs no qualifier


class Kind(StrEnum):
    """The captures of a grammar's query that mark the name in a definition."""

    VARIABLE = "variable"
    FUNCTION = "function"
    MEMBER = "member"  # a field or a method
    TYPE = "type"  # or a namespace


@dataclass(frozen=True, slots=True)
class Grammar:
    """What the search for forbidden names must know of a language.

    Beside each `Kind`, the query may capture a `scope`, an `import` statement, a `method` whose body stands
    outside its class, a name that is `ignored`, code that is `conditional` on the preprocessor, and text that
    `may_name` something, as a macro's body does.
    """

    language: Callable[[], object]
    query: str
    read_import: Callable[[str], Iterable[Import]]
    namespaces: frozenset[str] = frozenset()  # library names that qualify functions, and are no value's type
    inner_namespaces: frozenset[str] = frozenset()  # they hold other forms of their parent's functions
    always_imported: tuple[Path, ...] = ()
    variables_hide_functions: bool = True
    members_are_in_scope: bool = True  # inside a class, its members need no `this`
    has_global_functions: bool = True
    calls_need_parentheses: bool = True
    # Says whether a call reaches the program's own function, where a library's may be an overload of it.
    reaches_own_function: Callable[[Tree, Node, list[Definition]], bool | None] | None = None


@dataclass(frozen=True, slots=True)
class Definition:
    kind: Kind
    node: Node  # its name
    scope: Node
    following: str  # the text just after its name

    @property
    def alias_of(self) -> Path:
        """Returns the library's name that a variable is set to, as in `const M = Math`, if any."""
        found = _ALIAS_AFTER_NAME.match(self.following)
        return path_of(found[1] or found[2]) if found else ()

    @property
    def type_name(self) -> str:
        """Returns the last word of a variable's type, as `vector` of `std::vector<int>`, if that is plain."""
        for ancestor in list(ancestors(self.node))[:3]:
            declared = ancestor.child_by_field_name("type")
            if ancestor == self.scope and ancestor.child_by_field_name("parameters"):
                break
            if declared and text_of(declared) not in _INFERRED_TYPES:
                return "".join(re.findall(r"\w+", text_of(declared).partition("<")[0])[-1:])
        if found := _TYPE_AFTER_NAME.match(self.following):
            return found[1] or found[2]
        return "Array" if _LIST_AFTER_NAME.match(self.following) else ""


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def name_of(token: Node) -> str:
    """Ruby's `sort!` is a form of `sort`."""
    return text_of(token).removesuffix("!") if token.is_named else text_of(token)


def path_of(name: str) -> Path:
    return tuple(part for part in re.split(r"\s*(?:\.|::)\s*", name.strip()) if part and part != "prototype")


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def walk(root: Node, is_left_out: Callable[[Node], bool] = lambda node: False) -> Iterator[Node]:
    """Yields the named nodes in order, without those that are left out and all inside them."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if not is_left_out(node):
            yield node
            waiting += reversed(node.named_children)


def contains(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte < outer.end_byte


@cache
def _compiled(grammar: Grammar) -> tuple[Language, Query]:
    language = Language(grammar.language())
    return language, Query(language, grammar.query)


class Tree:
    """One file. Only the definitions of names that are asked for are worked out."""

    def __init__(self, grammar: Grammar, file: SourceFile) -> None:
        language, query = _compiled(grammar)
        self.file = file
        self.root = Parser(language).parse(file.data).root_node
        self.captures = defaultdict(list, QueryCursor(query).captures(self.root))
        self.imports = [
            (node, each) for node in self.captures["import"] for each in grammar.read_import(text_of(node))
        ]
        self._scopes = {node.id for node in self.captures["scope"]}
        self._names: defaultdict[str, list[tuple[Kind, Node]]] = defaultdict(list)
        for kind in Kind:
            for node in self.captures[kind]:
                self._names[name_of(node)].append((kind, node))
        self._definitions: dict[str, list[Definition]] = {}

    def definitions(self, name: str) -> list[Definition]:
        if name not in self._definitions:
            self._definitions[name] = [self._definition(*each) for each in self._names.get(name, ())]
        return self._definitions[name]

    def _definition(self, kind: Kind, node: Node) -> Definition:
        scopes = [each for each in ancestors(node) if each.id in self._scopes]
        # A function's name stands inside the node that is the scope of its parameters.
        if kind is not Kind.VARIABLE and scopes and self._is_name_of(scopes[0], node):
            del scopes[0]
        following = self.file.data[node.end_byte : node.end_byte + 200].decode(errors="replace") + "\n"
        return Definition(kind, node, scopes[0] if scopes else self.root, following)

    @staticmethod
    def _is_name_of(scope: Node, name: Node) -> bool:
        heading = scope.child_by_field_name("name") or scope.child_by_field_name("declarator")
        return heading is not None and contains(heading, name)

    def tokens(self) -> list[Node]:
        """Returns the leaves in order, without comments and without the text of strings."""
        found, waiting = [], [self.root]
        while waiting:
            node = waiting.pop()
            if node.child_count and "comment" not in node.type:
                waiting += reversed(node.children)
            elif not (node.is_named and _TEXT_TOKEN.search(node.type)):
                found.append(node)
        return found
