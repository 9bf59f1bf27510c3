"""Points in the plane, which may be the vertices of a polygon."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar

from judge.expressions.evaluate import bounds, evaluate
from judge.expressions.interval_rules import Interval
from judge.expressions.terms import ONE, Expression, Number, Values, call, names
from judge.expressions.typecheck import ValueType
from judge.fields.base import Extent, Family, Fault, Field, Narrow, Scalar
from judge.fields.cursor import Cursor
from judge.fields.cut import Cut
from judge.fields.domain import Domain
from judge.fields.polygons import Flaw, convexity_flaw, crossing, doubled_area, most_convex_vertices, turns
from judge.files.schema import FIELD, FLAG, Keys, described
from judge.model.errors import ProblemError
from judge.model.packed import first_repeat, like

if TYPE_CHECKING:
    from judge.fields.builder import Builder
    from judge.fields.declaration import Declaration
    from judge.files.yaml import Node

Pairs = list[list[Any]]

POLYGONS = ("convex", "simple")
ORDERS = ("counterclockwise", "clockwise")


@dataclass(frozen=True)
class Points(Field):
    """Its value is a list of `[x, y]`, one to a line."""

    count: Expression
    coordinate: Scalar
    distinct: bool = False
    polygon: str = ""  # one of POLYGONS
    order: str = ""  # one of ORDERS, or either way round
    collinear: bool = True  # whether a vertex may lie on the line through its neighbours

    key = "points"
    options: ClassVar[Keys] = {
        "points": described('This many lines "x y".'),
        "of": described("The range of both coordinates, such as -1000..1000.", FIELD),
        "distinct": described("No point is repeated.", FLAG),
        "polygon": described("The points are a polygon's vertices, in order.", {"enum": list(POLYGONS)}),
        "order": described("Which way round the polygon runs; by default, either.", {"enum": list(ORDERS)}),
        "collinear": described(
            "A vertex may lie in line with its neighbours; by default, unless convex.", FLAG
        ),
    }
    required = ("of",)
    example = "{points: n, of: -1000..1000}"
    owns_lines = True

    @classmethod
    def load(cls, declaration: Declaration) -> Field:
        count = declaration.size(declaration["points"], "the number of points")
        coordinate = declaration.field(declaration["of"])
        if not (isinstance(coordinate, Scalar) and coordinate.domain().range):
            raise declaration["of"].error("a coordinate is a number", f"Write {cls.example}.")
        if not declaration.get("polygon"):
            for key in ("order", "collinear"):
                if declaration.get(key):
                    raise declaration[key].error(
                        f'"{key}" is an option of polygons', "Add `polygon: simple`."
                    )
            return cls(declaration.name, count, coordinate, declaration.flag("distinct"))
        polygon = declaration["polygon"].choice(POLYGONS, "kind of polygon")
        order = declaration["order"].choice(ORDERS, "order") if declaration.get("order") else ""
        collinear = declaration.flag("collinear") if declaration.get("collinear") else polygon != "convex"
        return cls(declaration.name, count, coordinate, True, polygon, order, collinear)

    def narrowed(self, bound: Node, narrow: Narrow) -> Field:
        coordinate = self.coordinate.narrowed(bound, narrow)
        assert isinstance(coordinate, Scalar)
        return replace(self, coordinate=coordinate)

    def check(self, reach: Callable[[Expression], Interval]) -> None:
        if self.polygon and reach(self.count).high < 3:
            raise ProblemError("a polygon needs 3 points or more", self.count.location)

    @property
    def unit(self) -> int:
        """What makes every coordinate whole."""
        return int(10 ** (self.coordinate.domain().decimals or 0))

    def value_type(self) -> ValueType:
        return replace(self.coordinate.value_type(), depth=2)

    def extents(self) -> tuple[Extent, ...]:
        return Extent(self.count, "length"), Extent(Expression("2", Number(2)), "side")

    def domain(self) -> Domain:
        return self.coordinate.domain()._replace(subject=f"a coordinate of {self.name}")

    def implied(self) -> Iterable[Expression]:
        limits, count, rules = self.domain().range, self.count.term, []
        assert limits
        width = call("*", call("-", limits.high.term, limits.low.term), Number(self.unit))
        if self.distinct:
            rules.append(call("<=", count, call("^", call("+", width, ONE), Number(2))))
        if self.polygon:
            rules += [call(">=", count, Number(3)), call(">=", width, ONE)]
        if self.polygon == "convex":
            rules.append(call("<=", count, call("*", Number(4), width)))
        if self.polygon == "convex" and not self.collinear and not names(limits):
            low, high = bounds(limits, {})
            rules.append(call("<=", count, Number(most_convex_vertices(int((high - low) * self.unit)))))
        text = f"room for {self.count.text} points of {self.name} in {limits}"
        return [Expression(text, rule, self.count.location) for rule in rules]

    def family(self) -> Family:
        return "polygon" if self.polygon else "points"

    def read(self, cursor: Cursor, scope: Values) -> Pairs:
        count = cursor.size(self.count, scope)
        if cursor.for_pictures:
            cursor.figures.append((self.name, "polygon" if self.polygon else "points", cursor.line, count))
        return cursor.rows(count, "point", self.name, lambda what: self.coordinate.read_many(cursor, 2, what))

    def write(self, value: Pairs) -> Iterable[str]:
        return (" ".join(self.coordinate.write_many(point)) for point in value)

    def fault(self, value: Pairs, scope: Values) -> Fault | None:
        if fault := self.size_fault(len(value), "points", self.count, scope):
            return fault
        if found := self.coordinate.misfit(self.cells(value), scope):
            row, axis = divmod(found[0], 2)
            return Fault(f"{'xy'[axis]} of point {row + 1} of {self.name} {found[1]}", row, axis)
        if flaw := self._flaw(value):
            demand = f"a {self.polygon} polygon" if self.polygon else "distinct"
            return Fault(f"{self.name} must be {demand}, but {flaw[1]}", flaw[0])
        return None

    def _flaw(self, value: Pairs) -> Flaw | None:
        if not self.distinct:
            return None
        unit = self.unit
        points = like(value, ((round(x * unit), round(y * unit)) for x, y in value))
        if twins := first_repeat(points):
            return twins[0], f"point {twins[0] + 1} repeats point {twins[1] + 1}"
        if not self.polygon:
            return None
        points = list(points)
        if len(points) < 3:
            return 0, "has fewer than 3 points"
        area = doubled_area(points)
        if flaw := convexity_flaw(points) if area and self.polygon == "convex" else crossing(points):
            return flaw
        if not self.collinear and 0 in (bends := turns(points)):
            row = bends.index(0)
            return row, f"point {row + 1} is in line with its neighbours, which needs `collinear: true`"
        order = ORDERS[0] if area > 0 else ORDERS[1]
        return (0, f"it runs {order}") if self.order not in ("", order) else None

    def build(self, builder: Builder) -> None:
        builder.add_points(self, builder.size(self.count))

    def cells(self, value: Pairs) -> list[Any]:
        return like(value, chain.from_iterable(value))

    def with_cells(self, value: Pairs, cells: list[Any]) -> Pairs:
        return [cells[start : start + 2] for start in range(0, len(cells), 2)]

    def cut(self, value: Pairs, cut: Cut, scope: Values) -> Pairs:
        kept = cut.kept(value, evaluate(self.count, scope))
        return self.with_cells(kept, self.coordinate.cut_many(self.cells(kept), cut, scope))
