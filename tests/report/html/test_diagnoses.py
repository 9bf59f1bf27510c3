"""Each kind of failure has its own input, and a timeout says whether the program is endless or slow."""

import json
from dataclasses import replace

import pytest
from support import judge_cli, write

from judge.judging.visibility import student_view
from judge.model.cases import Origin
from judge.model.codec import from_data
from judge.model.growth import Growth, GrowthPoint
from judge.model.results import Results
from judge.report.html.pages import write_report
from judge.report.student_text import summary_text

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SECRET = 987
FILES = {
    "p/problem.yaml": "limits: {time: 300ms, languages: {others: {extra_memory: 32MiB}}}\n"
    "input: [n: 1..20000, a: {list: n, of: 0..999}]\n",
    "p/tests.lock.yaml": "format: 1\ntests: {}\n",
    "p/reference/main.py": f"{READ}print(sum(a))",
    "p/samples/1.in": "3\n1 2 3\n",
    "p/tests/one.in": f"1\n{SECRET}\n",
    "p/tests/two.in": f"2\n{SECRET} {SECRET}\n",
    "p/tests/large.in": "20000\n" + "5 " * 19999 + "5\n",
    "class/three.py": f"{READ}if n == 1: a[a[0] + 1]\nwhile n == 2:\n    a[0] += 1\nprint(sum(a) + (n == 3))",
    "class/slow.py": f"{READ}for i in range(n):\n    for j in range(i): pass\nprint(sum(a))",
    "class/secret.py": f"{READ}print(sum(a) // (a != [{SECRET - 1} + 1]))",
    "class/colon.py": f"{READ}if n > 0\n    print('<b>')",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("diagnoses"), FILES)
    done = judge_cli("grade", "p", "class", "--out", "out", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def results(out):
    document = from_data(Results, json.loads((out / "results.json").read_text()))
    return {each.student.id: each for each in document.submissions}


def test_each_kind_of_failure_has_its_own_input_and_line(page, out):
    page.goto((out / "students/three.html").as_uri())
    cards = {
        card.locator(".evidence .notice b").inner_text(): card
        for card in page.locator(".counterexample").all()
    }
    assert cards.keys() == {"Wrong answer:", "Run-time error:", "Time limit exceeded:"}
    assert "Line 3 of three.py" in cards["Run-time error:"].inner_text()
    assert "asks for index 1 of a list of 1" in cards["Run-time error:"].inner_text()
    assert "Line 4 of three.py: The program stays in this loop" in cards["Time limit exceeded:"].inner_text()
    assert [each.get_attribute("data-line") for each in page.locator(".source .found").all()] == ["3", "4"]
    assert "PyPy" not in page.content() and page.locator("#growth").count() == 0
    assert str(SECRET + 1) not in page.inner_text("main") and str(SECRET) not in page.inner_text("main")


@pytest.mark.parametrize("width", [1280, 360])
def test_a_slow_program_sees_its_time_beside_the_references(page, out, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((out / "students/slow.html").as_uri())
    assert "too slow on large inputs" in page.inner_text("main") and "PyPy" in page.inner_text("main")
    assert "and the reference takes" in page.inner_text("#growth")
    own, theirs = (
        page.locator(f".plot .{each} polyline").bounding_box() for each in ("program", "reference")
    )
    assert own["y"] < theirs["y"] and page.locator(".plot .stopped").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_report_on_one_program_has_its_further_failures_and_its_plot(page, out, results, tmp_path):
    document = from_data(Results, json.loads((out / "results.json").read_text()))
    only = replace(results["three"], growth=results["slow"].growth)
    page.goto(write_report(replace(document, submissions=(only,), classroom=None), tmp_path).as_uri())
    assert (page.locator(".counterexample").count(), page.locator("#growth").count()) == (3, 1)


def test_a_crash_on_a_hidden_test_gets_a_fixed_sentence_and_no_line(page, out):
    page.goto((out / "students/secret.html").as_uri())
    assert "The program divides by zero (ZeroDivisionError)" in page.inner_text("#tests")
    assert page.locator(".diagnosis, .found").count() == 0 and str(SECRET) not in page.inner_text("main")


def test_a_compile_error_heads_the_page(page, out):
    page.goto((out / "students/colon.html").as_uri())
    assert page.locator(".diagnosis p").all_inner_texts() == [
        "Line 3 of colon.py: A line that starts with if must end with a colon.",
        "What to try: Add : at its end.",
    ]


def test_the_text_for_gradescope_says_what_the_page_does(results):
    text = {name: summary_text(student_view(each, ["sample/1"], False)) for name, each in results.items()}
    assert text["three"].count("It also fails in another way") == 2 and "stays in this loop" in text["three"]
    assert results["slow"].growth.summary in text["slow"] and "Add `:` at its end" in text["colon"]
    assert "divides by zero" in text["secret"] and str(SECRET) not in "".join(text.values())


def test_nothing_that_was_made_on_a_hidden_test_is_in_a_students_view(results):
    slow, three = results["slow"], results["three"]
    others = tuple(replace(each, origin=Origin.HIDDEN) for each in three.other_counterexamples)
    hidden = replace(three, other_counterexamples=others, growth=replace(slow.growth, origin=Origin.HIDDEN))
    view = student_view(hidden, ["sample/1"], False)
    assert (view.other_counterexamples, view.growth, view.all_findings) == ((), None, ())


@pytest.mark.parametrize(
    ("times", "says"),
    [
        (
            [5, 25, 85, 325, 1285],
            "the program takes about 4 times as long, and the reference about twice as long",
        ),
        ([5, 25, 85, 325, 640], "about 4 times as long"),
        ([5, 5, 6, 6, 900], "When n is 1,600, the program takes 900 ms"),
    ],
)
def test_the_growth_is_put_into_words(times, says):
    points = tuple(GrowthPoint(100 << step, 10 * 2**step - 9, ms) for step, ms in enumerate(times))
    assert says in Growth("n", points, Origin.SEARCH).summary
