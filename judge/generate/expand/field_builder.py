"""Building one field of a block, once the block's numbers are picked."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from judge.expressions.evaluate import bounds, evaluate, names
from judge.expressions.terms import Expression, Name
from judge.fields.block import Choice, Field, Float, Graph, Grid, Integer, List, Repeat, String
from judge.generate.expand.attempt import ExpansionAttempt
from judge.generate.expand.cells import Cells, code_span, fill
from judge.generate.expand.distributions import Span
from judge.generate.expand.field_facts import length_key, string_of, value_range
from judge.generate.expand.repair import DraftInput, per_round
from judge.generate.expand.rule_parts import call, conjuncts, count_key, counted
from judge.generate.expand.shapes.graphs import build_edges
from judge.generate.expand.size_constraints import SizeConstraints
from judge.generate.expand.size_solver import Known, pick
from judge.generate.recipe import DeadEndError, Pattern

_FEW_MARKERS = 16


class FieldBuilder:
    """Puts each field into the workshop and its scope, as the picks describe it."""

    def __init__(
        self,
        layout: SizeConstraints,
        attempt: ExpansionAttempt,
        picks: Mapping[str, str],
        known: Known,
        shop: DraftInput,
    ) -> None:
        self.layout = layout
        self.attempt = attempt
        self.picks = picks
        self.known = known
        self.shop = shop
        self.scope, self.dice = shop.scope, shop.dice

    def _pattern(self, name: str) -> Pattern:
        return Pattern.parse(self.picks.get(name, "noise"))

    def size(self, expression: Expression) -> int:
        size = evaluate(expression, self.scope)
        if not isinstance(size, int) or not 0 <= size <= self.attempt.recipe.most_values:
            raise DeadEndError(f'"{expression.text}" is {size}, which cannot be a size', expression)
        return size

    def add(self, member: Field) -> None:
        """A repeat must be a table: other repeats are blocks of their own."""
        if isinstance(member, Repeat):
            self._add_table(member)
        elif isinstance(member, Graph):
            self._add_graph(member)
        elif isinstance(member, Grid):
            self._fill(
                member.name, self._cells(member, "grid", self.size(member.rows), self.size(member.columns))
            )
        elif isinstance(member, List):
            cells = self._cells(member, "list", 1, self.size(member.length))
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
        pattern, count = self._pattern(graph.name), self.size(graph.edges)
        self.attempt.work += 2 * count
        edges = build_edges(graph, self.size(graph.nodes), count, pattern, self.dice)
        if graph.weight:
            weights = self._cells(graph, "list", 1, count)
            fill(weights, replace(pattern, shape="noise"), self.dice)
            for edge, weight in zip(edges, weights.codes, strict=True):
                edge.append(weight)
        self.scope[graph.name] = edges

    def _add_table(self, table: Repeat) -> None:
        """Each column is filled like a list, then squeezed into the range that each round gives it."""
        rounds, columns = self.size(table.times), frozenset(member.name for member in table.block.fields)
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


def _with_columns(layout: SizeConstraints) -> list[Field]:
    tables = (one for one in layout.block.fields if isinstance(one, Repeat))
    return [*layout.block.fields, *(column for table in tables for column in table.block.fields)]
