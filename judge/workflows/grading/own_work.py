"""`judge run` on an assignment: each submission is one student's work for all its problems."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.files.archives import read_files
from judge.judging.judge import Judge
from judge.languages.language import language_named
from judge.model.classroom import Assignment, HandIn
from judge.model.config import Config, Encodings
from judge.model.deadline import Deadline
from judge.model.problem import Suite
from judge.model.program import Program, SourceFile
from judge.model.results import Student, StudentResult, SubmissionResult
from judge.workflows.grading.grade import grade_class, with_programs


def read_work(assignment: Assignment, paths: Sequence[str], encodings: Encodings) -> list[HandIn]:
    """A folder or a zip is one submission. With several problems, all the loose files make one."""
    loose = [path for path in paths if Path(path).is_file() and Path(path).suffix.lower() != ".zip"]
    loose = loose if len(assignment.problems) > 1 else []
    work = {path: read_files(Path(path), encodings) for path in paths if path not in loose}
    if loose:
        root = os.path.commonpath([Path(path).resolve().parent for path in loose])
        work[os.path.relpath(root)] = [
            SourceFile((Path(path).resolve().parent.relative_to(root) / file.name).as_posix(), file.data)
            for path in loose
            for file in read_files(Path(path), encodings)
        ]
    return [HandIn(Student(path, path), path, files.copy) for path, files in work.items()]


def start_file(program: Program) -> str:
    names = [file.name for file in program.sources]
    return program.entry if program.entry in names else names[0]  # Java's entry is a class


def in_language(program: Program, language: str, config: Config) -> Program:
    """Returns the program in `language` if it could be in it, as a Python program could be in PyPy."""
    fits = language and start_file(program).endswith(language_named(language, config).extensions)
    return replace(program, language=language) if fits else program


def with_own_programs(
    judge: Judge, assignment: Assignment, suites: Sequence[Suite], work: Sequence[HandIn], language: str
) -> list[HandIn]:
    """Chooses each problem's program, and calls it by its path."""
    hand_ins = []
    for sent in with_programs(judge, assignment, suites, work):
        choices = []
        for choice in sent.choices:
            if program := choice.program:
                path = sent.path if Path(sent.path).is_file() else str(Path(sent.path, start_file(program)))
                program = in_language(program, language, judge.config)
                choice = replace(choice, program=replace(program, path=path))
            choices.append(choice)
        hand_ins.append(replace(sent, choices=tuple(choices)))
    return hand_ins


def judge_work(
    judge: Judge,
    assignment: Assignment,
    suites: Sequence[Suite],
    work: Sequence[HandIn],
    language: str,
    shrink: bool,
) -> tuple[list[StudentResult], list[SubmissionResult]]:
    """Returns a row for each piece of work, without lateness or marks by hand, and the results."""
    hand_ins = with_own_programs(judge, assignment, suites, work, language)
    assignment = replace(assignment, deadline=Deadline(), marks=())  # nothing is being handed in
    rows, results = grade_class(judge, assignment, suites, hand_ins, show_hidden=True, shrink=shrink)
    return rows, [replace(result, student=None) for result in results]
