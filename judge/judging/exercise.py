"""Holding a program to its exercise's rules, and making sure that the exercise itself is sound."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.engine.jobs import Calling
from judge.files.text import lossless
from judge.languages.language import Language, languages
from judge.model.config import Config
from judge.model.errors import Location, ProblemError, suggestion
from judge.model.exercise import Exercise
from judge.model.problem import Problem
from judge.model.program import Program

if TYPE_CHECKING:
    from judge.judging.oracle import Input


def language_refusal(exercise: Exercise, language: str, config: Config) -> str:
    """Why a program in this language is not accepted, if it is not."""
    if exercise.accepts(language):
        return ""
    known = languages(config)
    names = " or ".join(known[name].name for name in exercise.accepted if name in known)
    return f"this exercise takes {names}, not {known[language].name}"


def refusal(exercise: Exercise, program: Program, language: Language, config: Config) -> str:
    """What stands in for the compiler's messages, where a program breaks a rule."""
    if program.trusted and not exercise.function:
        return ""
    if reason := language_refusal(exercise, language.id, config):
        return f"{reason[0].upper()}{reason[1:]}."
    if program.trusted or not (names := exercise.rule_for(language.id).forbid):
        return ""
    from judge.languages.forbidden import forbidden_uses

    given = {file.name for file in exercise.provided} - {program.entry}
    return forbidden_uses([file for file in program.sources if file.name not in given], language, names)


def without_forbidden_spares(exercise: Exercise, program: Program, language: Language) -> Program:
    """A student's own test may use a forbidden name. It is left out, so the program cannot call it."""
    names = exercise.rule_for(language.id).forbid
    if program.trusted or not (names and program.spare_names):
        return program
    from judge.languages.forbidden import forbidden_uses

    spares = (file for file in program.files if file.name in program.spare_names)
    dropped = {file.name for file in spares if forbidden_uses([file], language, names)}
    files = tuple(file for file in program.files if file.name not in dropped)
    return replace(program, files=files, spare_names=program.spare_names - dropped)


def check_languages(exercise: Exercise, config: Config) -> None:
    known = languages(config)
    for name, where in exercise.named_at:
        from judge.languages.drivers import takes_a_driver

        if name not in known:
            meant = [key for key, one in known.items() if name.lower() in (one.name.lower(), *_suffixes(one))]
            hint = f'Did you mean "{meant[0]}"?' if meant else suggestion(name, known)
            raise ProblemError(f'unknown language "{name}"', where, hint)
        language, driver = known[name], exercise.drivers.get(name)
        if exercise.function and ".py" not in language.extensions:
            hint = 'For other languages, write a "driver".'
            raise ProblemError(f'"function" is for Python, not {language.name}', where, hint)
        if exercise.rule_for(name).flags and (language.imports or not language.compile):
            raise ProblemError(f"{language.name} has no compiler to take flags", where, 'Remove "flags".')
        if driver and not takes_a_driver(language):
            hint = "Drivers are for C, C++, Java, Python and JavaScript."
            raise ProblemError(f"{language.name} cannot have a driver", where, hint)
        if driver and not driver.name.endswith(language.extensions):
            hint = f"Its name must end in {' or '.join(language.extensions)}"
            raise ProblemError(f'"{driver.name}" is not a {language.name} file', where, hint)


def _suffixes(language: Language) -> list[str]:
    return [extension[1:] for extension in language.extensions]


def check_answers(problem: Problem, answers: Iterable[bytes]) -> None:
    """Raises if no answer holds anything to compare, since any program would then pass."""
    where, pattern = Location(str(problem.root / "problem.yaml")), problem.checker.comparison.extract
    flags = re.MULTILINE | (re.IGNORECASE if problem.checker.comparison.ignore_case else 0)
    if pattern and not any(any(one[0] for one in re.finditer(pattern, lossless(a), flags)) for a in answers):
        hint = "The pattern must find what counts in the answers too, not only in a program's output."
        raise ProblemError(f'"extract" matches nothing in any answer: {pattern}', where, hint)
    function = problem.exercise.function
    if function and not problem.checker.programs and all({*one.split()} == {b"None"} for one in answers):
        hint = (
            "What it prints is not compared: return the result. If it changes its arguments instead, write "
            f"`function: {{call: {(function.calls or function.names)[0]}, arguments: compare}}`."
        )
        raise ProblemError("the function returns None on every test", where, hint)


def check_written_test(problem: Problem, test: "Input") -> None:
    """A function exercise's test must make calls, and its answer, if it has one, must be their results."""
    from judge.checkers.values import read_value, results_in
    from judge.engine.calls import calls_of

    assert problem.exercise.function
    calls = calls_of(Calling(problem.exercise.function, problem.spec), test.data, test.path)
    if test.answer is None or problem.checker.programs:
        return
    hint = "An answer has a line for each call: the value as Python writes it, such as [1, 2] or 'text'."
    results = list(results_in(test.answer))
    for _, _, text in results:
        try:
            read_value(text)
        except ValueError as cause:
            raise ProblemError(str(cause), Location(test.answer_path), hint) from None
    if (count := sum(not argument for _, argument, _ in results)) != len(calls):
        message = f"the number of results is {count}, but the test makes {len(calls)} calls"
        raise ProblemError(message, Location(test.answer_path), hint)
