"""The folder of --data. This file needs no Django, which is set up from what it finds."""

import fcntl
import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from judge.files.atomic import replacing
from judge.model.codec import from_data, to_json
from judge.model.errors import Location, UsageError


@dataclass(frozen=True, slots=True)
class SiteSettings:
    """What `judge serve` leaves for its next start, and for `judge token` and `judge backup`."""

    secret_key: str = field(default_factory=lambda: secrets.token_urlsafe(48))
    database: str = ""  # PostgreSQL's URL. "": SQLite, in the data folder
    url: str = ""

    @property
    def site_id(self) -> str:
        """Tells this folder's leases from those of another that uses the same database."""
        return hashlib.sha256(f"id:{self.secret_key}".encode()).hexdigest()[:12]


@dataclass(frozen=True, slots=True)
class DataFolder:
    path: Path

    @property
    def sqlite_file(self) -> Path:
        return self.path / "site.sqlite3"

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    @property
    def course_copies(self) -> Path:
        return self.path / "course"

    @property
    def _settings_file(self) -> Path:
        return self.path / "site.json"

    @property
    def has_site(self) -> bool:
        return self._settings_file.is_file()

    def settings(self) -> SiteSettings:
        if not self.has_site:
            hint = "Give --data the folder that `judge serve` was given, or start the site first."
            raise UsageError("no site keeps its data here", Location(str(self.path)), hint)
        try:
            return from_data(SiteSettings, json.loads(self._settings_file.read_bytes()))
        except ValueError as cause:
            hint = "Remove it, and start the site with all its flags. Everyone will have to sign in again."
            raise UsageError(f"this is damaged: {cause}", Location(str(self._settings_file)), hint) from None

    def save(self, settings: SiteSettings) -> None:
        if self.has_site and self.settings() == settings:
            return  # so that a site can start on a full disk
        with replacing(self._settings_file) as file:
            os.fchmod(file.fileno(), 0o600)
            file.write(to_json(settings).encode())
            file.flush()
            os.fsync(file.fileno())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Makes the folder, and keeps a second site out of it."""
        if not self.path.exists():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path / ".gitignore").write_text("*\n")  # it often lies in the course's repository
        with (self.path / "lock").open("ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                hint = "Stop it, or give this one another --data."
                raise UsageError(
                    "another site is using this folder", Location(str(self.path)), hint
                ) from None
            yield
