"""Starting a Python program through `launcher.py`: under a driver, or without its prompts."""

from dataclasses import replace
from pathlib import Path

from judge.languages.drivers import Joined, launcher_file, with_files, with_free_name
from judge.languages.language import Language
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile


def join(
    program: Program, driver: SourceFile, language: Language, exercise: Exercise, end_mark: str
) -> Joined:
    driver = with_free_name(driver, program)
    own = [file.name for file in program.sources]
    call = f"run_driver({program.entry!a}, {driver.name!a}, {own!a}, {end_mark!a})"
    joined = started_by(with_files(program, driver), call, exercise)
    return replace(joined, driver=driver.name, end_mark=end_mark)


def launch(program: Program, exercise: Exercise) -> Joined:
    return started_by(program, f"run_as_main({program.entry!a})", exercise)


def started_by(program: Program, call: str, exercise: Exercise) -> Joined:
    lines = f"set_up({exercise.ignore_prompts}, {program.entry!a})\n{call}"
    launcher = launcher_file("__exercise__.py", Path(__file__).with_name("launcher.py"), lines)
    return Joined(with_files(program, launcher), launcher.name)
