"""The page of `judge audit`."""

from pathlib import Path

from judge.model.audit import Audit, Fate
from judge.report.environment import render
from judge.report.folder import write_pages


def write_audit(audit: Audit, folder: Path) -> Path:
    write_pages(folder, [("index.html", render("audit.html", audit=audit, Fate=Fate))])
    return folder / "index.html"
