"""A problem's own tests of its checker: outputs that it must accept, and outputs that it must reject."""

from functools import partial

from judge.checkers.compare import compare
from judge.engine.jobs import Job
from judge.engine.session import NotCompiledError, Session
from judge.files.text import read_limited
from judge.judging.judge import Judge
from judge.judging.own_programs import TOOL_LIMITS, excerpt
from judge.judging.suite import MAX_TEST_BYTES, read_test_file
from judge.model.checker import Judgement
from judge.model.errors import Errors, Location, ProblemError
from judge.model.problem import CheckerTest, Problem
from judge.model.verdict import Verdict

_MUST = {Verdict.AC: "accept", Verdict.WA: "reject", Verdict.JE: "fail on"}
_DOES = {Verdict.AC: "accepts it", Verdict.WA: "rejects it", Verdict.JE: "fails"}


def run_checker_tests(judge: Judge, problem: Problem) -> None:
    """Raises ProblemError for each output that gets another verdict than it must."""
    if not problem.checker_tests:
        return
    with judge.session() as session, Errors() as errors:
        for test in problem.checker_tests:
            try:
                judgement = errors.attempt(partial(_judged, judge, session, problem, test), None)
            except NotCompiledError:  # preparing the tests reports that, with the compiler's words
                return
            if judgement and judgement.verdict is not test.expected:
                message = (
                    f"the checker must {_MUST[test.expected]} this output, but {_DOES[judgement.verdict]}"
                )
                said = "\n".join(filter(None, (judgement.message, judgement.private_message)))
                hint = f"{excerpt(said.encode())}\nMend the checker, or this test of it.".lstrip()
                errors.add(ProblemError(message, Location(str(test.output)), hint))


def _judged(judge: Judge, session: Session, problem: Problem, test: CheckerTest) -> Judgement:
    data, answer = read_test_file(test.input), read_test_file(test.answer)
    output = read_limited(test.output, MAX_TEST_BYTES, ProblemError)  # its spacing may be what is tested
    rules = judge.rules(problem)
    if not rules.checkers:
        return compare(test.settings.comparison or rules.comparison, output, answer)
    job = Job(rules.checkers[0].code, TOOL_LIMITS, rules, ())  # the job's own program is never started
    return session.runner("checker", lambda: job).check_output(data, output, answer, test.settings)
