"""The parts of a spec that recipes can vary: sizes, other single values, and collections."""

import math
from dataclasses import dataclass

from judge.expressions.terms import Call, Expression, Name, Number, Term, Text, names
from judge.fields.base import Family, Field, SizeRole
from judge.fields.block import Block, Spec
from judge.generate.dice import Dice
from judge.generate.expand.estimates import estimator
from judge.generate.expand.rule_parts import count_keys, counted
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import NumberRanges, SizeSolver, open_numbers
from judge.generate.recipe import MAX_VALUES, DeadEndError

Picks = dict[str, str]

FEW_SYMBOLS = 6  # up to here, each value of a range is taken to have a meaning of its own
_WIDEST_NUMBER = 10**400  # stands for a bound that is larger, or not known
_NARROW_WIDTH = 300
_MAX_MARKERS = 16  # a symbol that a rule holds to so few cells is a marker, and never the background


@dataclass(frozen=True, slots=True)
class Size:
    key: str
    role: SizeRole
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Single:
    """A single value that is not a size."""

    key: str
    narrow: bool  # few values, or a range that follows the other fields
    is_position: bool = False  # its range follows another field


@dataclass(frozen=True, slots=True)
class Collection:
    key: str
    family: Family
    # A distribution for each of a few symbols, the likeliest background first. None for a wide range.
    symbols: tuple[str, ...] = ()
    signed: bool = False
    is_column: bool = False  # of a table
    leads: bool = False  # a later column is bounded by this one, or is the other position of a pair
    holds_positions: bool = False  # its range follows another field
    holds_parents: bool = False  # each value lies before its own position
    is_lone_position: bool = False  # the only column of its table that holds positions

    @property
    def has_edges(self) -> bool:
        return self.family in ("tree", "graph")


class InputParameters:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.constraints = SizeConstraints(spec.input)
        self.sizes: list[Size] = []
        self.singles: list[Single] = []
        self.collections: list[Collection] = []
        self.counts: list[str] = []  # the picks for how often a counted symbol occurs
        self.repeats: list[str] = []  # those that are not tables
        self.in_rounds: set[str] = set()  # the picks that may differ from round to round
        self.last_table_size = ""  # most often the number of queries
        self.widest_cell_bytes = 1  # of a number in a collection, with the space after it
        self._roles: dict[str, SizeRole] = {}
        self._visit(self.constraints, {})
        # Alternative blocks may use one name for a number and for a collection. No pick suits both.
        shared = {one.key for one in self.collections} & {
            *(one.key for one in self.sizes),
            *(one.key for one in self.singles),
        }
        self.sizes = [one for one in self.sizes if one.key not in shared]
        self.singles = [one for one in self.singles if one.key not in shared]
        self.collections = [one for one in self.collections if one.key not in shared]

    def keys(self, role: SizeRole) -> list[str]:
        return [size.key for size in self.sizes if size.role == role]

    def fits(self, sizes: dict[str, int], most_values: int) -> bool:
        """Whether the rules on numbers allow these sizes together."""
        known = self._solve({key: f"~{size}" for key, size in sizes.items()}, most_values)[0]
        return all(known.get(key) == (size, size) for key, size in sizes.items())

    def values(self, picks: Picks, most_values: int) -> int:
        """About how many values an input with these picks has."""
        return self._solve(picks, most_values)[1]

    def solved_sizes(self, picks: Picks, most_values: int = MAX_VALUES) -> dict[str, int]:
        """The sizes that these picks give. Nothing if no input has them."""
        known = self._solve(picks, most_values)[0]
        return {size.key: known[size.key][0] for size in self.sizes if size.key in known}

    @property
    def sequences(self) -> list[Collection]:
        """Its texts, lists and grids if there are several, since one may be sought in another."""
        found = [
            one
            for one in self.collections
            if one.family == "text"
            or (one.family in ("list", "grid") and not (one.is_column or one.holds_positions))
        ]
        return found if len(found) > 1 else []

    def fewest_values(self) -> int:
        return self.values({size.key: "min" for size in self.sizes}, MAX_VALUES)

    def number(self, picks: Picks, role: SizeRole) -> int:
        """The value that these picks give the first size with this role."""
        known = self._solve(picks, MAX_VALUES)[0]
        return next((known[key][0] for key in self.keys(role) if key in known), 1)

    def _solve(self, picks: Picks, most_values: int) -> tuple[NumberRanges, int]:
        """The numbers of the input and of its first round, and the number of values."""
        known: NumberRanges = {}
        constraints, rounds = self.constraints, 1
        while True:
            totals = {
                limit.key: estimator(constraints.abstract(limit.total))(known)[1]
                if limit.total
                else most_values
                for limit in constraints.limits
            }
            known |= {key: (min(total, 2**64) // rounds,) * 2 for key, total in totals.items()}
            try:
                known = SizeSolver(constraints, Dice()).solve(open_numbers(constraints, known), picks, {})
            except DeadEndError:
                return {}, 0
            if not constraints.repeats:
                return known, int(min(most_values, rounds * constraints.limits[0].cost(known)[1]))
            name, inner = next(iter(constraints.repeats.items()))
            rounds *= max(1, estimator(constraints.axes[name][0])(known)[0])
            constraints = inner

    def _visit(self, constraints: SizeConstraints, outer: NumberRanges) -> None:
        known = open_numbers(constraints, outer)
        self.counts += count_keys(constraints.rules)
        self.repeats += constraints.repeats
        for member in constraints.block.fields:
            self._describe(member, constraints, known, table=None)
        for inner in constraints.inner.values():
            self._visit(inner, known)
            self.in_rounds |= {key for one in inner.block.all_fields() for key in (one.name, one.length_key)}
        index = constraints.block.index
        free = [key for key in constraints.numbers if not (index and key == index.name)]
        self.sizes += [Size(key, self._roles[key], *known[key]) for key in free if key in self._roles]
        for member in constraints.block.fields:
            domain = member.domain()
            if domain and not member.family() and member.name not in self._roles:
                low, high = _hull(member, constraints, known)
                follows = domain.range is not None and bool(names(domain.range.high))
                is_narrow = follows or high - low <= _NARROW_WIDTH or domain.decimals is not None
                self.singles.append(Single(member.name, is_narrow, follows))

    def _sized_by(self, expression: Expression, role: SizeRole) -> None:
        for name in sorted(names(expression)):
            if role in ("side", "nodes") or name not in self._roles:
                self._roles[name] = role

    def _describe(
        self, member: Field, constraints: SizeConstraints, known: NumberRanges, table: Block | None
    ) -> None:
        if free := member.free_extent():
            self._roles[member.length_key] = "word" if table else free.role
            self._sized_by(free.range.high, self._roles[member.length_key])
        for extent in member.extents():
            self._sized_by(extent.size, extent.role)
        family = member.family() or ("list" if table else None)
        if family and all(one.key != member.name for one in self.collections):
            low, high = _hull(member, constraints, known)
            symbols = (
                _symbols(member, constraints, int(low), int(high)) if 0 <= high - low < FEW_SYMBOLS else ()
            )
            leads = table is not None and _leads(member, table)
            signed, parents, domain = -math.inf < low < 0, _holds_parents(member, table), member.domain()
            follows = bool(domain and domain.range and names(domain.range))
            is_lone = table is not None and not leads and list(_position_columns(table)) == [member.name]
            digits = len(str(int(min(max(-low, high), _WIDEST_NUMBER)))) + ((domain and domain.decimals) or 0)
            self.widest_cell_bytes = max(self.widest_cell_bytes, digits + len("-. "))
            self.collections.append(
                Collection(
                    member.name,
                    family,
                    symbols,
                    signed=signed,
                    is_column=table is not None,
                    leads=leads,
                    holds_positions=follows,
                    holds_parents=parents,
                    is_lone_position=is_lone,
                )
            )
        for block in member.blocks():
            if block.is_table:
                for extent in member.extents():
                    self.last_table_size = min(names(extent.size), default="")
                for column in block.fields:
                    self._describe(column, constraints, known, block)


def _hull(member: Field, constraints: SizeConstraints, known: NumberRanges) -> tuple[float, float]:
    """The least and the most that a cell can be. Symbols count by position, and floats as a wide range."""
    domain = member.domain()
    if domain is None or domain.range is None:
        return 0, len(domain.symbols) - 1 if domain else -1
    low, high = (
        estimator(constraints.abstract(end.term))(known) for end in (domain.range.low, domain.range.high)
    )
    return low[0], high[1] if domain.decimals is None else high[1] + 1000


def _symbols(member: Field, constraints: SizeConstraints, low: int, high: int) -> tuple[str, ...]:
    """The distributions that yield each symbol but the markers."""
    domain = member.domain()
    everything = (domain and domain.symbols) or range(low, high + 1)
    markers = {
        symbol.value
        for name, symbol, comparison, bound in counted(constraints.rules)
        if name == member.name and isinstance(symbol, Number | Text) and comparison[0] != ">"
        if isinstance(bound, Number) and bound.value <= _MAX_MARKERS
    }
    free = [symbol for symbol in everything if symbol not in markers] or list(everything)
    blank_first = sorted(free, key=lambda symbol: symbol not in (".", "0", 0))
    return tuple(f"s{free.index(symbol)}" for symbol in blank_first)


def _holds_parents(member: Field, table: Block | None) -> bool:
    """Whether only its top follows the position, as in `1..i+1`."""
    index = table.index.name if table and table.index else ""

    def is_position(term: Term) -> bool:
        match term:
            case Call("indexes", _):
                return True
            case Call("highest", (left,)) | Call("+" | "-", (left, Number())) | Call("+", (Number(), left)):
                return is_position(left)
        return isinstance(term, Name) and term.name == index

    domain = member.domain()
    return bool(
        domain and domain.range and not names(domain.range.low) and is_position(domain.range.high.term)
    )


def _leads(column: Field, table: Block) -> bool:
    later = table.fields[table.fields.index(column) + 1 :]
    lows = [domain.range.low for one in later if (domain := one.domain()) and domain.range]
    shared_rules = [rule for rule in table.require if any(one.name in names(rule) for one in later)]
    is_bound = any(column.name in names(expression) for expression in (*lows, *shared_rules))
    positions = _position_columns(table)
    is_pair = len(positions) == 2 and len(set(positions.values())) == 1
    return is_bound or (is_pair and column.name == next(iter(positions)))


def _position_columns(table: Block) -> dict[str, frozenset[str]]:
    """Returns the columns whose ranges end at other fields, each with the names of those."""
    ends = {
        column.name: frozenset(names(domain.range.high))
        for column in table.fields
        if (domain := column.domain()) and domain.range
    }
    return {name: fields for name, fields in ends.items() if fields}
