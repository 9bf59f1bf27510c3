"""Joining a C or C++ program with a driver, however the student named things."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.languages.c.linking import with_weak_main
from judge.languages.drivers import Joined, end_of_block, inserted, renamed, with_files, with_free_name
from judge.languages.language import Language
from judge.languages.source_text import INCLUDE, SourceText, code_only, text_of
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

_MAIN = re.compile(r"\bmain\s*\([^;{]*\)\s*(?:try\s*)?\{")
_EXIT_CALL = re.compile(r"(?<![\w.>])(?<!void )(?:exit|_exit|_Exit|quick_exit)\s*\((?!\s*\))")
# It is declared where it is used, since any code before the first #include would disable a precompiled
# header. The label makes it one function in every namespace, and in C and C++ alike.
_DECLARATION = 'extern int gridjudge_end(char *) __asm__("gridjudge_end");'
_ALLOW_IN_C = '_Pragma("GCC diagnostic ignored \\"-Wnested-externs\\"")'
_DEFINITION = """
#include <stdio.h>
#pragma GCC diagnostic ignored "-Wredundant-decls"
%s
int gridjudge_end(char *unused) { (void)unused; fputs("%s", stderr); fflush(stderr); return 0; }
"""


def join(
    program: Program, driver: SourceFile, language: Language, exercise: Exercise, end_mark: str
) -> Joined:
    """The two are linked, unless the driver has `#include "solution.c"`, as C++ templates need."""
    driver = with_free_name(driver, program)
    text = driver.data.decode()
    provided = [text_of(file, language) for file in exercise.provided]
    sources = [text_of(file, language) for file in program.sources]
    shared = {word for source in provided for word in source.words}
    for name in defined_twice(text_of(driver, language), sources) - shared:
        text = renamed(text, name, f"drivers_{name}")
    wanted = [f"solution{suffix}" for suffix in language.extensions]
    if includes := [name for name in INCLUDE.findall(text) if name in wanted]:
        text = text.replace(f'"{includes[0]}"', f'"{program.entry}"')
    changed = []
    for source in (each for each in sources if each.has_main):
        if includes and source.name == program.entry:
            changed.append(SourceFile(source.name, _without_main(source.text).encode()))
        else:
            changed.append(with_weak_main(SourceFile(source.name, source.text.encode())))
    # The teacher's files may end the program themselves, and one of them may hold `main`.
    for source in provided:
        is_source = source.name.endswith((*language.extensions, *language.headers))
        if is_source and (marked := _marking_its_ends(source.text, language)) != source.text:
            changed.append(SourceFile(source.name, marked.encode()))
    text = _marking_its_ends(text, language) + _DEFINITION % (_DECLARATION, end_mark)
    driver = replace(driver, data=text.encode())
    return Joined(with_files(program, *changed, driver), "", driver.name, end_mark)


def _marking_its_ends(text: str, language: Language) -> str:
    """Makes a return from `main`, and each of the file's own calls of `exit`, write the end mark."""
    code = code_only(text)
    declaration = f"{_ALLOW_IN_C} {_DECLARATION}" if ".c" in language.extensions else _DECLARATION
    on_return = f" {declaration} char gridjudge_scope __attribute__((cleanup(gridjudge_end), unused));"
    on_exit = f"__extension__({{ {declaration} gridjudge_end(0); }}) + "
    additions = {found.end(): on_return for found in _MAIN.finditer(code)}
    return inserted(text, additions | {found.end(): on_exit for found in _EXIT_CALL.finditer(code)})


def _without_main(text: str) -> str:
    """Makes `main` an ordinary function. That needs the `return` which `main` may leave out."""
    code = code_only(text)
    if head := re.search(r"\bint\s+main\s*\([^()]*\)\s*\{", code):
        end = end_of_block(code, head.end())
        text = f"{text[:end]}return 0;{text[end:]}" if end < len(code) else text
    return renamed(text, "main", "students_main")


def defined_twice(driver: SourceText, sources: Sequence[SourceText]) -> set[str]:
    """Returns the functions and variables that both define, such as a `print_array` for each `main`."""
    own = {name for source in sources for name in source.outline.exclusive | source.outline.variables}
    both = own & (driver.outline.exclusive | driver.outline.variables)
    return {name.partition("(")[0] for name in both} - {"main"}
