"""The page of `judge audit`."""

from pathlib import Path

from judge.model.audit import WHAT_A_HOLE_IS, Audit, MutantStatus
from judge.report.html.environment import render
from judge.report.html.folder import write_pages


def write_audit(audit: Audit, folder: Path) -> Path:
    write_pages(
        folder,
        [
            (
                "index.html",
                render("audit.html", audit=audit, MutantStatus=MutantStatus, what_a_hole_is=WHAT_A_HOLE_IS),
            )
        ],
    )
    return folder / "index.html"
