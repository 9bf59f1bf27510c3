from markdown_it import MarkdownIt

from judge.formats.ci.github import annotations, step_summary
from judge.model.cases import Evidence
from judge.model.limits import Isolation
from judge.model.results import Results, SubmissionResult
from judge.model.verdict import Verdict

PRINTED = "100%\r\n\n::error::forged\n```\n# title | </pre><script>\x1b"


def wrong(path, output=PRINTED):
    return SubmissionResult("p", path, "c", Verdict.WA, 0, 100, counterexample=Evidence("1\n", "2\n", output))


def test_an_annotation_is_one_escaped_line_with_a_path_from_the_workspace(tmp_path):
    (line,) = annotations(Results(Isolation.NONE, (wrong(f"{tmp_path}/sub/a,b:c.c"),)), tmp_path)
    assert line.startswith("::error file=sub/a%2Cb%3Ac.c,title=Wrong answer::Wrong answer%0A")
    assert "100%25" in line
    assert line.isprintable()


def test_a_broken_problem_is_annotated_at_its_line(tmp_path):
    (tmp_path / "problem.yaml").touch()
    errors = (f"{tmp_path}/problem.yaml:7:21: unknown field", "two references: they disagree")
    located, general = annotations(Results(Isolation.NONE, (), errors=errors), tmp_path)
    assert located.startswith("::error file=problem.yaml,line=7,col=21,title=Broken problem::")
    assert general == "::error title=Broken problem::two references: they disagree"


def test_programs_text_is_never_read_as_markdown():
    summary = step_summary(Results(Isolation.NONE, (wrong("*a*|\n\n# b.c"),)))
    blocks = [token.type for token in MarkdownIt().parse(summary) if token.nesting >= 0]
    assert blocks == ["heading_open", "inline", "html_block", "html_block", "paragraph_open", "inline"]
    assert "&lt;/pre&gt;&lt;script&gt;\\x1b" in summary


def test_a_large_run_stays_within_githubs_limits(tmp_path):
    results = Results(Isolation.NONE, (wrong("a.c", ("가" * 200 + "\n") * 30),) * 200)
    summary = step_summary(results)
    assert len(summary.encode()) < 2**20
    assert "0 of 200 accepted" in summary
    assert "left out" in summary
    assert len(annotations(results, tmp_path)) == 10
