"""Polygon packages. The task is to print twice the number that is read."""

import json
import zipfile

import pytest
from support import judge_cli, judge_file, write
from support.packages import RIGHT, WRONG

from judge.report.html.latex import to_markdown

CHECKER = """import sys
output, answer = (open(name).read().split() for name in sys.argv[-2:])
sys.exit(0 if output == answer else "wrong answer differs")
"""
VALIDATOR = """import sys
most = 9 if sys.argv[1:] == ["--testset", "tests", "--group", "small"] else 99
sys.exit(0 if int(input()) <= most else 3)
"""
FILES = {
    "files/check.py": CHECKER,
    "files/val.py": VALIDATOR,
    "files/gen.py": "import sys\nprint(len(sys.argv[1]) if ' ' in sys.argv[1] else sys.argv[1])\n",
    "files/plus.py": "print(int(input()) + 1)\n",
    "files/many.py": "print('noise')\nfor n in 4, 5: open(f'{n:02}', 'w').write(f'{n * 10}\\r\\n')\n",
    "solutions/main.py": RIGHT,
    "tests/01": b"2\r\n",
}
SAMPLE = '<test method="manual" sample="true"/>'


def source(path, kind="python.3"):
    return f'<source path="{path}" type="{kind}"/>'


def solution(tag, name, more="", kind="python.3"):
    return f'<solution tag="{tag}">{source(f"solutions/{name}", kind)}{more}</solution>'


def generated(command, attributes=""):
    return f'<test cmd="{command}" method="generated" {attributes}/>'


def package(folder, tests=SAMPLE, groups="", solutions="", files=None, **parts):
    parts = {"judging": "", "assets": "", "resources": "", "own_tests": "", "main": "main.py", **parts}
    programs = "".join(
        f"<executable>{source(f'files/{name}.py')}</executable>" for name in ("gen", "plus", "many")
    )
    xml = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice">
<names><name language="russian" value="Дважды"/></names>
<judging {parts["judging"]}><testset name="tests">
<time-limit>4000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{tests}</tests>
<groups>{groups}</groups>
</testset></judging>
<files><resources>{parts["resources"]}</resources><executables>{programs}</executables></files>
<assets><checker type="testlib">{source("files/check.py")}</checker>{parts["assets"]}
<validators><validator>{source("files/val.py")}<testset>
<input-path-pattern>files/own/%02d</input-path-pattern><tests>{parts["own_tests"]}</tests>
</testset></validator></validators>
<solutions>{solutions}{solution("main", parts["main"])}</solutions></assets>
</problem>"""
    return write(folder / "twice", {**FILES, "problem.xml": xml, **(files or {})})


def run(root, program, *words, name="mine.py"):
    write(root.parent, {name: program})
    done = judge_cli("run", root.name, name, "--json", "out.json", *words, cwd=root.parent)
    assert done.returncode in (0, 1), done.stderr
    return json.loads((root.parent / "out.json").read_text())["submissions"][0]


def test_missing_tests_come_from_generators_pipelines_and_written_files(tmp_path):
    commands = ["gen &quot;a b c&quot;", "gen 6 | plus", "many", "many"]
    root = package(tmp_path, SAMPLE + "".join(map(generated, commands)))
    result = run(root, "n = int(input())\nprint(2 * n if n in (2, 5, 7, 40, 50) else 0)")
    assert [(case["name"], case["verdict"]) for case in result["cases"]] == [
        (f"tests/0{number}", "AC") for number in range(1, 6)
    ]


def test_a_full_package_in_a_zip_keeps_its_own_tests_and_answers(tmp_path):
    root = package(tmp_path, SAMPLE + generated("gen 7"), files={"tests/02": "3\n", "tests/02.a": "5\n"})
    with zipfile.ZipFile(tmp_path / "twice-3$linux.zip", "w") as archive:
        for path in root.rglob("*"):
            archive.write(path, path.relative_to(root))
    assert run(tmp_path / "twice-3$linux.zip", WRONG)["verdict"] == "AC"


def test_solutions_must_get_their_tags_verdicts(tmp_path):
    tests = SAMPLE + generated("gen 5", 'group="small"') + generated("gen 50", 'group="large"')
    extra = '<extra-tags><extra-tag group="%s" tag="accepted"/></extra-tags>'
    solutions = [
        solution("wrong-answer", "capped.py", extra % "small"),
        solution("rejected", "wrong.py", extra % "small"),
        solution("time-limit-exceeded-or-accepted", "main.py"),
        solution("do-not-run", "wrong.py"),
        solution("accepted", "old.py", kind="python.2"),
    ]
    files = {"solutions/capped.py": "print(2 * min(9, int(input())))", "solutions/wrong.py": WRONG}
    package(tmp_path, tests, solutions="".join(solutions), files=files | {"solutions/old.py": "print 1"})
    done = judge_cli("check", "twice", cwd=tmp_path)
    assert done.returncode == 1 and "3 programs as expected, 1 not" in done.stdout
    assert "expected only AC in the group small, but got WA on tests/02" in done.stdout
    assert "solutions/old.py" in done.stderr and '"do-not-run"' in done.stderr


def test_groups_score_by_their_policy_and_dependencies(tmp_path):
    places = [(3, "last", 40), (4, "small", 10), (5, "small", 0), (20, "each", 15), (30, "each", 35)]
    tests = SAMPLE + "".join(generated(f"gen {n}", f'group="{name}" points="{p}.0"') for n, name, p in places)
    groups = """<group name="each" points-policy="each-test"/>
    <group name="small" points="10.0" points-policy="complete-group"/>
    <group name="last" points-policy="complete-group">
    <dependencies><dependency group="small"/></dependencies></group>"""
    root = package(tmp_path, tests, groups)
    for wrong_on, score in (((), 100), ((20,), 85), ((30,), 65), ((5,), 50), ((3, 2), 60)):
        result = run(root, f"n = int(input())\nprint(0 if n in {wrong_on} else 2 * n)")
        assert (result["score"], result["max_score"]) == (score, 100)


@pytest.mark.parametrize(("judging", "score"), [("", 5), ('treat-points-from-checker-as-percent="true"', 1)])
def test_a_checkers_points_are_the_tests_own_or_a_percentage(tmp_path, judging, score):
    checker = "import sys\nprint('points 5', file=sys.stderr)\nsys.exit(7)\n"
    root = package(
        tmp_path, generated("gen 5", 'points="20"'), files={"files/check.py": checker}, judging=judging
    )
    assert run(root, RIGHT)["score"] == score


def test_validators_get_the_group_and_must_reject_their_invalid_tests(tmp_path):
    own = '<test verdict="invalid"/><test verdict="valid"/><test verdict="invalid"/>'
    files = {"files/own/01": "100\n", "files/own/02": "1\n", "files/own/03": b"1\r\n"}
    package(tmp_path, SAMPLE + generated("gen 50", 'group="small"'), files=files, own_tests=own)
    done = judge_cli("check", "twice", cwd=tmp_path)
    assert done.stderr.count("error: ") == 2
    assert "files/own/03: this input must be invalid" in done.stderr
    assert "tests/02: invalid test: val.py --testset tests --group small rejects it" in done.stderr


def test_the_interactor_writes_the_answers_that_the_checker_compares(tmp_path):
    interactor = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], "w").write(input())
"""
    assets = f"<interactor>{source('files/talk.py')}</interactor>"
    root = package(tmp_path, SAMPLE + generated("gen 5"), files={"files/talk.py": interactor}, assets=assets)
    assert run(root, RIGHT)["verdict"] == "AC"
    assert [case["verdict"] for case in run(root, WRONG)["cases"]] == ["AC", "WA"]


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_a_solution_may_use_the_files_that_the_package_names(tmp_path, isolation):
    root = package(tmp_path, SAMPLE + generated("gen 5"), judging='input-file="in.txt" output-file="out.txt"')
    program = """#include <stdio.h>
int main(void) { int n; freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);
scanf("%d", &n); printf("%d\\n", 2 * n); }"""
    assert run(root, program, "--isolation", isolation, name="mine.c")["verdict"] == "AC"


def test_a_grader_is_built_with_each_solution(tmp_path):
    resource = '<file for-types="c.*" path="files/%s"><assets><asset name="solution"/></assets></file>'
    files = {
        "files/twice.h": "int twice(int);\n",
        "files/grader.c": '#include <stdio.h>\n#include "twice.h"\n'
        'int main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n',
        "solutions/main.c": "int twice(int n) { return 2 * n; }\n",
    }
    root = package(
        tmp_path, files=files, main="main.c", resources=resource % "twice.h" + resource % "grader.c"
    )
    assert run(root, '#include "twice.h"\nint twice(int n) { return n + n; }', name="a.c")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"tests": SAMPLE * 2}, 'problem.xml:7:45: the package has no "tests/02", and no command makes it'),
        ({"tests": SAMPLE + generated("gem 1")}, 'no generator "gem"'),
        ({"tests": SAMPLE + generated("gen")}, 'the generator "gen" fails on tests/02'),
        ({"tests": SAMPLE + generated("many", 'from-file="9"')}, 'writes no file "9"'),
        ({"tests": "<test"}, "problem.xml:7:13: bad XML"),
        ({"main": "../../secret.py"}, "is not inside the package"),
        ({"judging": 'run-count="2"'}, "run a solution twice"),
        ({"files": {"problem.xml": "<problem><judging/></problem>"}}, "not the problem.xml of a Polygon"),
    ],
)
def test_a_broken_package_names_the_cause(tmp_path, parts, message):
    package(tmp_path, **parts)
    done = judge_cli("check", "twice", cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr


def test_a_statement_has_its_sections_and_no_markup_of_the_template():
    text = to_markdown(
        r"\begin{problem}{Twice}{standard input}{standard output}{1 second}{256 megabytes} Double \t{n}."
        r"\InputFile One number. \Examples \begin{example}\exmpfile{example.01}{example.01.a}\end{example}"
        r"\end{problem}"
    )
    assert " ".join(text.split()) == "Double <code>n</code>&#46; ## Input One number&#46;"


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["task.yaml", "statement/statement.pdf"], "this is a CMS task"),
        (["init.yml"], "this is a DMOJ problem"),
        (["info.toml", "sol/correct.cpp"], "this is a Library Checker problem"),
        (["config.yml", "prog/abc.cpp"], "this is a Sinol (SIO2) package"),
        (["contest.xml", "problems/a/problem.xml"], "a whole Polygon contest"),
    ],
)
def test_another_known_format_is_refused_by_name(tmp_path, names, message, as_zip):
    write(tmp_path / "other", dict.fromkeys(names, ""))
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        for name in names:
            archive.writestr(f"other/{name}", "")
    done = judge_cli("check", "other.zip" if as_zip else "other", cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.parametrize("has_grader", [False, True])
def test_students_can_run_an_export_of_a_package(tmp_path, has_grader):
    right, resources, files = RIGHT, "", {}
    if has_grader:
        right = "def twice(n):\n    return 2 * n\n"
        resources = '<file path="files/main.py"><assets><asset name="solution"/></assets></file>'
        grader = "from solution import twice\nprint(twice(int(input())))\n"
        files = {"files/main.py": grader, "solutions/main.py": right}
    package(tmp_path, resources=resources, files=files)
    done = judge_cli("export", "twice", "--format", "student", "--out", "handout", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert run(tmp_path / "handout", right)["verdict"] == "AC"


def test_an_exported_statement_needs_no_template_and_has_its_language_code(tmp_path):
    statement = (
        r"\begin{problem}{\bf{Twice}}{standard input}{standard output}{1 second}{256 megabytes} Double \t{n}."
        r" \InputFile One. \Example \begin{example}\exmpfile{a}{b}\end{example} \Note None. \end{problem}"
    )
    root = package(tmp_path, files={"statements/problem.tex": statement})
    listed = '<statement language="indonesian" path="statements/problem.tex" type="application/x-tex"/>'
    xml = (root / "problem.xml").read_text().replace("<files>", f"<statements>{listed}</statements><files>")
    write(root, {"problem.xml": xml})
    done = judge_cli("export", "twice", "--format", "icpc", "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert " ".join((tmp_path / "out/statement/problem.id.tex").read_text().split()) == (
        r"\problemname{Дважды} Double \texttt{n}. \section*{Input} One. \section*{Note} None."
    )


@pytest.mark.parametrize(
    ("attribute", "worth", "given"),
    [("", 1.0, 0.5), ('treat-points-from-checker-as-percent="true"', 100.0, 50)],
)
def test_an_interactors_points_count_although_the_checker_says_ok(judge, tmp_path, attribute, worth, given):
    files = {
        "tests/01": "4\n",
        "tests/01.a": "8\n",
        "check.py": "import sys\nprint('ok', file=sys.stderr)",
        "ask.py": f"import sys\ninput()\nopen(sys.argv[2], 'w')\n"
        f"print('points {given}', file=sys.stderr)\nsys.exit(7)",
        "problem.xml": f"""<problem short-name="p"><judging {attribute}><testset name="tests">
            <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test method="manual" points="{worth}"/></tests></testset></judging><assets>
            <checker><source path="check.py" type="python.3"/></checker>
            <interactor><source path="ask.py" type="python.3"/></interactor></assets></problem>""",
    }
    program = write(tmp_path, {"a.py": "print(8)"}) / "a.py"
    assert judge_file(judge, write(tmp_path / "p", files), program).score == given
