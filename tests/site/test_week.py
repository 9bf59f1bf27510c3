"""A teacher and two students go through one week, in a real browser."""

import csv
import io
import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from support import SUM_PY, run_as_printed, searches, write
from support.classes import zipped
from support.sites import LARGEST, PASSWORD, ROSTER, Site, from_now, largest_problem, sum_course

OFFLINE = ["--disable-background-networking", "--disable-component-update"]
FROM_ZERO = "input()\nprint(max(0, *map(int, input().split())))\n"
CRASHES = "n = int(input())\na = list(map(int, input().split()))\nprint(a[n])\n"
EXCUSE = {"excuse.csv": "id,days_late\n13,0\n"}
expect.set_options(timeout=120_000)


@pytest.fixture
def new_page():
    """Each has a browser profile of its own. A script's error or a breach of the policy fails the test."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)

        def new_page(**options):
            page = browser.new_page(**options)
            page.set_default_timeout(120_000)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            return page

        yield new_page
        browser.close()
    assert faults == []


def welcome(page, link):
    page.goto(link)
    expect(page.get_by_label("Choose a password")).to_be_focused()  # `autofocus` may come after the load
    page.keyboard.type(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Welcome")


def type_program(page, text):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded_rows(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).first.click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    return {row["id"]: row for row in rows}


def fits_its_window(page):
    page.wait_for_load_state()  # its text may come before its style sheet
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_week(tmp_path, new_page):
    course = sum_course(tmp_path / "course")
    largest_problem(course / "problems/largest")
    rules = f"name: Week 1\ndue: {from_now(days=3)}\nattempts: 3\nmarks: [{{name: style, points: 2}}]\n"
    write(
        course, {"week1.yaml": rules + "problems: [{problem: largest, points: 6}, {problem: sum, points: 4}]"}
    )
    with Site(tmp_path, course, roster=None) as site:
        # Monday: the teacher follows the link that was printed, enrols the class and invites it.
        teacher = new_page()
        welcome(teacher, site.process.stdout.readline().split()[-1])
        teacher.get_by_role("link", name="People").click()
        teacher.set_input_files("[name=file]", write(tmp_path, {"class.csv": ROSTER}) / "class.csv")
        press(teacher, "Import")
        expect(teacher.get_by_role("status")).to_contain_text("4 added")
        press(teacher, "Make the links")
        links = downloaded_rows(teacher, "Download links.csv")
        teacher.goto(f"{site.url}/class/week1/")

        # Tuesday: Ann starts from the starter file, and finds her crash with the keyboard alone.
        ann = new_page()
        welcome(ann, links["ann"]["link"])
        expect(ann.locator("main")).to_contain_text(
            re.compile(r"Due .* UTC, in . days.*3 of 3 attempts", re.S)
        )
        ann.get_by_role("link", name="Largest").click()
        expect(ann.locator(".cm-content")).to_have_text("n = int(input())")
        type_program(ann, CRASHES)
        ann.keyboard.press("Control+Enter")
        expect(ann.locator("#result")).to_contain_text("Line 3 of largest.py")
        expect(ann.locator(".cm-lintRange-error")).to_have_text("print(a[n])")
        ann.keyboard.press("Escape+Tab")  # one straight after the other, since the editor waits only 2 s
        expect(ann.get_by_role("button", name="Add a file")).to_be_focused()

        # Her draft outlives her sign-in, and a start from scratch.
        type_program(ann, FROM_ZERO)
        ann.context.clear_cookies(name="sessionid")
        press(ann, "Submit")
        ann.get_by_role("alert").get_by_role("link", name="Sign in").click()
        ann.get_by_label("Id or e-mail address").fill("ann@example.invalid")
        ann.get_by_label("Password").fill(PASSWORD)
        press(ann, "Sign in")
        press(ann, "Start again")
        press(ann, "Bring back my earlier draft")
        expect(ann.locator(".cm-content")).to_contain_text("max(0, *map")

        # Wednesday: she submits, gets the smallest failing input, and tries one of her own.
        ann.evaluate("() => { performance.now = () => 0; }")  # however long this machine takes between clicks
        for _ in range(2):  # a slow double click, whose second half comes after the receipt
            with ann.expect_response("**/submit"):
                press(ann, "Submit")
            expect(ann.locator("#work")).to_have_attribute("aria-busy", "false")
        ann.evaluate("delete performance.now")
        expect(ann.locator("#counterexample .input pre")).to_have_text("1\n-1\n")
        expect(ann.locator("#own-attempts")).to_contain_text("2 of 3 attempts left")
        ann.get_by_text("Run on your own input").click()
        ann.get_by_label("Your input").fill("2\n-7")
        press(ann, "Run on this input")
        expect(ann.locator("#result")).to_contain_text("Your input is not valid on line 2")
        ann.get_by_label("Your input").fill("2\n-7 -5")
        press(ann, "Run on this input")
        expect(ann.locator("#own-output .expected")).to_contain_text("-5")

        # Thursday: Bob makes the same mistake on his phone, from a zip, and the teacher sees it happen.
        bob = new_page(viewport={"width": 375, "height": 700}, color_scheme="dark", is_mobile=True)
        welcome(bob, links["bob"]["link"])
        assert fits_its_window(bob)
        bob.get_by_role("link", name="Largest").click()
        expect(bob.locator(".cm-content")).to_be_visible()  # until then, the form works without its script
        bob.set_input_files("#upload", write(tmp_path, {"b.zip": zipped({"b.py": FROM_ZERO})}) / "b.zip")
        press(bob, "Submit")
        for side in (".expected", ".output"):
            expect(bob.locator(f"#counterexample {side} pre")).to_be_in_viewport(ratio=1)
        assert fits_its_window(bob)
        expect(teacher.locator(".shared")).to_contain_text("2 students")
        teacher.get_by_role("link", name="not started").first.click()
        expect(teacher.locator("#list tbody th")).to_have_text(["Cy"])

        # Friday: Ann gets it right, and can still open her first attempt.
        type_program(ann, LARGEST)
        press(ann, "Submit")
        expect(ann.locator("#result h2").first).to_have_text("Accepted")
        ann.get_by_role("link", name="No. 1").click()
        expect(ann.locator("#tests")).to_contain_text("hidden test 2")
        ann.get_by_role("link", name="Open in the editor").click()
        expect(ann.locator(".cm-content")).to_contain_text("max(0, *map")
        ann.goto(f"{site.url}/problems/week1/sum/")
        type_program(ann, SUM_PY)
        ann.get_by_text("Run on your own input").click()
        ann.get_by_label("Your input").fill("40 2")
        press(ann, "Run on this input")
        expect(ann.locator("#own-output pre")).to_have_text("42")
        press(ann, "Submit")
        expect(ann.locator("#result h2").first).to_have_text("Accepted")
        expect(ann.locator("#own-attempts")).to_contain_text("2 of 3 attempts left")

        # The weekend: the teacher marks, looks through Ann's eyes, and takes the grades.
        teacher.goto(f"{site.url}/class/week1/")
        assert downloaded_rows(teacher, "grades.csv")["ann"]["status"] == "attention"
        teacher.get_by_role("link", name="Ann").click()
        teacher.get_by_label("Score for style").fill("1.5")
        teacher.get_by_label("Comment on style").fill("<i>Name</i> things")
        press(teacher, "Save, and mark the next")
        expect(teacher.locator("h1")).to_contain_text("Bob <b>")
        teacher.get_by_label("Score for the whole").fill("85")
        press(teacher, "Save")
        expect(teacher.get_by_role("alert")).to_contain_text("would get 85 of 12")
        teacher.get_by_label("Score for the whole").fill("50%")
        press(teacher, "Save")
        expect(teacher.locator("#record")).to_contain_text("score 50%")
        press(teacher, "See their pages")
        expect(teacher.locator(".total")).to_have_text("6 / 12")
        press(teacher, "Back to the staff's view")
        teacher.get_by_role("link", name="The class").click()
        rows = downloaded_rows(teacher, "grades.csv")
        assert {name: row["score"] for name, row in rows.items()} == {"ann": "11.5", "bob": "6", "cy": ""}
        ann.goto(site.url)
        expect(ann.locator("main")).to_contain_text("From your teacher, on style: <i>Name</i> things")


def test_the_staff_find_sort_and_understand_the_class(tmp_path, new_page):
    course = sum_course(tmp_path / "the course's files", week=f"due: {from_now(days=-1, hours=-2)}")
    write(course, {"problems/sum/problem.yaml": f"name: {searches.LONG_NAME}\nscoring: pass-fail\n"})
    with Site(tmp_path, course, "--jobs", "1", roster=searches.ROSTER) as site:
        for id, _, _, program in searches.STUDENTS:
            if program:
                site.api(id).judged("sum", program)
        teacher = new_page(viewport={"width": 375, "height": 667})
        welcome(teacher, site.process.stdout.readline().split()[-1])
        teacher.goto(f"{site.url}/class/week/")
        teacher.set_input_files("[action=adjustments] [name=file]", write(tmp_path, EXCUSE) / "excuse.csv")
        press(teacher, "Import")
        expect(teacher.get_by_role("status")).to_contain_text("1 adjustment saved")

        def listed_ids():
            return teacher.locator("#list tbody td.optional").all_text_contents()

        for typed, ids in (searches.SEARCHES | searches.BY_ADDRESS | {"late": ["10", "110", "12"]}).items():
            teacher.goto(f"{site.url}/class/week/?{urlencode({'q': typed})}")
            assert sorted(listed_ids()) == ids, typed
        teacher.get_by_role("searchbox").fill("s")
        with teacher.expect_navigation():
            press(teacher, "Find")
        for _ in range(2):
            with teacher.expect_navigation():
                teacher.get_by_role("link", name="Total").click()
        teacher.get_by_role("link", name="Ed Slater").click()
        expect(teacher.locator("main")).to_contain_text("came 2 days late, excused by the teacher")
        teacher.go_back()
        assert listed_ids() == ["13", "110", "10", "12", "14"]

        teacher.get_by_role("link", name="Anna Smith").click()
        expect(teacher.locator(".why")).to_contain_text(
            re.compile(r"Wrong answer.*only if every test passes.*Received .* UTC; due .* UTC", re.S)
        )
        teacher.get_by_role("link", name="No. 1").click()
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Download the files").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        done = run_as_printed(teacher.inner_text(".command"), tmp_path)
        assert done.returncode == 1 and "Expected" in done.stdout, done.stderr

        paths = ["", "people/", "account/", "attempts/1/", "problems/week/sum/", "class/week/"]
        for path in (*paths, "class/week/students/6/", "class/week/record/", "class/week/rejudge/sum/"):
            assert teacher.goto(f"{site.url}/{path}").ok
            assert fits_its_window(teacher), path
