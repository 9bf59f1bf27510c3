import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import write
from support.specs import EVERY_KIND, pointed_at

from judge.expressions.evaluate import bounds
from judge.fields.block import violation
from judge.model.checker import Checker, Comparison, OutsideProgram, Protocol
from judge.model.errors import ProblemError
from judge.model.groups import Aggregation
from judge.model.limits import MIB, Allowance
from judge.model.program import ProgramRef
from judge.model.verdict import Verdict
from judge.problem.load import load_problem

INPUT = "input: [{l: 1..100, r: l..100}]\n"
PROGRAMS = dict.fromkeys(["reference/main.py", "check.py", "check.cpp", "tools/gen.py", "my gen.py"], "")


@pytest.fixture
def root(tmp_path):
    return tmp_path / "problems" / "sum"


@pytest.fixture
def load(root):
    def load(yaml=INPUT, files=PROGRAMS):
        return load_problem(write(root, {"problem.yaml": yaml, **files}))

    return load


def test_input_with_a_reference_is_a_problem(load):
    problem = load()
    assert (problem.name, problem.title, problem.tests, problem.checker) == ("sum", "sum", (), Checker())
    assert (problem.limits.cpu_ms, problem.limits.memory_bytes) == (2000, 256 * MIB)


def test_tests_with_answers_are_a_problem_even_with_an_empty_spec(load):
    problem = load("", {"tests/1.in": "", "tests/1.ans": ""})
    assert (problem.spec, problem.references, len(problem.tests)) == (None, (), 1)


@pytest.mark.parametrize(
    ("yaml", "files", "message"),
    [
        (INPUT, {}, "no reference solution"),
        ("name: x", {"reference/main.py": ""}, "no tests"),
        ("", {"tests/1.in": ""}, "1.in: this input has no answer"),
        (INPUT, {**PROGRAMS, "tests/1.ans": ""}, "1.ans: this answer has no input"),
        ("", {"tests/1.in": "", "tests/1.ans": "", "tests/1.out": ""}, "two answers"),
        (INPUT, {**PROGRAMS, "tests/big.txt": ""}, "big.txt: cannot tell"),
        (INPUT, {"reference/a.py": "", "reference/b.py": ""}, "which reference makes the answers"),
        (INPUT, {**PROGRAMS, "solutions/acepted/a.py": ""}, 'Did you mean "accepted"'),
        (INPUT, {**PROGRAMS, "solutions/a.py": ""}, "no expected verdict"),
        ("generators: g.py", {"g.py": "", "tests/1.in": "", "tests/1.ans": ""}, "need a reference"),
        ("require: [n > 1]", PROGRAMS, '"require" needs "input"'),
        ("- n: 1..5", PROGRAMS, "expected keys and values"),
    ],
)
def test_an_incomplete_problem_says_what_is_missing(load, yaml, files, message):
    with pytest.raises(ProblemError) as caught:
        load(yaml, files)
    assert message in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp949"])
def test_any_encoding_and_crlf_give_the_same_problem(load, encoding):
    text = f"name: 연구소\n{INPUT}require:\n  - l < r  # 주석\n"
    assert load(text.replace("\n", "\r\n").encode(encoding)) == load(text)


@pytest.mark.parametrize(
    ("time", "memory", "expected"),
    [
        ("2", "512MB", (2000, 512)),
        ("2s", "512 MiB", (2000, 512)),
        ("2000ms", "65536K", (2000, 64)),
        ("5000MS", "1g", (5000, 1024)),
        ("0.5", "256", (500, 256)),
    ],
)
def test_limits_are_understood_as_judges_write_them(load, time, memory, expected):
    limits = load(f"{INPUT}limits: {{time: {time}, memory: {memory}}}").limits
    assert (limits.cpu_ms, limits.memory_bytes / MIB) == expected


def test_further_limits_and_allowances(load):
    problem = load(
        INPUT + "limits: {output: 1MiB, processes: 4, languages: "
        "{python: {time_factor: 3, extra_time: 1s, extra_memory: 32MiB}, others: {}}}"
    )
    assert (problem.limits.output_bytes, problem.limits.processes) == (MIB, 4)
    assert problem.allowances == {"python": Allowance(3, 1000, 32 * MIB), "*": Allowance()}


@pytest.mark.parametrize(
    ("text", "comparison"),
    [
        ("tokens", Comparison()),
        ("exact", Comparison(exact=True)),
        ("case-insensitive", Comparison(ignore_case=True)),
        ("[unordered-lines, case-insensitive]", Comparison(ignore_case=True, unordered_lines=True)),
        ("floats", Comparison(absolute=1e-6, relative=1e-6)),
        ("{floats: 10^-4}", Comparison(absolute=1e-4, relative=1e-4)),
        ("{floats: {relative: 1e-9}}", Comparison(relative=1e-9)),
        ("{compare: unordered-lines, absolute: 0.01}", Comparison(unordered_lines=True, absolute=0.01)),
    ],
)
def test_built_in_checkers(load, text, comparison):
    tolerant = bool(comparison.absolute or comparison.relative)
    assert load(f"{INPUT}checker: {text}").checker == Checker(replace(comparison, exact_integers=tolerant))


def test_programs_of_the_problem(load, root):
    def outside(name, protocol, *args):
        return OutsideProgram(ProgramRef(root / name, args), protocol)

    assert load(f"{INPUT}checker: check.py").checker.programs == (outside("check.py", Protocol.PYTHON),)
    problem = load(f"""{INPUT}
checker: {{testlib: check.cpp}}
interactor: {{icpc: check.py, args: [a b]}}
passes: 2
validators: [{{exit-code: check.py --max 5}}, {{icpc: tools}}]
generators:
  - tools/gen.py 10 "two words" $HOME
  - [tools/gen.py, 007, no]
  - my gen.py
  - {{program: tools/gen.py, args: -n 5, language: pypy}}
""")
    assert problem.checker == Checker(
        Comparison(), (outside("check.cpp", Protocol.TESTLIB),), outside("check.py", Protocol.ICPC, "a b"), 2
    )
    assert problem.validators == (
        outside("check.py", Protocol.EXIT_CODE, "--max", "5"),
        outside("tools", Protocol.ICPC),
    )
    assert problem.generators == (
        ProgramRef(root / "tools/gen.py", ("10", "two words", "$HOME")),
        ProgramRef(root / "tools/gen.py", ("007", "no")),
        ProgramRef(root / "my gen.py"),
        ProgramRef(root / "tools/gen.py", ("-n", "5"), "pypy"),
    )


@pytest.mark.parametrize(
    ("line", "message", "caret"),
    [
        ("limts: {time: 1}", 'Did you mean "limits"', "limts"),
        ("input: [n: 1..2]", "is repeated", "input"),
        ("```", "Markdown fence", "```"),
        ("\tname: x", "tab", "\tname"),
        ("format: 2\nnew_key: 1", "needs a newer judge", "2"),
        ("limits: {time: fast}", "not a time", "fast"),
        ("limits: {time: 2000}", "A bare number is seconds", "2000"),
        ("limits: {time: 0}", "from 1.0 ms", "0"),
        ("limits: {memory: 65536}", "A bare number is MiB", "65536"),
        ("limits: {mem: 5}", 'Did you mean "memory"', "mem"),
        ("limits: {languages: {java: {time_factor: 0}}}", "more than 0", "0"),
        ("checker: float", 'Did you mean "floats"', "float"),
        ("checker: {absolute: -1}", "negative", "-1"),
        ("checker: [exact, floats]", "cannot have a tolerance", "[exact"),
        ("checker: check.cpp", "{testlib: check.cpp}", "check.cpp"),
        ("checker: {testlib: check.cpp, icpc: check.cpp}", "exactly one protocol", "{testlib"),
        ("checker: chek.py", 'Did you mean "check.py"', "chek.py"),
        ("checker: ../outside.py", "not inside the problem folder", "../"),
        ("generators: [/usr/bin/env]", "not inside the problem folder", "/usr"),
        ("generators: [python3 tools/gen.py]", "Name the source file itself", "python3"),
        ("generators: ['tools/gen.py \"5']", "No closing quotation", "tools"),
        ("passes: 2", "need an ICPC checker", "2"),
        ("groups: [{points: 1, bounds: {k: 1..2}}]", 'unknown field "k"', "k:"),
        ("groups: [{points: 1, bounds: {l: 1..101}}]", "not narrower", "101"),
        ("groups: [{points: 1, bounds: {r: 0..5}}]", "not narrower", "0..5"),
        ("groups: [{points: 1, bounds: {l: 50..60, r: 1..5}}]", 'in the group "1", the range', None),
        ("groups: [{points: 1, bounds: {l: 1..r}}]", "before it is defined", "r}"),
        ("groups: [{points: 1, require: l > 100}]", "no input can satisfy", "l >"),
        ("groups: [{points: 1, l: 1..5}]", "Write `bounds: {l: ...}`", "l:"),
        ("groups: [{name: a}]", '"points" is missing', "{name"),
        ("groups: [{points: -1}]", "negative", "-1"),
        ("groups: [{name: ../a, points: 1}]", "cannot be the name", "../a"),
        ("groups: [{name: a, points: 1}, {name: a, points: 2}]", "defined twice", "a, points: 2"),
        ("groups: [{points: 1, needs: b}, {name: b, points: 2}]", "no earlier group", "b}"),
    ],
)
def test_mistake_in_a_key_is_named_under_its_caret(load, root, line, message, caret):
    write(root.parent, {"outside.py": ""})
    with pytest.raises(ProblemError) as caught:
        load(f"{INPUT}{line}\n")
    assert message in str(caught.value)
    if caret:
        assert caught.value.location.line == 2
        assert pointed_at(caught.value).startswith(caret)


@pytest.mark.parametrize("name", ["link.py", "tests/1.in", "statement.en.md", "reference/other.py"])
def test_a_link_may_not_leave_the_problem(load, root, tmp_path, name):
    write(tmp_path, {"elsewhere": ""})
    (root / name).parent.mkdir(parents=True)
    (root / name).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ProblemError, match="problem folder"):
        load(INPUT + ("checker: link.py" if name == "link.py" else ""))


def test_groups_keep_the_problems_own_bounds_too(load):
    small, full = load(f"""{INPUT}
groups:
  small: {{points: 30, bounds: {{l: ..5, r: 3..10}}, require: l != r}}
  full: {{points: 70, needs: small, scoring: sum}}
""").groups
    assert (small.name, small.points, small.aggregation) == ("small", 30, Aggregation.PASS_FAIL)
    assert (full.needs, full.aggregation) == (("small",), Aggregation.SUM)
    pairs = [(l, r) for l in range(12) for r in range(12)]  # noqa: E741
    inside = [pair for pair in pairs if not violation(small.spec.input, dict(zip("lr", pair, strict=True)))]
    assert inside == [(low, high) for low, high in pairs if 1 <= low <= 5 and 3 <= high <= 10 and low < high]
    assert violation(full.spec.input, {"l": 99, "r": 100}) is None


def test_groups_narrow_every_kind_of_field(load):
    (group,) = load("""
        input:
          - {s: {string: 1..9}, w: [A, B], x: 0.0..9.0, a: {list: 2, of: 0..9}}
          - g: {grid: [2, 2], of: 0..9}
          - c: {grid: [2, 2], chars: ".#S"}
          - t: {tree: 2, weight: 1..9}
          - r: {repeat: 2, of: [k: 1..9]}
        groups:
          - points: 1
            bounds: {s: {string: 2, chars: ab}, w: A, x: 0..0.5, a: 0..1, g: 0..2, c: ".S", t: 1, k: 1..3}
    """).groups
    s, w, x, a, g, c, t, r = group.spec.input.fields
    ranges = [s.length, x.range, a.element.range, g.range, t.weight, r.block.fields[0].range]
    assert [bounds(one, {}) for one in ranges] == [(2, 2), (0, 0.5), (0, 1), (0, 2), (1, 1), (1, 3)]
    assert (s.chars, w.words, c.chars) == ("ab", ("A",), ".S")


def test_a_folder_of_tests_is_a_group(load):
    files = {f"tests/{name}.{end}": "" for name in ("easy/1", "hard/1") for end in ("in", "ans")}
    problem = load("groups: {easy: {points: 1}, hard: {points: 2}}", files)
    assert [(test.name, test.groups) for test in problem.tests] == [
        ("tests/easy/1", ("easy",)),
        ("tests/hard/1", ("hard",)),
    ]
    with pytest.raises(ProblemError, match='"other" has no tests'):
        load("groups: {other: {points: 1}}", files)


@pytest.mark.parametrize(
    ("input", "answer", "name"),
    [
        ("{}.in", "{}.out", "{}"),
        ("{}.in", "{}.ans", "{}"),
        ("{}.IN", "{}.OUT", "{}"),
        ("input{}.txt", "output{}.txt", "{}"),
        ("in_{}.txt", "out_{}.txt", "{}"),
        ("{}.in.txt", "{}.ans.txt", "{}"),
        ("case{}_input.txt", "case{}_expected.txt", "case{}"),
        ("sum.in.{}", "sum.out.{}", "sum.{}"),
        ("all-in-{}.in", "all-in-{}.ans", "all-in-{}"),
        ("input/input{}.txt", "output/output{}.txt", "{}"),
        ("in/{}.txt", "out/{}.txt", "{}"),
        ("big/{}.in", "big/{}.ans", "big/{}"),
        ("{}/input.txt", "{}/output.txt", "{}"),
        ("{}", "{}.a", "{}"),
    ],
)
def test_tests_are_paired_in_natural_order(load, root, input, answer, name):
    files = {f"tests/{pattern.format(number)}": "" for pattern in (input, answer) for number in (10, 2, 1)}
    clutter = dict.fromkeys(
        ["tests/.DS_Store", "tests/README.txt", "tests/__MACOSX/._1.in", "tests/1.in~"], ""
    )
    tests = load("", files | clutter).tests
    assert [(test.name, test.input, test.answer) for test in tests] == [
        (f"tests/{name.format(n)}", root / "tests" / input.format(n), root / "tests" / answer.format(n))
        for n in (1, 2, 10)
    ]


def test_samples_come_first_and_a_reference_fills_in_answers(load):
    tests = load(INPUT, {**PROGRAMS, "tests/a.in": "", "samples/1.in": "", "samples/1.ans": ""}).tests
    assert [(test.name, test.sample, bool(test.answer)) for test in tests] == [
        ("sample/1", True, True),
        ("tests/a", False, False),
    ]


def test_main_is_the_first_reference_and_folders_are_programs(load):
    names = ["brute.cpp", "Main.java", "multi/a.c", "notes.md", "common.h", "a.out", "__pycache__/main.pyc"]
    references = load(INPUT, {f"reference/{name}": "" for name in names}).references
    assert [one.path.name for one in references] == ["Main.java", "brute.cpp", "multi"]


def test_the_only_reference_may_have_any_name(load):
    assert [one.path.name for one in load(INPUT, {"reference/solve.cpp": ""}).references] == ["solve.cpp"]


def test_statements_are_found_by_language(load):
    statements = load(
        INPUT, {**PROGRAMS, "statement.de.md": "", "statement.md": "", "statement.zh-CN.md": ""}
    ).statements
    assert list(statements) == ["en", "de", "zh-CN"]


@pytest.mark.parametrize(
    ("cwd", "folder"), [(".", "problems/sum"), ("problems", "sum"), ("problems/sum", ".")]
)
def test_variants_are_found_from_any_working_folder(load, tmp_path, monkeypatch, cwd, folder):
    load()
    names = ["wrong_answer/b.py", "accepted/a10.py", "accepted/a2.py", "accepted/.gitkeep", "README.md"]
    write(tmp_path / "solutions" / "sum", dict.fromkeys(names, ""))
    monkeypatch.chdir(tmp_path / cwd)
    assert [(one.program.path.name, one.verdicts) for one in load_problem(Path(folder)).variants] == [
        ("a2.py", {Verdict.AC}),
        ("a10.py", {Verdict.AC}),
        ("b.py", {Verdict.WA}),
    ]


def test_a_misnamed_folder_is_never_passed_over_in_silence(load):
    with pytest.raises(ProblemError, match=r'"reference\.py" is not used: the judge looks in reference/'):
        load(INPUT, {"reference.py": ""})
    assert '"test" is not used: the judge looks in tests/' in load(INPUT, {**PROGRAMS, "test/1.in": ""}).notes


@pytest.mark.parametrize("name", ["problem.yml", "problem.yaml.txt"])
def test_a_misnamed_spec_is_pointed_out(tmp_path, name):
    with pytest.raises(ProblemError, match=f'Rename "{name}"'):
        load_problem(write(tmp_path, {name: INPUT}))


FULL = f"""{EVERY_KIND}
limits: {{time: 1s, languages: {{python: {{time_factor: 2}}}}}}
output: [answers: {{repeat: cases, of: [z: 0..k, y: float]}}]
checker: {{compare: [unordered-lines], floats: 1e-6}}
generators: [tools/gen.py 5]
validators: [{{testlib: check.cpp}}]
groups: [{{points: 5, bounds: {{n: 1..3, x: 0..1, word: 2, maze: ".", b: 1..n/2}}, require: prime(n)}}]
"""
PATCHES = [
    *'[]{}(),"-.^/0n \n',
    "",
    "[]",
    "{}",
    "~",
    "..",
    "1e999",
    "10^400",
    "0.5",
    "int",
    "cases",
    "maze",
    '"\\0"',
]


def test_a_damaged_spec_loads_or_gets_a_located_error(load):
    assert len(load(FULL).groups) == 1
    tokens, dice = re.findall(r"\w+|\W", FULL), random.Random(1)
    for _ in range(400):
        start = dice.randrange(len(tokens))
        text = "".join([*tokens[:start], dice.choice(PATCHES), *tokens[start + dice.randrange(4) :]])
        try:
            load(text, {})
        except ProblemError as error:
            assert error.location.line or "the problem has no" in error.message, text
