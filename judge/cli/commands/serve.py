"""judge serve"""

import argparse
import logging
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.cli import options, terminal
from judge.cli.site_commands import add_data, require_extra
from judge.model.limits import Isolation
from judge.problem.find import bundled_problems, locate_problem
from judge.site.address import listen
from judge.site.data_folder import DataFolder, SiteSettings


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "course",
        nargs="?",
        metavar="COURSE",
        help="a problem, an assignment file, or a folder of them (default: the bundled problems)",
    )
    add("--roster", type=Path, metavar="FILE", help="a CSV or .xlsx of ids, names and roles to enrol")
    add_data(parser)
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="to listen on (default: 127.0.0.1)")
    add("--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any that is free")
    add("--url", default="", metavar="URL", help="the site's public https address, behind a proxy")
    add("--database", metavar="URL", help="postgresql://USER@HOST/NAME; it is remembered (default: SQLite)")
    add("--restore", type=Path, metavar="FILE", help="start a new site from what `judge backup` wrote")
    options.add_judging(parser, rerun=False, cluster=True, fresh=False)
    parser.epilog = "example: judge serve course --roster roster.csv"


class _Warnings(logging.Handler):
    """A log's text may be a user's, so it goes the way that everything else does."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # the log may be on a disk that is full
            terminal.warn(self.format(record).replace("\n", "\n  "))


def run(args: argparse.Namespace) -> int:
    require_extra()
    from judge.site.django_setup import set_up_django

    course = Path(args.course or bundled_problems())
    course = course if course.exists() else locate_problem(args.course)
    course = course.parent if course.name == "problem.yaml" else course
    listener, folder = listen(args.host, args.port, args.url), DataFolder(args.data.resolve())
    with listener.socket, folder.locked():
        settings = folder.settings() if folder.has_site else SiteSettings()
        database = settings.database if args.database is None else args.database
        settings = replace(settings, url=listener.url, database=database)
        set_up_django(
            folder, settings, os.environ.get("JUDGE_SMTP", ""), os.environ.get("JUDGE_MAIL_FROM", "")
        )
        logging.getLogger().addHandler(_Warnings())
        # These would report each request that is refused, or that waits for a thread.
        for name in ("django.request", "django.security.csrf", "waitress.queue"):
            logging.getLogger(name).setLevel(logging.ERROR)
        logging.getLogger("django.security").setLevel(logging.CRITICAL)
        from judge.site.server import ServeRequest, serve

        isolation = Isolation(args.isolation) if args.isolation else None
        request = ServeRequest(
            course.resolve(), folder, args.roster, args.restore, args.jobs or 0, isolation, args.cluster or ""
        )
        with suppress(KeyboardInterrupt):
            serve(request, settings, listener, args.config, terminal.say, terminal.warn)
    return 0
