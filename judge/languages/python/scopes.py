"""What each name in a Python file stands for: which statements bind it, and in which scope."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True, slots=True)
class Binding:
    node: ast.AST  # the name, parameter, definition or import
    scope: "Scope"  # in which it stands. With `global`, that is not the one that holds the name
    value: ast.expr | None = None  # of a plain assignment
    imported: str = ""  # the dotted name that an import binds

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, (*_FUNCTIONS, ast.ClassDef)) or isinstance(self.value, ast.Lambda)


@dataclass(eq=False, slots=True)
class Scope:
    node: ast.AST
    parent: "Scope | None"
    bindings: defaultdict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    outer_names: set[str] = field(default_factory=set)  # those that `global` or `nonlocal` lists

    @property
    def runs_at_once(self) -> bool:
        """Says whether its code runs as the file loads, and not when something calls it."""
        return not isinstance(self.node, _FUNCTIONS) and (self.parent is None or self.parent.runs_at_once)


class Module:
    def __init__(self, tree: ast.Module) -> None:
        self.tree = tree
        self.top = Scope(tree, None)
        self.parents: dict[ast.AST, ast.AST] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        self.star_imports: list[str] = []
        self.attributes: defaultdict[str, list[Binding]] = defaultdict(list)  # as in `self.items = []`
        waiting: list[tuple[ast.AST, Scope]] = [(tree, self.top)]
        for node, scope in waiting:
            self.scopes[node] = scope
            for child, its_scope in self._children(node, scope):
                self.parents[child] = node
                waiting.append((child, its_scope))
        for node, scope in waiting:
            if isinstance(node, ast.Global | ast.Nonlocal):
                scope.outer_names.update(node.names)
        for node, scope in waiting:
            self._bind(node, scope)

    def holder_of(self, name: str, scope: Scope) -> Scope:
        """Returns the scope whose variable the name is. Names that nothing binds are the module's."""
        start = scope
        while scope.parent:
            is_skipped_class = isinstance(scope.node, ast.ClassDef) and scope is not start
            if name in scope.bindings and not is_skipped_class:
                return scope
            scope = scope.parent
        return scope

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    @staticmethod
    def _children(node: ast.AST, scope: Scope) -> Iterator[tuple[ast.AST, Scope]]:
        """Defaults, decorators, bases and a comprehension's first iterable belong to the scope outside."""
        if isinstance(node, ast.arguments) and scope.parent:
            for child in ast.iter_child_nodes(node):
                yield child, scope if isinstance(child, ast.arg) else scope.parent
        elif isinstance(node, ast.comprehension) and scope.parent:
            is_first = isinstance(scope.node, _COMPREHENSIONS) and scope.node.generators[0] is node
            for child in ast.iter_child_nodes(node):
                yield child, scope.parent if is_first and child is node.iter else scope
        elif isinstance(node, (*_FUNCTIONS, ast.ClassDef, *_COMPREHENSIONS)):
            inner, outside = (
                Scope(node, scope),
                [*getattr(node, "decorator_list", ()), *getattr(node, "bases", ())],
            )
            for child in ast.iter_child_nodes(node):
                yield child, scope if child in outside else inner
        else:
            yield from ((child, scope) for child in ast.iter_child_nodes(node))

    def _bind(self, node: ast.AST, scope: Scope) -> None:
        def bind(name: str, binding: Binding) -> None:
            holder = scope
            while holder.parent and name in holder.outer_names:
                holder = self.holder_of(name, holder.parent)
            holder.bindings[name].append(binding)

        parent = self.parents.get(node)
        value = parent.value if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) else None
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                bind(name, Binding(node, scope, value))
            case ast.Attribute(_, name, ast.Store()):
                self.attributes[name].append(Binding(node, scope, value))
            case ast.alias("*") if isinstance(parent, ast.ImportFrom):
                self.star_imports.append(parent.module or "")
            case ast.alias(name, alias) if isinstance(parent, ast.ImportFrom):
                bind(
                    alias or name, Binding(node, scope, imported=f"{parent.module or ''}.{name}".lstrip("."))
                )
            case ast.alias(name, alias):
                package = name.partition(".")[0]
                bind(alias or package, Binding(node, scope, imported=name if alias else package))
            case (
                ast.arg(name)
                | ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.ClassDef(name)
                | ast.ExceptHandler(_, str(name))
                | ast.MatchAs(_, str(name))
                | ast.MatchStar(str(name))
            ):
                bind(name, Binding(node, scope))
        if isinstance(scope.node, ast.ClassDef) and isinstance(node, ast.FunctionDef | ast.Name):
            name = node.name if isinstance(node, ast.FunctionDef) else node.id
            self.attributes[name] += [each for each in scope.bindings.get(name, ()) if each.node is node]
