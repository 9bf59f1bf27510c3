"""A class of 30 with 20 unit tests each, against a shell loop over the bare framework on the same cores."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Contender, race, show
from work import JUDGE

STUDENTS, TESTS = 30, 20
CORES = len(os.sched_getaffinity(0))
_JUNIT = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar:."
_TALLY_H = """#include <map>
class Tally { std::map<int, int> counts; public: void add(int x); int count(int x) const; };
"""


@dataclass(frozen=True, slots=True)
class Framework:
    test_file: str
    tests: str  # with a place for them all
    one_test: str  # with places for its number
    student_file: str
    student: str  # with a place for a number, so that no two are alike
    command: str  # builds and runs the tests in a student's folder
    once: str = "true"  # what the loop builds once for all students
    provided: tuple[str, str] | None = None


FRAMEWORKS = {
    "pytest": Framework(
        "test_tally.py",
        "from tally import Tally\n%s",
        "def test_{0}():\n    tally = Tally()\n    tally.add({0})\n    assert tally.count({0}) == 1\n",
        "tally.py",
        "class Tally(list):\n    ID = %d\n    add = list.append\n",
        f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {sys.executable} -m pytest -q -p no:cacheprovider",
    ),
    "JUnit": Framework(
        "TallyTest.java",
        "import org.junit.*;\npublic class TallyTest {\n%s}\n",
        "@Test public void test{0}() {{ Tally t = new Tally(); t.add({0});"
        " Assert.assertEquals(1, t.count({0})); }}\n",
        "Tally.java",
        "public class Tally { int id = %d; int[] counts = new int[99];\n"
        "public void add(int x) { counts[x]++; } public int count(int x) { return counts[x]; } }\n",
        f"javac -cp {_JUNIT} *.java && java -cp {_JUNIT} org.junit.runner.JUnitCore TallyTest",
    ),
    "Catch2": Framework(
        "tally_test.cpp",
        '#include <catch2/catch.hpp>\n#include "tally.h"\n%s',
        'TEST_CASE("test {0}") {{ Tally t; t.add({0}); REQUIRE(t.count({0}) == 1); }}\n',
        "tally.cpp",
        '#include "tally.h"\nint id = %d;\nvoid Tally::add(int x) { counts[x]++; }\n'
        "int Tally::count(int x) const { return counts.count(x) ? counts.at(x) : 0; }\n",
        "g++ *.cpp ../../main.o && ./a.out",
        once="echo '#include <catch2/catch.hpp>' | g++ -DCATCH_CONFIG_MAIN -c -o main.o -x c++ -",
        provided=("tally.h", _TALLY_H),
    ),
}


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def _race(folder: Path, name: str, framework: Framework, rounds: int) -> None:
    tests = framework.tests % "".join(map(framework.one_test.format, range(TESTS)))
    teachers = dict(filter(None, [(framework.test_file, tests), framework.provided]))
    keys = f"unit_tests: {{public: [{framework.test_file}]}}\n"
    keys += f"provide: [{framework.provided[0]}]\n" if framework.provided else ""
    reference = {f"reference/{framework.student_file}": framework.student % STUDENTS}
    _write(folder / "problem", {"problem.yaml": keys} | teachers | reference)
    for number in range(STUDENTS):
        own = {framework.student_file: framework.student % number}
        _write(folder / f"class/{number}", own)
        _write(folder / f"loop/{number}", own | teachers)
    loop = f"{framework.once} && ls -d loop/* | xargs -P {CORES} -I@@ sh -c 'cd @@ && {framework.command}'"
    words = [JUDGE, "run", "problem", *(f"class/{number}" for number in range(STUDENTS)), "--jobs", CORES]
    contenders = {
        "shell loop": Contender(["bash", "-c", loop], folder),
        "gridjudge": Contender(words, folder, {"JUDGE_CACHE": str(folder / "cache")}, is_cold=True),
    }
    show(
        f"{name}: {STUDENTS} students, {TESTS} tests, nothing built",
        race(contenders, rounds, True),
        "shell loop",
    )


def whole_class(folder: Path, rounds: int) -> None:
    for name, framework in FRAMEWORKS.items():
        _race(folder / name, name, framework, rounds)
