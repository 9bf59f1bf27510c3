"""Java's oddities: a public class must be in a file of its name, and any class may hold `main`."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.java.class_files import read_class_file
from judge.model.program import SourceFile

_PUBLIC_TYPE = re.compile(r"[{}]|\bpublic\s+(?:[\w@-]+\s+)*?@?(?:class|interface|enum|record)\s+([\w$]+)")
JVM_LANGUAGES = ("java", "kotlin")
_STATIC = 0x0008


def public_type(code: str) -> str | None:
    """The top-level public type of code that has no comments or literals."""
    depth = 0
    for match in _PUBLIC_TYPE.finditer(code):
        if match[1] is None:
            depth += 1 if match[0] == "{" else -1
        elif depth == 0:
            return match[1]
    return None


def with_compilable_names(files: list[SourceFile], entry: str) -> tuple[list[SourceFile], str]:
    """A file with `main` outside any class (JDK 25) lends its name to the class, so hw-1.java will not do."""
    renamed = {}
    for file in files:
        path, main = PurePosixPath(file.name), re.search(rb"\bvoid\s+main\s*\(", file.data)
        before = file.data[: main.start()] if main else b""
        classless = main and before.count(b"{") <= before.count(b"}")
        if classless and path.suffix == ".java" and not path.stem.isidentifier():
            renamed[file.name] = str(path.with_stem("_" + re.sub(r"\W", "_", path.stem)))
    return [replace(file, name=renamed.get(file.name, file.name)) for file in files], renamed.get(
        entry, entry
    )


def main_class(classes: Path, wanted: str) -> str | None:
    """The compiled class to start: `wanted`, else Main, else the first that has a `main`."""
    ranked = []
    for path in classes.rglob("*.class"):
        name = ".".join(path.relative_to(classes).with_suffix("").parts)
        if mains := _main_methods(path.read_bytes()):
            usual = any(flags & _STATIC and "String" in signature for flags, signature in mains)
            ranked.append(
                (not usual, wanted not in (name, path.stem), path.stem != "Main", "$" in name, name)
            )
    return min(ranked)[-1] if ranked else None


def _main_methods(data: bytes) -> list[tuple[int, str]]:
    """The access flags and signature of each method that a JVM could start from."""
    methods = read_class_file(data).methods
    signatures = ("([Ljava/lang/String;)V", "()V")
    return [
        (flags, signature) for flags, name, signature in methods if name == "main" and signature in signatures
    ]
