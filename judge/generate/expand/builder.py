"""Building a block's fields once its numbers are picked. This is the `Builder` that fields call."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Set
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any

from judge.expressions.evaluate import bounds, evaluate
from judge.expressions.interval_rules import Ends
from judge.expressions.patterns import Automaton, automaton
from judge.expressions.terms import Call, Expression, Name, Range, Values, call, names
from judge.fields.base import Field
from judge.fields.block import Block
from judge.fields.columns import Table, rounds_of
from judge.fields.domain import for_each_cell
from judge.fields.graph import Graph
from judge.fields.points import Points
from judge.generate.dice import clamp
from judge.generate.expand.attempt import ExpansionAttempt
from judge.generate.expand.cells import Cells, Form, code_span, fill
from judge.generate.expand.distributions import Span
from judge.generate.expand.repair import DraftInput, per_round
from judge.generate.expand.rule_parts import conjuncts, count_key, counted
from judge.generate.expand.shapes.calls import call_order, with_arguments_reused
from judge.generate.expand.shapes.graphs import build_edges
from judge.generate.expand.shapes.points import build_points, made_distinct
from judge.generate.expand.shapes.polygons import build_polygon
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import NumberRanges, pick
from judge.generate.recipe import DeadEndError, Pattern
from judge.model.packed import CHUNK_LENGTH

_FEW_MARKERS = 16
_MAX_TABLE_PASSES = 30
_APART = "<apart>"  # no field has this name

# Builds the rounds of a block that is not a table, given the field's name and the scope.
BuildRounds = Callable[[str, SizeConstraints, int, Values], list[Values]]


class FieldBuilder:
    """Puts each field into the draft and its scope, as the picks describe it."""

    def __init__(
        self,
        constraints: SizeConstraints,
        attempt: ExpansionAttempt,
        picks: Mapping[str, str],
        known: NumberRanges,
        draft: DraftInput,
        build_rounds: BuildRounds,
    ) -> None:
        self.constraints, self.attempt, self.picks, self.known = constraints, attempt, picks, known
        self.draft, self.scope, self.dice = draft, draft.scope, draft.dice
        self._build_rounds = build_rounds
        # Their columns stay separate in the scope, so that they can be repaired as lists are.
        self._tables: dict[str, Block] = {}
        self._columns: frozenset[str] = frozenset()  # of the table that is being built
        self._table_rules: list[Expression] = []  # and what must hold in each of its rounds

    def value(self, name: str) -> Any:
        if name not in self._tables:
            return self.scope[name]
        columns = {column.name: self.scope[column.name] for column in self._tables[name].fields}
        count = len(next(iter(columns.values())))
        if self.attempt.is_only_written and count >= CHUNK_LENGTH:
            return Table(columns, count)
        return rounds_of(columns)

    def size(self, expression: Expression) -> int:
        size = evaluate(expression, self.scope)
        if not isinstance(size, int) or not 0 <= size <= self.attempt.recipe.most_values:
            raise DeadEndError(f'"{expression.text}" is {size}, which cannot be a size', expression)
        return size

    def add_value(self, name: str, value: Any) -> None:
        self.scope[name] = value

    def add_single(self, member: Field) -> None:
        name, cells = member.name, self._cells(member, "single", 1, 1)
        cells.codes = [self.scope[name] if name in self.constraints.numbers else self.pick(member)]
        self.scope[name] = cells.value()
        if name not in self.constraints.pinned:
            self.draft.fields[name] = cells

    def add_text(self, member: Field) -> None:
        length = self._matching_length(member, self._length(member))
        cells = self._cells(member, "text", 1, length)
        if matcher := _matcher(member):
            cells.fit = partial(_nearest_match, matcher)
        self._fill(member, cells)

    def add_list(
        self, member: Field, length: int, distinct: bool, order: str | None, cell_ranges: Range | None
    ) -> None:
        cells = replace(self._cells(member, "list", 1, length), distinct=distinct, order=order)
        self._fill(member, cells)
        if cell_ranges and length:
            lows, highs = (
                list(islice(for_each_cell(end), length)) for end in bounds(cell_ranges, self.scope)
            )
            ends = _squeeze(cells, lows, highs)
            cells.fit = lambda codes: list(map(clamp, codes, *ends))
            self.draft.publish(member.name)

    def add_points(self, points: Points, count: int) -> None:
        cells = self._cells(points, "grid", count, 2)
        self.attempt.add_work(2 * count)
        build = build_polygon if points.polygon else build_points
        cells.codes = list(chain(*build(points, count, cells.span, self._pattern(points), self.dice)))
        if not points.polygon:  # a change to one vertex would hardly leave a polygon
            cells.fit = partial(made_distinct, cells.span) if points.distinct else None
            self.draft.fields[points.name] = cells
        self.scope[points.name] = cells.value()

    def add_grid(self, member: Field, rows: int, columns: int) -> None:
        self._fill(member, self._cells(member, "grid", rows, columns))

    def add_column(self, member: Field, rounds: int) -> None:
        """Filled like a list, then squeezed into the range that each round gives it."""
        domain = member.domain()
        limits = domain.range if domain else None
        if not (rounds and limits and self._columns & names(limits)):
            self._fill(member, self._cells(member, "list", 1, rounds, None if rounds else (0, 0)))
            return
        lows, highs = (
            per_round(end.term, self.scope, self._columns, rounds) for end in (limits.low, limits.high)
        )
        cells = self._cells(member, "list", 1, rounds, (min(lows), max(highs)))
        self._fill(member, cells)
        _squeeze(cells, lows, highs)
        self.draft.publish(member.name)
        self._table_rules.append(replace(limits.low, term=call(">=", Name(member.name), limits.low.term)))
        self._table_rules.append(replace(limits.high, term=call("<=", Name(member.name), limits.high.term)))

    def add_rounds(self, name: str, block: Block, times: int) -> None:
        if block.is_table:
            self._add_table(name, block, times)
            return
        inner = self.constraints.inner[id(block)]
        self.scope[name] = self._build_rounds(name, inner, times, self.scope)
        # A rule is repaired once all its names are in the scope. The others are only checked, at the end.
        in_rules = frozenset[str]().union(*map(names, self.constraints.rules))
        for key, inside in block.types().items():
            if key in in_rules and key in inner.stand_ins and key not in self.scope:
                self.scope[key] = evaluate(Name(key, (name, *inside.within)), self.scope)

    def add_calls(self, member: Field, times: int) -> None:
        (line,) = member.blocks()
        (methods,) = line.written
        choices = methods.blocks()
        order = call_order(choices, self._pattern(member), times, self.dice)
        made = [iter(self._calls(line, choice, order.count(number))) for number, choice in enumerate(choices)]
        calls = with_arguments_reused(
            choices, order, [next(made[one]) for one in order], self.scope, self.dice
        )
        self.scope[member.name] = [{methods.name: call} for call in calls]

    def _calls(self, line: Block, choice: Block, times: int) -> list[Values]:
        if choice.is_table:
            return self.rounds(choice, times) if times else []
        inner = self.constraints.inner[id(line)].inner[id(choice)]
        return self._build_rounds(_APART, inner, times, self.scope)

    def rounds(self, block: Block, times: int) -> list[Values]:
        apart = self._apart()
        apart.add_rounds(_APART, block, times)
        # A rule on the whole of a shared name, such as its sum, cannot be met within one block.
        own, shared = block.types().keys(), self.constraints.shared
        rules = self._rules_on_columns(own)
        apart.draft.repair([rule for rule in rules if _is_on_each_cell(rule) or not names(rule) & shared])
        rounds: list[Values] = apart.value(_APART)
        return rounds

    def arrange(self, member: Field, rounds: int, name: str, symbols: list[Any]) -> list[int]:
        apart, cells = self._apart(), Cells("list", 1, rounds, Span(0, len(symbols) - 1), symbols)
        apart._fill(member, cells, name)
        apart.draft.repair(self._rules_on_columns({name}))
        return cells.codes

    def _apart(self) -> FieldBuilder:
        """For fields that must stay out of the scope, since another block may have the same names."""
        draft = replace(self.draft, scope=dict(self.scope), fields={}, placings={}, fixed={})
        return FieldBuilder(self.constraints, self.attempt, self.picks, self.known, draft, self._build_rounds)

    def _rules_on_columns(self, columns: Set[str]) -> list[Expression]:
        """The block's rules that read these parts of the current table, and no other part."""
        earlier = self.scope.keys() - self._columns
        rules = self.constraints.rules if self._columns else []
        return [rule for rule in rules if names(rule) & columns and names(rule) - earlier <= columns]

    def pick(self, member: Field) -> int:
        span, domain = self._cells(member, "single", 1, 1).span, member.domain()
        if span.low > span.high:
            rule = domain.range.low if domain and domain.range else None
            raise DeadEndError(f"the range of {member.name} is empty", rule)
        return pick(self.picks.get(member.name, "any"), span.low, span.high, self.dice)

    def draw(self, member: Field, count: int) -> list[int]:
        cells, pattern = self._cells(member, "list", 1, count), self._pattern(member)
        fill(cells, replace(pattern, shape="noise"), self.dice)
        return cells.codes

    def edges(self, graph: Graph, nodes: int, count: int) -> list[list[int]]:
        self.attempt.add_work(2 * count)
        return build_edges(graph, nodes, count, self._pattern(graph), self.dice)

    def _pattern(self, member: Field) -> Pattern:
        return Pattern.parse(self.picks.get(member.name, "noise"))

    def _cells(self, member: Field, form: Form, rows: int, columns: int, ends: Ends | None = None) -> Cells:
        domain = member.domain()
        assert domain
        if domain.range is None:
            holds_words = form == "list" and member.free_extent()
            symbols = self._words(member, columns) if holds_words else list(domain.symbols)
            return Cells(form, rows, columns, Span(0, len(symbols) - 1), symbols)
        unit = 0 if domain.decimals is None else 10**domain.decimals
        numbers, sizes = self.constraints.numbers, self.constraints.sizes
        ties = tuple(self.scope[key] for key in numbers if key not in sizes and key in self.scope)
        low, high = ends or bounds(domain.range, self.scope)
        return Cells(form, rows, columns, Span(*code_span(low, high, unit), ties=ties), unit=unit)

    def _lengths(self, member: Field) -> tuple[int, int]:
        free = member.free_extent()
        assert free
        low, high = bounds(free.range, self.scope)
        if low > high and member.length_key not in self.known:
            raise DeadEndError(f"the range of the length of {member.name} is empty", free.range.low)
        return low, high

    def _length(self, member: Field) -> int:
        """Of a string, or of the longest in a list."""
        if member.length_key in self.known:
            return int(self.known[member.length_key][0])
        low, high = self._lengths(member)
        word = self.picks.get(member.length_key, "any")
        return pick(word, low, min(high, self.attempt.recipe.most_values), self.dice)

    def _words(self, member: Field, count: int) -> list[str]:
        """The rows of a grid of characters, cut to random lengths unless the placing is `ends`."""
        pattern, longest = self._pattern(member), self._length(member)
        characters = self._cells(member, "text", count, longest)
        fill(characters, pattern, self.dice, earlier=self.scope.values())
        text = characters.value()
        shortest = longest if pattern.placing == "ends" else self._lengths(member)[0]
        lengths = [longest, *self.dice.integers(shortest, longest, max(0, count - 1))]
        words = [text[row * longest : row * longest + lengths[row]] for row in range(count)]
        matcher = _matcher(member)
        return [self._matching(member, word, matcher) for word in words] if matcher else words

    def _matching_length(self, member: Field, wanted: int) -> int:
        if not (matcher := _matcher(member)):
            return wanted
        length = matcher.nearest_length(wanted, *self._lengths(member))
        if length is None:
            raise DeadEndError(f"no text of the length of {member.name} matches its pattern")
        return length

    def _matching(self, member: Field, word: str, matcher: Automaton) -> str:
        length = self._matching_length(member, len(word))
        return matcher.nearest(word[:length].ljust(length, matcher.chars[0]))

    def _number_words(self, member: Field, cells: Cells) -> None:
        """Codes number the different words, so that `distinct` works on words as it does on numbers."""
        words, domain, matcher = list(cells.symbols), member.domain(), _matcher(member)
        assert domain
        vocabulary = dict.fromkeys(words)
        lengths = iter(self.dice.integers(self._lengths(member)[0], self._length(member), 4 * len(words) + 8))
        # Each new word adds one at most, so all that are lacking can be drawn together.
        while ends := list(accumulate(islice(lengths, len(words) - len(vocabulary)))):
            text = "".join(self.dice.choices(domain.symbols, ends[-1]))
            new = [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
            vocabulary |= dict.fromkeys(
                (self._matching(member, word, matcher) for word in new) if matcher else new
            )
        numbers = {word: code for code, word in enumerate(vocabulary)}
        cells.symbols, cells.span = list(vocabulary), Span(0, len(vocabulary) - 1)
        cells.codes = [numbers[word] for word in words]

    def _fill(self, member: Field, cells: Cells, name: str = "") -> None:
        name, draft, pattern = name or member.name, self.draft, self._pattern(member)
        size = cells.rows * cells.columns
        draft.fields[name], draft.placings[name] = cells, pattern.placing
        self.attempt.add_work(size)
        quotas = draft.quotas(name, self.constraints.rules)
        markers = [
            code
            for code, (_, most) in quotas.items()
            if most < size and (most <= _FEW_MARKERS or 2 * most < size)
        ]
        if cells.form == "list" and member.free_extent() and member.length_key in self.constraints.stand_ins:
            self._number_words(member, cells)
        else:
            holds_words = (
                cells.form == "list" and member.free_extent()
            )  # whose letters have their shape already
            fill(cells, pattern, self.dice, markers, () if holds_words else self.scope.values())
        draft.publish(name)
        if quotas:
            draft.recount(name, self._picked_counts(name, cells, quotas, markers))

    def _picked_counts(
        self, name: str, cells: Cells, quotas: dict[int, tuple[int, int]], markers: list[int]
    ) -> dict[int, tuple[int, int]]:
        """Narrows to one number each quota that the recipe has a pick for, and those of the markers."""
        words: dict[int, str] = {}
        for subject, symbol, *_ in counted(self.constraints.rules):
            if subject == name and not names(symbol) and (key := count_key(name, symbol)) in self.picks:
                code = cells.code(evaluate(symbol, self.scope))
                if code is not None and code in quotas:
                    words[code] = self.picks[key]
        words |= {code: "magnitude" for code in markers if code not in words}
        spare = cells.rows * cells.columns - sum(least for least, _ in quotas.values())
        for code, word in words.items():
            least, most = quotas[code]
            if spare >= 0 and least <= most:
                wanted = pick(word, least, min(most, least + spare), self.dice)
                quotas[code], spare = (wanted, wanted), spare - (wanted - least)
        return quotas

    def _add_table(self, name: str, block: Block, rounds: int) -> None:
        self._tables[name] = block
        self._columns = frozenset(column.name for column in (block.index, *block.fields) if column)
        if block.index:
            self.scope[block.index.name] = list(range(rounds))
        self._table_rules = [part for rule in block.require for part in conjuncts(rule)]
        for column in block.fields:
            column.build_column(self, rounds)
        nested = block.types().keys() - self._columns
        self._repair_table([rule for rule in self._table_rules if not names(rule) & nested], rounds)
        self._columns, self._table_rules = frozenset(), []
        if block.index:
            del self.scope[block.index.name]
        # Later fields read the columns by name. They need the rounds only for their number, or nested names.
        self.scope[name] = self.value(name) if nested else [None] * rounds

    def _repair_table(self, rules: list[Expression], rounds: int) -> None:
        def holds(rule: Expression) -> list[Any]:
            return per_round(rule.term, self.scope, self._columns, rounds)

        for number in range(_MAX_TABLE_PASSES):
            broken = [rule for rule in rules if not all(holds(rule))]
            if not broken:
                return
            # Meeting one rule has broken another. Rounds that meet them all take the place of the rest.
            if number == 1 and (fields := self.draft.copyable(self._columns, rounds)):
                good = list(map(all, zip(*map(holds, broken), strict=True)))
                if any(good):
                    self.draft.copy_good_cells(fields, good)
                    continue
            for rule in broken:
                self.attempt.effort.meet(rule)
                if not self.draft.redraw(rule.term, partial(holds, rule), self._columns):
                    raise DeadEndError(f'the rule "{rule.text}" does not hold', rule)


def _squeeze(cells: Cells, lows: list[Any], highs: list[Any]) -> tuple[list[int], list[int]]:
    """Moves each cell to the same place within its own range. Returns the ends of those ranges, as codes."""
    if cells.unit or type(sum(lows) + sum(highs)) is not int:
        spans = [code_span(low, high, cells.unit) for low, high in zip(lows, highs, strict=True)]
        lows, highs = [low for low, _ in spans], [high for _, high in spans]
    origin, width = cells.span.low, max(1, cells.span.high - cells.span.low)
    half = width // 2
    cells.codes = [
        low + ((code - origin) * (high - low) + half) // width
        for code, low, high in zip(cells.codes, lows, highs, strict=True)
    ]
    if min(cells.codes) < origin or max(cells.codes) > cells.span.high:
        cells.codes = list(map(cells.span.nearest, cells.codes))
    return lows, highs


def _matcher(member: Field) -> Automaton | None:
    domain = member.domain()
    return automaton(domain.pattern, domain.symbols) if domain and domain.pattern else None


def _nearest_match(matcher: Automaton, codes: list[int]) -> list[int]:
    text = matcher.nearest("".join(map(matcher.chars.__getitem__, codes)))
    return list(map(matcher.chars.index, text))


def _is_on_each_cell(rule: Expression) -> bool:
    return isinstance(rule.term, Call) and rule.term.function == "all"
