"""judge schema"""

import argparse
import json

from judge.cli.terminal import say
from judge.model.schema import results_schema
from judge.problem.keys import problem_schema

SCHEMAS = {"problem": problem_schema, "results": results_schema}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=SCHEMAS, help="problem.yaml, or the file that --json writes")
    parser.epilog = "example: judge schema problem > problem.schema.json"


def run(args: argparse.Namespace) -> int:
    say(json.dumps(SCHEMAS[args.kind](), indent=2))
    return 0
