"""The students' programs laid out for a similarity checker, and a list of those that are identical."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from judge.files.output_folder import Draft
from judge.formats.lms.grades import copies_csv
from judge.languages.normal_form import normal_form
from judge.model.classroom import Assignment, HandIn
from judge.model.problem import Problem
from judge.model.program import Program, SourceFile
from judge.model.results import Identical, StudentResult, SubmissionResult
from judge.report.commands import with_run_arguments
from judge.report.html.folder import student_page_names
from judge.store.store import Store

COPIES, SOURCES = "copies.csv", "sources"


def identical_programs(assignment: Assignment, hand_ins: Sequence[HandIn]) -> tuple[Identical, ...]:
    """The largest groups first. A team's one submission is no group, nor is a file sent back as it came."""
    found = []
    for index, assigned in enumerate(assignment.problems):
        alike = defaultdict(list)
        for place, sent in enumerate(hand_ins):
            if program := sent.choices[index].program:
                alike[normal_form(_own_sources(assigned.problem, program))].append(place)
        for file in _given(assigned.problem):
            alike.pop(normal_form([file]), None)
        groups = [
            tuple(places)
            for form, places in alike.items()
            if form and len({hand_ins[place].path for place in places}) > 1
        ]
        found += [Identical(assigned.problem.name, each) for each in sorted(groups, key=len, reverse=True)]
    return tuple(found)


def write_copies(
    assignment: Assignment,
    hand_ins: Sequence[HandIn],
    identical: Sequence[Identical],
    store: Store,
    draft: Draft,
) -> list[str]:
    """Writes copies.csv and sources/, and returns notes for the teacher."""
    notes = []
    draft.write(COPIES, copies_csv(identical, [sent.student for sent in hand_ins]))
    names = [name.removesuffix(".html") for name in student_page_names([s.student.id for s in hand_ins])]
    for index, assigned in enumerate(assignment.problems):
        written = set()  # a team's program is there once, or it would match itself
        for sent, name in zip(hand_ins, names, strict=True):
            if (program := sent.choices[index].program) and sent.path not in written:
                written.add(sent.path)
                try:
                    for file in (*_own_sources(assigned.problem, program), *_own_data(program)):
                        data = store.get(file.digest) if file.digest else file.data
                        draft.write(f"{SOURCES}/{assigned.problem.name}/{name}/{file.name}", data)
                except OSError as cause:
                    notes.append(f"{SOURCES}/ lacks a file of {sent.student.name}: {cause.strerror}")
    return notes


def with_paths_of_copies(
    assignment: Assignment,
    hand_ins: Sequence[HandIn],
    students: Sequence[StudentResult],
    submissions: Sequence[SubmissionResult],
    out: Path,
) -> list[SubmissionResult]:
    """Returns the results, each with the arguments that judge its copy in sources/."""
    names = [name.removesuffix(".html") for name in student_page_names([s.student.id for s in hand_ins])]
    found = list(submissions)
    for index, assigned in enumerate(assignment.problems):
        folders: dict[str, Path] = {}  # a team's program is under its first member
        for sent, row, name in zip(hand_ins, students, names, strict=True):
            if (place := row.marks[index].submission) is not None:
                folder = folders.setdefault(sent.path, out / SOURCES / assigned.problem.name / name)
                found[place] = with_run_arguments(found[place], (assigned.problem.root, folder))
    return found


def _given(problem: Problem) -> list[SourceFile]:
    included = (file for files in problem.included.values() for file in files)
    return [*problem.exercise.provided, *problem.exercise.drivers.values(), *included]


def _own_data(program: Program) -> list[SourceFile]:
    """Returns the data files that came with it, without the code that the judge adds to start it."""
    code_suffixes = {PurePosixPath(file.name).suffix for file in program.sources} - {""}
    data = (file for file in program.files if file.name in program.data_names)
    return [file for file in data if PurePosixPath(file.name).suffix not in code_suffixes]


def _own_sources(problem: Problem, program: Program) -> list[SourceFile]:
    """The file that starts the program comes first, whatever it is called."""
    given = {PurePosixPath(file.name).name for file in _given(problem)}
    own = [file for file in program.sources if file.name == program.entry or file.name not in given]
    return sorted(own, key=lambda file: file.name != program.entry)
