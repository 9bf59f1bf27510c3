"""Where a program uses a name that its exercise forbids. Comments and strings do not count."""

import ast
import io
import keyword
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress

from judge.files.python import parse_python
from judge.languages.language import Language
from judge.model.program import SourceFile

_MAX_LISTED = 10
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_BUILTIN_TYPE = re.compile(r"^(list|str|dict|set|tuple|int|float)\.")
_SEPARATOR = re.compile(r"\.|::")
# Node, Ruby and Go name their modules in quotes. Go may list several in brackets.
_IMPORT = re.compile(
    r"""\b(?:import\s*\(([^()]*)\)|(?:require\s*\(?|from|import(?:\s+[\w.]+)?)\s*(["'].*?["']))"""
)
_MODULE = re.compile(r"""(?m)^(?:(?!//)[^"'\n])*["'](?:node:)?([\w/-]+)["']""")
_CSHARP_TEMPLATE = re.compile(r'(?:\$@?|@\$)"(?:\\.|\{[^{}\n]*\}|[^"\\\n])*"')

Use = tuple[int, str]  # a line, and the forbidden name


def forbidden_uses(files: Sequence[SourceFile], language: Language, names: Sequence[str]) -> str:
    """In the form of a compiler's messages. Empty if there are none."""
    messages = []
    for file in files:
        text = file.data.decode(errors="replace")
        if ".py" in language.extensions:
            uses = set(_in_python(text, names))
        else:
            uses = set(_in_other_language(text, file.name, names))
        lines = text.split("\n")
        for line, name in sorted(uses):
            quoted = "".join(lines[line - 1 : line]).strip()[:200]
            messages.append(
                f'{file.name}:{line}: error: "{name}" is forbidden in this exercise\n    {quoted}'
            )
    return "\n".join(messages[:_MAX_LISTED])


def _in_other_language(text: str, file_name: str, names: Sequence[str]) -> Iterator[Use]:
    names = [name for name in names if _SEPARATOR.split(name)[-1] in text]
    code = _code_of(text, file_name) if names else ""
    for name in names:
        *outer, last = map(re.escape, _SEPARATOR.split(name))
        patterns = [r"\s*(?:\.|::)\s*".join((*outer, last))]
        if outer and re.search(rf"namespace\s+{outer[-1]}\s*;|import\s[\w.\s]*\b{outer[-1]}\.\*", code):
            patterns.append(rf"(?<![.>:]){last}")
        for found in re.finditer(rf"(?<![\w$])(?:{'|'.join(patterns)})(?![\w$])", code):
            yield code.count("\n", 0, found.start()) + 1, name
    for statement in _IMPORT.finditer(text) if names else ():
        if code[statement.start()].isspace():
            continue
        start, end = statement.span(statement.lastindex or 0)
        for found in _MODULE.finditer(text[start:end]):
            if found[1] in names:
                yield text.count("\n", 0, start + found.end()) + 1, found[1]


def _code_of(text: str, file_name: str) -> str:
    """With spaces for comments and strings."""
    from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
    from pygments.token import Comment, String
    from pygments.util import ClassNotFound

    try:
        lexer = get_lexer_for_filename(re.sub(r"\.h$", ".hpp", file_name))
    except ClassNotFound:
        lexer = get_lexer_by_name("cpp")
    code = []
    for _, kind, piece in lexer.get_tokens_unprocessed(text + "\n"):
        if kind is Comment.Preproc:
            piece = re.sub(r'"(\\.|[^"\\\n])*"', lambda string: " " * len(string[0]), piece)
        elif {String, Comment}.intersection(kind.split()) and kind is not Comment.PreprocFile:
            piece = re.sub(r"[^\n]", " ", piece)
        code.append(piece)
    return _with_csharp_templates("".join(code), text) if file_name.endswith(".cs") else "".join(code)


def _with_csharp_templates(code: str, text: str) -> str:
    """The lexer takes all of `$"{a.Max()}"` for a string."""
    for template in _CSHARP_TEMPLATE.finditer(text):
        if "//" not in text[text.rfind("\n", 0, template.start()) + 1 : template.start()]:
            for inner in re.finditer(r"\{[^{}]*\}", template[0].replace("{{", "  ")):
                start = template.start() + inner.start()
                code = code[:start] + inner[0] + code[start + len(inner[0]) :]
    return code


def _in_python(text: str, names: Sequence[str]) -> Iterator[Use]:
    try:
        tree = parse_python(text)
    except SyntaxError:  # Python itself will say so
        return
    # `list.sort` is written `numbers.sort`.
    endings = {name: "." + _BUILTIN_TYPE.sub("", name) for name in names}
    for line, used in _outside_names(tree):
        for name, ending in endings.items():
            is_method = ending != f".{name}"
            if f".{used}".endswith(ending) and not (is_method and "." not in used):
                yield line, name
    if keywords := set(filter(keyword.iskeyword, names)):
        with suppress(tokenize.TokenError):
            for token in tokenize.generate_tokens(io.StringIO(text).readline):
                if token.type == tokenize.NAME and token.string in keywords:
                    yield token.start[0], token.string


def _outside_names(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The dotted names that the program uses and has not defined: its own variable `sum` is not Python's."""
    nodes = list(ast.walk(tree))
    imported: dict[str, str] = {}
    whole_modules = []  # from MODULE import *
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for alias in node.names:
                parts = f"{module}.{alias.name}".split(".") if module else alias.name.split(".")
                yield from ((node.lineno, ".".join(parts[: end + 1])) for end in range(len(parts)))
                imported[alias.asname or alias.name] = ".".join(parts)
                whole_modules += [module] if alias.name == "*" else []
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    own_attributes = {name for node in classes for name in _bound_in(node)}
    own_attributes |= {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
    lists = _list_names(nodes)  # a class may have a `sort` of its own that calls its list's
    waiting: list[tuple[ast.AST, frozenset[str]]] = [(tree, _own_globals(tree, nodes))]
    for node, own in waiting:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in own:
            yield from ((node.lineno, name) for name in (node.id, *(f"{m}.{node.id}" for m in whole_modules)))
        elif isinstance(node, ast.Attribute):
            base = node.value.id if isinstance(node.value, ast.Name) else getattr(node.value, "attr", "")
            if base in imported or base in lists or node.attr not in own_attributes:
                yield node.end_lineno or node.lineno, f"{imported.get(base, base)}.{node.attr}"
        inner = own | _bound_in(node) if isinstance(node, _SCOPES) else own
        # A parameter's default is found outside the function.
        waiting += [
            (each, own if isinstance(each, ast.arguments) else inner) for each in ast.iter_child_nodes(node)
        ]


def _list_names(nodes: Sequence[ast.AST]) -> set[str]:
    """The variables and attributes to which a list is assigned."""
    names: set[str] = set()
    for node in nodes:
        match node:
            case ast.Assign(targets, ast.List() | ast.ListComp() | ast.Call(ast.Name("list"))):
                names |= {getattr(target, "id", "") or getattr(target, "attr", "") for target in targets}
    return names - {""}


def _in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    waiting = list(ast.iter_child_nodes(scope))
    for node in waiting:
        yield node
        if not isinstance(node, (*_SCOPES, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)


def _bound_in(scope: ast.AST) -> set[str]:
    names = set()
    for node in _in_scope(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
    return names


def _own_globals(tree: ast.Module, nodes: Sequence[ast.AST]) -> frozenset[str]:
    """At the top of a file, `sum = sum(a)` both uses Python's function and hides it."""
    defined = {node.name for node in _in_scope(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    called = {
        node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    return frozenset(defined | (_bound_in(tree) - called))
