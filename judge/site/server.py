"""Starting the site: the database, the engine, the course and the web server, in one process."""

import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from django import db

from judge.engine.service import Engine
from judge.model.config import Config
from judge.model.errors import JudgeFaultError, Location, UsageError
from judge.model.limits import Isolation
from judge.model.units import counted
from judge.site import database, people
from judge.site.address import Listener
from judge.site.data_folder import DataFolder, SiteSettings
from judge.site.service import Site
from judge.site.tokens import new_link
from judge.site.web.http_server import serving
from judge.store.store import Store

_SWITCH_SECONDS = 0.0005  # a page gives up the interpreter at each query, and would wait 5 ms to get it back


@dataclass(frozen=True, slots=True)
class ServeRequest:
    course: Path
    data: DataFolder
    roster: Path | None = None
    restore: Path | None = None
    jobs: int = 0
    isolation: Isolation | None = None
    cluster: str = ""


def serve(
    request: ServeRequest,
    settings: SiteSettings,
    listener: Listener,
    config: Config,
    say: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Runs until it is interrupted. Django must have been set up, and the data folder locked."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    config = replace(config, cache=config.cache or str(request.data.cache))
    with ExitStack() as stack:
        engine = stack.enter_context(
            Engine(Store(config), request.jobs, request.isolation, request.cluster, warn)
        )
        # Searches run on this machine, also with a cluster.
        if Isolation.NONE in (engine.executor.isolation, engine.worker.launcher.isolation):
            message = "without isolation, a student's program could read the tests and change the grades"
            raise UsageError(message, hint="`judge doctor` says why there is none.")
        link = _open_database(request, settings, config, say)
        site = Site(request.course, config, engine, request.data, settings)
        stack.enter_context(serving(site, listener))
        say("Preparing the problems' tests...")
        stack.enter_context(site)
        problems = counted(sum(len(each.problems) for each in site.course.assignments.values()), "problem")
        behind = f" (the proxy's way in is {listener.own_url}/)" if listener.is_behind_proxy else ""
        say(f"Serving {problems} at {settings.url}/{behind}, with isolation {engine.executor.isolation}.")
        if link:
            say(f"Sign in as the teacher: {link}")
        threading.Event().wait()


def _open_database(
    request: ServeRequest, settings: SiteSettings, config: Config, say: Callable[[str], None]
) -> str:
    """Returns the first teacher's sign-in link, until they have a password."""
    folder = request.data
    try:
        if copy := database.migrate(folder):
            say(f"The database was upgraded. {copy} has it as it was.")
        if request.restore:
            database.restore(request.restore, folder)
            say(f"Restored {request.restore}.")
        if (
            folder.has_site
            and folder.settings().database != settings.database
            and not people.anyone_is_enrolled()
        ):
            hint = "To move the site, run `judge backup FILE` first, and then add --restore FILE here."
            raise UsageError("this site's data is in another database", Location(str(folder.path)), hint)
        folder.save(settings)
        teacher = people.first_teacher()
        if request.roster:
            say(str(people.import_roster(request.roster, config.encodings)))
        return "" if teacher.has_usable_password() else new_link(teacher, settings.url)
    except db.Error as cause:
        raise JudgeFaultError(f"cannot use the database: {cause}") from None
