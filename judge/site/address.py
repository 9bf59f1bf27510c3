"""Where the site listens, and where people find it. This file needs no Django."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from judge.model.errors import UsageError

_BACKLOG = 2048


@dataclass(frozen=True, slots=True)
class Listener:
    socket: socket.socket
    url: str  # without a slash at its end
    own_url: str  # the socket's

    @property
    def is_behind_proxy(self) -> bool:
        return self.url != self.own_url


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def site_url(text: str) -> str:
    """Returns the address as a browser names its origin. Raises UsageError for one that is not safe."""
    hint = "Write it as https://judge.example.edu, with no path."
    try:
        parts = urlsplit(text.strip())
        port = parts.port
    except ValueError:
        raise UsageError(f'"{text}" is not the address of a site', hint=hint) from None
    has_more = parts.path.strip("/") or parts.query or parts.username
    if parts.scheme not in ("http", "https") or not parts.hostname or has_more:
        raise UsageError(f'"{text}" is not the address of a site', hint=hint)
    if parts.scheme == "http" and not is_loopback(parts.hostname):
        raise UsageError(
            f'"{text}" is not https, so anyone on the way could read passwords and tokens', hint=hint
        )
    is_usual_port = port == {"http": 80, "https": 443}[parts.scheme]
    netloc = parts.netloc.rpartition(":")[0] if is_usual_port else parts.netloc
    return f"{parts.scheme}://{netloc.lower()}"


def listen(host: str, port: int, public_url: str) -> Listener:
    """Port 0 is any that is free. Raises UsageError."""
    url = public_url and site_url(public_url)
    if not is_loopback(host) and not url.startswith("https://"):
        hint = "Put a proxy for TLS before the site, and give its address: --url https://judge.example.edu"
        raise UsageError(
            f"other machines can reach {host or 'every address'}, which needs an https --url", hint=hint
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as cause:
        reason = getattr(cause, "strerror", None) or cause
        raise UsageError(f"cannot listen on port {port}: {reason}", hint="Choose another --port.") from None
    own = f"http://{f'[{host}]' if ':' in host else host}:{bound.getsockname()[1]}"
    return Listener(bound, url or own, own)
