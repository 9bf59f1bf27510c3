import pytest

from judge.formats.icpc.export.latex import to_latex


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"50% of a_b & #1 cost \$2 \input{x}", r"50\% of a\_b \& \#1 cost \$2 \textbackslash{}input\{x\}"),
        (
            r"**All** *of* `a<b--c` and $a_i \le 10^9$",
            r"\textbf{All} \emph{of} \texttt{a\textless{}b-{}-c} and $a_i \le 10^9$",
        ),
        ("## Input\n\n### More", "\\section*{Input}\n\n\\subsection*{More}"),
        ("1. [a]\n2. b", "\\begin{enumerate}\n\\item {[}a{]}\n\n\\item b\n\n\\end{enumerate}"),
        ("```\n#_\n```", "\\begin{verbatim}\n#_\n\\end{verbatim}"),
        ("$$\nx^2\n$$", "$$\nx^2\n$$"),
        (
            "x<sup>2</sup> [here](https://example.org/#a)",
            r"x\textsuperscript{2} \href{https://example.org/\#a}{here}",
        ),
        (
            "| a | b |\n|---|--:|\n| 1 | 2 |",
            "\\begin{tabular}{|l|r|}\n\\hline\na & b \\\\\n\\hline\n1 & 2 \\\\\n\\hline\n\\end{tabular}",
        ),
    ],
)
def test_markdown_becomes_latex(markdown, expected):
    assert to_latex(markdown, "T") == f"\\problemname{{T}}\n\n{expected}\n"


def test_title_with_special_characters_is_given_plain_too():
    assert to_latex("", "A & B").startswith("\\problemname{A \\& B}\n%% plainproblemname: A & B\n")


@pytest.mark.parametrize(
    ("markdown", "latex"),
    [
        ("It costs $5 and $10, or $n$.", r"It costs \$5 and \$10, or $n$."),
        ("From 5$ to US$ 7.", r"From 5\$ to US\$ 7."),
        (r"Let \(a_i < b_i\) and $$$x$$$.", "Let $a_i < b_i$ and $x$."),
        ("\\[ x^2 \\]", "$$ x^2 $$"),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", "$|x|$ & 2"),
        ("[a](https://example.org/$b$c)", r"\href{https://example.org/$b$c}{a}"),
        ("`$a_1$`", r"\texttt{\$a\_1\$}"),
    ],
)
def test_maths_and_prices_are_read_as_on_the_page(markdown, latex):
    assert latex in to_latex(markdown, "T")
