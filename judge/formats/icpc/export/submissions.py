"""The references and variants, in the folders that the format has for their verdicts."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from judge.formats.icpc.export.draft import Draft, ending_in_newline, portable_name
from judge.formats.icpc.programs import LANGUAGE_IDS
from judge.languages.homes import conventions_of
from judge.languages.language import Language, language_named
from judge.model.program import Program
from judge.model.results import SubmissionResult
from judge.model.variant import Variant
from judge.model.verdict import Verdict

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RTE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


@dataclass(frozen=True, slots=True)
class Example:
    variant: Variant
    program: Program
    result: SubmissionResult

    @property
    def slowest_ms(self) -> float:
        """Among the tests that it finished."""
        return max((case.cpu_ms for case in self.result.cases if case.verdict is not Verdict.TLE), default=0)


def add_submissions(draft: Draft, examples: list[Example], unscored: list[str]) -> None:
    """`unscored` names the secret tests that are in no group."""
    rules: dict[str, object] = {}
    taken: dict[str, list[str]] = {}
    for example in examples:
        verdict = example.result.verdict
        partial = draft.format.legacy and verdict.failed and _passes_a_group(example.result, unscored)
        folder = "partially_accepted" if partial else _FOLDERS[verdict]
        if verdict.failed:
            # The format's default forbids other failures after the first, of which a variant says nothing.
            required = "RTE" if verdict is Verdict.MLE else verdict.value
            rules[folder] = {"permitted": ["AC", "WA", "TLE", "RTE"], "required": [required]}
        language = language_named(example.program.language, draft.config)
        files, entry = _sources(example.program, language)
        is_named_by_class = conventions_of(language).links_by_type_names
        names = taken.setdefault(folder, [])
        stem = example.variant.program.path.stem
        names.append(
            portable_name(f"reference_{stem}" if example.variant.folder == "reference" else stem, names)
        )
        place, suffix = f"submissions/{folder}/{names[-1]}", PurePosixPath(entry).suffix
        if len(files) == 1 and (not is_named_by_class or entry == names[-1] + suffix):
            draft.add(place + suffix, files[entry])
            continue
        for name, data in files.items():
            draft.add(f"{place}/{name}", data)
        if len(files) > 1 and (language.imports or is_named_by_class):
            rules[f"{folder}/{names[-1]}"] = {
                "entrypoint": entry.removesuffix(suffix) if is_named_by_class else entry
            }
    if not draft.format.legacy:
        draft.add_yaml("submissions/submissions.yaml", rules)
    codes = {ours: code for code, names in LANGUAGE_IDS.items() for ours in names}
    for name, included in draft.problem.included.items():
        for file in included:
            draft.add(f"include/{codes.get(name, name)}/{file.name}", file.data)


def _passes_a_group(result: SubmissionResult, unscored: list[str]) -> bool:
    """The legacy graders accept such a submission, with its score."""
    passed = {case.name for case in result.cases if case.verdict is Verdict.AC}
    earned = any(group.verdict is Verdict.AC or group.score for group in result.groups)
    return earned or (bool(unscored) and passed.issuperset(unscored))


def _sources(program: Program, language: Language) -> tuple[dict[str, bytes], str]:
    """The files and the one to start from, named so that other tools find it."""
    files = {file.name: ending_in_newline(file.data) for file in program.sources}
    entry = next((name for name in files if program.entry in (name, PurePosixPath(name).stem)), min(files))
    files, wanted = conventions_of(language).for_other_judges(files, entry)
    if language.imports and len(program.files) > 1 and "/" not in entry:
        wanted = "main" + PurePosixPath(entry).suffix
    if wanted not in files:
        files[wanted], entry = files.pop(entry), wanted
    return files | {file.name: file.data for file in program.files if file.name in program.data_names}, entry
