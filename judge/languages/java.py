"""Java's oddities: a public class must be in a file of its name, and any class may hold `main`."""

import re
import struct
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.model.program import SourceFile

_PUBLIC_TYPE = re.compile(r"[{}]|\bpublic\s+(?:[\w@-]+\s+)*?@?(?:class|interface|enum|record)\s+([\w$]+)")
JVM_LANGUAGES = ("java", "kotlin")
_STATIC = 0x0008
# The size of each kind of constant, by tag (JVM specification, section 4.4). Tag 1 is text.
_CONSTANT_BYTES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}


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
    position = 8

    def take(layout: str) -> tuple[int, ...]:
        nonlocal position
        values = struct.unpack_from(">" + layout, data, position)
        position += struct.calcsize(">" + layout)
        return values

    texts = {}
    index, (constants,) = 1, take("H")
    while index < constants:
        (tag,) = take("B")
        size = take("H")[0] if tag == 1 else _CONSTANT_BYTES.get(tag, 2)
        texts[index] = data[position : position + size].decode("latin-1")
        position += size
        index += 2 if tag in (5, 6) else 1
    take(f"{take('4H')[3]}H")  # flags, this, super, interfaces
    mains = []
    for _ in ("fields", "methods"):
        for _ in range(take("H")[0]):
            flags, name, signature, attributes = take("4H")
            for _ in range(attributes):
                take(f"{take('HI')[1]}x")
            if texts[name] == "main" and texts[signature] in ("([Ljava/lang/String;)V", "()V"):
                mains.append((flags, texts[signature]))
    return mains
