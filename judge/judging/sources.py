"""Inputs that are not on disk: generated from the spec, or printed by the problem's generator programs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.engine.jobs import Case
from judge.files.text import clean_test_data, read_limited
from judge.judging.judge import Judge, load_own
from judge.judging.own_programs import (
    broken_promise,
    excerpt,
    makes_answers,
    outcomes_of,
    run_reference,
    tool_job,
)
from judge.model.codec import from_data
from judge.model.errors import Location, ProblemError
from judge.model.limits import MIB
from judge.model.problem import Problem, Settings, Test
from judge.model.verdict import Verdict
from judge.store.keys import code_digest, digest_of, key_of

if TYPE_CHECKING:
    from judge.generate.suite import Generated


def generation_key(judge: Judge, problem: Problem, seed: int | None) -> str:
    """Changes with anything that the generated inputs depend on."""
    paths = [problem.root / "generators.py", problem.root / "tests.lock.yaml"]
    files = [
        digest_of(read_limited(path, 64 * MIB, ProblemError)) if path.is_file() else None for path in paths
    ]
    main = [judge.code(load_own(ref)) for ref in problem.references[:1]]
    described = repr((problem.spec, problem.groups, makes_answers(problem)))
    return key_of("generated", described, files, main, seed, code_digest())


def generate(
    judge: Judge, problem: Problem, seed: int | None, ignore_lock: bool = False
) -> list["Generated"]:
    from judge.generate.suite import generate_tests

    def oracle(inputs: Sequence[bytes]) -> list[bytes | None]:
        digests = run_reference(judge, problem, [("", judge.store.put(data)) for data in inputs])
        answers = map(judge.store.get, digests)
        return [
            None if broken_promise(problem, data, answer) else answer
            for data, answer in zip(inputs, answers, strict=True)
        ]

    judge.progress(f"Generating the tests of {problem.name}", 0, 0)
    return generate_tests(problem, oracle, seed, ignore_lock)


def generated_inputs(judge: Judge, problem: Problem, seed: int | None) -> list[Test]:
    """Tests without answers yet. There are none unless something can answer them."""
    if not problem.generates or (makes_answers(problem) and not problem.references):
        return []
    key = generation_key(judge, problem, seed)
    if (known := judge.store.recall(key)) is not None:
        tests = [from_data(Test, each) for each in known]
        if all(judge.store.has(test.input) for test in tests):
            return tests
    tests = [
        Test(each.name, judge.store.put(each.data), "", len(each.data))
        for each in generate(judge, problem, seed)
    ]
    judge.store.remember(key, tests)
    return tests


def program_inputs(judge: Judge, problem: Problem) -> list[Test]:
    """What the generator programs print. Each runs twice, since grades must not depend on chance."""
    refs = problem.generators
    nothing = judge.store.put(b"")
    jobs = [
        tool_job(judge, ref, [Case(nothing, settings=Settings(program_args=ref.args))] * 2) for ref in refs
    ]
    tests: dict[str, Test] = {}
    for ref, task in zip(refs, judge.run(jobs, "Running generators", 2 * len(jobs), rerun=True), strict=True):
        first, second = outcomes_of(task, ref)
        where, called = Location(str(ref.path)), " ".join((ref.path.stem, *ref.args))
        if failed := next((each for each in (first, second) if each.verdict is not Verdict.AC), None):
            stderr = excerpt(judge.store.get(failed.stderr))
            raise ProblemError(f'the generator "{called}" fails: {failed.message}', where, stderr)
        if first.output != second.output:
            hint = "Seed its random numbers from its arguments."
            raise ProblemError(f'the generator "{called}" prints something else each time', where, hint)
        data = clean_test_data(judge.store.get(first.output))
        test = Test(
            "program/" + re.sub(r"[^A-Za-z0-9_.]+", "-", called)[:80], judge.store.put(data), "", len(data)
        )
        test = replace(test, name=f"{test.name}-{len(tests) + 1}") if test.name in tests else test
        tests[test.name] = test
    return list(tests.values())
