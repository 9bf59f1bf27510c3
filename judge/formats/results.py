"""Results as a JSON file."""

import json
from pathlib import Path
from typing import BinaryIO

from judge.files.text import decode, read_limited
from judge.model.codec import from_data, to_json
from judge.model.errors import Location, UsageError
from judge.model.limits import GIB
from judge.model.results import SCHEMA, Results


def write_results(results: Results, file: BinaryIO) -> None:
    """One submission to a line: it reads and diffs well, and a large class is never in memory twice."""
    keys = [name for name in Results.__dataclass_fields__ if name not in ("schema", "submissions")]
    head = to_json({name: getattr(results, name) for name in ("schema", *keys)})
    file.write(f'{head[:-1]},"submissions":['.encode())
    for index, submission in enumerate(results.submissions):
        file.write(f"{',' if index else ''}\n{to_json(submission)}".encode())
    file.write(b"\n]}\n")


def read_results(path: Path) -> Results:
    try:
        data = json.loads(decode(read_limited(path, 2 * GIB))[0])
        schema = data.get("schema") if isinstance(data, dict) else None
        if not isinstance(schema, int):
            raise ValueError('"schema" is missing')
        if schema > SCHEMA:
            message = f"these results have schema {schema}, and this judge reads up to {SCHEMA}"
            raise UsageError(message, Location(str(path)), "Upgrade gridjudge.")
        return from_data(Results, data)
    except (ValueError, RecursionError) as cause:
        raise UsageError(f"this is not a results file: {cause}", Location(str(path))) from None
