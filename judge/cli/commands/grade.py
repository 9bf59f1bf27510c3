"""judge grade"""

import argparse
from collections import Counter
from pathlib import Path

from judge.cli import options, publish
from judge.cli.terminal import say, styled, warn
from judge.files.text import one_line
from judge.formats.lms.course import Course
from judge.model.classroom import DownloadLayout
from judge.model.errors import UsageError
from judge.model.results import Classroom, Status, Student
from judge.model.units import counted
from judge.problem.assignment import find_assignment
from judge.report.student_text import remarks
from judge.workflows.grading.copies import COPIES
from judge.workflows.grading.hand_back import FEEDBACK
from judge.workflows.grading.hunt import keep_found_inputs
from judge.workflows.grading.run import GradingRequest, grade_course, open_course, prepare_judge
from judge.workflows.save_test import check_can_keep


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem, or an assignment's .yaml file")
    add("download", type=Path, metavar="CLASS", help="a Canvas, Moodle or Blackboard zip, or a folder")
    add("--out", type=Path, metavar="DIR", required=True, help="where the grades and the pages go")
    add("--layout", choices=[layout.value for layout in DownloadLayout], help="default: detected")
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="a CSV or .xlsx of ids and names; adds those who sent nothing",
    )
    add("--gradebook", type=Path, metavar="FILE", help="a Canvas export or Moodle worksheet to fill in")
    add("--column", metavar="HEADING", help="the gradebook's column to fill, if that is not plain")
    add(
        "--adjust",
        type=Path,
        metavar="FILE",
        help="a CSV of id and any of problem, score, change, file, extension, days_late, comment",
    )
    add("--show-hidden", action="store_true", help="show hidden tests on the students' pages")
    add("--no-shrink", action="store_true", help="do not look for each student's smallest failing input")
    add("--hunt", action="store_true", help="stress-test the accepted submissions; grades do not change")
    add("--keep", action="store_true", help="hunt, add the inputs found to the tests, and grade with them")
    add("--budget", type=options.seconds, default=10.0, metavar="SECONDS", help="of each hunt (default: 10)")
    add("--trust", action="store_true", help="run the students' programs even without isolation")
    options.add_stopping(parser)
    options.add_judging(parser, sanitize=True, cluster=True)
    publish.add_outputs(parser)
    parser.epilog = "example: judge grade laboratory submissions.zip --gradebook export.csv --out graded"


def run(args: argparse.Namespace) -> int:
    if args.column and not args.gradebook:
        raise UsageError("--column needs --gradebook")
    publish.check_outputs(args)
    assignment = find_assignment(args.problem, args.config)
    for assigned in assignment.problems if args.keep else ():
        check_can_keep(assigned.problem)
    request = GradingRequest(
        assignment,
        args.download,
        args.out,
        DownloadLayout(args.layout) if args.layout else None,
        args.roster,
        args.gradebook,
        args.column,
        args.show_hidden,
        shrink=not args.no_shrink,
        hunt_seconds=args.budget if args.hunt or args.keep else None,
        trust=args.trust,
        adjust=args.adjust,
        force=args.force,
    )
    course = open_course(request, args.config.encodings)
    with options.open_judge(args) as judge:
        prepare_judge(judge, request)
        size = counted(len(course.hand_ins), "student")
        heading = f"{assignment.title}: {size}, {course.layout} layout, isolation {judge.isolation}"
        say(styled(heading, "faint"))
        suites = [options.prepare_and_tell(judge, assigned.problem) for assigned in assignment.problems]
        results = grade_course(judge, request, course, suites)
    assert results.classroom
    if args.keep and (kept := keep_found_inputs(suites, results.classroom.roll, args.out)):
        _section("Added to the tests", "strong", [one_line(str(path)) for path in kept])
        return run(argparse.Namespace(**vars(args) | {"hunt": False, "keep": False}))
    _summarise(results.classroom, course, args)
    if args.json or args.junit or args.html:
        publish.publish(results, args)
    is_whole = all(row.status is Status.GRADED for row in results.classroom.roll)
    return 0 if is_whole and not results.classroom.not_uploaded else 1


def _who(student: Student) -> str:
    return one_line(student.name if student.name == student.id else f"{student.name} ({student.id})")


def _section(title: str, style: str, lines: list[str]) -> None:
    if lines:
        say(styled(f"{title}:", style), *(f"\n  {line}" for line in lines))


def _summarise(classroom: Classroom, course: Course, args: argparse.Namespace) -> None:
    students, gradebook = classroom.roll, course.gradebook
    graded, waiting, missing = (
        [row for row in students if row.status is status]
        for status in (Status.GRADED, Status.ATTENTION, Status.MISSING)
    )
    caught = [
        f"{_who(row.student)}: {mark.hunted.verdict} on {args.out / mark.hunted_file}"
        for row in students
        for mark in row.marks
        if mark.hunted
    ]
    _section("Check this before you use the grades", "bad", list(map(one_line, classroom.alerts)))
    _section("Changed", "strong", [f"{_who(c.student)}: {c.before} -> {c.after}" for c in classroom.changes])
    _section(
        "Late or adjusted",
        "strong",
        [
            f"{_who(row.student)}: {one_line('; '.join(remarks(row, len(row.marks) > 1)))}"
            for row in students
            if row.score_changes or row.comments
        ],
    )
    _section("Accepted, but wrong after all", "bad", caught)
    if caught:
        say(
            "These grades stand. To make these inputs tests for everyone, run this command again with --keep."
        )
    elif (args.hunt or args.keep) and not classroom.alerts:
        say("The hunt found no accepted submission to be wrong.")
    _section("Needs attention", "odd", [f"{_who(row.student)}: {one_line(row.reason)}" for row in waiting])
    if waiting:
        say("Settle these with --adjust; or unpack the download, change its files, and grade that folder.")
    _section("Missing", "odd", [_who(row.student) for row in missing])
    for note in classroom.notes:
        warn(one_line(note))
    tally = Counter(
        row.verdict or ("by hand" if any(each.by_hand for each in row.score_changes) else "incomplete")
        for row in graded
    ).most_common()
    verdicts = f" ({', '.join(f'{count} {verdict}' for verdict, count in tally)})" if tally else ""
    say(f"{len(graded)} graded{verdicts}, {len(waiting)} needing attention, {len(missing)} missing")
    say(f"Grades: {args.out / 'grades.csv'}")
    if gradebook:
        say(f"To upload: {args.out / 'gradebook.csv'}")
        say(f'  It fills the column "{one_line(gradebook.heading)}".')
    if any(sent.feedback_name for sent in course.hand_ins) and (args.out / FEEDBACK).exists():
        say(f"To hand back: {args.out / FEEDBACK}")
        if gradebook and gradebook.lms is DownloadLayout.MOODLE:
            say("  Upload it after the grades, or Moodle will skip them.")
    if classroom.identical:
        say(f"Identical programs: {counted(len(classroom.identical), 'group')}, in {args.out / COPIES}")
    say(f"Report: {args.out / 'index.html'}")
