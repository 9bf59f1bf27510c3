"""Starting a JavaScript program under a driver, through `launcher.cjs`."""

import json
import re
from collections.abc import Set
from dataclasses import replace
from pathlib import Path

from judge.languages.drivers import Joined, launcher_file, with_entry_named, with_files, with_free_name
from judge.languages.language import Language
from judge.languages.source_text import text_of
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

_SOLUTION = re.compile(r"""(["'])\./solution(?:\.[cm]?js)?\1""")
_ES_MODULE = re.compile(r"""(?m)^(export\b|import\s*[\w{*"'])""")


def join(
    program: Program, driver: SourceFile, language: Language, exercise: Exercise, end_mark: str
) -> Joined:
    driver = with_free_name(driver, program)
    source = text_of(driver, language)
    program, names, is_module = with_exports(program, language, source.words)
    text = _SOLUTION.sub(lambda _: json.dumps(f"./{program.entry}"), source.text)
    teachers = [driver.name, *(file.name for file in exercise.provided)]
    settings = json.dumps([program.entry, teachers, names, is_module, end_mark])
    launcher = launcher_file(
        "__exercise__.cjs", Path(__file__).with_name("launcher.cjs"), f"main(...{settings});"
    )
    program = with_files(program, replace(driver, data=text.encode()), launcher)
    return Joined(program, launcher.name, driver.name, end_mark)


def with_exports(program: Program, language: Language, wanted: Set[str]) -> tuple[Program, list[str], bool]:
    """Returns the program ready to load, the wanted names that it has, and whether it is an ES module."""
    own = next(text_of(file, language) for file in program.files if file.name == program.entry)
    is_module = own.path.suffix == ".mjs" or _ES_MODULE.search(own.text) is not None
    program = with_entry_named(program, re.sub(r"[#?%]", "_", program.entry))  # `import` takes a URL
    names = sorted(own.outline.declared & wanted)
    if is_module and not re.search(r"(?m)^export\b", own.text):
        outermost = (name for name in names if re.search(rf"(?m)^\w[\w *]*? {re.escape(name)}\b", own.text))
        exporting = f"{own.text}\nexport {{ {', '.join(outermost)} }};\n"
        program = with_files(program, SourceFile(program.entry, exporting.encode()))
    return program, names, is_module
