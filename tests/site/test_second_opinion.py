"""A wrong reference on the site: the class disputes its answer, and the teacher settles it."""

import html
import io
import re
import zipfile

import pytest
from support import with_locked_tests, write
from support.sites import Site, eventually

READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = {
    "ann": READ + "print(max(a))",
    "bob": READ + "print(sorted(a)[-1])",
    "cy": READ + "print(-min(-x for x in a))",
}
FROM_ZERO = READ + "print(max(0, *a))"
ROSTER = "id,name\nann,Ann\nbob,Bob\ncy,Cy\ndi,Di\ned,Ed\n"


def wrong_problem(folder, yaml=""):
    files = {
        "problem.yaml": "input: [n: 1..9, a: {list: n, of: -9..9}]\n" + yaml,
        "reference/main.py": FROM_ZERO,
        "samples/1.in": "2\n1 5\n",
        "samples/1.ans": "5\n",
    }
    with_locked_tests(write(folder, files), "3\n4 -1 2\n", "4\n-3 -2 -7 -5\n")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disputes")
    wrong_problem(folder / "course/problems/best", "scoring: share")
    wrong_problem(folder / "course/problems/last", "scoring: pass-fail")
    write(folder / "course", {"hw.yaml": "problems: [best]", "exam.yaml": "problems: [last]\ncounts: last"})
    with Site(folder, folder / "course", roster=ROSTER) as site:
        yield site


@pytest.fixture(scope="module")
def teacher(site):
    return site.signed_in("teacher")


def waiting(teacher, assignment):
    return {login for login, score in teacher.scores(assignment).items() if score == "attention"}


def rejudge(teacher, assignment, problem):
    """Returns the preview that was applied."""
    here = f"/class/{assignment}/rejudge/{problem}/"
    teacher.post(f"{here}start")
    page = eventually(lambda: '"stamp"' in (text := teacher.get(here).text) and text)
    assert teacher.post(f"{here}apply", {"stamp": re.search('"stamp" value="(.*?)"', page)[1]}).status == 302
    return page


def test_a_dispute_stands_until_the_reference_is_mended_and_the_problem_rejudged(site, teacher):
    ann = site.signed_in("ann")
    number = ann.submit("best", RIGHT["ann"]).json["id"]
    ann.judged("best", READ + "print(max(a[::-1]))")  # she is still one witness
    ann.judged("best", READ + "print(a[0])")  # and a guess does not take back her answer
    for login, source in (RIGHT | {"di": FROM_ZERO, "ed": READ + "print(min(a))"}).items():
        site.api(login).judged("best", source)
    eventually(lambda: waiting(teacher, "hw") == set(RIGHT))
    assert "3 unlike programs" in teacher.grades("hw")["bob"]["note"]
    page = teacher.get("/class/hw/").text
    assert re.findall(r"(?s)<pre.*?>\n(.*?)</pre>", page) == ["1\n-1\n", "0\n", "-1\n"]
    assert page.count("gives the other answer above") == 3 and "If the reference is wrong" in page
    own = html.unescape(teacher.get(f"/class/hw/students/{teacher.number_of('ann')}/").text)
    assert 'answer "-1", not "0", to the input "1 / -1"' in own

    for path in (
        "/",
        "/problems/hw/best/",
        f"/attempts/{number}/",
        f"/attempts/{number}/progress",
        f"/api/submissions/{number}",
    ):
        reply = ann.get(path)
        assert reply.status == 200 and not re.search("unlike|may be wrong|disput|Not graded", reply.text), (
            path
        )
    assert re.search(r'class="total">\d', ann.get("/").text)

    site.stop(), site.start()
    assert waiting(teacher, "hw") == set(RIGHT)
    teacher.post(f"/class/hw/students/{teacher.number_of('cy')}/", {"score:best": "100"})
    assert waiting(teacher, "hw") == {"ann", "bob"}

    write(site.folder, {"course/problems/best/reference/main.py": RIGHT["ann"]})
    eventually(lambda: "The problem has changed since" in teacher.get("/class/hw/").text)
    assert waiting(teacher, "hw") == {"ann", "bob"}  # their results are still the wrong reference's
    assert re.search("Ann.*needs attention.*100/100", rejudge(teacher, "hw", "best"))
    assert [teacher.scores("hw")[login] for login in RIGHT] == ["100"] * 3
    assert "may be wrong" not in teacher.get("/class/hw/").text


def test_a_dispute_outlasts_its_witnesses_answers_and_a_stored_answer_settles_it(site, teacher):
    for login, source in RIGHT.items():
        site.api(login).judged("last", source)
    eventually(lambda: waiting(teacher, "exam") == set(RIGHT))
    site.api("di").judged("last", RIGHT["ann"])
    assert "di" in waiting(teacher, "exam")  # without waiting for the next comparison
    site.api("di").judged("last", READ + "print(max(a) if max(a) > 0 else 99)")  # it only fails alike
    eventually(lambda: waiting(teacher, "exam") == set(RIGHT))
    assert "0 grades would change" in rejudge(teacher, "exam", "last")
    assert waiting(teacher, "exam") == set(RIGHT)

    for login in RIGHT:  # they learn to pass
        site.api(login).judged("last", FROM_ZERO)
    eventually(lambda: "have since changed their answers" in teacher.get("/class/exam/").text)
    assert waiting(teacher, "exam") == set()
    site.api("ed").judged("last", RIGHT["cy"])
    eventually(lambda: waiting(teacher, "exam") == {"ed"})
    site.api("ed").judged("last", READ + "print(max(a) if max(a) > 0 else 99)")
    eventually(lambda: waiting(teacher, "exam") == set())

    link = re.search(r'href="(/class/exam/disputes/.*?)"', teacher.get("/class/exam/").text)[1]
    assert teacher.get(link.replace("exam", "hw")).status == 404
    with zipfile.ZipFile(io.BytesIO(teacher.get(link).body)) as archive:
        archive.extractall(site.folder / "tests")
    (site.folder / "tests").rename(site.folder / "course/problems/last/tests")
    eventually(lambda: "The problem has changed since" in teacher.get("/class/exam/").text)
    rejudge(teacher, "exam", "last")
    assert teacher.scores("exam")["ed"] == "0"
    assert "may be wrong" not in teacher.get("/class/exam/").text
