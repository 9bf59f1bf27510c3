"""judge grade"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from judge.cli import options, publish
from judge.cli.terminal import say, styled, warn
from judge.files.atomic import write_atomic
from judge.files.text import one_line
from judge.formats.lms.course import read_course
from judge.formats.lms.grades import earlier_roll, grades_csv
from judge.formats.results import write_results
from judge.judging.summary import results_of
from judge.model.classroom import Layout
from judge.model.errors import Location, UsageError
from judge.model.limits import Isolation
from judge.model.results import Classroom, Status, Student
from judge.model.units import counted
from judge.problem.assignment import find_assignment
from judge.report.html.classroom import write_class_report
from judge.workflows.grading.changes import changes
from judge.workflows.grading.grade import grade_class
from judge.workflows.grading.hunt import hunt

_WRITTEN = ("results.json", "grades.csv", "gradebook.csv", "index.html", "students", "hunt")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem, or an assignment's .yaml file")
    add("download", type=Path, metavar="CLASS", help="a Canvas, Moodle or Blackboard zip, or a folder")
    add("--out", type=Path, metavar="DIR", required=True, help="where the grades and the pages go")
    add("--layout", choices=[layout.value for layout in Layout], help="default: detected")
    add("--roster", type=Path, metavar="FILE", help="a CSV of ids and names; adds those who sent nothing")
    add("--gradebook", type=Path, metavar="FILE", help="a Canvas export or Moodle worksheet to fill in")
    add("--column", metavar="HEADING", help="the gradebook's column to fill, if that is not plain")
    add("--show-hidden", action="store_true", help="show hidden tests on the students' pages")
    add("--no-shrink", action="store_true", help="do not look for each student's smallest failing input")
    add("--hunt", action="store_true", help="stress-test the accepted submissions; grades do not change")
    add("--budget", type=options.seconds, default=10.0, metavar="SECONDS", help="of each hunt (default: 10)")
    add("--trust", action="store_true", help="run the students' programs even without isolation")
    options.add_judging(parser, sanitize=True, cluster=True)
    publish.add_outputs(parser)
    parser.epilog = "example: judge grade laboratory submissions.zip --gradebook export.csv --out graded"


def run(args: argparse.Namespace) -> int:
    out: Path = args.out
    _check_paths(args)
    publish.check_outputs(args)
    assignment = find_assignment(args.problem)
    ours = [out / name for name in _WRITTEN] + [task.problem.root for task in assignment.tasks]
    layout = Layout(args.layout) if args.layout else None
    course = read_course(
        args.download, assignment, layout, args.roster, args.gradebook, args.column, [out, *ours]
    )
    notes = list(course.notes)
    with options.open_judge(args) as judge:
        # Shrinking and hunting run on this machine, also with a cluster.
        if Isolation.NONE in (judge.isolation, judge.worker.launcher.isolation) and not args.trust:
            hint = "`judge doctor` says why. If you trust every program in the class, add --trust."
            raise UsageError(
                "without isolation, a student's program can read and change your files", hint=hint
            )
        out.mkdir(parents=True, exist_ok=True)
        judge.hide(args.download, out, *filter(None, (args.roster, args.gradebook)))
        size = counted(len(course.hand_ins), "student")
        say(
            styled(
                f"{assignment.title}: {size}, {course.layout} layout, isolation {judge.isolation}", "faint"
            )
        )
        suites = [options.prepare_and_tell(judge, task.problem) for task in assignment.tasks]
        roll, submissions = grade_class(
            judge, assignment, suites, course.hand_ins, args.show_hidden, not args.no_shrink
        )
        if args.hunt:
            roll, remarks = hunt(judge, assignment, suites, course.hand_ins, roll, args.budget, out)
            notes += remarks
        results = results_of(judge, suites, submissions, "grade")

    if course.gradebook:
        filled, remarks = course.gradebook.fill(roll, course.gradebook_rows)
        write_atomic(out / "gradebook.csv", filled)
        notes += remarks
    elif (out / "gradebook.csv").exists():
        notes.append("gradebook.csv is from an earlier run: give --gradebook to fill it again")
    changed = changes(earlier_roll(out / "results.json"), roll)
    classroom = Classroom(
        assignment.title, course.layout, tuple(roll), changed, tuple(notes), args.show_hidden
    )
    results = replace(results, classroom=classroom)
    write_atomic(out / "grades.csv", grades_csv(classroom))
    write_class_report(results, classroom, out)
    write_results(results, out / "results.json")  # last: until then, the next run compares with the old one
    _summarise(classroom, args)
    if args.json or args.junit or args.html:
        publish.publish(results, args)
    return 0 if all(row.status is Status.GRADED for row in roll) else 1


def _check_paths(args: argparse.Namespace) -> None:
    if args.column and not args.gradebook:
        raise UsageError("--column needs --gradebook")
    out = args.out.resolve()
    if out.exists() and not out.is_dir():
        raise UsageError("--out cannot write here: this is a file", Location(str(args.out)))
    for path in filter(None, (args.download, args.roster, args.gradebook)):
        if path.resolve() == out or any(path.resolve().is_relative_to(out / name) for name in _WRITTEN):
            raise UsageError(
                "the results would be written over this", Location(str(path)), "Choose another --out."
            )


def _who(student: Student) -> str:
    return one_line(student.name if student.name == student.id else f"{student.name} ({student.id})")


def _section(title: str, style: str, lines: list[str]) -> None:
    if lines:
        say(styled(f"{title}:", style), *(f"\n  {line}" for line in lines))


def _summarise(classroom: Classroom, args: argparse.Namespace) -> None:
    roll = classroom.roll
    graded, waiting, missing = (
        [row for row in roll if row.status is status]
        for status in (Status.GRADED, Status.ATTENTION, Status.MISSING)
    )
    caught = [
        f"{_who(row.student)}: {mark.hunted.verdict} on {args.out / mark.hunted_file}"
        for row in roll
        for mark in row.marks
        if mark.hunted
    ]
    _section("Changed", "strong", [f"{_who(c.student)}: {c.before} -> {c.after}" for c in classroom.changes])
    _section("Accepted, but wrong after all", "bad", caught)
    if caught:
        say("These grades stand. To count an input, copy it into the problem's tests/ and grade again.")
    elif args.hunt:
        say("The hunt found no accepted submission to be wrong.")
    _section("Needs attention", "odd", [f"{_who(row.student)}: {one_line(row.reason)}" for row in waiting])
    _section("Missing", "odd", [_who(row.student) for row in missing])
    for note in classroom.notes:
        warn(one_line(note))
    tally = Counter(row.verdict or "incomplete" for row in graded).most_common()
    verdicts = f" ({', '.join(f'{count} {verdict}' for verdict, count in tally)})" if tally else ""
    say(f"{len(graded)} graded{verdicts}, {len(waiting)} needing attention, {len(missing)} missing")
    say(f"Grades: {args.out / 'grades.csv'}")
    if args.gradebook:
        say(f"To upload: {args.out / 'gradebook.csv'}")
    say(f"Report: {args.out / 'index.html'}")
