"""judge audit"""

import argparse
import textwrap
from collections.abc import Sequence

from judge.cli import options, publish
from judge.cli.terminal import say, styled
from judge.cli.verdicts import show_evidence
from judge.files.atomic import write_atomic
from judge.files.text import one_line
from judge.model.audit import WHAT_A_HOLE_IS, Audit, MutantResult, MutantStatus
from judge.model.codec import to_json
from judge.model.units import counted, show_bytes, show_ms
from judge.problem.find import find_problem
from judge.workflows.audit.run import DEFAULT_BUDGET_SECONDS, MAX_MUTANTS, AuditSettings, audit
from judge.workflows.save_test import check_can_keep

_MAX_LISTED = 12
_MAX_EVIDENCE = 2


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    parser.add_argument("--fix", action="store_true", help="add inputs that close the holes to tests/")
    parser.add_argument(
        "--mutants",
        type=options.positive,
        default=0,
        metavar="N",
        help=f"how many faults to plant (default: {MAX_MUTANTS}, or fewer if the solutions are slow)",
    )
    parser.add_argument(
        "--budget",
        type=options.seconds,
        default=DEFAULT_BUDGET_SECONDS,
        metavar="SECONDS",
        help="CPU time to search for each survivor (default: %(default)g)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="search among other inputs")
    options.add_judging(parser, cluster=True)
    publish.add_outputs(parser, junit=False)
    parser.epilog = "Exits 1 if a hole remains or it is undecided. Example: judge audit laboratory"


def run(args: argparse.Namespace) -> int:
    publish.check_outputs(args)
    problem = find_problem(args.problem, args.config)
    if args.fix:
        check_can_keep(problem)
    with options.open_judge(args) as judge:
        suite = options.prepare_and_tell(judge, problem)
        result = audit(judge, suite, AuditSettings(args.mutants, args.budget, args.seed), args.fix)
    _show(result)
    if args.json:
        write_atomic(args.json, to_json(result) + "\n")
    if args.html:
        from judge.report.html.audit import write_audit

        say(f"Report: {write_audit(result, args.html, args.force)}")
    return 1 if result.holes or result.undecided else 0


def _heading(title: str, summary: str) -> None:
    say(styled(f"\n{title}", "strong"), f"  {summary}")


def _item(label: str, style: str, text: str, aside: str = "") -> None:
    say(
        "  ",
        styled(f"{label:<10}", style),
        one_line(text),
        styled(f"  {one_line(aside)}", "faint") if aside else "",
    )


def _show(result: Audit) -> None:
    say(styled(f"{one_line(result.problem)}: {counted(len(result.tests), 'test')}", "strong"))
    _show_bounds(result)
    _show_mutants(result)
    _show_limits(result)
    _show_tests(result)
    if result.kept:
        _heading("Kept", counted(len(result.kept), "new test"))
    for kept in result.kept:
        more = len(kept.reasons) - 1
        _item("kept", "good", kept.path, kept.reasons[0] + (f", and {more} more" if more else ""))
    say()
    for note in result.notes:
        say(styled("Note: ", "odd"), one_line(note))
    if result.holes:
        say(textwrap.fill(WHAT_A_HOLE_IS, 100))
        say("With --html or --json, you get each input whole.")
        if result.fix_command:
            say("To add them to the tests, run: ", styled(one_line(result.fix_command), "strong"))
    if result.holes:
        say(styled(f"{counted(result.holes, 'hole')}.", "bad"))
    if result.undecided:
        say(styled(f"Undecided: {result.undecided}", "odd"))
    if not (result.holes or result.undecided):
        say(styled("No hole found.", "good"))


def _show_bounds(result: Audit) -> None:
    missed = [bound for bound in result.bounds if bound.reached_by is None]
    summary = f"{len(result.bounds) - len(missed)} of {len(result.bounds)} reached"
    _heading("Bounds", summary if result.bounds else "none are described")
    for bound in missed:
        remarks = [f"nearest: {bound.nearest}"] if bound.nearest else []
        remarks.append("search reached it" if bound.hole else "search did not reach it either")
        label, style = ("HOLE", "bad") if bound.hole else ("unreached", "odd")
        _item(label, style, f"{bound.side}: {bound.bound}", "; ".join(remarks))


def _show_mutants(result: Audit) -> None:
    holes, alike = result.with_status(MutantStatus.HOLE), result.with_status(MutantStatus.SURVIVED)
    killed = len(result.with_status(MutantStatus.KILLED))
    summary = f"{killed} killed, {len(holes) + len(alike)} survived"
    _heading(
        "Mutants", f"{summary}: {counted(len(holes), 'hole')}, {len(alike)} that search could not tell apart"
    )
    for index, hole in enumerate(holes[:_MAX_LISTED]):
        _item("HOLE", "bad", f"{hole.place}: {hole.change}", f"{hole.verdict} on a new input")
        if hole.counterexample and index < _MAX_EVIDENCE:
            show_evidence(hole.counterexample)
    _show_rest(holes)
    alike.sort(key=lambda mutant: mutant.kind != "variant")
    for mutant in alike[:_MAX_LISTED]:
        _item(
            "survived",
            "faint",
            f"{mutant.place}: {mutant.change}",
            f"{counted(mutant.searched, 'input')} tried",
        )
    _show_rest(alike)


def _show_rest(mutants: Sequence[MutantResult]) -> None:
    if len(mutants) > _MAX_LISTED:
        say(styled(f"  ... and {len(mutants) - _MAX_LISTED} more; --html and --json list them all", "faint"))


def _show_limits(result: Audit) -> None:
    _heading("Limits", result.time_advice)
    for margin in result.margins:
        time = (
            f"{'over ' if margin.stopped else ''}{show_ms(margin.cpu_ms)} of {show_ms(margin.limits.cpu_ms)}"
        )
        memory = f"{show_bytes(margin.peak_bytes)} of {show_bytes(margin.limits.memory_bytes)}"
        share = f"{'>' if margin.stopped else ''}{margin.time_share:.0%}"
        _item(share, "odd" if margin.close else "good", margin.path, f"{time} on {margin.test}; {memory}")


def _show_tests(result: Audit) -> None:
    spare = [catch.test for catch in result.tests if not catch.needed]
    _heading("Tests", f"{len(spare)} of {len(result.tests)} catch nothing here that others miss")
    needed = [one_line(catch.test) for catch in result.tests if catch.needed]
    label, names = ("Those", spare) if len(spare) <= len(needed) else ("All but", needed)
    if names:
        text = f"{label}: {', '.join(map(one_line, names))}"
        say(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False))
