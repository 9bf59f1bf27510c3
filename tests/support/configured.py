"""The judge's functions with the Config that a command would read from the test's environment."""

import os
from dataclasses import replace

from judge.formats import packages
from judge.judging import judge
from judge.languages import language, programs
from judge.model.config import Config
from judge.problem import assignment, find
from judge.store import store


def config():
    return Config.read(os.environ)


class Judge(judge.Judge):
    def __init__(self, *args, **kwargs):
        super().__init__(config(), *args, **kwargs)


class Store(store.Store):
    def __init__(self, cache=None):
        super().__init__(replace(config(), cache=str(cache)) if cache else config())


def find_problem(name):
    return find.find_problem(name, config())


def find_assignment(name):
    return assignment.find_assignment(name, config())


def load_package(path, unpack_folder):
    return packages.load_package(path, unpack_folder, config())


def language_named(name):
    return language.language_named(name, config())


def load_program(source, language=""):
    return programs.load_program(source, config(), language)


def assemble(path, files):
    return programs.assemble(path, files, config())
