"""This judge as a wheel, so that students install the very version that grades them."""

import base64
import hashlib
import zipfile
from importlib.metadata import distribution
from io import BytesIO

from judge.files.archives import list_folder
from judge.model.version import VERSION
from judge.store.keys import PACKAGE

WHEEL_NAME = f"gridjudge-{VERSION}-py3-none-any.whl"
_INFO = f"gridjudge-{VERSION}.dist-info"
_LEFT_OUT = ("bundled/", "cli/commands/starter/", "site/")  # solutions that a course may set, and the site
_WHEEL = b"Wheel-Version: 1.0\nGenerator: gridjudge\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    installed = distribution("gridjudge")
    entries = (
        entry for entry in list_folder(PACKAGE, follow_links=True) if not entry.name.startswith(_LEFT_OUT)
    )
    files = {f"judge/{entry.name}": entry.read() for entry in entries}
    files |= {
        f"{_INFO}/{name}": (installed.read_text(name) or "").encode()
        for name in ("METADATA", "entry_points.txt")
    }
    files[f"{_INFO}/WHEEL"] = _WHEEL
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[f"{_INFO}/RECORD"] = "\n".join([*record, f"{_INFO}/RECORD,,\n"]).encode()
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
