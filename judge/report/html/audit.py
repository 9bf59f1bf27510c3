"""The page of `judge audit`."""

from pathlib import Path

from judge.model.audit import Audit, MutantStatus
from judge.report.html.environment import render
from judge.report.html.folder import write_pages


def write_audit(audit: Audit, folder: Path) -> Path:
    write_pages(folder, [("index.html", render("audit.html", audit=audit, MutantStatus=MutantStatus))])
    return folder / "index.html"
