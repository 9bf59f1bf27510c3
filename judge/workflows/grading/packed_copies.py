"""Notebooks and tar archives that only repeat what else a student sent, so that they hide no answer."""

import gzip
import io
import json
import tarfile
import zlib
from collections.abc import Sequence

from judge.files.archives import MAX_SUBMISSION_BYTES, is_junk
from judge.languages.file_names import may_hold_a_program
from judge.model.program import SourceFile

_NO_CODE = ("#", "%", "!", "get_ipython()")  # how comments and a notebook's own commands start


def only_repeats(packed: SourceFile, sent: Sequence[SourceFile]) -> bool:
    """False for what cannot be opened."""
    others = [file.data for file in sent if file is not packed]
    try:
        if packed.name.lower().endswith(".ipynb"):
            return _notebook_repeats(packed.data, others)
        return packed.name.lower().endswith((".tar", ".tar.gz", ".tgz")) and _tar_repeats(packed.data, others)
    except (
        ValueError,
        LookupError,
        TypeError,
        RecursionError,
        OSError,
        EOFError,
        tarfile.TarError,
        zlib.error,
    ):
        return False


def _notebook_repeats(data: bytes, others: Sequence[bytes]) -> bool:
    cells = ("".join(cell["source"]) for cell in json.loads(data)["cells"] if cell["cell_type"] == "code")
    code = _code_lines("\n".join(cells))
    return any(code == _code_lines(other.decode("utf-8-sig", "replace")) for other in others)


def _code_lines(text: str) -> list[str]:
    return [
        line.rstrip() for line in text.splitlines() if line.strip() and not line.lstrip().startswith(_NO_CODE)
    ]


def _tar_repeats(data: bytes, others: Sequence[bytes]) -> bool:
    if data.startswith(b"\x1f\x8b"):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_SUBMISSION_BYTES)
    if len(data) >= MAX_SUBMISSION_BYTES:
        return False
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        names = ((member, member.name.removeprefix("./")) for member in archive if member.isfile())
        members = [member for member, name in names if may_hold_a_program(name) and not is_junk(name)]
    return all(data[member.offset_data : member.offset_data + member.size] in others for member in members)
