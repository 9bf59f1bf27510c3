"""From the command line to the browser."""

import base64
import shlex

from support import SUM_PY, judge_cli, sum_problem, with_locked_tests, write

from judge.report.html.palette import png_url

MIRROR = "n = int(input())\nfor _ in range(n):\n    print(input()[::-1])\n"


def test_a_wrong_grid_program_is_reported_with_its_counterexample_drawn(page, tmp_path):
    spec = """\
        input:
          - n: 1..4
          - g: {grid: [n, n], chars: ".#"}
        output:
          - mirrored: {grid: [n, n], chars: ".#"}
        """
    write(
        tmp_path,
        {"p/problem.yaml": spec, "p/reference/main.py": MIRROR, "a.py": MIRROR.replace("[::-1]", "")},
    )
    with_locked_tests(tmp_path / "p", "1\n#\n", "4\n#..#\n##..\n.#.#\n...#\n")
    assert judge_cli("run", "p", "a.py", "--html", "out", cwd=tmp_path).returncode == 1
    page.goto((tmp_path / "out/index.html").as_uri())
    given, expected, output = (
        page.locator(f"#counterexample .{side} .grid tbody td").all_inner_texts()
        for side in ("input", "expected", "output")
    )
    assert output == given != expected
    assert page.locator("#counterexample .output td.differs").count() == 2
    assert page.locator(".unblamed").count() == 0


def test_a_packages_latex_statement_shows_its_image_and_admits_to_cutting_a_sample(page, tmp_path):
    package = {
        "p/problem.yaml": "name: Sum\n",
        "p/problem_statement/problem.tex": r"\problemname{Sum} \includegraphics[width=2cm]{figure}",
        "p/problem_statement/figure.png": base64.b64decode(png_url([b"\1\2"]).partition(",")[2]),
        "p/data/sample/1.in": "1 " * 9999 + "1\n",
        "p/data/sample/1.ans": "10000\n",
        "p/data/secret/1.in": "1 2\n",
        "p/data/secret/1.ans": "3\n",
        "p/submissions/accepted/a.py": SUM_PY,
    }
    done = judge_cli("check", "p", "--html", "out", cwd=write(tmp_path, package))
    assert done.returncode == 0, done.stderr
    page.goto((tmp_path / "out/statements/p.html").as_uri())
    assert page.locator(".prose img").evaluate("image => image.naturalWidth") == 2
    assert "(excerpt)" in page.inner_text("#samples")


def test_an_ordinary_problems_latex_statement_is_shown(page, tmp_path):
    sum_problem(tmp_path / "p", **{"statement.tex": r"Add \emph{two} numbers $a$ and $b$."})
    judge_cli("run", "p", "a.py", "--html", "out", cwd=write(tmp_path, {"a.py": SUM_PY}))
    page.goto((tmp_path / "out/statements/p.html").as_uri())
    assert page.inner_text(".prose em") == "two" and page.locator(".prose math").count() == 2


def test_an_audit_says_what_to_run_next_and_has_its_inputs_whole(page, tmp_path):
    files = {
        "p/problem.yaml": "input: [n: 1..3000, a: {list: n, of: 7..7}]",
        # In C, since the audit asks it about a thousand inputs.
        "p/reference/main.c": '#include <stdio.h>\nint n; int main() { scanf("%d", &n); printf("%d", n); }',
        "p/tests.lock.yaml": "format: 1\ntests: {}\n",
        "p/tests/1.in": "1\n7\n",
    }
    options = ["--mutants", "1", "--budget", "0.2"]
    done = judge_cli("audit", "p", *options, "--html", "out", cwd=write(tmp_path, files))
    command = shlex.join(["judge", "audit", str(tmp_path / "p"), "--fix", *options])
    assert "A hole is a gap in the tests" in done.stdout and command in done.stdout
    page.goto((tmp_path / "out/index.html").as_uri())
    assert command in page.inner_text("#next")
    page.get_by_text("An input that reaches it").first.click()
    page.get_by_role("link", name="The whole input").first.click()
    page.click(":target pre")
    assert page.evaluate("getSelection().toString()").split() == ["3000", *["7"] * 3000]
    page.set_viewport_size({"width": 375, "height": 667})
    assert page.locator("html, .scroll").evaluate_all(
        "all => all.every((each) => each.scrollWidth <= each.clientWidth)"
    )
