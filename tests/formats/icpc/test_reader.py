import re

import pytest
from support import write_files
from support.configured import load_package
from support.packages import MODERN, RIGHT, cases, package_files

from judge.formats.icpc import is_package
from judge.formats.icpc.package import glob_pattern
from judge.model.checker import Comparison
from judge.model.errors import ProblemError
from judge.model.groups import Aggregation, Group
from judge.model.limits import MIB
from judge.model.problem import Timing

SCORING = MODERN + "type: scoring\n"


def test_native_problem_is_not_a_package(package, tmp_path):
    native = write_files(tmp_path / "native", {"problem.yaml": "", "samples/1.in": "", "statement/a.png": ""})
    assert is_package(package())
    assert not is_package(native)
    assert not is_package(tmp_path / "missing")


def test_tests_come_in_lexicographic_order(load):
    problem = load(files=cases("secret", 9, 10) | cases("secret/5", 1) | {"data/secret/.hidden.in": ""})
    assert [test.name for test in problem.tests] == ["sample/2", "secret/10", "secret/5/1", "secret/9"]
    assert [test.sample for test in problem.tests] == [True, False, False, False]
    assert problem.notes == ()


@pytest.mark.parametrize(
    ("metadata", "files", "cpu_ms"),
    [
        (MODERN + "limits: {time_limit: 1.1}", {}, 1100),
        ("", {".timelimit": "2.5\n"}, 2500),
        ("", {"domjudge-problem.ini": "name = 'A'\ntimelimit='4'\n"}, 4000),
    ],
)
def test_stated_time_limit_is_used(load, metadata, files, cpu_ms):
    problem = load(metadata, files)
    assert (problem.limits.cpu_ms, problem.timing) == (cpu_ms, None)


@pytest.mark.parametrize(
    ("metadata", "timing"),
    [
        ("", Timing(5)),
        ("limits: {time_multiplier: 3}", Timing(3)),
        (MODERN, Timing(2)),
        (MODERN + "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 4}}", Timing(4, 250)),
    ],
)
def test_each_version_has_its_rule_for_a_missing_time_limit(load, metadata, timing):
    assert load(metadata).timing == timing


def test_sizes_are_in_mebibytes(load):
    limits = load("limits: {memory: 64, output: 1}").limits
    assert (limits.memory_bytes, limits.output_bytes) == (64 * MIB, MIB)


def test_legacy_flags_add_up_and_are_inherited(load):
    settings = {"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 1e-3"}
    sample, deep = load("validator_flags: case_sensitive", cases("secret/a/b", 1) | settings).tests
    assert sample.settings.comparison == Comparison()
    assert deep.settings.comparison == Comparison(absolute=1e-3, relative=1e-3)


def test_a_tests_own_settings_replace_its_groups(load):
    files = cases("secret", 1, 2) | {
        "output_validator/check.py": RIGHT,
        "data/secret/test_group.yaml": "output_validator_args: [a b]\ninput_validator_args: {v.py: [x]}",
        "data/secret/2.yaml": "output_validator_args: [c]\nargs: ['007']",
    }
    _, first, second = load(MODERN, files).tests
    assert (first.settings.checker_args, first.validator_args) == (("a b",), {"v": ("x",)})
    assert (second.settings.checker_args, second.settings.program_args) == (("c",), ("007",))
    assert second.validator_args == {"": ("007",), "v": ("x", "007")}


@pytest.mark.parametrize(
    ("metadata", "file"),
    [
        ("validation: custom interactive", "output_validators/v/a.py"),
        (MODERN + "type: [interactive]", "output_validator/a.py"),
        ("problem_format_version: 2023-07-draft\ntype: interactive", "output_validator/v/a.py"),
    ],
)
def test_interactor_is_found_and_its_inputs_are_not_shown(load, metadata, file):
    problem = load(metadata, {file: RIGHT})
    assert problem.checker.interactor.program.path == (problem.root / file).parent
    assert not problem.tests[0].sample


def test_groups_of_2025_09(load):
    files = cases("secret/a", 1) | cases("secret/b/deep", 3)
    files["data/secret/a/test_group.yaml"] = "max_score: {{easy}}"
    files["data/secret/b/test_group.yaml"] = "max_score: 70\nscore_aggregation: min\nrequire_pass: secret/a"
    problem = load(SCORING + "constants: {easy: 30}", files)
    assert problem.groups == (Group("secret/a", 30), Group("secret/b", 70, Aggregation.MIN, ("secret/a",)))
    assert [test.groups for test in problem.tests] == [
        ("sample",),
        ("secret", "secret/a"),
        ("secret", "secret/b"),
    ]


def test_legacy_maximum_comes_from_the_accept_scores(load):
    files = cases("secret/a", 1, 3) | cases("secret/b", 4, 5)
    files["data/testdata.yaml"] = "accept_score: 10\ngrader_flags: ignore_sample"
    files["data/secret/b/testdata.yaml"] = "grader_flags: max min"
    problem = load("type: scoring", files)
    assert [group.points for group in problem.groups] == [20, 10]
    assert problem.package_scoring.total.points == 30


def test_constants_reach_statements_and_included_files_but_not_tests(load):
    files = {
        "statement/problem.en.md": "At most {{n}}, or ${{n.tex}}$. {{other}}{{nextsample}}",
        "statement/problem.sv.tex": r"\constant{n.tex}",
        "statement/picture.png": "picture",
        "include/python3/limit.py": "N = {{n}}",
        "data/sample/2.in": "{{n}}",
    }
    problem = load(MODERN + "constants: {n: {value: 1000, tex: 10^3}}", files)
    assert [path.read_text() for path in problem.statements.values()] == [
        "At most 1000, or $10^3$. {{other}}",
        "10^3",
    ]
    assert problem.statements["en"].with_name("picture.png").exists()
    assert problem.included["python"][0].data == b"N = 1000"
    assert problem.tests[0].input.read_text() == "{{n}}"


def test_title_falls_back_on_the_statement(load):
    assert load("", {"problem_statement/problem.tex": r"\problemname{From TeX}"}).title == "From TeX"


@pytest.mark.parametrize(
    ("metadata", "files", "named"),
    [
        ("", {"input_validators/a.ctd": "EOF"}, "input_validators/a.ctd"),
        (
            "",
            {"submissions/accepted/a.hs": "main = print 1"},
            "lacks are left out: submissions/accepted/a.hs",
        ),
        ("", {"submissions/accepted/a.py": "#!/usr/bin/env python2\nprint 1"}, "submissions/accepted/a.py"),
        ("", {"submissions/odd/a.py": RIGHT}, "not judged: submissions/odd/a.py"),
        ("", {"output_validators/a.py": RIGHT}, "not used: output_validators/a.py"),
        ("", {"problem_statement/problem.en.pdf": ""}, "PDF statements"),
        ("type: scoring", {"data/secret/testdata.yaml": "grading: custom"}, "custom graders"),
        ("limits: {code: 1}", {}, "limits.code"),
        ("validator_flag: x", {}, "validator_flag in problem.yaml"),
        (MODERN + "type: submit-answer", {}, "submit-answer"),
        (MODERN + "languages: [cpp]", {}, "allows only: cpp"),
        (MODERN, {"static_validator/a.py": ""}, "static validators"),
        (MODERN, {"data/secret/5.files/x.in": ""}, "data/secret/5.files"),
        (MODERN, {"data/invalid_output/1.in": ""}, "data/invalid_output"),
    ],
)
def test_what_is_not_supported_is_named(load, metadata, files, named):
    (note,) = load(metadata, files).notes
    assert named in note


@pytest.mark.parametrize(
    ("metadata", "files", "message"),
    [
        ("problem_format_version: 2099-01", {}, 'problem.yaml:1:25: unknown format version "2099-01"'),
        ("type: scorin", {}, 'Did you mean "scoring"?'),
        ("limits: {memory: 0}", {}, "more than 0"),
        ("validation: custom", {}, "none in output_validators/"),
        ("validator_flags: float_tolerance", {}, "needs a number"),
        ("validator_flags: case_insensitive", {}, 'no flag "case_insensitive"'),
        ("type: scoring", {"data/testdata.yaml": "range: 100"}, "two numbers"),
        (SCORING, cases("secret/a", 1) | {"data/secret/a/test_group.yaml": ""}, "needs a max_score"),
        (SCORING, {"data/secret/a/test_group.yaml": "max_score: 1"}, "5.in: this test is in no group"),
        (SCORING, {"data/secret/test_group.yaml": "require_pass: secret"}, "unknown earlier group"),
        (MODERN, {"submissions/submissions.yaml": "accepted: {permitted: [OK]}"}, 'unknown verdict "OK"'),
        (MODERN, {"submissions/submissions.yaml": "a/**: {}"}, "submissions.yaml:1:1"),
    ],
)
def test_broken_package_is_a_clear_error(load, metadata, files, message):
    with pytest.raises(ProblemError, match=re.escape(message)):
        load(metadata, files)


@pytest.mark.parametrize(("target", "message"), [("..", "a folder that holds it"), ("gone", "is missing")])
def test_bad_link_in_a_folder_is_a_clear_error(package, tmp_path, target, message):
    root = package()
    (root / "data/secret/link").symlink_to(target)
    with pytest.raises(ProblemError, match=message):
        load_package(root, tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_read_the_same(tmp_path, encoding):
    files = package_files("name: Två\nlimits:\n  memory: 64\n", {".timelimit": "2\n"})
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    problem = load_package(write_files(tmp_path / "p", saved), tmp_path)
    assert (problem.title, problem.limits.cpu_ms, problem.limits.memory_bytes) == ("Två", 2000, 64 * MIB)
    assert problem.notes == ()


@pytest.mark.parametrize(
    ("glob", "name", "matches"),
    [
        ("secret/*-hard", "secret/1-hard", True),
        ("secret/*-hard", "secret/a/1-hard", False),
        ("a.{py,c{,pp}}", "a.cpp", True),
        ("a.{py, c}", "a.c", True),
        ("a.py", "axpy", False),
    ],
)
def test_glob(glob, name, matches):
    assert bool(re.fullmatch(glob_pattern(glob), name)) is matches
