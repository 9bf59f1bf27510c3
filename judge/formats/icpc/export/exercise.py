"""What a package can carry of an exercise, and what it cannot."""

from judge.formats.icpc.export.draft import Draft
from judge.formats.icpc.programs import LANGUAGE_IDS
from judge.model.exercise import CommandLine, Libraries, ScoreRule

_USE_GRADESCOPE = "Use --format gradescope, which keeps every rule."


def add_exercise(draft: Draft) -> None:
    """Refuses an exercise that no program could pass there, and notes each rule that is lost."""
    exercise = draft.problem.exercise
    function, command_line = exercise.function, exercise.command_line or CommandLine()
    beyond_the_streams = {
        "class" if function and function.class_name else "function": function,
        "driver": exercise.drivers,
        "unit_tests": exercise.unit_tests,
        "libraries": exercise.libraries != Libraries(),
        "arguments": command_line.arguments,
        "reads": command_line.reads,
        "writes": command_line.writes,
        "exit": command_line.compare_exit,
        "args": any(test.settings.has_own_arguments for test in draft.problem.tests),
        "NAME.files": exercise.has_test_files,
    }
    for key, is_set in beyond_the_streams.items():
        if is_set:
            raise draft.refusal(
                f'a package judges whole programs on their input, and cannot carry "{key}"', _USE_GRADESCOPE
            )
    if exercise.provided and draft.format.legacy:
        raise draft.refusal('that format cannot carry "provide"', "Use --format icpc or gradescope.")
    for file in exercise.provided:
        draft.add(f"include/default/{file.name}", file.data)
    lost = {
        "provide": ("its files are in include/default/, which not every judge reads", exercise.provided),
        "languages": ("any language is accepted", exercise.languages and draft.format.legacy),
        "flags": ("programs are built without them", any(rule.flags for rule in exercise.languages.values())),
        "forbid": ("any name may be used", any(rule.forbid for rule in exercise.languages.values())),
        "leaks" if exercise.forbid_leaks else "sanitize": ("no sanitizer is used", exercise.sanitize),
        "packages": ("the other judge must have them installed", exercise.packages),
        "prompts: ignore": ("a prompt counts as output, also a reference's", exercise.ignore_prompts),
        "scoring: earned": (
            "the package's own scoring applies",
            draft.problem.scoring is ScoreRule.EARNED and draft.problem.groups,
        ),
        "floats": ("the tolerance also applies to integers", draft.problem.checker.comparison.exact_integers),
        "scoring: pass-fail": (
            "each group gives its points",
            draft.problem.scoring is ScoreRule.PASS_FAIL and draft.problem.groups,
        ),
    }
    for key, (result, applies) in lost.items():
        if applies:
            draft.notes.append(f'the package cannot enforce "{key}": {result}')


def language_codes(draft: Draft) -> list[str]:
    """The accepted languages, as the format names them."""
    codes = {ours: code for code, names in LANGUAGE_IDS.items() for ours in names}
    return list(dict.fromkeys(codes.get(name, name) for name in draft.problem.exercise.languages))
