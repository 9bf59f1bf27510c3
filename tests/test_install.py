"""The package, installed outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, sum_problem
from support.sites import Site, Visitor


def call(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in ("judge", "problems", "solutions"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    call("git", "init", "-q", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-qm",
        "test",
        cwd=folder,
    )
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_bundled_problem_is_judged_from_an_empty_folder(repository, tmp_path, source):
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        call(
            sys.executable,
            "-m",
            "build",
            "--wheel",
            "--no-isolation",
            "--outdir",
            tmp_path / "dist",
            repository,
        )
        (wanted,) = (tmp_path / "dist").iterdir()
    site, empty = tmp_path / "site", tmp_path / "empty"
    call(
        sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", site, wanted
    )
    empty.mkdir()
    options = {"cwd": empty, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert call(sys.executable, "-c", "import judge; print(judge.__file__)", **options).startswith(str(site))
    program = ROOT / "solutions/laboratory/accepted/bitboard.c"
    assert "AC" in call(site / "bin/judge", "run", "laboratory", program, "--html", "report", **options)
    assert "Laboratory" in (empty / "report/index.html").read_text()
    served = Site(tmp_path / "served", sum_problem(tmp_path / "sum"), env={"PYTHONPATH": str(site)})
    served.words[:3] = [site / "bin/judge"]
    with served:
        assert "Sign in" in Visitor(served).get("/sign-in").text
        assert "createEditor" in Visitor(served).get("/static/editor.js").text
