"""Runs `python -m judge` in forks of a process that has imported the judge already.

Importing is most of what a small command costs, and the tests give many hundreds of them. A fork has its own
arguments, folder, environment and streams, and ends as any Python process does.
"""

import gc
import importlib
import json
import os
import runpy
import sys

from pygments.lexers import get_lexer_by_name

from judge.cli.main import COMMANDS
from judge.languages.language import bundled_languages
from judge.report.html.environment import report_environment
from judge.store.keys import code_digest

# What the commands often import later, when they need it. A module that is missing here only costs time.
_IMPORTED_LATER = """
    judge.cli.dispatch judge.judging.oracle judge.judging.sources judge.judging.broken_reference
    judge.judging.kinds judge.judging.reference_mutants judge.generate.suite judge.generate.plan.strategies
    judge.generate.plan.seeded_hypothesis judge.search.explore judge.workflows.counterexamples
    judge.workflows.grading.run judge.report.html.pages judge.report.html.classroom judge.problem.blocks
    judge.problem.class_input judge.problem.feasibility judge.problem.odd_rules judge.fields.pictures
    django.contrib.auth.hashers django.core.management django.db.models
    django.db.backends.sqlite3.base django.db.migrations.executor regex judge.search.showable
    judge.languages.python.conventions judge.languages.python.diagnoses judge.languages.c.conventions
    judge.languages.c.diagnoses
""".split()


def _warm_up():
    gc.disable()
    for name in (*(f"judge.cli.commands.{command}" for command in COMMANDS), *_IMPORTED_LATER):
        importlib.import_module(name)
    bundled_languages()
    code_digest()
    for language in ("python", "c", "cpp", "java"):
        get_lexer_by_name(language)
    for template in report_environment().list_templates():
        report_environment().get_template(template)
    gc.freeze()  # or each fork would copy every page that the collector visits
    gc.enable()


def _become_the_command(request):
    for descriptor, path in enumerate((os.devnull, request["stdout"], request["stderr"])):
        opened = os.open(path, os.O_RDWR | os.O_APPEND)
        os.dup2(opened, descriptor)
        os.close(opened)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    sys.path[0], sys.argv[1:] = request["cwd"], request["words"]
    runpy.run_module("judge", run_name="__main__", alter_sys=True)


def main():
    """Answers each line of JSON with two lines: the fork's process id, and then its exit status."""
    _warm_up()
    for line in sys.stdin:
        child = os.fork()
        if child == 0:
            _become_the_command(json.loads(line))
            return
        print(child, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
