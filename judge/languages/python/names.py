"""Where a Python program uses a name of the language or of a library, and not one of its own."""

import ast
import builtins
import io
import keyword
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from judge.files.python import parse_python
from judge.languages.forbidden import Use
from judge.languages.python.scopes import Binding, Module
from judge.model.program import SourceFile

_BUILTIN_TYPES = ("list", "str", "dict", "set", "tuple", "int", "float")
_DISPLAYS: dict[type, str] = {ast.List: "list", ast.Dict: "dict", ast.Set: "set", ast.Tuple: "tuple"}
_DISPLAYS |= {ast.ListComp: "list", ast.DictComp: "dict", ast.SetComp: "set", ast.JoinedStr: "str"}
_RESULT_TYPES = {name: name for name in _BUILTIN_TYPES} | dict.fromkeys(("input", "strip", "readline"), "str")
_RESULT_TYPES |= dict.fromkeys(("sorted", "split", "splitlines", "readlines"), "list")
_LOOK_UP_BY_NAME = ("getattr", "eval", "exec", "__import__", "import_module", "methodcaller", "attrgetter")
_MAX_ALIAS_STEPS = 5


def find_uses(
    files: Sequence[SourceFile], provided: Sequence[SourceFile], names: Sequence[str]
) -> Iterator[Use]:
    modules = {}
    for file in (*files, *provided):
        with suppress(SyntaxError):  # Python itself will say so
            modules[file] = Module(parse_python(file.data.decode(errors="replace")))
    for file in filter(modules.__contains__, files):
        search = _Search(modules[file], {PurePosixPath(each.name).stem: modules[each] for each in modules})
        for name in names:
            found = _keyword_lines(file, name) if keyword.iskeyword(name) else search.lines(name)
            yield from (Use(file.name, line, name, is_certain) for line, is_certain in found)


def _keyword_lines(file: SourceFile, name: str) -> Iterator[tuple[int, bool]]:
    with suppress(tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(file.data.decode(errors="replace")).readline):
            if token.type == tokenize.NAME and token.string == name:
                yield token.start[0], True


def _fits(dotted: str, name: str) -> bool:
    return f".{dotted}".endswith(f".{name}")


def _builtin_type(value: ast.expr | None) -> str:
    """Returns "" unless the expression shows it."""
    match value:
        case ast.Constant(constant):
            return type(constant).__name__
        case ast.Call(ast.Name(called) | ast.Attribute(_, called)):
            return _RESULT_TYPES.get(called, "")
    return _DISPLAYS.get(type(value), "")


def _position(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


class _Search:
    """Its methods answer True for a use, False for none, and None where they cannot tell."""

    def __init__(self, module: Module, own_modules: dict[str, Module]) -> None:
        self._module, self._own_modules = module, own_modules

    def lines(self, name: str) -> Iterator[tuple[int, bool]]:
        """Yields each line that may use the name, and whether it surely does."""
        word = name.rpartition(".")[2]
        for node in self._module.scopes:
            answer: bool | None = False
            match node:
                case ast.alias():
                    answer = self._imports(node, name)
                case ast.Name(used, ast.Load()) if used == word:
                    answer = self._of_name(node, name)
                case ast.Attribute(_, used, ast.Load()) if used == word:
                    answer = self._of_attribute(node, name)
                case ast.Call(ast.Name(called) | ast.Attribute(_, called), arguments) if (
                    called in _LOOK_UP_BY_NAME
                ):
                    texts = (each.value for each in arguments if isinstance(each, ast.Constant))
                    answer = None if any(word in re.findall(r"\w+", str(text)) for text in texts) else False
            if answer is not False and not self._is_in_annotation(node):
                yield getattr(node, "end_lineno", 1), answer is True

    def _is_in_annotation(self, node: ast.AST) -> bool:
        around = [node, *self._module.ancestors(node)]
        return any(
            getattr(each, part, None) in around for each in around for part in ("annotation", "returns")
        )

    def _is_own_module(self, dotted: str) -> bool:
        return any(part in self._own_modules for part in dotted.split(".")[:2])

    def _is_library(self, dotted: str) -> bool:
        """An own module may pass on a library's name, as `from util import heapq` would."""
        *outer, last = dotted.split(".")
        if outer and outer[-1] in self._own_modules:
            return last not in self._own_modules[outer[-1]].top.bindings
        return last not in self._own_modules or bool(outer and not self._is_own_module(dotted))

    def _imports(self, node: ast.alias, name: str) -> bool:
        module = getattr(self._module.parents[node], "module", None)
        parts = f"{module}.{node.name}".split(".") if module else node.name.split(".")
        prefixes = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
        return any(_fits(prefix, name) and self._is_library(prefix) for prefix in prefixes)

    def _bindings(self, node: ast.Name) -> list[Binding]:
        return self._module.holder_of(node.id, self._module.scopes[node]).bindings.get(node.id, [])

    def _is_called(self, node: ast.AST) -> bool:
        parent = self._module.parents[node]
        return isinstance(parent, ast.Call) and parent.func is node

    def _of_name(self, node: ast.Name, name: str) -> bool | None:
        module = self._module
        if any(
            node.id in self._own_modules[each].top.bindings
            for each in module.star_imports
            if each in self._own_modules
        ):
            return False
        if not any(
            _fits(dotted, name)
            for dotted in (node.id, *(f"{each}.{node.id}" for each in module.star_imports))
        ):
            return False
        holder = module.holder_of(node.id, module.scopes[node])
        bindings = holder.bindings.get(node.id, [])
        if not bindings:
            return True
        # A function's variable is its own from the start. Elsewhere, Python's name holds until it is bound.
        return self._before_it_is_bound(node, bindings) if holder.runs_at_once else False

    def _before_it_is_bound(self, node: ast.Name, bindings: list[Binding]) -> bool | None:
        """Says whether a name at the top of a file is read while it is still Python's."""
        module, is_called = self._module, self._is_called(node)
        if any(isinstance(getattr(each.node, "ctx", None), ast.Del) for each in bindings):
            return None
        around = {node, *module.ancestors(node)}
        if is_called:  # a number or a list that hides the name could not be called
            may_be_callable = module.scopes[node].runs_at_once and any(
                isinstance(each.value, ast.Call | None)
                and each.value not in around
                and _position(each.node) < _position(node)
                for each in bindings
            )
            bindings = [
                each
                for each in bindings
                if each.is_definition or each.imported or isinstance(each.value, ast.Name)
            ]
            if not bindings:
                return None if may_be_callable else True
        if not module.scopes[node].runs_at_once:
            return (
                False
                if not is_called or any(self._is_bound_before_calls(each, around) for each in bindings)
                else None
            )
        statements = [self._statement(each.node) for each in bindings]
        earlier = [
            each
            for each in statements
            if _position(each) < _position(node)
            and not (each in around and isinstance(each, ast.Assign | ast.AugAssign))
        ]
        if not is_called:
            loops = (each for each in around if isinstance(each, ast.For | ast.While))
            in_same_loop = any(loop in module.ancestors(each) for loop in loops for each in statements)
            return not (earlier or in_same_loop or any(not each.scope.runs_at_once for each in bindings))
        if any(module.parents[each] in around for each in earlier):
            return False
        return None if earlier else True

    def _statement(self, node: ast.AST) -> ast.AST:
        return next(each for each in (node, *self._module.ancestors(node)) if isinstance(each, ast.stmt))

    def _is_bound_before_calls(self, binding: Binding, around: set[ast.AST]) -> bool:
        """Says whether a definition surely runs before the function that holds the use is called."""
        module, statement = self._module, self._statement(binding.node)
        if statement in around:
            return True
        if module.parents[statement] not in around:  # it stands under a condition
            return False
        for node, scope in module.scopes.items():
            if isinstance(node, ast.Call) and scope.runs_at_once and _position(node) < _position(statement):
                called = self._bindings(node.func) if isinstance(node.func, ast.Name) else []
                if any(each.is_definition for each in called):
                    return False
        return True

    def _dotted(self, node: ast.expr | None, steps: int = _MAX_ALIAS_STEPS) -> str:
        """Returns the module or the built-in that an expression stands for, if it is one."""
        if isinstance(node, ast.Attribute):
            outer = self._dotted(node.value, steps - 1) if steps else ""
            return f"{outer}.{node.attr}" if outer else ""
        if not (isinstance(node, ast.Name) and steps):
            return ""
        if not (bindings := self._bindings(node)):
            return node.id if node.id in (*_BUILTIN_TYPES, "__builtins__") else ""
        meanings = (
            each.imported or self._dotted(each.value, steps - 1) for each in bindings[:_MAX_ALIAS_STEPS]
        )
        return next(filter(None, meanings), "")

    def _of_attribute(self, node: ast.Attribute, name: str) -> bool | None:
        qualifier = name.rpartition(".")[0]
        if dotted := self._dotted(node):
            is_constant = dotted.count(".") > 1 and not self._is_called(node)  # as `sys.float_info.max` is
            return _fits(dotted, name) and self._is_library(dotted) and (bool(qualifier) or not is_constant)
        if qualifier and qualifier not in _BUILTIN_TYPES and qualifier.islower() and qualifier != "deque":
            return False  # a module's function is no value's method
        own = [each for module in self._own_modules.values() for each in module.attributes.get(node.attr, ())]
        if not self._is_called(node):  # it may be a field, as of a named tuple
            return False if own else None
        if not own:
            return self._is_method_of(qualifier, node) if qualifier in _BUILTIN_TYPES else True
        is_own = self._is_own_object(node.value, _MAX_ALIAS_STEPS)
        if is_own is None and not any(each.is_definition for each in own):
            return True  # the program's attribute of that name is data
        return None if is_own is None else not is_own

    def _is_method_of(self, type_name: str, node: ast.Attribute) -> bool | None:
        """`count` is a method of lists, of tuples and of strings, so the value's type decides."""
        if sum(hasattr(getattr(builtins, each), node.attr) for each in _BUILTIN_TYPES) <= 1:
            return True
        values: list[ast.expr | None] = [node.value]
        if isinstance(node.value, ast.Name):
            values = [each.value for each in self._bindings(node.value)]
        types = set(map(_builtin_type, values))
        return None if len(types) != 1 or "" in types else types == {type_name}

    def _is_own_object(self, node: ast.expr | None, steps: int) -> bool | None:
        """Says whether a value is of one of the program's classes, or of one of Python's."""
        bindings: list[Binding] = []
        match node:
            case ast.Name("self" | "cls"):
                return True
            case ast.Call(ast.Name("super")):
                return None
            case ast.Call(ast.Name() as called) if self._bindings(called):
                return True if self._is_own_class(called) else None
            case ast.Call(ast.Name(called_name) | ast.Attribute(_, called_name)):
                return False if called_name in _RESULT_TYPES else None
            case ast.Constant(value):
                return None if value is None else False
            case ast.Name() if self._is_own_class(node):
                return True
            case ast.Name():
                bindings = self._bindings(node)
            case ast.Attribute(_, attribute):
                bindings = self._module.attributes.get(attribute, [])
            case _:
                return False if type(node) in _DISPLAYS else None
        answers = {
            self._is_own_object(each.value, steps - 1) for each in bindings[:_MAX_ALIAS_STEPS] if steps
        }
        return answers.pop() if len(answers) == 1 and len(bindings) <= _MAX_ALIAS_STEPS else None

    def _is_own_class(self, node: ast.Name) -> bool:
        bindings = self._bindings(node)
        return bool(bindings) and all(
            isinstance(each.node, ast.ClassDef) or (each.imported and not self._is_library(each.imported))
            for each in bindings
        )
