"""From a recipe to a valid input. Nothing here depends on Hypothesis, or on the Python version."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from judge.generate.cells import Cells, code_span, fill
from judge.generate.changes import nudge
from judge.generate.dice import Dice
from judge.generate.layout import Layout, call, conjuncts, is_table, length_key, string_of, value_range
from judge.generate.networks import build_edges
from judge.generate.numbers import TIES, Known, Solver, open_numbers, pick
from judge.generate.recipe import DeadEndError, Pattern, Recipe
from judge.generate.repair import Workshop, counted, per_round
from judge.generate.tones import Span
from judge.model.fields import (
    Choice,
    Expression,
    Field,
    Float,
    Graph,
    Grid,
    Integer,
    List,
    Name,
    Number,
    Repeat,
    String,
    Term,
    Text,
    Values,
)
from judge.spec.expression import EvaluationError, bounds, evaluate, names
from judge.spec.rules import violation

ATTEMPTS = 14
_WORK = 2_000_000  # values built for one recipe, after which it gets no further attempt
_DIFFERENT_ROUNDS = 400  # later rounds of a repeat copy these
_FEW_MARKERS = 16


def count_key(name: str, symbol: Term) -> str:
    """The pick for how often a counted symbol occurs: `lab.2`, or `g.35` for "#"."""
    if isinstance(symbol, Text):
        return f"{name}.{'.'.join(str(ord(char)) for char in symbol.value)}"
    return f"{name}.{symbol.value if isinstance(symbol, Number) else 'count'}"


def count_keys(layout: Layout) -> list[str]:
    return list(dict.fromkeys(count_key(name, symbol) for name, symbol, *_ in counted(layout.rules)))


@dataclass(slots=True)
class _Attempt:
    """Each failure gives up a little more of the recipe: small sizes grow, and then picks turn random."""

    recipe: Recipe
    number: int = 0
    work: int = 0

    def picks(self, layout: Layout, dice: Dice, first: bool) -> dict[str, str]:
        """A pick may list several choices, `a|b`: the first round of a repeat takes the first."""
        picks = {key: word.split("|") for key, word in self.recipe.picks.items()}
        chosen = {key: words[0] if first else dice.choice(words) for key, words in picks.items()}
        if self.number >= 5:
            loose = dice.shuffled(key for key in layout.numbers if key not in layout.sizes)
            chosen = {key: word for key, word in chosen.items() if key in layout.sizes or self.number < 8}
            chosen |= {key: dice.choice(("any", "magnitude", "min")) for key in loose}
        return chosen

    def grow(self, layout: Layout, dice: Dice) -> dict[str, int]:
        if self.number <= len(layout.sizes):
            return {layout.sizes[-self.number]: 1} if self.number else {}
        return {key: dice.integer(0, 1 << max(0, self.number // 2 - 1)) for key in layout.sizes}


def expand(layout: Layout, recipe: Recipe) -> Values:
    """A valid input, as near to the recipe as the rules allow. Raises DeadEndError if none is found."""
    attempt = _Attempt(recipe)
    while True:
        try:
            allowances = {layout.allowances[0].key: recipe.most_values}
            builder = _Builder(layout, attempt, Dice(recipe.seed, attempt.number), {}, True)
            builder.build({}, allowances)
            return builder.finish()
        except (DeadEndError, EvaluationError) as error:
            attempt.number += 1
            if attempt.number == ATTEMPTS or attempt.work > _WORK:
                if isinstance(error, DeadEndError):
                    raise
                raise DeadEndError(error.message, Expression("", Name(""), error.location)) from None


class _Builder:
    """Builds one block: its numbers first, then each field in turn, mending rules as they become known."""

    def __init__(self, layout: Layout, attempt: _Attempt, dice: Dice, outer: Values, first: bool) -> None:
        self.layout = layout
        self.attempt = attempt
        self.dice = dice
        self.picks = attempt.picks(layout, dice, first)
        self.scope = dict(outer)
        self.shop = Workshop(self.scope, dice)
        self.known: Known = {}

    def build(self, outer: Known, allowances: Mapping[str, int]) -> None:
        layout = self.layout
        known = open_numbers(layout, outer | {key: (part, part) for key, part in allowances.items()})
        self.known = Solver(layout, self.dice).solve(known, self.picks, self.attempt.grow(layout, self.dice))
        self.scope |= {key: self.known[key][0] for key in layout.numbers if "." not in key}
        mended = 0
        for member in layout.block.fields:
            self._add(member)
            ready = [rule for rule in layout.rules if names(rule) <= self.scope.keys()]
            if len(ready) > mended:
                self.shop.repair(ready)
                mended = len(ready)
        self._tie()

    def values(self) -> Values:
        values = {}
        for member in self.layout.block.fields:
            if isinstance(member, Repeat) and is_table(member):
                keys = [column.name for column in member.block.fields]
                rows = zip(*(self.scope[key] for key in keys), strict=True)
                values[member.name] = [dict(zip(keys, row, strict=True)) for row in rows]
            else:
                values[member.name] = self.scope[member.name]
        return values

    def finish(self) -> Values:
        """Makes the recipe's edits, and checks the whole input against the spec."""
        for seed in self.attempt.recipe.edits if self.shop.fields else ():
            dice = Dice("edit", seed)
            name = dice.choice(list(self.shop.fields))
            before = list(self.shop.fields[name].codes)
            for _ in range(dice.choice((1, 1, 2, 4))):
                nudge(self.shop.fields[name], dice)
            self._keep_if_valid(name, before)
        values = self.values()
        if fault := violation(self.layout.block, values):
            raise DeadEndError(fault, next((rule for rule in self.layout.rules if rule.text in fault), None))
        return values

    def _keep_if_valid(self, name: str, before: list[int]) -> None:
        self.shop.publish(name)
        if violation(self.layout.block, self.values(), self.scope):
            self.shop.fields[name].codes = before
            self.shop.publish(name)

    def _pattern(self, name: str) -> Pattern:
        return Pattern.parse(self.picks.get(name, "noise"))

    def _size(self, expression: Expression) -> int:
        size = evaluate(expression, self.scope)
        if not isinstance(size, int) or not 0 <= size <= self.attempt.recipe.most_values:
            raise DeadEndError(f'"{expression.text}" is {size}, which cannot be a size', expression)
        return size

    def _add(self, member: Field) -> None:
        if isinstance(member, Repeat):
            (self._add_table if is_table(member) else self._add_rounds)(member)
        elif isinstance(member, Graph):
            self._add_graph(member)
        elif isinstance(member, Grid):
            self._fill(
                member.name, self._cells(member, "grid", self._size(member.rows), self._size(member.columns))
            )
        elif isinstance(member, List):
            cells = self._cells(member, "list", 1, self._size(member.length))
            self._fill(
                member.name,
                replace(cells, distinct=member.distinct or member.permutation, order=member.order),
            )
        elif isinstance(member, String):
            symbols = list(member.chars)
            cells = Cells("text", 1, self._length(member.name, member), Span(0, len(symbols) - 1), symbols)
            self._fill(member.name, cells)
        else:
            self._add_single(member)

    def _add_single(self, member: Integer | Float | Choice) -> None:
        name, cells = member.name, self._cells(member, "single", 1, 1)
        if name in self.layout.numbers:
            cells.codes = [self.scope[name]]
        elif cells.span.low > cells.span.high:
            limits = value_range(member)
            raise DeadEndError(f"the range of {name} is empty", limits.low if limits else None)
        else:
            cells.codes = [pick(self.picks.get(name, "any"), cells.span.low, cells.span.high, self.dice)]
        self.scope[name] = cells.value()
        if name not in self.layout.pinned:
            self.shop.fields[name] = cells

    def _cells(self, member: Field, form: Any, rows: int, columns: int, limits: Any = None) -> Cells:
        element = member.element if isinstance(member, List) else member
        symbols: list[str] = []
        if isinstance(element, String):
            symbols = self._words(member.name, element, columns)
        elif isinstance(element, Choice | Grid):
            symbols = list(element.words if isinstance(element, Choice) else element.chars)
        if not (numbers := value_range(member)):
            return Cells(form, rows, columns, Span(0, len(symbols) - 1), symbols)
        unit = 10**element.decimals if isinstance(element, Float) else 0
        others = [key for key in self.layout.numbers if key not in self.layout.sizes and key in self.scope]
        low, high = limits or bounds(numbers, self.scope)
        span = Span(*code_span(low, high, unit), ties=tuple(self.scope[key] for key in others))
        return Cells(form, rows, columns, span, unit=unit)

    def _length(self, name: str, string: String) -> int:
        if (key := length_key(name)) in self.known:
            return int(self.known[key][0])
        low, high = bounds(string.length, self.scope)
        if low > high:
            raise DeadEndError(f"the range of the length of {name} is empty", string.length.low)
        return pick(self.picks.get(key, "any"), low, min(high, self.attempt.recipe.most_values), self.dice)

    def _words(self, name: str, string: String, count: int) -> list[str]:
        """The rows of a grid of characters, cut to random lengths unless the placing is `ends`."""
        pattern, longest = self._pattern(name), self._length(name, string)
        sheet = Cells("text", count, longest, Span(0, len(string.chars) - 1), list(string.chars))
        fill(sheet, pattern, self.dice)
        text, shortest = (
            sheet.value(),
            longest if pattern.placing == "ends" else bounds(string.length, self.scope)[0],
        )
        lengths = [longest, *self.dice.integers(shortest, longest, max(0, count - 1))]
        return [text[row * longest : row * longest + lengths[row]] for row in range(count)]

    def _fill(self, name: str, cells: Cells) -> None:
        shop, dice, pattern = self.shop, self.dice, self._pattern(name)
        shop.fields[name], shop.placings[name] = cells, pattern.placing
        size = cells.rows * cells.columns
        self.attempt.work += size
        quotas = shop.quotas(name, self.layout.rules)
        markers = [
            code
            for code, (_, most) in quotas.items()
            if most < size and (most <= _FEW_MARKERS or 2 * most < size)
        ]
        if length_key(name) in self.layout.stand_ins and cells.form == "list":
            self._list_words(name, cells)
        else:
            fill(cells, pattern, dice, markers)
        shop.publish(name)
        if not quotas:
            return
        words: dict[int, str] = {}
        for counts, symbol, *_ in counted(self.layout.rules):
            if counts == name and not names(symbol) and (key := count_key(name, symbol)) in self.picks:
                code = cells.code(evaluate(symbol, self.scope))
                if code is not None and code in quotas:
                    words[code] = self.picks[key]
        words |= {code: "magnitude" for code in markers if code not in words}
        spare = size - sum(least for least, _ in quotas.values())
        for code, word in words.items():
            least, most = quotas[code]
            if spare >= 0 and least <= most:
                wanted = pick(word, least, min(most, least + spare), dice)
                quotas[code], spare = (wanted, wanted), spare - (wanted - least)
        shop.recount(name, quotas)

    def _list_words(self, name: str, cells: Cells) -> None:
        """Codes number the different words, so that `distinct` works on words as it does on numbers."""
        words = list(cells.symbols)
        string = next(
            filter(None, (string_of(one) for one in _with_columns(self.layout) if one.name == name))
        )
        vocabulary = dict.fromkeys(words)
        shortest, longest = bounds(string.length, self.scope)[0], self._length(name, string)
        for length in self.dice.integers(shortest, longest, 4 * len(words) + 8):
            if len(vocabulary) >= len(words):
                break
            vocabulary["".join(self.dice.choices(string.chars, length))] = None
        numbers = {word: code for code, word in enumerate(vocabulary)}
        cells.symbols, cells.span = list(vocabulary), Span(0, len(vocabulary) - 1)
        cells.codes = [numbers[word] for word in words]

    def _add_graph(self, graph: Graph) -> None:
        pattern, count = self._pattern(graph.name), self._size(graph.edges)
        self.attempt.work += 2 * count
        edges = build_edges(graph, self._size(graph.nodes), count, pattern, self.dice)
        if graph.weight:
            weights = self._cells(graph, "list", 1, count)
            fill(weights, replace(pattern, shape="noise"), self.dice)
            for edge, weight in zip(edges, weights.codes, strict=True):
                edge.append(weight)
        self.scope[graph.name] = edges

    def _add_table(self, table: Repeat) -> None:
        """Each column is filled like a list, then squeezed into the range that each round gives it."""
        rounds, columns = self._size(table.times), frozenset(member.name for member in table.block.fields)
        rules = [part for rule in table.block.require for part in conjuncts(rule)]
        for member in table.block.fields:
            limits = value_range(member)
            if not (rounds and limits and columns & (names(limits.low) | names(limits.high))):
                self._fill(member.name, self._cells(member, "list", 1, rounds, None if rounds else (0, 0)))
                continue
            lows, highs = (
                per_round(end.term, self.scope, columns, rounds) for end in (limits.low, limits.high)
            )
            cells = self._cells(member, "list", 1, rounds, (min(lows), max(highs)))
            self._fill(member.name, cells)
            origin, width = cells.span.low, max(1, cells.span.high - cells.span.low)
            spans = map(partial(code_span, unit=cells.unit), lows, highs)
            cells.codes = [
                cells.span.nearest(low + ((code - origin) * (high - low) + width // 2) // width)
                for code, (low, high) in zip(cells.codes, spans, strict=True)
            ]
            self.shop.publish(member.name)
            rules.append(replace(limits.low, term=call(">=", Name(member.name), limits.low.term)))
            rules.append(replace(limits.high, term=call("<=", Name(member.name), limits.high.term)))
        self._mend_table(rules, columns, rounds)
        self.scope[table.name] = [None] * rounds

    def _mend_table(self, rules: list[Expression], columns: frozenset[str], rounds: int) -> None:
        def holds(rule: Expression) -> list[Any]:
            return per_round(rule.term, self.scope, columns, rounds)

        for _ in range(30):
            broken = [rule for rule in rules if not all(holds(rule))]
            if not broken:
                return
            for rule in broken:
                if not self.shop.redraw(rule.term, lambda rule=rule: holds(rule), columns):  # type: ignore[misc]
                    raise DeadEndError(f'the rule "{rule.text}" does not hold', rule)

    def _add_rounds(self, repeat: Repeat) -> None:
        """Rounds share the limits on their sums evenly, unless the pick is `big-first` or `big-last`."""
        inner, times = self.layout.rounds[repeat.name], self._size(repeat.times)
        style = self.picks.get(repeat.name, "even")
        smallest = open_numbers(inner, self.known)
        least = {one.key: max(0, one.cost(smallest)[0]) for one in inner.allowances}
        most_values = self.known[self.layout.allowances[0].key][0]
        left = {
            one.key: int(evaluate(one.total, self.scope) if one.total else most_values)
            for one in inner.allowances
        }
        built: list[tuple[Values, dict[str, int]]] = []
        for index in range(times):
            greedy, later = index == 0 and style != "even", times - index - 1
            parts = {
                key: rest - later * least[key] if greedy else rest // (later + 1)
                for key, rest in left.items()
            }
            copy = built[self.dice.integer(1, _DIFFERENT_ROUNDS - 1)] if index >= _DIFFERENT_ROUNDS else None
            if copy is None or any(
                copy[1][one.key] > parts[one.key] or (one.exact and copy[1][one.key] < parts[one.key])
                for one in inner.allowances
            ):
                builder = _Builder(inner, self.attempt, self.dice, self.scope, index == 0)
                builder.build(self.known, parts)
                copy = builder.values(), {one.key: one.cost(builder.known)[0] for one in inner.allowances}
            built.append(copy)
            left = {key: rest - copy[1][key] for key, rest in left.items()}
        rounds = [values for values, _ in (reversed(built) if style == "big-last" else built)]
        self.scope[repeat.name] = rounds
        wanted = (
            frozenset().union(*map(names, self.layout.rules)) & inner.stand_ins.keys() - self.scope.keys()
        )
        self.scope |= {
            name: evaluate(Name(name), {repeat.name: rounds})
            for name in sorted(wanted)
            if _within(repeat, name)
        }

    def _tie(self) -> None:
        """Takes numbers from the finished cells, where the pick asks for that and the spec allows it."""
        fields = self.shop.fields
        sources = [cells for cells in fields.values() if cells.form != "single" and cells.codes]
        for name, cells in fields.items() if sources else ():
            if cells.form == "single" and (word := self.picks.get(name, "")) in TIES:
                source, before = self.dice.choice(sources), cells.codes
                value = TIES[word](source.codes, self.dice) * (cells.unit or 1) // (source.unit or 1)
                cells.codes = [cells.span.nearest(value)]
                self._keep_if_valid(name, before)


def _with_columns(layout: Layout) -> list[Field]:
    tables = (one for one in layout.block.fields if isinstance(one, Repeat))
    return [*layout.block.fields, *(column for table in tables for column in table.block.fields)]


def _within(repeat: Repeat, name: str) -> bool:
    return any(
        one.name == name or (isinstance(one, Repeat) and _within(one, name)) for one in repeat.block.fields
    )
