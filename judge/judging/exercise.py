"""Holding a program to its exercise's rules, and making sure that the exercise itself is sound."""

from dataclasses import replace

from judge.languages.forbidden import Use, as_compiler_messages, forbidden_uses
from judge.languages.homes import calls_of, driver_joiner
from judge.languages.language import Language, languages
from judge.model.config import Config
from judge.model.errors import ProblemError, suggestion
from judge.model.exercise import Exercise
from judge.model.program import Program


def language_refusal(exercise: Exercise, language: str, config: Config) -> str:
    """Why a program in this language is not accepted, if it is not."""
    if exercise.accepts(language):
        return ""
    known = languages(config)
    names = " or ".join(known[name].name for name in exercise.accepted if name in known)
    return f"this exercise takes {names}, not {known[language].name}"


def refusal(exercise: Exercise, program: Program, language: Language, config: Config) -> str:
    """Returns what stands in for the compiler's messages, where a program breaks a rule."""
    if program.trusted and exercise.function and calls_of(language):
        return ""
    if program.trusted and not (exercise.function or exercise.unit_tests):
        return ""
    if reason := language_refusal(exercise, language.id, config):
        return f"{reason[0].upper()}{reason[1:]}."
    certain = [use for use in _uses(exercise, program, language) if use.is_certain]
    return as_compiler_messages(certain, program.sources)


def doubt_about_names(exercise: Exercise, program: Program, language: Language) -> str:
    """Says where the program may use a forbidden name, if the syntax tree cannot tell. It quotes no run."""
    uses = _uses(exercise, without_forbidden_spares(exercise, program, language), language)
    if not uses:
        return ""
    use = uses[0]
    return f'line {use.line} of {use.file} may use the forbidden "{use.name}", or something else of that name'


def without_forbidden_spares(exercise: Exercise, program: Program, language: Language) -> Program:
    """A student's own test may use a forbidden name. It is left out, so the program cannot call it."""
    if not program.spare_names:
        return program
    dropped = {use.file for use in _uses(exercise, program, language)} & program.spare_names
    files = tuple(file for file in program.files if file.name not in dropped)
    return replace(program, files=files, spare_names=program.spare_names - dropped)


def _uses(exercise: Exercise, program: Program, language: Language) -> tuple[Use, ...]:
    if program.trusted or not (names := exercise.rule_for(language.id).forbid):
        return ()
    given = {file.name for file in exercise.provided} - {program.entry}
    own = tuple(file for file in program.sources if file.name not in given)
    return forbidden_uses(own, language, names, exercise.provided)


def check_languages(exercise: Exercise, config: Config) -> None:
    known = languages(config)
    for name, where in exercise.named_at:
        if name not in known:
            meant = [key for key, one in known.items() if name.lower() in (one.name.lower(), *_suffixes(one))]
            hint = f'Did you mean "{meant[0]}"?' if meant else suggestion(name, known)
            raise ProblemError(f'unknown language "{name}"', where, hint)
        language, driver = known[name], exercise.drivers.get(name)
        if exercise.function and not calls_of(language):
            hint = "The judge can call functions in Python, Java, C++, C and JavaScript."
            raise ProblemError(f"the judge cannot call a function in {language.name}", where, hint)
        if exercise.function and exercise.function.class_name and language.id == "c":
            raise ProblemError("C has no classes", where, 'Remove it, or write a "driver" or "unit_tests".')
        if exercise.unit_tests and known[exercise.unit_tests.language].home != language.home:
            message = f"unit tests in {known[exercise.unit_tests.language].name} cannot test {language.name}"
            raise ProblemError(message, where, "Remove this language, or set it as a problem of its own.")
        if exercise.rule_for(name).flags and (language.imports or not language.compile):
            raise ProblemError(f"{language.name} has no compiler to take flags", where, 'Remove "flags".')
        if driver and not driver_joiner(language):
            hint = "Drivers are for C, C++, Java, Python and JavaScript."
            raise ProblemError(f"{language.name} cannot have a driver", where, hint)
        if driver and not driver.name.endswith(language.extensions):
            hint = f"Its name must end in {' or '.join(language.extensions)}"
            raise ProblemError(f'"{driver.name}" is not a {language.name} file', where, hint)


def _suffixes(language: Language) -> list[str]:
    return [extension[1:] for extension in language.extensions]
