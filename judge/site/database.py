"""Writing to the database, bringing it up to date, and copying it."""

import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from judge.files.atomic import replacing
from judge.model.errors import JudgeFaultError, Location, UsageError
from judge.site.data_folder import DataFolder
from judge.site.django_setup import FILE_DATABASE
from judge.site.models import Person

_APP = "site"
_SQLITE_START = b"SQLite format 3"
_ROWS_AT_ONCE = 20  # a row may hold a whole upload
_one_writer = threading.RLock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction, of which only one runs at a time, so that what it has read still holds as it writes.

    SQLite would take turns anyway, but by sleeping and trying again.
    """
    with _one_writer, transaction.atomic():
        yield


def migrate(folder: DataFolder) -> Path | None:
    """Brings the database up to date. Returns the copy that it made first, if there was anything to copy."""
    executor, copy = _executor("default"), None
    latest = executor.loader.graph.leaf_nodes()
    if not executor.migration_plan(latest):
        return None
    if _own_steps(executor.loader):
        copy = folder.path / time.strftime("before-upgrade-%Y%m%d-%H%M%S.sqlite3")
        back_up(copy)
    executor.migrate(latest)
    return copy


def check_is_migrated(folder: DataFolder) -> None:
    executor = _executor("default")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        hint = "Start `judge serve`, which brings it up to date."
        raise UsageError("this site's database is not ready", Location(str(folder.path)), hint)


def _executor(alias: str) -> MigrationExecutor:
    executor = MigrationExecutor(connections[alias])
    if any(step not in executor.loader.disk_migrations for step in _own_steps(executor.loader)):
        raise UsageError("the database was written by a later gridjudge", hint="Upgrade gridjudge.")
    return executor


def _own_steps(loader: MigrationLoader) -> list[tuple[str, str]]:
    return sorted(step for step in loader.applied_migrations if step[0] == _APP)


def back_up(path: Path) -> None:
    """Writes the database as it is at one moment. A backup is an SQLite file, whatever the site uses."""
    _check_is_replaceable(path)
    with replacing(path) as file:
        os.fchmod(file.fileno(), 0o600)
        if connection.vendor == "sqlite":
            try:
                _copy_sqlite(connection.settings_dict["NAME"], Path(file.name))
            except sqlite3.Error as cause:
                raise JudgeFaultError(f"cannot write the backup: {cause}", Location(str(path))) from None
            return
        with _as_file_database(Path(file.name)), transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _executor(FILE_DATABASE).migrate(_own_steps(_executor("default").loader)[-1:])
            _copy_rows("default", FILE_DATABASE)


def _check_is_replaceable(path: Path) -> None:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if path.is_file() and path.resolve() != Path(connection.settings_dict["NAME"]).resolve():
        with path.open("rb") as file:
            if file.read(len(_SQLITE_START)) == _SQLITE_START:
                return
    raise UsageError("this exists, and is not an earlier backup", Location(str(path)), "Choose another name.")


def restore(path: Path, folder: DataFolder) -> None:
    """Fills a new site's database from a backup, of this release or an earlier one."""
    if Person.objects.exists():
        hint = "Give --data a new folder, and --database an empty database if you use one."
        raise UsageError("--restore would replace a site that has data", Location(str(folder.path)), hint)
    if not path.is_file():
        raise UsageError("no such file", Location(str(path)))
    with tempfile.TemporaryDirectory(dir=folder.path) as scratch:
        copy = Path(scratch, "backup")
        try:
            _copy_sqlite(path, copy)
            with _as_file_database(copy):
                executor = _executor(FILE_DATABASE)
                if not _own_steps(executor.loader):
                    raise UsageError("this is not a backup of a site", Location(str(path)))
                executor.migrate(executor.loader.graph.leaf_nodes(_APP))
                _copy_rows(FILE_DATABASE, "default")
        except (sqlite3.Error, DatabaseError) as cause:
            raise UsageError(f"cannot restore this backup: {cause}", Location(str(path))) from None


def _copy_sqlite(source: Path, target: Path) -> None:
    read_only = f"{source.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(read_only, uri=True)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # so that it stays one file


@contextmanager
def _as_file_database(path: Path) -> Iterator[None]:
    connections[FILE_DATABASE].settings_dict["NAME"] = path
    try:
        yield
    finally:
        connections[FILE_DATABASE].close()


def _copy_rows(source: str, target: str) -> None:
    """Copies all or nothing. Both databases must have taken the same steps."""
    loader = MigrationLoader(connections[source])
    tables = list(loader.project_state(_own_steps(loader)[-1]).apps.get_app_config(_APP).get_models())
    with transaction.atomic(using=target):
        for table in tables:
            rows = table._base_manager.using(source).iterator(_ROWS_AT_ONCE)
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                table._base_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), tables):
            connections[target].cursor().execute(statement)
