"""judge check"""

import argparse
from dataclasses import replace
from pathlib import Path

from judge.cli import options, publish, terminal
from judge.cli.terminal import say, styled
from judge.cli.verdicts import show_details, show_headline
from judge.files.text import one_line
from judge.judging.judge import load_own
from judge.judging.summary import results_of
from judge.model.errors import UsageError
from judge.model.problem import Problem
from judge.model.results import SubmissionResult
from judge.model.units import counted
from judge.model.variant import Variant
from judge.problem.find import bundled_problems, find_problem, locate_problem, problems_under
from judge.workflows.changed import Changes, changes_since
from judge.workflows.check import check_variants, variants_of
from judge.workflows.counterexamples import with_counterexample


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


def _every_problem() -> list[str]:
    paths = [Path()] if Path("problem.yaml").is_file() else problems_under(Path("problems"))
    if not paths:
        bundled = ", ".join(path.name for path in problems_under(bundled_problems()))
        hint = f"Name a problem, or start one with `judge new NAME`. Bundled: {bundled}."
        raise UsageError("there are no problems under problems/", hint=hint)
    return list(map(str, paths))


def _show(result: SubmissionResult) -> None:
    show_headline(result)
    if result.mismatch:
        say(styled("    Unexpected: ", "bad"), f"{one_line(result.path)}: {one_line(result.mismatch)}")
        show_details(result)


def _select(name: str, changes: Changes | None) -> tuple[Problem, list[Variant]] | None:
    """The problem and the variants to check. None if the change does not touch it."""
    try:
        problem = find_problem(name)
    except UsageError:
        if changes is None or changes.near(locate_problem(name)):
            raise
        return None
    variants = variants_of(problem) if changes is None else changes.variants(locate_problem(name), problem)
    return None if variants is None else (problem, variants)


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    names = args.problems or _every_problem()
    changes = None if args.changed is None else changes_since(args.changed, map(locate_problem, names))
    suites, submissions, errors = [], [], []
    with options.open_judge(args) as judge:
        for name in names:
            try:
                if not (selected := _select(name, changes)):
                    say(styled(f"{one_line(name)}: unchanged", "faint"))
                    continue
                problem, variants = selected
                suite = options.prepare_and_tell(judge, problem)
                suites.append(suite)
                say(styled(f"{suite.problem.name}: {counted(len(suite.tests), 'test')}", "strong"))
                for variant, result in zip(variants, check_variants(judge, suite, variants), strict=True):
                    if result.mismatch:
                        result = with_counterexample(judge, suite, load_own(variant.program), result)
                    _show(result)
                    submissions.append(result)
            except UsageError as error:  # the other problems are still worth checking
                terminal.error(str(error))
                errors.append(str(error))
        results = replace(results_of(judge, suites, submissions, "check"), errors=tuple(errors))
    unexpected = sum(not result.as_expected for result in submissions)
    summary = [f"{counted(len(submissions) - unexpected, 'program')} as expected"]
    summary += [f"{unexpected} not"] * bool(unexpected) + [counted(len(errors), "broken problem")] * bool(
        errors
    )
    say(styled(", ".join(summary), "bad" if unexpected or errors else "good"))
    publish.publish(results, args)
    return publish.exit_status(results)
