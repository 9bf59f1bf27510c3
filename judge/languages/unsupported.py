"""Work that the judge can recognise but cannot run, and what to do about it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

_OTHER_LANGUAGES = {
    ".adb": "Ada",
    ".asm": "assembly",
    ".bash": "shell",
    ".bas": "BASIC",
    ".clj": "Clojure",
    ".cob": "COBOL",
    ".cr": "Crystal",
    ".dart": "Dart",
    ".erl": "Erlang",
    ".ex": "Elixir",
    ".exs": "Elixir",
    ".f": "Fortran",
    ".f90": "Fortran",
    ".f95": "Fortran",
    ".fs": "F#",
    ".fsx": "F#",
    ".groovy": "Groovy",
    ".hs": "Haskell",
    ".jl": "Julia",
    ".kts": "Kotlin script",
    ".lisp": "Lisp",
    ".lua": "Lua",
    ".m": "MATLAB or Objective-C",
    ".ml": "OCaml",
    ".nim": "Nim",
    ".pas": "Pascal",
    ".php": "PHP",
    ".pl": "Perl or Prolog",
    ".ps1": "PowerShell",
    ".r": "R",
    ".rkt": "Racket",
    ".s": "assembly",
    ".scala": "Scala",
    ".scm": "Scheme",
    ".sh": "shell",
    ".sql": "SQL",
    ".swift": "Swift",
    ".ts": "TypeScript",
    ".vb": "Visual Basic",
    ".zig": "Zig",
}
_UNPACK = "Unpack it and put its files in its place, or ask for a zip."
_OTHER_FORMS = (
    (
        r"\.ipynb$",
        "a Jupyter notebook",
        "Export it with `jupyter nbconvert --to script`, or ask for a .py file.",
    ),
    (r"\.(tar(\.\w+)?|tgz|tbz2?|txz)$", "a tar archive, and the judge opens only zips", _UNPACK),
    (r"\.(rar|7z|gz|bz2|xz|zst|zipx)$", "an archive, and the judge opens only zips", _UNPACK),
)
_ADD_IT = "Add the language to your languages file, which `judge doctor` names, or grade it by hand."


def describe_unsupported(names: Iterable[str], set_up: Iterable[str]) -> tuple[str, str] | None:
    """What the likeliest answer among these files is, and the remedy. `set_up` has the known extensions."""
    names, known = list(names), set(set_up)
    for pattern, form, remedy in _OTHER_FORMS:
        for name in names:
            if re.search(pattern, name, re.IGNORECASE):
                return f"{name} is {form}", remedy
    for name in sorted(names, key=lambda name: name.endswith((".sh", ".sql"))):  # those often come along
        suffix = PurePosixPath(name).suffix.lower()
        if suffix in _OTHER_LANGUAGES and suffix not in known:
            return f"{name} is {_OTHER_LANGUAGES[suffix]} source, and that language is not set up", _ADD_IT
    return None
