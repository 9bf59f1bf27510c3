"""judge check"""

import argparse
from dataclasses import replace

from judge.cli import options, publish, terminal
from judge.cli.terminal import say, styled
from judge.cli.verdicts import show_details, show_headline
from judge.files.text import one_line
from judge.judging.constant_output import constant_warnings
from judge.judging.judge import Judge
from judge.judging.summary import results_of
from judge.model.errors import Errors
from judge.model.problem import Problem, Suite
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.model.variant import Variant
from judge.problem.find import locate_problem
from judge.report.commands import with_run_arguments
from judge.workflows.agreement import agreement_against_answer
from judge.workflows.changed import changes_since
from judge.workflows.check import check_and_explain, every_problem, readable, select, sound_part


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problems", metavar="PROBLEM", nargs="*", help="default: every problem under problems/"
    )
    parser.add_argument(
        "--changed", metavar="REF", help="only what git shows as changed since this commit or branch"
    )
    options.add_judging(parser, sanitize=True, cluster=True)
    publish.add_outputs(parser)
    parser.epilog = (
        "Variants live in solutions/PROBLEM/FOLDER, where FOLDER is a verdict such as wrong_answer."
    )


def _show(result: SubmissionResult) -> None:
    show_headline(result)
    if result.mismatch:
        say(styled("    Unexpected: ", "bad"), f"{one_line(result.path)}: {one_line(result.mismatch)}")
        show_details(result)


def _check(
    judge: Judge, problem: Problem, variants: list[Variant], errors: Errors, results: list[SubmissionResult]
) -> Suite | None:
    if not (suite := sound_part(judge, problem, errors)):
        return None
    suite = replace(suite, notes=(*suite.notes, *constant_warnings(judge, suite)))
    for note in suite.notes:
        terminal.warn(note)
    counts = counted(len(suite.tests), "test")
    if problem.checker_tests:
        counts += f", {counted(len(problem.checker_tests), 'test')} of the checker"
    say(styled(f"{suite.problem.name}: {counts}", "strong"))
    variants, checked = readable(judge, variants, errors), []
    for variant, result in zip(variants, check_and_explain(judge, suite, variants), strict=True):
        _show(result)
        program = variant.program
        results.append(with_run_arguments(result, (problem.root, program.path), program.language))
        checked.append((variant, result))
    if agreement := agreement_against_answer(judge, suite, checked):
        terminal.warn(agreement)
        suite = replace(suite, notes=(*suite.notes, agreement))
    return suite


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    names = args.problems or every_problem()
    changes = None if args.changed is None else changes_since(args.changed, map(locate_problem, names))
    suites, errors = [], []
    submissions: list[SubmissionResult] = []
    with options.open_judge(args) as judge:
        for name in names:
            own = Errors()
            with own.noting():  # the other problems are still worth checking
                if not (selected := select(name, changes, args.config)):
                    say(styled(f"{one_line(name)}: unchanged", "faint"))
                elif suite := _check(judge, *selected, own, submissions):
                    suites.append(suite)
            for text in own.found:
                terminal.error(text)
            if own.found:
                errors.append("\n\n".join(own.found))
        results = replace(results_of(judge, suites, submissions, "check"), errors=tuple(errors))
    unexpected = sum(not result.as_expected for result in submissions)
    summary = [f"{counted(len(submissions) - unexpected, 'program')} as expected"]
    if unexpected:
        summary.append(f"{unexpected} not")
    if errors:
        summary.append(counted(len(errors), "broken problem"))
    say(styled(", ".join(summary), "bad" if unexpected or errors else "good"))
    publish.publish(results, args)
    return publish.exit_status(results)
