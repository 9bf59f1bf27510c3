"""Django's settings. Nothing that uses `models` can be imported until `set_up_django` has run."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import django
from django.conf import settings

from judge.model.deadline import DAY_SECONDS
from judge.model.errors import UsageError
from judge.site import django_apps
from judge.site.data_folder import DataFolder, SiteSettings
from judge.site.limits import MAX_FILES, MAX_REQUEST_BYTES

FILE_DATABASE = "file"  # a backup that is being written or read
_SESSION_DAYS = 180  # a term: checking a password costs half a second of CPU
_BUSY_SECONDS = 30


def set_up_django(folder: DataFolder, site: SiteSettings, smtp: str = "", sender: str = "") -> None:
    is_https = site.url.startswith("https://")
    database = _postgresql(site.database) if site.database else _own_sqlite(folder.sqlite_file)
    settings.configure(
        **{name: value for name, value in vars(django_apps).items() if name.isupper()},
        SECRET_KEY=site.secret_key,
        ALLOWED_HOSTS=["localhost", "127.0.0.1", "[::1]", _host_of(site.url)],
        CSRF_TRUSTED_ORIGINS=[site.url] if site.url else [],
        CSRF_COOKIE_SECURE=is_https,
        CSRF_FAILURE_VIEW="judge.site.web.access.stale_form",
        SESSION_COOKIE_SECURE=is_https,
        SESSION_COOKIE_AGE=_SESSION_DAYS * DAY_SECONDS,
        SECURE_HSTS_SECONDS=_SESSION_DAYS * DAY_SECONDS if is_https else 0,
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "judge.site.web.access.refusing_large_requests",
            "django.middleware.common.CommonMiddleware",  # refuses a host name that is not the site's
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
        ],
        ROOT_URLCONF="judge.site.web.routes",
        AUTH_PASSWORD_VALIDATORS=[
            {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
            {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
        ],
        DATABASES={"default": database, FILE_DATABASE: {"ENGINE": "django.db.backends.sqlite3", "NAME": ""}},
        DATA_UPLOAD_MAX_MEMORY_SIZE=MAX_REQUEST_BYTES,
        DATA_UPLOAD_MAX_NUMBER_FILES=MAX_FILES,
        FILE_UPLOAD_MAX_MEMORY_SIZE=MAX_REQUEST_BYTES,
        TIME_ZONE=None,  # or Django would change the zone of this process
        USE_I18N=False,
        LOGGING_CONFIG=None,
        **_mail(smtp, sender or f"gridjudge@{_host_of(site.url)}"),
    )
    django.setup()


def _host_of(url: str) -> str:
    host = urlsplit(url).hostname or "localhost"
    return f"[{host}]" if ":" in host else host


def _own_sqlite(path: Path) -> dict[str, Any]:
    path.touch(mode=0o600)  # its journal takes the same mode
    # FULL: a receipt promises that the submission is on the disk, even if the power fails.
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": _BUSY_SECONDS, "init_command": pragmas},
    }


def _postgresql(url: str) -> dict[str, Any]:
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    hint = "Write postgresql://USER:PASSWORD@HOST/NAME. Without --database, the site uses SQLite."
    try:
        options = conninfo_to_dict(url) if url.startswith(("postgresql://", "postgres://")) else {}
    except ProgrammingError:  # its message may quote the password
        options = {}
    if "dbname" not in options:
        raise UsageError("--database is not the URL of a PostgreSQL database", hint=hint)
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": options.pop("dbname"),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, "tcp_user_timeout": 1000 * _BUSY_SECONDS} | options,
    }


def _mail(url: str, sender: str) -> dict[str, Any]:
    if not url:
        return {"EMAIL_HOST": ""}
    hint = "Write smtp://USER:PASSWORD@HOST:587, or smtps:// for port 465."
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise UsageError("JUDGE_SMTP has no valid host and port", hint=hint) from None
    if parts.scheme not in ("smtp", "smtps") or not parts.hostname:
        raise UsageError("JUDGE_SMTP is not the URL of a mail server", hint=hint)
    is_implicit_tls = parts.scheme == "smtps"
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port or (465 if is_implicit_tls else 587),
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": is_implicit_tls,
        # A sign-in link is as good as a password, so it leaves this machine only over TLS.
        "EMAIL_USE_TLS": not is_implicit_tls and parts.hostname not in ("localhost", "127.0.0.1", "::1"),
        "EMAIL_TIMEOUT": 20,
        "DEFAULT_FROM_EMAIL": sender,
    }
