"""Changes to finished cells that meet a common kind of rule, and keep as much of the shape as they can."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from judge.generate.dice import Dice, clamp
from judge.generate.expand.cells import Cells, places


def recount(
    cells: Cells, quotas: Mapping[int, tuple[int, int]], placing: str, dice: Dice, fixed: set[int]
) -> None:
    """Brings each code's count within its quota, changing as few cells as it can and none that is `fixed`."""
    codes, span, everything = cells.codes, cells.span, (0, len(cells.codes))
    counts = Counter(codes)
    others = [*range(span.low, span.nearest(span.low + 8) + 1), span.high]

    def change(place: int, code: int) -> None:
        counts[codes[place]] -= 1
        counts[code] += 1
        codes[place] = code

    for code, (_, most) in quotas.items():
        if counts[code] > most:
            fillers = [other for other, _ in counts.most_common(8)] + others
            for place in dice.shuffled(
                p for p, found in enumerate(codes) if found == code and p not in fixed
            ):
                roomy = (one for one in fillers if counts[one] < quotas.get(one, everything)[1])
                if counts[code] <= most or (filler := next(roomy, None)) is None:
                    break
                change(place, filler)
    for turn, (code, (least, _)) in enumerate(quotas.items()):
        if counts[code] >= least:
            continue
        for place in places(cells, placing, dice, turn):
            found = codes[place]
            if found != code and place not in fixed and counts[found] > quotas.get(found, everything)[0]:
                change(place, code)
                if counts[code] == least:
                    break


def resum(cells: Cells, low: Any, high: Any, dice: Dice) -> None:
    """Brings the sum within bounds. Scaling the distances from one end of the span keeps the shape."""
    codes, total = cells.codes, sum(cells.codes)
    excess = total - max(low, min(total, high))
    end = cells.span.low if excess > 0 else cells.span.high
    room = total - end * len(codes)
    if room and abs(excess) <= abs(room):
        codes[:] = [code - int(excess * (code - end) // room) for code in codes]
        excess += sum(codes) - total
        if not excess:
            return
        for place in dice.shuffled(range(len(codes))):
            moved = cells.span.nearest(codes[place] - clamp(excess, -1, 1))
            excess, codes[place] = excess + moved - codes[place], moved
            if not excess:
                return


def connect(cells: Cells, symbols: list[Any]) -> None:
    """Digs from each region towards the first, until they are one."""
    codes, width = cells.codes, cells.columns
    wanted = [code for code in map(cells.code, symbols) if code is not None]
    if not wanted or not codes:
        return
    home = next((place for place, code in enumerate(codes) if code in wanted), len(codes) // 2)
    joined: set[int] = set()
    for start in [home, *(place for place, code in enumerate(codes) if code in wanted)]:
        area, place = [], start
        while place not in joined:
            codes[place] = codes[place] if codes[place] in wanted else wanted[0]
            joined.add(place)
            area.append(place)
            place += -width if place // width > home // width else clamp(home - place, -1, 1)
        for place in area:
            left, right = place - min(1, place % width), place + min(1, width - 1 - place % width)
            for side in (place - width, place + width, left, right):
                if 0 <= side < len(codes) and side not in joined and codes[side] in wanted:
                    joined.add(side)
                    area.append(side)


def nudge(cells: Cells, dice: Dice, hints: Sequence[Any] = ()) -> None:
    """One small random change."""
    codes, span = cells.codes, cells.span
    if not codes:
        return
    place, other = dice.integers(0, len(codes) - 1, 2)
    if len(codes) > 1 and (cells.distinct or dice.chance(0.2)):
        codes[place], codes[other] = codes[other], codes[place]
        if not cells.distinct or dice.chance(0.5):
            return
    reach = span.high - span.low
    options = [span.low, span.high, dice.integer(span.low, span.high), codes[other], codes[place - 1]]
    options += [codes[place] + 1, codes[place] - 1, codes[place] + dice.magnitude(-reach, reach)]
    options += [code for code in map(cells.code, hints) if code is not None]
    different = [code for code in map(span.nearest, options) if code != codes[place]]
    codes[place] = dice.choice(different or [codes[place]])
