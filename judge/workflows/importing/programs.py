"""A package's checker, validators, graders and solutions, as programs of a problem of our own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from judge.engine.jobs import Case
from judge.files.archives import read_files
from judge.judging.judge import Judge
from judge.judging.oracle import Input, Oracle
from judge.judging.own_programs import BrokenReferenceError
from judge.judging.reference_checks import AnsweredInput, check_under_sanitizers
from judge.judging.suite import read_test_input, settings_of
from judge.judging.time_limit import with_working_reference
from judge.model.checker import Comparison, OutsideProgram, Protocol
from judge.model.problem import Problem, Settings
from judge.model.program import ProgramRef, SourceFile, substitute
from judge.model.variant import FOLDER_VERDICTS, PARTIAL, Variant
from judge.model.verdict import Verdict
from judge.problem.variants import EXPECTED_FILE
from judge.workflows.importing.draft import KEPT, Draft

ValidatorArgs = Mapping[str, tuple[str, ...]]  # as in StoredTest

_PYPY_LINE = b"#!/usr/bin/env pypy3\n"
_FIRST_LINE = re.compile(rb"\A(?:\xef\xbb\xbf)?(?:#!.*\n)?")  # a byte order mark, and another interpreter
_DRIVER_STEMS = ("__main__", "main", "Main")
_QUICKEST_FIRST = (".cpp", ".cc", ".c")  # generating tests runs the reference thousands of times


def _files_of(draft: Draft, ref: ProgramRef) -> list[SourceFile]:
    """Returns its files with the package's constants filled in, and then the headers and modules nearby."""
    own = read_files(ref.path, draft.package.encodings, follow_links=True)
    files = [SourceFile(file.name, substitute(file.data, ref.constants)) for file in own]
    draft.used.add(ref.path)
    if any(file.name in ("build", "run") for file in files):
        return files
    known = {file.name for file in files}
    nearby = (file for file in draft.judge.load(ref).files if file.name not in known)
    return files + [file for file in nearby if (ref.path.parent / file.name).is_file()]


def _add_tool(draft: Draft, folder: str, tool: OutsideProgram, args: Sequence[str]) -> dict[str, Any]:
    """Returns how problem.yaml names it."""
    ref, files = tool.program, _files_of(draft, tool.program)
    for file in files:
        draft.write(f"{folder}/{file.name}", file.data)
    start = ref.entry or (files[0].name if ref.path.is_file() else "")
    is_file = ref.path.is_file() or start.endswith(".py")
    keys: dict[str, Any] = {tool.protocol.value: f"{folder}/{start}" if is_file else folder}
    if args:
        keys["args"] = list(args)
    if ref.language:
        keys["language"] = ref.language
    return keys


def add_checker(draft: Draft) -> Settings:
    """Returns the settings that it now has for every test."""
    checker, tests = draft.package.checker, draft.package.tests
    if len(checker.programs) > 1:
        raise draft.refusal("it has several output validators")
    if len({test.settings.comparison for test in tests}) > 1:
        raise draft.refusal("its tests are compared in different ways")
    deciders = [*checker.programs, *filter(None, [checker.interactor])]
    all_args = {test.settings.checker_args for test in tests}
    is_common = len(all_args) == 1 and all(each.protocol is Protocol.ICPC for each in deciders)
    common = Settings(tests[0].settings.comparison, all_args.pop() if is_common else ())
    if checker.programs:
        draft.keys["checker"] = _add_tool(draft, "checker", checker.programs[0], common.checker_args)
    elif not checker.interactor:
        draft.keys["checker"] = _comparison_keys(draft, common.comparison or checker.comparison)
    if checker.interactor:
        draft.keys["interactor"] = _add_tool(draft, "interactor", checker.interactor, common.checker_args)
    if checker.passes > 1:
        draft.keys["passes"] = checker.passes
    return common


def _comparison_keys(draft: Draft, comparison: Comparison) -> object:
    names = ["exact"] * comparison.exact + ["case-insensitive"] * comparison.ignore_case or ["tokens"]
    stated = {"absolute": comparison.absolute, "relative": comparison.relative}
    tolerances = {key: value for key, value in stated.items() if value is not None}
    if not tolerances:
        return names[0] if len(names) == 1 else names
    if comparison.exact:
        raise draft.refusal("it compares spaces exactly, and numbers within a tolerance")
    draft.notes.append(
        "Two integers must now be equal. Where the tolerance applies to them, declare a float in `output`."
    )
    return {"compare": names[0], **tolerances}


def add_validators(draft: Draft) -> list[ValidatorArgs]:
    """Returns the arguments that the validators now stand for."""
    validators = draft.package.validators
    if not validators:
        return []
    if validators[0].protocol is Protocol.TESTLIB:  # the judge itself tells it a test's group
        testset = draft.package.tests[0].validator_args[""][:2]
        chosen: ValidatorArgs = {"": testset}
        equivalents: list[ValidatorArgs] = [{"": (*testset, "--group", "")}]
    elif (widest := _widest_args(draft)) is not None:
        chosen, equivalents = widest, [widest]
    else:
        draft.notes.append(
            f"No one set of flags lets the input validators accept every test, so they are in {KEPT}/."
        )
        return []
    draft.keys["validators"] = []
    for number, validator in enumerate(validators, 1):
        stem = validator.program.path.stem
        folder = "validator" if len(validators) == 1 else f"validators/{number}-{stem}"
        draft.keys["validators"].append(
            _add_tool(draft, folder, validator, chosen.get(stem, chosen.get("", ())))
        )
    return equivalents


def _widest_args(draft: Draft) -> ValidatorArgs | None:
    """A package gives each group's bounds as flags. Generated tests need those that every test keeps to."""
    tests = draft.package.tests
    options = list({repr(test.validator_args): test.validator_args for test in reversed(tests)}.values())
    if len(options) == 1:
        return options[0]
    oracle = Oracle(draft.judge, draft.package)
    # The last test of each group, which most often breaks another's bounds, is tried first.
    lasts = {repr(test.validator_args): test for test in tests}.values()

    def accepts_all(args: ValidatorArgs) -> bool:
        for test in (*lasts, *tests):
            one = Input(read_test_input(test), test.name, str(test.input), validator_args=args)
            oracle.check([one], answer=False)
            if one.objection:
                return False
        return True

    draft.notes.append(
        "The validators no longer get each group's own flags. Give the groups `bounds` instead."
    )
    return next(filter(accepts_all, options), None)


def add_graders(draft: Draft) -> None:
    """Adds the files that are built with every solution."""
    exercise = draft.package.exercise
    drivers, provided = dict(exercise.drivers), list(exercise.provided)
    draft.used.update(draft.package.root / name for name in exercise.paths)
    for language, files in draft.package.included.items():
        for file in files:
            if PurePosixPath(file.name).with_suffix("").as_posix() in _DRIVER_STEMS and language != "*":
                drivers[language] = file
            elif file not in provided:
                provided.append(file)
    if len({file.name for file in provided}) < len(provided):
        raise draft.refusal("it includes different files of one name for different languages")
    drivers.pop("pypy", None)  # Python's driver serves it too
    for file in provided:
        draft.write(f"provided/{file.name}", file.data)
    for language, file in drivers.items():
        draft.write(f"drivers/{language}/{file.name}", file.data)
    if provided:
        draft.keys["provide"] = sorted({f"provided/{PurePosixPath(file.name).parts[0]}" for file in provided})
    if drivers:
        draft.keys["driver"] = {
            language: f"drivers/{language}/{file.name}" for language, file in drivers.items()
        }
    if drivers and draft.package.included:
        draft.notes.append(
            "The included main programs are now drivers, and only their languages are accepted."
        )


def add_solutions(draft: Draft, has_groups: bool) -> None:
    reference = _reference(draft)
    if reference:
        _add_solution(draft, f"reference/main{reference.path.suffix}", reference)
    else:
        draft.notes.append("No accepted solution can run here. `input` needs one, as reference/main.py.")
    expected = {}
    for variant in draft.package.variants:
        if variant.program == reference:
            continue
        if not (folder := _folder_of(variant, has_groups)):
            draft.notes.append(f"Solutions that may either pass or fail are in {KEPT}/, and are not judged.")
            continue
        name = f"{folder}/{variant.program.path.name}"
        if (draft.folder / "solutions" / name).exists():
            name = f"{folder}/{variant.folder}-{variant.program.path.name}"
        name = _add_solution(draft, f"solutions/{name}", variant.program, _needs_pypy(variant))
        name = name.removeprefix("solutions/")
        for rule in variant.rules:
            if rule.score and rule.covers("secret"):
                expected[name] = {"score": f"{rule.score[0]:g}..{rule.score[1]:g}"}
            elif rule.scope or rule.message:
                draft.notes.append(
                    f"What solutions must do on single groups or tests can go in {EXPECTED_FILE}."
                )
    if expected:
        draft.write(f"solutions/{EXPECTED_FILE}", yaml.safe_dump(expected, allow_unicode=True).encode())
    if any(_needs_pypy(variant) for variant in draft.package.variants if variant.program != reference):
        draft.notes.append(
            "Python solutions now name PyPy in their first line, since the limit is set for it."
        )


def _needs_pypy(variant: Variant) -> bool:
    """Other tools run Python with PyPy, so a solution's folder says what it does there."""
    return "pypy" in (variant.peer_language, variant.program.language)


def _reference(draft: Draft) -> ProgramRef | None:
    references = list(draft.package.references)
    if not any(variant.folder == "main" for variant in draft.package.variants):  # else Polygon names it
        references.sort(key=lambda ref: ref.path.suffix not in _QUICKEST_FIRST)
    while references:
        working = with_working_reference(draft.judge, replace(draft.package, references=tuple(references)))
        ref = working.references[0]
        references = references[references.index(ref) + 1 :]
        try:
            check_under_sanitizers(draft.judge, working, _stored_inputs(draft.judge, working))
        except BrokenReferenceError as error:
            outcome = "so another solution is the reference" if references else "so mend it first"
            draft.notes.append(f"{ref.path.name} cannot make answers, {outcome}: {error.message}.")
            if references:
                continue
        return ref
    return None


def _stored_inputs(judge: Judge, package: Problem) -> Iterator[AnsweredInput]:
    for test in package.tests:
        if not test.generation:
            data = read_test_input(test)
            case = Case(judge.store.put(data), settings=settings_of(judge, test))
            yield AnsweredInput(test.name, case, len(data))


def _add_solution(draft: Draft, name: str, ref: ProgramRef, needs_pypy: bool = False) -> str:
    """Returns where it is. A solution of several files gets a folder."""
    files = _files_of(draft, ref)
    if ref.path.is_file() and len(files) == 1:
        source = files[0].data
        draft.write(name, _PYPY_LINE + _FIRST_LINE.sub(b"", source) if needs_pypy else source)
        return name
    folder = Path(name).with_suffix("").as_posix()
    for file in files:
        draft.write(f"{folder}/{file.name}", file.data)
    return folder


def _folder_of(variant: Variant, has_groups: bool) -> str:
    if variant.folder == PARTIAL and has_groups:
        return PARTIAL
    verdicts = variant.verdicts - {Verdict.OLE}  # a package allows it beside any failure
    if verdicts == {Verdict.RTE, Verdict.MLE} and variant.folder == "run_time_error":
        return variant.folder
    if exact := [name for name, own in FOLDER_VERDICTS.items() if own == verdicts and name != PARTIAL]:
        return exact[0]
    return "rejected" if variant.verdicts <= FOLDER_VERDICTS["rejected"] else ""
