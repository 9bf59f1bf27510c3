"""Talking to a site's API, with the standard library alone."""

import json
import os
import secrets
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from judge.files.atomic import replacing
from judge.model.codec import from_data, to_json
from judge.model.config import Config
from judge.model.errors import JudgeFaultError, Location, UsageError
from judge.model.program import SourceFile
from judge.site.address import is_loopback, site_url

_TIMEOUT_SECONDS = 60
_PATIENCE_SECONDS = 60  # long enough for a site to restart


@dataclass(frozen=True, slots=True)
class SiteClient:
    server: str
    token: str

    @classmethod
    def saved(cls, config: Config, server: str, token: str) -> Self:
        """Fills in what is not given from `judge login`. A saved token goes only to its own site."""
        server, path = server and site_url(server), _login_file(config)
        if server and token:
            return cls(server, token)
        try:
            known = from_data(cls, json.loads(path.read_bytes()))
        except (OSError, ValueError):
            known = None
        if known is None or server not in ("", known.server):
            hint = f"Run `judge login {server or 'URL'}`, or set JUDGE_SERVER and JUDGE_TOKEN."
            raise UsageError(f"you are not logged in to {server or 'any site'}", hint=hint)
        return cls(known.server, token or known.token)

    def save(self, config: Config) -> None:
        with replacing(_login_file(config)) as file:
            os.fchmod(file.fileno(), 0o600)
            file.write(to_json(self).encode())

    def get(self, path: str, is_patient: bool = False) -> Any:
        return self._ask(urllib.request.Request(self.server + path), is_patient)

    def submit(self, problem: str, language: str, files: Sequence[SourceFile]) -> Any:
        """Its key lets it be sent again after a lost reply, and still count once."""
        boundary = secrets.token_hex(16)
        fields = [("problem", problem), ("language", language), *(("path", file.name) for file in files)]
        parts = [(f'name="{name}"', text.encode(errors="replace")) for name, text in fields]
        parts += [('name="file"; filename="file"', file.data) for file in files]
        body = b"".join(
            f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + data + b"\r\n"
            for names, data in parts
        )
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}", "Idempotency-Key": boundary}
        request = urllib.request.Request(
            f"{self.server}/api/submissions", body + f"--{boundary}--\r\n".encode(), headers
        )
        return self._ask(request, is_patient=False)

    def _ask(self, request: urllib.request.Request, is_patient: bool) -> Any:
        """A site that stops replying is asked again. So is one that cannot be reached, if `is_patient`."""
        if not (self.token.isascii() and self.token.isprintable()):
            raise UsageError("this is not a token", hint="Copy it again from your account's page.")
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        is_local = is_loopback(urlsplit(self.server).hostname or "")
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({} if is_local else None))
        deadline, where = time.monotonic() + _PATIENCE_SECONDS, Location(self.server)
        while True:
            try:
                with opener.open(request, timeout=_TIMEOUT_SECONDS) as reply:
                    return json.load(reply)
            except urllib.error.HTTPError as refusal:
                cause = _error_in(refusal)
                if refusal.code < HTTPStatus.INTERNAL_SERVER_ERROR:
                    raise UsageError(cause) from None
                is_patient = refusal.code != HTTPStatus.INTERNAL_SERVER_ERROR
            except urllib.error.URLError as failure:
                cause = f"cannot reach the site: {failure.reason}"
            except (OSError, HTTPException) as failure:
                cause, is_patient = f"the site did not reply: {failure}", True
            except ValueError:
                raise UsageError("this is not a gridjudge site", where) from None
            if not is_patient or time.monotonic() > deadline:
                raise JudgeFaultError(cause, where)
            time.sleep(1)


def _error_in(refusal: urllib.error.HTTPError) -> str:
    try:
        return str(json.load(refusal)["error"])
    except (OSError, ValueError, LookupError, TypeError):  # it is a proxy's page
        return f"the site replied {refusal.code} {refusal.reason}"


def _login_file(config: Config) -> Path:
    return Path(config.config_home).expanduser() / "gridjudge" / "login.json"
