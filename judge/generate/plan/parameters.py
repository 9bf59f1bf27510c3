"""The parts of a spec that recipes can vary, and what kind of thing each one is."""

from dataclasses import dataclass
from typing import Literal

from judge.expressions.estimates import estimator
from judge.expressions.evaluate import names
from judge.expressions.terms import Expression, Number, Text
from judge.fields.block import Choice, Field, Float, Graph, Grid, List, Repeat, Spec, String
from judge.generate.dice import Dice
from judge.generate.expand.field_facts import is_table, length_key, string_of, value_range
from judge.generate.expand.rule_parts import count_keys, counted
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import Known, SizeSolver, open_numbers
from judge.generate.recipe import MAX_VALUES, DeadEndError

Role = Literal["side", "length", "word", "nodes", "edges", "rounds"]
Kind = Literal["grid", "list", "text", "tree", "graph"]

FEW_SYMBOLS = 6  # up to here, each value of a range is taken to have a meaning of its own


@dataclass(frozen=True, slots=True)
class Size:
    key: str
    role: Role
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Parameter:
    """A number that is not a size."""

    key: str
    narrow: bool  # few values, or a range that follows the other fields


@dataclass(frozen=True, slots=True)
class Collection:
    key: str
    kind: Kind
    symbols: tuple[str, ...] = ()  # the tone of each, likeliest background first; empty for a wide range
    signed: bool = False
    column: bool = False  # of a table
    leads: bool = False  # a later column is bounded by this one


class InputParameters:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.layout = SizeConstraints(spec.input)
        self.sizes: list[Size] = []
        self.parameters: list[Parameter] = []
        self.collections: list[Collection] = []
        self.counts: list[str] = []
        self.repeats: list[str] = []
        self._roles: dict[str, Role] = {}
        self._visit(self.layout, {})

    def fits(self, sizes: dict[str, int], most_values: int) -> bool:
        """Whether the rules on numbers allow these sizes together."""
        known = self._solve({key: f"~{size}" for key, size in sizes.items()}, most_values)[0]
        return all(known.get(key) == (size, size) for key, size in sizes.items())

    def values(self, picks: dict[str, str], most_values: int) -> int:
        """About how many values an input with these picks has."""
        return self._solve(picks, most_values)[1]

    def fewest_values(self) -> int:
        return self.values({size.key: "min" for size in self.sizes}, MAX_VALUES)

    def number(self, picks: dict[str, str], role: Role) -> int:
        """The value that these picks give the first size with this role."""
        known = self._solve(picks, MAX_VALUES)[0]
        return next((known[size.key][0] for size in self.sizes if size.role == role and size.key in known), 1)

    def _solve(self, picks: dict[str, str], most_values: int) -> tuple[Known, int]:
        """The numbers of the input and of its first round, and the number of values."""
        known: Known = {}
        layout, rounds = self.layout, 1
        while True:
            parts = {one.key: most_values for one in layout.allowances}
            parts |= {
                one.key: estimator(layout.abstract(one.total))(known)[1]
                for one in layout.allowances
                if one.total
            }
            known |= {key: (min(part, 2**64) // rounds,) * 2 for key, part in parts.items()}
            try:
                known = SizeSolver(layout, Dice()).solve(open_numbers(layout, known), picks, {})
            except DeadEndError:
                return {}, 0
            if not layout.rounds:
                return known, int(min(most_values, rounds * layout.allowances[0].cost(known)[1]))
            name, inner = next(iter(layout.rounds.items()))
            rounds *= max(1, estimator(layout.counts[name][0])(known)[0])
            layout = inner

    def _visit(self, layout: SizeConstraints, outer: Known) -> None:
        known = open_numbers(layout, outer)
        self.counts += count_keys(layout.rules)
        for member in layout.block.fields:
            self._describe(member, layout, known)
        for inner in layout.rounds.values():
            self._visit(inner, known)
        self.sizes += [
            Size(key, self._roles[key], *known[key]) for key in layout.numbers if key in self._roles
        ]
        for member in layout.block.fields:
            if (
                not isinstance(member, List | Grid | Graph | Repeat | String)
                and member.name not in self._roles
            ):
                limits = value_range(member)
                low, high = self._hull(member, layout, known)
                follows = limits is not None and bool(names(limits.high))
                narrow = follows or high - low <= 300 or isinstance(member, Float)
                self.parameters.append(Parameter(member.name, narrow))

    def _sized_by(self, expression: Expression, role: Role) -> None:
        for name in sorted(names(expression)):
            if role in ("side", "nodes") or name not in self._roles:
                self._roles[name] = role

    def _hull(self, member: Field, layout: SizeConstraints, known: Known) -> tuple[float, float]:
        element = member.element if isinstance(member, List) else member
        if limits := value_range(member):
            low, high = (estimator(layout.abstract(end.term))(known) for end in (limits.low, limits.high))
            return low[0], high[1] + (1000 if isinstance(element, Float) else 0)
        return 0, len(_alphabet(element)) - 1

    def _describe(
        self, member: Field, layout: SizeConstraints, known: Known, table: Repeat | None = None
    ) -> None:
        kind: Kind = "list"
        if string := string_of(member):
            kind = "text"
            self._roles[length_key(member.name)] = "word" if table or isinstance(member, List) else "length"
            self._sized_by(string.length.high, self._roles[length_key(member.name)])
        if isinstance(member, Repeat):
            self._sized_by(member.times, "length" if is_table(member) else "rounds")
            self.repeats += [] if is_table(member) else [member.name]
            for column in member.block.fields if is_table(member) else ():
                self._describe(column, layout, known, member)
            return
        if isinstance(member, Grid):
            kind = "grid"
            self._sized_by(member.rows, "side")
            self._sized_by(member.columns, "side")
        elif isinstance(member, Graph):
            kind = "tree" if member.tree else "graph"
            self._sized_by(member.nodes, "nodes")
            self._sized_by(member.edges, "edges")
        elif isinstance(member, List):
            self._sized_by(member.length, "length")
        elif not (table or string):
            return
        low, high = self._hull(member, layout, known)
        leads = table is not None and _leads(member.name, table)
        symbols = _symbols(member, layout, int(low), int(high)) if 0 <= high - low < FEW_SYMBOLS else ()
        self.collections.append(Collection(member.name, kind, symbols, low < 0, table is not None, leads))


def _alphabet(member: Field) -> list[str]:
    if isinstance(member, Choice):
        return list(member.words)
    return list(member.chars) if isinstance(member, Grid | String) else []


def _symbols(member: Field, layout: SizeConstraints, low: int, high: int) -> tuple[str, ...]:
    """The tones of the symbols that no rule limits to a few cells."""
    everything = _alphabet(member.element if isinstance(member, List) else member) or range(low, high + 1)
    markers = {
        symbol.value
        for name, symbol, comparison, bound in counted(layout.rules)
        if name == member.name and isinstance(symbol, Number | Text) and comparison[0] != ">"
        if isinstance(bound, Number) and bound.value <= 16
    }
    free = [symbol for symbol in everything if symbol not in markers] or list(everything)
    return tuple(
        f"s{free.index(symbol)}" for symbol in sorted(free, key=lambda one: one not in (".", "0", 0))
    )


def _leads(name: str, table: Repeat) -> bool:
    fields = [member.name for member in table.block.fields]
    later = set(fields[fields.index(name) + 1 :])
    bounds = (limits.low for member in table.block.fields if (limits := value_range(member)))
    return any(name in names(low) for low in bounds) or any(
        name in names(rule) and later & names(rule) for rule in table.block.require
    )
