"""Meeting a rule with `reachable`, and keeping the graph's shape and options."""

from judge.expressions.evaluate import evaluate
from judge.expressions.functions import reached
from judge.expressions.terms import Call, Name, Number, Term, Values
from judge.fields.graph import Edges, has_directed_cycle
from judge.generate.expand.rule_parts import sides


def rewired(rule: Term, scope: Values) -> dict[str, Edges]:
    """New edges by the graph's name, if the rule is of a kind that this can meet."""
    is_wanted = True
    if isinstance(rule, Call) and rule.function == "not":
        rule, is_wanted = rule.operands[0], False
    match rule:
        case Call("reachable", (Name(name), Number(directed), start, goal)):
            change = _with_path if is_wanted else _without_path
            return {name: change(scope[name], bool(directed), evaluate(start, scope), evaluate(goal, scope))}
    for left, comparison, _ in sides(rule):
        match left:
            case Call("reachable", (Name(name), Number(1), start)) if comparison in ("==", ">=", ">"):
                return {name: _leading_away(scope[name], evaluate(start, scope))}
    return {}


def _swapped(edges: Edges, one: int, other: int) -> Edges:
    swap = {one: other, other: one}
    return [[swap.get(start, start), swap.get(end, end), *weight] for start, end, *weight in edges]


def _with_path(edges: Edges, directed: bool, start: int, goal: int) -> Edges:
    """The goal trades numbers with the farthest node. A start that leads nowhere trades too."""
    if len(reached(edges, start, directed)) == 1:
        edges = _swapped(edges, start, next((edge[0] for edge in edges if edge[0] != edge[1]), start))
    return _swapped(edges, goal, next(reversed(reached(edges, start, directed))))


def _without_path(edges: Edges, directed: bool, start: int, goal: int) -> Edges:
    found = reached(edges, start, directed)
    stranger = next((node for edge in edges for node in edge[:2] if node not in found), None)
    if stranger is not None:
        return _swapped(edges, goal, stranger)
    return [[edge[1], edge[0], *edge[2:]] if edge[1] == goal else edge for edge in edges]


def _leading_away(edges: Edges, start: int) -> Edges:
    """Turns edges so that `start` reaches all that it is joined to. An acyclic graph stays so."""
    before = reached(edges, start, directed=False)
    rank = {node: place for place, node in enumerate(before)}
    present, turns_all = {(edge[0], edge[1]) for edge in edges}, not has_directed_cycle(edges)

    def must_turn(tail: int, head: int) -> bool:
        if turns_all:
            return rank.get(tail, 0) > rank.get(head, 0)
        return before.get(tail) == head and (head, tail) not in present

    return [[edge[1], edge[0], *edge[2:]] if must_turn(edge[0], edge[1]) else edge for edge in edges]
