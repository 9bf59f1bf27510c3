import pytest

from judge.files.comments import without_comments


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".md", "a «<!-- use\n`sorted` -->» 5% b `<!-- c -->`\n```\n<!-- d -->\n```\n«<!-- e -->»"),
        (".tex", "5\\% of a %« \\emph{sort} it»\n%«\\input{answer}»\n\\verb|a % b| \\url{a%20b} c"),
        (".tex", "«\\begin{comment}\nsort\n\\end{comment}»\\begin{verbatim}\na % b\n\\end{verbatim}"),
        (".tex", "a \\\\%« sort»"),
    ],
)
def test_comments_go_and_code_stays(suffix, text):
    parts = text.replace("»", "«").split("«")
    assert without_comments("".join(parts), suffix) == "".join(parts[::2])
