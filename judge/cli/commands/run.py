"""judge run"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from judge.cli import options, publish
from judge.cli.terminal import say, styled
from judge.cli.verdicts import show_submission
from judge.judging.submissions import judge_programs
from judge.judging.summary import results_of
from judge.languages.programs import load_program
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.units import counted
from judge.problem.find import find_problem
from judge.workflows.counterexamples import judge_and_shrink


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_submissions(parser)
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
    problem = find_problem(args.problem, args.config)
    programs = load_submissions(args, problem)
    with options.open_judge(args) as judge:
        judge.hide(*map(Path, args.submissions))
        suite = options.prepare_and_tell(judge, problem)
        say(
            styled(
                f"{problem.name}: {counted(len(suite.tests), 'test')}, isolation {judge.isolation}", "faint"
            )
        )
        submissions = []
        if args.no_shrink:
            judged = judge_programs(judge, suite, programs)
        else:
            judged = judge_and_shrink(judge, suite, programs, for_student=False)
        for result in judged:
            show_submission(result)
            submissions.append(result)
        results = results_of(judge, [suite], submissions)
    if len(submissions) > 1:
        tally = Counter(result.verdict for result in submissions)
        say(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    publish.publish(results, args)
    return publish.exit_status(results)
