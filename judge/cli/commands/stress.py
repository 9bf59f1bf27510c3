"""judge stress"""

import argparse
from pathlib import Path

from judge.cli import options, publish
from judge.cli.commands.run import load_submissions
from judge.cli.terminal import say, styled, warn
from judge.cli.verdicts import badge, show_details
from judge.files.text import one_line
from judge.judging.own_programs import can_make_inputs
from judge.judging.summary import results_of
from judge.model.verdict import Verdict
from judge.problem.find import find_problem
from judge.workflows.save_test import check_can_keep, is_bundled, keep_if_new
from judge.workflows.stress import DEFAULT_BUDGET_SECONDS, stress


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_submissions(parser)
    parser.add_argument(
        "--budget",
        type=options.seconds,
        default=DEFAULT_BUDGET_SECONDS,
        metavar="SECONDS",
        help="how long to search, for each submission (default: %(default)g)",
    )
    parser.add_argument("--keep", action="store_true", help="add each input found to the problem's tests")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="search in another order")
    options.add_judging(parser, sanitize=True)
    publish.add_outputs(parser)
    parser.epilog = "Exits 1 if an input is found. Example: judge stress laboratory a.cpp --budget 10"


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    problem = find_problem(args.problem, args.config)
    programs = load_submissions(args, problem)
    if not can_make_inputs(problem):
        warn('New inputs need "input" in problem.yaml and a reference, so only the existing tests are tried.')
    elif args.keep:
        check_can_keep(problem)
    submissions = []
    with options.open_judge(args) as judge:
        judge.hide(*map(Path, args.submissions))
        suite = options.prepare_and_tell(judge, problem, quick=True)
        for result, found in stress(judge, suite, programs, args.budget, args.seed):
            clean = styled("  no failing input found", "faint") if result.verdict is Verdict.AC else ""
            say(badge(result.verdict), one_line(result.path), clean)
            show_details(result)
            if args.keep and found and (path := keep_if_new(suite, found.input, "stress")):
                say(f"    Kept as {path}")
            elif found and not args.keep and can_make_inputs(problem) and not is_bundled(problem):
                say(styled("    To make this input a test, run this command again with --keep.", "faint"))
            submissions.append(result)
        results = results_of(judge, [suite], submissions, "stress")
    publish.publish(results, args)
    return publish.exit_status(results)
