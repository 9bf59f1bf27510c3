"""A program without its comments, its spacing and its choice of names."""

import ast
import re
from collections.abc import Iterator, Sequence

from judge.files.python import parse_python
from judge.model.program import SourceFile

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"""
_CODE = rf"({_STRING}|[\w$]+|::|->|=>|\+\+|--|&&|[=!<>]=|\S)"
_TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|{_CODE}", re.DOTALL)
_PYTHON_TOKEN = re.compile(rf"#[^\n]*|{_CODE}", re.DOTALL)
_NAME = re.compile(r"[^\W\d][\w$]*")
_BEFORE_A_USE = frozenset("return else new case throw typeof in of do namespace import package".split())
_FIXED = frozenset(
    """
    true false null NULL nullptr undefined this void bool boolean char short int long float double unsigned
    signed const if while for switch catch else do try main INT_MAX INT_MIN LLONG_MAX LLONG_MIN
    """.split()
)


def normal_form(files: Sequence[SourceFile]) -> tuple[str, ...]:
    """Only names that the program itself defines are numbered, so `min` never passes for `max`."""
    words: list[tuple[str, bool]] = []
    own: set[str] = set()
    for file in files:
        text = file.data.decode(errors="replace")
        try:
            found, defined = _python(text) if file.name.endswith(".py") else _tokens(_TOKEN, text)
        except (SyntaxError, RecursionError):
            found, defined = _tokens(_PYTHON_TOKEN, text)
        words += found
        own |= defined
    numbers: dict[str, int] = {}
    return tuple(
        f"\0{numbers.setdefault(word, len(numbers))}" if is_name and word in own else word
        for word, is_name in words
    )


def _tokens(pattern: re.Pattern[str], text: str) -> tuple[list[tuple[str, bool]], set[str]]:
    """Each token with whether it may be renamed, and the names that stand where a definition has them."""
    tokens = ["", *filter(None, pattern.findall(text)), ""]
    defined, members = set(), set()
    for index, token in enumerate(tokens):
        if not _NAME.fullmatch(token) or token in _FIXED:
            continue
        before, after = tokens[index - 1], tokens[index + 1]
        follows_a_type = before in ("*", "&", ">", "]") or (
            _NAME.fullmatch(before) and before not in _BEFORE_A_USE
        )
        if after == "(":
            is_defined = _NAME.fullmatch(before) and follows_a_type
        else:
            is_defined = before == "define" or (
                (follows_a_type or before in (",", "("))
                and after in ("=", ",", ";", ")", "[", "{", ":", "=>", "of")
            )
        if is_defined:
            defined.add(token)
        elif before in (".", "::") and after == "(":
            members.add(index)
    functions = {
        token for index, token in enumerate(tokens[:-1]) if tokens[index + 1] == "(" and index not in members
    }
    # A variable called `max` does not rename `Math.max`.
    return [
        (token, index not in members or token in functions) for index, token in enumerate(tokens)
    ], defined


def _python(text: str) -> tuple[list[tuple[str, bool]], set[str]]:
    tree, defined, attributes = parse_python(text), set(), set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                defined.add(name)
            case ast.alias(_, str(name)) | ast.ExceptHandler(_, str(name)):
                defined.add(name)
            case ast.Attribute(_, name, ast.Store()):
                attributes.add(name)
        if isinstance(node, ast.ClassDef):
            attributes |= {each.name for each in node.body if isinstance(each, ast.FunctionDef)}

    def words(value: object, is_name: bool = True) -> Iterator[tuple[str, bool]]:
        match value:
            case ast.Expr(ast.Constant(str())):  # a docstring is a comment
                pass
            case ast.Constant(constant):
                yield ascii(constant) if not isinstance(constant, int) else hex(constant), False
            case ast.AST():
                yield f"({type(value).__name__}", False
                for field, member in ast.iter_fields(value):
                    yield from words(member, field != "attr" or member in attributes)
                yield ")", False
            case list():
                for member in value:
                    yield from words(member)
                yield ";", False
            case _:
                yield str(value), is_name

    return list(words(tree)), defined | attributes
