from dataclasses import replace

import pytest
from support import sum_problem, write
from support.configured import Judge, find_problem

from judge.judging.judge import Options
from judge.judging.submissions import judge_programs
from judge.judging.suite import prepare
from judge.model.limits import MIB, Isolation
from judge.model.program import Program, SourceFile
from judge.model.verdict import Verdict

TESTS = ((1, 2), (3, 4), (5, 6))
SPOILS_ITS_FILES = """
import os
beside = os.path.join(os.path.dirname(__file__), "data/zero.txt")
print(sum(map(int, input().split())) + int(open("data/zero.txt").read()) + int(open(beside).read()))
assert open("log.txt").read() == "" and sorted(os.listdir()) == ["data", "log.txt", "main.py"]
open("log.txt", "w").write("ran")
open("data/zero.txt", "w").write("1")
open("new.txt", "w")
"""


def judged(judge, folder, language, files):
    sources = tuple(SourceFile(name, text.encode()) for name, text in files.items())
    program = Program("program", language, sources, sources[0].name)
    (result,) = judge_programs(judge, prepare(judge, find_problem(str(folder))), [program])
    return result


@pytest.mark.parametrize("level", ["namespaces", "landlock", "none", "fallback"])
def test_every_test_finds_the_data_files_afresh(tmp_path, level):
    files = {"main.py": SPOILS_ITS_FILES, "data/zero.txt": "0", "log.txt": ""}
    isolation = Isolation.NONE if level == "fallback" else Isolation(level)
    with Judge(Options(jobs=1, isolation=isolation, rerun=True)) as judge:
        if level == "fallback":
            judge.engine.worker.launcher = replace(judge.engine.worker.launcher, executable=None)
        result = judged(judge, sum_problem(tmp_path, tests=TESTS), "python", files)
    assert [case.verdict for case in result.cases] == [Verdict.AC] * 3


def test_data_files_do_not_count_as_memory(tmp_path, judge):
    files = {"main.py": "import time; time.sleep(0.05); print(3)", "report.txt": "x" * 30 * MIB}
    result = judged(judge, sum_problem(tmp_path), "python", files)
    assert result.verdict is Verdict.AC
    assert result.cases[0].peak_bytes < 25 * MIB


def test_a_script_runs_what_its_build_made_by_a_relative_path(tmp_path):
    build = "#!/bin/sh\nprintf '#!/bin/sh\\nexit 42\\n' > made; chmod +x made\n"
    folder = sum_problem(tmp_path, "checker: {icpc: check}")
    write(folder, {"check/build": build, "check/run": "#!/bin/sh\n./made\n"})
    with Judge(Options(isolation=Isolation.LANDLOCK)) as judge:
        assert judged(judge, folder, "python", {"main.py": "print(0)"}).verdict is Verdict.AC
