"""The tests under data/, and the settings that each inherits from its folders."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from judge.files.text import read_limited
from judge.files.yaml import Node
from judge.formats.icpc.package import Package, words
from judge.model.checker import Checker, Comparison
from judge.model.errors import Location, ProblemError, suggestion
from judge.model.limits import MIB
from judge.model.problem import CheckerTest, InvalidInput, Settings, StoredTest
from judge.model.verdict import Verdict

GRADER_KEYS = frozenset("on_reject grading grader_flags accept_score reject_score range".split())
_SCORE_KEYS = frozenset("max_score score_aggregation require_pass scoring".split())
_CASE_KEYS = frozenset(
    """
    args input_validator_args input_validator_flags output_validator_args output_validator_flags
    input_visualizer_args output_visualizer_args answer_validator_args full_feedback hint description desc
    """.split()
)
_FOLDER_KEYS = _CASE_KEYS | GRADER_KEYS | _SCORE_KEYS | {"static_validation_score", "static_validator_args"}
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}
_SETTINGS_FILES = ("test_group.yaml", "testdata.yaml")
_MAX_INVALID_BYTES = 256 * MIB
_INVALID_FOLDERS = ("invalid_input", "invalid_inputs")  # the second is the drafts' name
_OUTPUT_FOLDERS = {
    "valid_output": Verdict.AC,
    "valid_outputs": Verdict.AC,
    "invalid_output": Verdict.WA,
    "invalid_outputs": Verdict.WA,
}
_SWITCHES = ("case_sensitive", "space_change_sensitive")
_SHOWN_ANSWERS = (".out", ".ans.statement")  # solvers see one of these in place of .ans
_SHOWN_INPUTS = (".interaction", ".in.statement")  # with one of these, a test's own input is not for solvers


@dataclass(slots=True)
class Folder:
    name: str  # under data/, which is ""
    own: dict[str, Node] | None  # None without a settings file
    settings: dict[str, Node]  # with what it inherits
    folders: list["Folder"] = field(default_factory=list)
    tests: list[StoredTest] = field(default_factory=list)  # in order, with those of its subfolders

    def walk(self) -> list["Folder"]:
        return [self, *(inner for folder in self.folders for inner in folder.walk())]


def read_data(package: Package, custom_validator: bool) -> Folder:
    data = _read_folder(package, "", {}, custom_validator)
    if not data.tests:
        hint = "A package keeps NAME.in and NAME.ans in data/sample and data/secret."
        if (package.root / "generators/generators.yaml").is_file():
            hint += " Run `bt generate` to make them."
        raise ProblemError("this package has no tests", Location(str(package.root)), hint)
    return data


def _own_settings(package: Package, folder: Path) -> dict[str, Node] | None:
    files = [folder / name for name in _SETTINGS_FILES if (folder / name).is_file()]
    return package.settings(files[0], _FOLDER_KEYS) if files else None


def _read_folder(package: Package, name: str, inherited: dict[str, Node], custom_validator: bool) -> Folder:
    path = package.root / "data" / name
    own = _own_settings(package, path)
    folder = Folder(name, own, inherited | (own or {}))
    for child in sorted(package.children(path), key=lambda child: child.name.removesuffix(".in")):
        child_name = f"{name}/{child.name}".lstrip("/")
        if not name and child.name not in ("sample", "secret"):
            if child.name not in (*_SETTINGS_FILES, *_INVALID_FOLDERS, *_OUTPUT_FOLDERS):
                package.note("only data/sample and data/secret are used, not", child)
        elif child.suffix == ".files" and child.is_dir():
            package.doubt("files for a single test are not supported, so submissions do not get", child)
        elif child.is_dir():
            folder.folders.append(_read_folder(package, child_name, folder.settings, custom_validator))
            folder.tests += folder.folders[-1].tests
        elif child.suffix == ".in":
            folder.tests.append(_read_test(package, child, folder, custom_validator))
        elif child.suffix == ".ans" and not child.with_suffix(".in").exists():
            package.note("answers without an input are not used", child)
    return folder


def _read_test(package: Package, path: Path, folder: Folder, custom_validator: bool) -> StoredTest:
    settings = folder.settings | package.settings(path.with_suffix(".yaml"), _CASE_KEYS)
    if "hint" in settings or path.with_suffix(".hint").exists():
        package.note("the tests' hints are not shown")
    answer = path.with_suffix(".ans")
    if not answer.is_file():
        package.note("an accepted submission makes the answers that are missing", answer)
    sample = folder.name.partition("/")[0] == "sample"
    hidden = "interactive" in package.kinds or any(path.with_suffix(end).exists() for end in _SHOWN_INPUTS)
    full_feedback = settings["full_feedback"].boolean() if "full_feedback" in settings else None
    if full_feedback and hidden:
        package.note("full_feedback is not given where the input is not for solvers to see", path)
        full_feedback = False
    program_args = words(settings.get("args"))
    return StoredTest(
        name=f"{folder.name}/{path.stem}",
        input=path,
        answer=answer if answer.is_file() else None,
        sample=sample and not hidden,
        settings=_judging(package, settings, custom_validator),
        validator_args=_input_args(settings, program_args),
        shown_answer=next(filter(Path.is_file, map(path.with_suffix, _SHOWN_ANSWERS)), None),
        full_feedback=full_feedback,
    )


def _judging(package: Package, settings: dict[str, Node], custom_validator: bool) -> Settings:
    program_args = words(settings.get("args"))
    if custom_validator:
        return Settings(None, output_flags(package, settings)[0], program_args)
    return Settings(read_comparison(*output_flags(package, settings)), (), program_args)


def _inputs_under(
    package: Package, folder: Path, inherited: dict[str, Node]
) -> Iterator[tuple[Path, dict[str, Node]]]:
    """Yields each input of a folder that holds no tests, with its settings."""
    settings = inherited | (_own_settings(package, folder) or {})
    for child in package.children(folder):
        if child.is_dir():
            yield from _inputs_under(package, child, settings)
        elif child.suffix == ".in":
            yield child, settings | package.settings(child.with_suffix(".yaml"), _CASE_KEYS)


def read_invalid_inputs(
    package: Package, data: Folder, has_every_validator: bool
) -> tuple[InvalidInput, ...]:
    found = []
    for name in _INVALID_FOLDERS:
        for path, settings in _inputs_under(package, package.root / "data" / name, data.settings):
            if has_every_validator:
                text = read_limited(path, _MAX_INVALID_BYTES, ProblemError)
                found.append(InvalidInput(path, text, _input_args(settings, words(settings.get("args")))))
            else:
                package.note("invalid inputs are not checked, since an input validator is missing")
    return tuple(found)


def read_checker_tests(package: Package, data: Folder, checker: Checker) -> tuple[CheckerTest, ...]:
    tests = []
    for name, expected in _OUTPUT_FOLDERS.items():
        folder = package.root / "data" / name
        for path, settings in _inputs_under(package, folder, data.settings):
            answer, output = path.with_suffix(".ans"), path.with_suffix(".out")
            if not checker.judges_outputs:
                package.note(
                    "an interactive or multi-pass problem has no one output, so this is not used", folder
                )
            elif not (answer.is_file() and output.is_file()):
                package.note("tests of the output validator that lack .ans or .out are not run", path)
            else:
                own_name = path.relative_to(folder).with_suffix("").as_posix()
                judging = _judging(package, settings, bool(checker.programs))
                tests.append(CheckerTest(own_name, path, answer, output, expected, judging))
    return tuple(tests)


def output_flags(package: Package, settings: dict[str, Node]) -> tuple[tuple[str, ...], Location | None]:
    """The output validator's arguments, and where the last of them are written."""
    own = settings.get("output_validator_args") or settings.get("output_validator_flags")
    if own and isinstance(own.value, dict):
        package.note("every output validator runs on every test, whichever one a folder names")
        own = own.value.get("flags")
    common = package.metadata.get("validator_flags")
    last = own or common
    return words(common) + words(own), last.location if last else None


def _input_args(settings: dict[str, Node], program_args: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    node = settings.get("input_validator_args") or settings.get("input_validator_flags")
    if node is None or not isinstance(node.value, dict):
        named = {"": words(node)}
    elif node.value.keys() == {"name", "flags"}:
        named = {"": (), Path(node.value["name"].text()).stem: words(node.value["flags"])}
    else:
        named = {"": ()} | {Path(name).stem: words(value) for name, value in node.value.items()}
    return {name: args + program_args for name, args in named.items() if args or program_args}


def read_comparison(flags: tuple[str, ...], where: Location | None) -> Comparison:
    """What the format's default output validator does with these flags."""
    tolerances: dict[str, float] = {}
    remaining = iter(flags)
    for flag in remaining:
        if flag in _TOLERANCES:
            try:
                tolerance = float(next(remaining, ""))
            except ValueError:
                tolerance = -1
            if not 0 <= tolerance < float("inf"):
                raise ProblemError(f"{flag} needs a number after it, such as 1e-6", where)
            tolerances |= dict.fromkeys(_TOLERANCES[flag], tolerance)
        elif flag not in _SWITCHES:
            hint = suggestion(flag, [*_SWITCHES, *_TOLERANCES])
            raise ProblemError(f'the default output validator has no flag "{flag}"', where, hint)
    return Comparison(
        exact="space_change_sensitive" in flags,
        ignore_case="case_sensitive" not in flags,
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
    )
