"""What `serve`, `token` and `backup` share. Django is imported only once one of them runs."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from judge.model.errors import JudgeFaultError, UsageError
from judge.site.data_folder import DataFolder


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("judge-data"),
        metavar="DIR",
        help="holds all that the site stores (default: judge-data)",
    )


def require_extra() -> None:
    if not all(map(find_spec, ("django", "waitress", "psycopg", "tzlocal"))):
        raise UsageError(
            'the site needs the extra "serve"', hint="In gridjudge's folder: pip install '.[serve]'"
        )


@contextmanager
def existing_site(args: argparse.Namespace) -> Iterator[DataFolder]:
    """Opens the database of a site, which may be running."""
    require_extra()
    from django import db

    from judge.site.django_setup import set_up_django

    folder = DataFolder(args.data.resolve())
    set_up_django(folder, folder.settings())
    try:
        yield folder
    except db.Error as cause:
        raise JudgeFaultError(f"cannot use the database: {cause}") from None
