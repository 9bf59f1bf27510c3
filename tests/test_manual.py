import re
import subprocess
import sys

import pytest
from support import ROOT

from judge.problem.keys import problem_schema

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    assert page == PAGES[0] or f"({page.relative_to(ROOT)})" in prose(PAGES[0])


def test_the_page_of_commands_is_what_the_parsers_say():
    done = subprocess.run([sys.executable, ROOT / "scripts/commands_page.py"], capture_output=True, text=True)
    assert done.stdout == (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8"), done.stderr


def test_every_key_of_a_problem_is_described():
    page = (ROOT / "docs/reference/problem.md").read_text(encoding="utf-8")
    assert [key for key in problem_schema()["properties"] if f"`{key}`" not in page] == []
