"""Hints at a failure's likely cause that take more than the run: the source, the answer, or the problem."""

import re
from dataclasses import replace

from judge.files.pieces import single_spaced
from judge.files.text import lossless
from judge.judging.evidence import RunTexts
from judge.judging.findings import with_cause
from judge.judging.timeouts import timeout_cause, with_faster_language
from judge.languages.homes import conventions_of
from judge.languages.language import language_named
from judge.model.checker import Judgement
from judge.model.config import Config
from judge.model.diagnosis import Mistake
from judge.model.limits import KIB
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.verdict import Verdict

_OPENS_FILE = re.compile(
    rb"""(?:open|fstream\s*\w*|File\w*|Paths?\.(?:get|of)|Path|readFileSync|read_to_string)\s*[({]\s*r?["']((?!/dev/)[^"'\n]+\.\w+)["']"""
)
_SWITCHED_OFF = re.compile(rb"(?m)^[ \t]*#[ \t]*ifn?def\b(?:.*\n){1,8}?[ \t]*#[ \t]*endif|(?://|#).*")


def with_hint(
    judgement: Judgement,
    problem: Problem,
    program: Program,
    texts: RunTexts,
    never_right: bool,
    config: Config,
) -> Judgement:
    """`never_right` says that the program passes almost no test, as one that ignores its input does."""

    def hinted(mistake: Mistake, hint: str = "") -> Judgement:
        return replace(judgement, diagnosis=replace(judgement.diagnosis, mistake=mistake), hint=hint)

    judgement = with_cause(judgement, program)
    verdict, diagnosis, exercise = judgement.verdict, judgement.diagnosis, problem.exercise
    uses_files = exercise.has_test_files or exercise.command_line
    name = "" if uses_files else next(iter(absent_files(problem, program)), "")
    if name and (never_right or name in lossless(texts.stderr)):
        return hinted(Mistake.OPENS_FILE, Mistake.OPENS_FILE.replace("a file", f'the file "{name}"'))
    language = language_named(program.language, config)
    if exercise.packages:
        language = conventions_of(language).with_packages(language, exercise.packages)
    if diagnosis.mistake is Mistake.NO_MODULE and language.packages:
        allowed = ", ".join(exercise.packages)
        return hinted(Mistake.NO_MODULE, f"{Mistake.NO_MODULE.removesuffix('.')}, and {allowed}.")
    if diagnosis.mistake is Mistake.BARE_EXIT and _is_right_output(texts):
        return hinted(Mistake.EXIT_CODE)
    if diagnosis.mistake:
        return judgement
    if verdict is Verdict.WA and not exercise.function and (prompt := _prompt(texts.expected, texts.output)):
        return hinted(Mistake.PROMPT, Mistake.PROMPT.replace("other text", f'"{prompt}"'))
    if verdict is Verdict.TLE and not uses_files:
        cause = timeout_cause(texts.input, None if never_right else 0)
        return hinted(with_faster_language(cause, problem, program, config))
    return judgement


def absent_files(problem: Problem, program: Program) -> list[str]:
    """Those that the source opens by name, and that do not travel with it."""
    found = (_OPENS_FILE.findall(_SWITCHED_OFF.sub(b"", file.data)) for file in program.sources)
    present = program.data_names | {file.name for file in problem.exercise.provided}
    opened = (lossless(name) for names in found for name in names)
    return [name for name in opened if name.removeprefix("./") not in present]


def _is_right_output(texts: RunTexts) -> bool:
    if texts.output_cut or len(texts.expected) > 2 * len(texts.output) + 64:
        return False
    return bool(texts.expected.strip()) and texts.expected.split() == texts.output.split()


def _prompt(answer: bytes, output: bytes) -> str:
    if len(output) > 4 * len(answer) + 64 * KIB:
        return ""
    wanted, found = single_spaced(answer), single_spaced(output)
    before = found.removesuffix(wanted)
    is_prompt = wanted and before != found and re.search(rb"[A-Za-z\x80-\xff>?:]", before)
    return lossless(before[:40]).strip() if is_prompt and not re.search(rb"[\w.-]\Z", before) else ""
