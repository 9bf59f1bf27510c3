import pytest

from judge.model.limits import MIB, Isolation, Limits
from judge.model.results import ProblemSummary, Results, Sample, Statement
from judge.report.html.pages import write_report
from judge.report.html.palette import png_url
from judge.report.html.statement import statement_html

IMAGES = (("img/a b.png", png_url([b"\1\2\3"])),)
LATEX = r"""\problemname{Caf\'e Walls}
% a comment
Build \emph{three} walls --- 50\% of ``them'' in $N$ rows, $1 \le N \le 10^{5}$.
\illustration{0.3}{img/a b}{A wall}

    \section*{Input}
\begin{itemize}
  \item a line with $a_i * b_i$

  \item a line with \texttt{*x*} or \verb|a_b%|
\end{itemize}
\[ \sum_{i=1}^N a_i \]
\begin{tabular}{|l|l|} \hline
Group & Limit \\ \hline
1 & $N < 5$ \\ \hline
\end{tabular}
\begin{verbatim}
#.#

.<.
\end{verbatim}
"""


@pytest.fixture
def show(page, tmp_path):
    def show(*statements):
        samples = (Sample("sample/1", "\n1 2\n", "3\n"),)
        problem = ProblemSummary("p", "Walls", Limits(1000, MIB), statements=statements, samples=samples)
        page.goto(write_report(Results(Isolation.NAMESPACES, (), (problem,)), tmp_path).as_uri())
        page.get_by_role("link", name="Statement").click()
        page.wait_for_url("**/statements/*")
        return page

    return show


def test_a_statement_has_maths_images_languages_and_samples(show):
    text = "Find $\\frac{a}{b}$ where $a<b$.\n\n![map](<./img/a b.png>)\n\n| n |\n|--:|\n| 1 |\n"
    page = show(Statement("ko", "벽을 세운다"), Statement("en", text, images=IMAGES))
    above, below = (part.bounding_box() for part in page.locator("mfrac mi").all())
    assert above["y"] < below["y"]
    assert page.locator("math").nth(1).text_content() == "a<b"
    assert page.locator(".prose img").evaluate("image => image.naturalWidth") == 3
    assert page.locator(".prose td").get_attribute("align") == "right"
    assert page.locator("#samples pre").all_text_contents() == ["\n1 2\n", "3\n"]
    assert not page.locator("[lang=ko]").is_visible()
    page.get_by_text("한국어").click()
    assert page.locator("[lang=ko]").inner_text() == "벽을 세운다"


def test_a_latex_statement_is_readable(show):
    prose = show(Statement("en", LATEX, "tex", IMAGES)).locator(".prose")
    assert prose.locator("h2").all_inner_texts() == ["Cafe\u0301 Walls", "Input"]
    assert "Build three walls — 50% of “them” in" in prose.inner_text()
    assert prose.locator("math").count() == 5
    assert prose.locator("li code").all_inner_texts() == ["*x*", "a_b%"]
    assert prose.locator("li").count() == prose.locator("tr").count() == 2
    assert prose.locator("pre").text_content() == "#.#\n\n.<.\n"
    assert prose.locator("img").evaluate("image => image.naturalWidth") == 3
    assert not set(prose.inner_text()) & set("\\{}$")
    assert "comment" not in prose.inner_text()


@pytest.mark.parametrize("kind", ["md", "tex"])
def test_a_statement_cannot_run_or_fetch_anything(show, kind):
    text = r"""<script>alert(1)</script><img src=x onerror=alert(1)><style>p{}</style>

$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$ [a](javascript:alert(1))
![far](http://127.0.0.1:9/a.png) <a href="data:text/html,x" style="color:red">last</a>"""
    prose = show(Statement("en", text, kind)).locator(".prose")
    assert prose.locator("script, style, [onerror], [href], [src], [style]").count() == 0
    assert "last" in prose.inner_text()


def test_maths_that_does_not_parse_is_shown_as_written():
    assert r"<code>\left( x^</code>" in statement_html(Statement("en", r"$\left( x^$"))


@pytest.mark.parametrize(
    "broken",
    [
        "costs $5",
        "a } b",
        "{ a",
        r"\end{itemize}",
        r"\begin{itemize}\item a",
        r"\begin{verbatim} a",
        r"\newcommand{\open}{\begin{quote}}",
        "\\begin{lstlisting}[language=C]\n% {\n\\end{lstlisting}",
        "{" * 5000,
    ],
    ids=range(9),
)
def test_odd_latex_loses_none_of_the_text_around_it(broken):
    shown = statement_html(Statement("en", f"before {broken}\n\nafter", "tex"))
    assert ("before" in shown, "after" in shown) == (True, True)


def test_a_bracket_after_a_command_and_a_space_is_text():
    assert "… [1, 2]" in statement_html(Statement("en", r"\ldots [1, 2]", "tex"))


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (r"$a \mathbin{\&} b \mathop{\mathrm{xor}} c$", "a&bxorc"),
        (r"$a % b$", "a%b"),
        (r"$\text{if a<b} \mathrel{R} c$", "ifa<bRc"),
        (r"$1 \text{ if $x$ is odd}$", "1ifxisodd"),
        (
            r"$$f = \begin{cases} 1 & \text{if $x$ is odd} \\ 0 & \text{else} \end{cases}$$",
            "f={1ifxisodd0else",
        ),
    ],
)
def test_a_formula_loses_nothing(show, formula, text):
    assert "".join(show(Statement("en", formula)).locator("math").text_content().split()) == text


def test_a_statement_keeps_its_direction(show):
    page = show(Statement("he", "YES נתונים $a-b$ מספרים. הדפיסו \u2066a b\u2069."))
    directions = [
        page.locator(each).evaluate("each => getComputedStyle(each).direction")
        for each in (".prose p", "math")
    ]
    assert directions == ["rtl", "ltr"]
    assert "\u2066a b\u2069" in page.locator(".prose").text_content()
