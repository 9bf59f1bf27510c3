"""The judge's own peak memory with a wrong output of 15 MB, a test of 50 MB, and 10^5 calls on a class."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import Contender, run

JUDGE = (sys.executable, "-m", "judge")
MOST_MIB = 256
LINES = 1_875_000
COMPARISONS = {
    "tokens": "tokens",
    "exact": "exact",
    "lines": "lines",
    "floats": "floats",
    "unordered": "unordered-lines",
    "unordered-floats": "{compare: unordered-lines, floats: 1e-6}",
    "extract": r"{extract: '\d+'}",
}
WRONG_AT_THE_END = f"""#include <stdio.h>
int main(void) {{
    for (int i = 1; i < {LINES}; i++) printf("%d\\n", 1000000 + i);
    puts("9");
    return 0;
}}
"""


def _list(count: int = 7_000_000) -> Iterator[str]:
    yield f"{count}\n"
    yield from (f"{1 + index * 3 % count}{' ' if index < count - 1 else chr(10)}" for index in range(count))


def _grid(side: int = 5000) -> Iterator[str]:
    yield f"{side} {side}\n"
    yield from (" ".join(str((row * column) % 10) for column in range(side)) + "\n" for row in range(side))


def _graph(count: int = 2_600_000) -> Iterator[str]:
    yield f"{count + 1} {count}\n"
    yield from (f"{node} {node + 1} {1000 + node % 9000}\n" for node in range(1, count + 1))


def _repeat(count: int = 3_200_000) -> Iterator[str]:
    yield f"{count}\n"
    yield from (f"{10**6 + index} {2 * 10**6 + index}\n" for index in range(count))


INPUTS: dict[str, tuple[str, Callable[[], Iterator[str]]]] = {
    "list": ("input: [n: 1..10^7, a: {list: n, of: 1..n, distinct: true}]", _list),
    "grid": (
        "input: [{n: 1..5000, m: 1..5000}, g: {grid: [n, m], of: 0..9}]\nrequire: ['count(g, 0) > 0']",
        _grid,
    ),
    "graph": (
        "input:\n  - {n: 1..10^7, m: 1..10^7}\n"
        "  - e: {graph: [n, m], weight: 1..10^4, simple: true, connected: true,"
        " directed: true, acyclic: true}",
        _graph,
    ),
    "repeat": (
        "input: [q: 1..10^7, queries: {repeat: q, of: [{l: 1..10^7, r: l..10^7}]}]\nrequire: [sorted(l)]",
        _repeat,
    ),
}


def wrong_output(folder: Path, name: str) -> tuple[Contender, Path]:
    (folder / "samples").mkdir()
    (folder / "problem.yaml").write_text(f"checker: {COMPARISONS[name]}\nlimits: {{time: 10s}}\n")
    (folder / "samples/1.in").write_text("1\n")
    with (folder / "samples/1.ans").open("w") as answer:
        answer.writelines(f"{1_000_000 + line}\n" for line in range(1, LINES + 1))
    (folder / "wrong.c").write_text(WRONG_AT_THE_END)
    words = (*JUDGE, "run", folder, folder / "wrong.c", "--html", folder / "report")
    return Contender(words, statuses=(1,)), folder / "samples/1.ans"


def large_test(folder: Path, name: str) -> tuple[Contender, Path]:
    """`run` validates the test, stores it and judges a program on it."""
    spec, lines = INPUTS[name]
    (folder / "tests").mkdir()
    (folder / "problem.yaml").write_text(spec + "\n")
    with (folder / "tests/1.in").open("w") as test:
        test.writelines(lines())
    (folder / "tests/1.ans").write_text("")
    (folder / "silent.c").write_text("int main(void) { return 0; }\n")
    return Contender((*JUDGE, "run", folder, folder / "silent.c")), folder / "tests/1.in"


def long_sequences(folder: Path, name: str) -> tuple[Contender, Path]:
    """`run` generates the sequences, and shrinks one on which a program fails."""
    methods = "{push(x): {x: -10^9..10^9}, pop(): {}}"
    (folder / "problem.yaml").write_text(
        f"class: Stack\nmethods: {methods}\ncalls: 10^5\nraises: IndexError\n"
    )
    (folder / "reference").mkdir()
    (folder / "reference/main.py").write_text("class Stack(list):\n    push = list.append\n")
    (folder / "wrong.py").write_text(
        "class Stack(list):\n    def push(self, x):\n        self.append(x if len(self) < 30000 else 0)\n"
    )
    return Contender((*JUDGE, "run", folder, folder / "wrong.py"), statuses=(1,)), folder / "problem.yaml"


PARTS = (
    dict.fromkeys(COMPARISONS, wrong_output) | dict.fromkeys(INPUTS, large_test) | {"calls": long_sequences}
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {' '.join(PARTS)}")
    peaks = []
    for name in parser.parse_args().parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "problem")
            folder.mkdir()
            os.environ["JUDGE_CACHE"] = str(Path(scratch, "cache"))
            contender, data = PARTS[name](folder, name)
            cost = run(contender, watch_memory=True)
            size = f"{data.stat().st_size / 1e6:.0f} MB {'test' if name in INPUTS else 'output'}"
            size = "10^5 calls" if name == "calls" else size
            print(f"{name:<18}{size:<14}{cost.peak_mib:5.0f} MiB {cost.seconds:7.1f} s", flush=True)
            peaks.append(cost.peak_mib)
    return int(max(peaks) > MOST_MIB)


if __name__ == "__main__":
    sys.exit(main())
