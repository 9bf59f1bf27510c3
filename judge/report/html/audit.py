"""The page of `judge audit`."""

from pathlib import Path

from judge.files.output_folder import OutputFolder
from judge.model.audit import WHAT_A_HOLE_IS, Audit, MutantStatus
from judge.report.html.environment import render


def write_audit(audit: Audit, folder: Path, force: bool = False) -> Path:
    with OutputFolder(folder, force).writing() as draft:
        html = render("audit.html", audit=audit, MutantStatus=MutantStatus, what_a_hole_is=WHAT_A_HOLE_IS)
        draft.write("index.html", html)
    return folder / "index.html"
