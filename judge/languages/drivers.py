"""A student's program joined with what its exercise adds: provided files, a driver, or a launcher."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from judge.languages import java
from judge.languages.driver_names import defined_twice, renamed, stand_in_class, without_main
from judge.languages.language import Language
from judge.languages.source_text import INCLUDE, SourceText
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

_PYTHON_LAUNCHER, _NODE_LAUNCHER = "__exercise__.py", "__exercise__.cjs"
_NODE_SOLUTION = re.compile(r"""(["'])\./solution(?:\.[cm]?js)?\1""")
_ES_MODULE = re.compile(r"""(?m)^(export\b|import\s*[\w{*"'])""")
_JAVA_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")


@dataclass(frozen=True, slots=True)
class Joined:
    program: Program  # its entry is still the student's file
    start: str = ""  # the file to start from instead
    driver: str = ""  # the driver's name among the files


def join(exercise: Exercise, program: Program, language: Language) -> Joined:
    """A provided file replaces the student's of the same name, unless that is the program itself."""
    given = {file.name for file in exercise.provided}
    if program.entry in given:
        program = _with_entry_named(program, _free_name(program.entry, given))
    files = tuple(file for file in program.files if file.name not in given)
    own = replace(program, files=files, spare_names=program.spare_names - given)
    driver = exercise.driver_for(language.id)
    if driver and language.id == "java":
        joined = _join_java(own, driver, language, exercise)
    elif driver:
        driver = replace(driver, name=_free_name(driver.name, {file.name for file in own.files}))
        if ".py" in language.extensions:
            joined = _join_python(own, driver, exercise)
        elif language.id == "javascript":
            joined = _join_node(own, driver, language)
        else:
            joined = _join_c(own, driver, language, exercise)
    elif ".py" in language.extensions and (exercise.function or exercise.ignore_prompts):
        joined = _join_python(own, None, exercise)
    else:
        joined = Joined(own)
    return replace(joined, program=_with_files(joined.program, *exercise.provided))


def takes_a_driver(language: Language) -> bool:
    return language.id in ("java", "javascript") or not {".py", ".c", ".cpp"}.isdisjoint(language.extensions)


def _free_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name = str(PurePosixPath(name).with_stem(PurePosixPath(name).stem + "_"))
    return name


def _with_entry_named(program: Program, name: str) -> Program:
    files = (replace(file, name=name) if file.name == program.entry else file for file in program.files)
    return replace(program, files=tuple(files), entry=name)


def _with_files(program: Program, *files: SourceFile) -> Program:
    """New ones, and new versions."""
    return replace(program, files=tuple({file.name: file for file in (*program.files, *files)}.values()))


def _text(file: SourceFile, language: Language) -> SourceText:
    return SourceText(file.name, PurePosixPath(file.name), file.data.decode(errors="replace"), language)


def _launcher(name: str, source: str, call: str) -> SourceFile:
    return SourceFile(name, Path(__file__).with_name(source).read_bytes() + f"\n{call}\n".encode())


def _join_python(program: Program, driver: SourceFile | None, exercise: Exercise) -> Joined:
    name = driver.name if driver else ""
    settings = program.entry, name, exercise.function is not None, exercise.ignore_prompts
    launcher = _launcher(_PYTHON_LAUNCHER, "python_launcher.py", f"main{settings!a}")
    return Joined(_with_files(program, launcher, *filter(None, [driver])), launcher.name, name)


def _join_node(program: Program, driver: SourceFile, language: Language) -> Joined:
    import json

    own = next(_text(file, language) for file in program.files if file.name == program.entry)
    is_module = own.path.suffix == ".mjs" or _ES_MODULE.search(own.text) is not None
    program = _with_entry_named(program, re.sub(r"[#?%]", "_", program.entry))  # `import` takes a URL
    source = _text(driver, language)
    text = _NODE_SOLUTION.sub(lambda _: json.dumps(f"./{program.entry}"), source.text)
    names = sorted(own.declared & source.words)
    if is_module and not re.search(r"(?m)^export\b", own.text):
        outermost = (name for name in names if re.search(rf"(?m)^\w[\w *]*? {re.escape(name)}\b", own.text))
        exporting = f"{own.text}\nexport {{ {', '.join(outermost)} }};\n"
        program = _with_files(program, SourceFile(program.entry, exporting.encode()))
    settings = json.dumps([program.entry, driver.name, names, is_module])
    launcher = _launcher(_NODE_LAUNCHER, "node_launcher.cjs", f"main(...{settings});")
    return Joined(
        _with_files(program, replace(driver, data=text.encode()), launcher), launcher.name, driver.name
    )


def _join_c(program: Program, driver: SourceFile, language: Language, exercise: Exercise) -> Joined:
    """The two are linked, unless the driver has `#include "solution.c"`, as C++ templates need."""
    text = driver.data.decode()
    shared = {word for file in exercise.provided for word in _text(file, language).words}
    sources = [_text(file, language) for file in program.sources]
    for name in defined_twice(_text(driver, language), sources) - shared:
        text = renamed(text, name, f"drivers_{name}")
    wanted = [f"solution{suffix}" for suffix in language.extensions]
    if includes := [name for name in INCLUDE.findall(text) if name in wanted]:
        text = text.replace(f'"{includes[0]}"', f'"{program.entry}"')
    driver = replace(driver, data=text.encode())
    changed = []
    for file in program.sources:
        if not (source := _text(file, language)).has_main:
            continue
        if includes and file.name == program.entry:
            changed.append(replace(file, data=without_main(source.text).encode()))
        else:  # the linker then prefers the driver's, and the compiler still sees a `main`
            changed.append(replace(file, data=file.data + b"\n\n#pragma weak main\n"))
    return Joined(_with_files(program, *changed, driver), "", driver.name)


def _join_java(program: Program, driver: SourceFile, language: Language, exercise: Exercise) -> Joined:
    source = _text(driver, language)
    name, text = java.public_type(source.code) or source.path.stem, source.text
    sources = [_text(file, language) for file in program.sources]
    if any(name in (*each.offers, each.path.stem) for each in sources):  # both may be `Main`
        name, text = f"{name}_", renamed(text, name, f"{name}_")
    given = {PurePosixPath(file.name).stem for file in exercise.provided}
    if classes := stand_in_class(source, sources, given):
        text = renamed(text, *classes)
    # An IDE puts a student's classes in a package, where the driver would not find them.
    packages = {package for each in sources for package in _JAVA_PACKAGE.findall(each.code)}
    if len(packages) == 1 and not re.search(rf"\b(package|import)\b.*\b{min(packages)}\b", source.code):
        lines = rf"\b(package\s+{min(packages)}|import\s+{min(packages)}\.(\w+|\*))[ \t]*;"
        bare = (SourceFile(each.name, re.sub(lines, "", each.text).encode()) for each in sources)
        program = _with_files(program, *bare)
    driver = replace(driver, name=f"{name}.java", data=text.encode())
    return Joined(_with_files(program, driver), driver.name, driver.name)
