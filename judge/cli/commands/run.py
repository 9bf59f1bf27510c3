"""judge run"""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.cli import options, publish
from judge.cli.chosen_tests import show_in_full
from judge.cli.terminal import say, styled
from judge.cli.verdicts import show_submission
from judge.files.text import one_line
from judge.judging.judge import Judge
from judge.judging.submissions import judge_programs
from judge.judging.summary import results_of
from judge.languages.programs import load_program
from judge.model.classroom import Assignment
from judge.model.errors import UsageError
from judge.model.problem import Problem, Suite
from judge.model.program import Program
from judge.model.results import Status, SubmissionResult
from judge.model.units import counted, show_score
from judge.problem.assignment import find_assignment
from judge.problem.find import locate_problem
from judge.report.commands import with_run_arguments
from judge.workflows.chosen_tests import judge_in_full, with_chosen_tests
from judge.workflows.counterexamples import judge_and_shrink


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser, or_assignment=True)
    options.add_submissions(parser)
    parser.add_argument(
        "--test",
        action="append",
        default=[],
        dest="tests",
        metavar="NAME",
        help="only these tests, with all their details; may be repeated, and may be a pattern",
    )
    options.add_stopping(parser)
    parser.add_argument("--no-shrink", action="store_true", help="do not look for the smallest failing input")
    options.add_judging(parser, sanitize=True, cluster=True)
    publish.add_outputs(parser)
    parser.epilog = "example: judge run laboratory a.cpp b.py --html report"


def load_submissions(args: argparse.Namespace, problem: Problem) -> list[Program]:
    return [
        replace(load_program(Path(path), args.config, args.language, problem.exercise), path=path)
        for path in args.submissions
    ]


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    assignment = find_assignment(args.problem, args.config)
    if assignment.path and args.tests:
        return _run_tests_of_assignment(args, assignment)
    if assignment.path:
        return _run_assignment(args, assignment)
    problem = assignment.problems[0].problem
    programs = load_submissions(args, problem)
    with options.open_judge(args) as judge:
        judge.hide(*map(Path, args.submissions))
        (suite,) = _prepared(judge, problem.name, [problem], args.tests)
        submissions = []
        judged: Iterable[SubmissionResult]
        if args.tests:
            judged = (judge_in_full(judge, suite, program) for program in programs)
        elif args.no_shrink:
            judged = judge_programs(judge, suite, programs)
        else:
            judged = judge_and_shrink(judge, suite, programs, for_student=False)
        for result in judged:
            (show_in_full if args.tests else show_submission)(result)
            paths = (locate_problem(args.problem), result.path)
            submissions.append(with_run_arguments(result, paths, args.language, args.sanitize))
        results = results_of(judge, [suite], submissions)
    if len(submissions) > 1:
        tally = Counter(result.verdict for result in submissions)
        say(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    publish.publish(results, args)
    return publish.exit_status(results)


def _prepared(judge: Judge, title: str, problems: Sequence[Problem], patterns: Sequence[str]) -> list[Suite]:
    """Returns the problems' suites, with only the tests that any patterns choose, and says how many."""
    suites = [options.prepare_and_tell(judge, problem) for problem in problems]
    tests = counted(sum(len(suite.tests) for suite in suites), "test")
    if patterns:
        suites = with_chosen_tests(suites, patterns)
        tests = f"{sum(len(suite.tests) for suite in suites)} of {tests}"
    say(styled(f"{one_line(title)}: {tests}, isolation {judge.isolation}", "faint"))
    return suites


def _as_part_of_the_run(result: SubmissionResult, args: argparse.Namespace) -> SubmissionResult:
    """Only an assignment and all the files together say which of them make a program."""
    return with_run_arguments(result, (args.problem, *args.submissions), args.language, args.sanitize)


def _run_tests_of_assignment(args: argparse.Namespace, assignment: Assignment) -> int:
    from judge.workflows.grading.own_work import read_work, with_own_programs

    work = read_work(assignment, args.submissions, args.config.encodings)
    problems, submissions, is_whole = [assigned.problem for assigned in assignment.problems], [], True
    with options.open_judge(args) as judge:
        judge.hide(*map(Path, args.submissions))
        # Samples help to tell which file is the program, so that is settled before any test is left out.
        suites = _prepared(judge, assignment.title, problems, [])
        chosen = with_chosen_tests(suites, args.tests)
        for sent in with_own_programs(judge, assignment, suites, work, args.language):
            for suite, choice in zip(chosen, sent.choices, strict=True):
                if suite.tests and (choice.program or choice.trouble):
                    say(styled(f"{suite.problem.name}: ", "strong"), one_line(choice.trouble))
                    is_whole = is_whole and not choice.trouble
                if suite.tests and choice.program:
                    result = judge_in_full(judge, suite, choice.program)
                    show_in_full(result)
                    submissions.append(_as_part_of_the_run(result, args))
        results = results_of(judge, [suite for suite in chosen if suite.tests], submissions)
    if is_whole and not submissions:
        raise UsageError("no file was given for a problem that has these tests")
    publish.publish(results, args)
    return publish.exit_status(results) or (0 if is_whole else 1)


def _run_assignment(args: argparse.Namespace, assignment: Assignment) -> int:
    from judge.workflows.grading.own_work import judge_work, read_work

    work = read_work(assignment, args.submissions, args.config.encodings)
    with options.open_judge(args) as judge:
        judge.hide(*map(Path, args.submissions))
        suites = _prepared(
            judge, assignment.title, [assigned.problem for assigned in assignment.problems], []
        )
        rows, submissions = judge_work(judge, assignment, suites, work, args.language, not args.no_shrink)
        results = results_of(judge, suites, (_as_part_of_the_run(each, args) for each in submissions))
    for row in rows:
        for mark, assigned in zip(row.marks, assignment.problems, strict=True):
            points = "" if mark.points is None else show_score(mark.points, mark.max_points)
            missing = (
                f"no file is named {' or '.join(assigned.patterns)}" if mark.status is Status.MISSING else ""
            )
            say(styled(f"{mark.problem}: ", "strong"), one_line(points or mark.reason or missing))
            if mark.submission is not None:
                show_submission(submissions[mark.submission])
        for hand_mark in assignment.marks:
            points = show_score(hand_mark.points)
            say(styled(f"{one_line(hand_mark.name)}: ", "strong"), f"up to {points} more, marked by hand")
        for note in row.notes:
            say(styled(f"Note: {one_line(note)}", "faint"))
        total = "no score" if row.score is None else show_score(row.score, row.max_score)
        say(styled(f"Total for {one_line(row.student.name)}: {total}", "strong"))
    publish.publish(results, args)
    is_whole = all(mark.status is Status.GRADED for row in rows for mark in row.marks)
    return publish.exit_status(results) or (0 if is_whole else 1)
