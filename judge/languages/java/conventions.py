"""Java's oddities: a public class must be in a file of its name, and any class may hold `main`."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages.drivers import Joined
from judge.languages.generic import conventions as generic
from judge.languages.java.class_files import read_class_file
from judge.languages.language import Words
from judge.languages.source_text import SourceText
from judge.model.exercise import Exercise
from judge.model.program import Program, SourceFile

_PUBLIC_TYPE = re.compile(r"[{}]|\bpublic\s+(?:[\w@-]+\s+)*?@?(?:class|interface|enum|record)\s+([\w$]+)")
_PIECE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{}]|\bclass\s+([\w$]+)|\bvoid\s+(main)\s*\(""",
    re.DOTALL,
)
_CLASSES = ".classes"
_STATIC = 0x0008


class JvmConventions(generic.Conventions):
    """A user's own command may put the classes elsewhere. It then names the main class too."""

    def build_folders(self, command: Words) -> Words:
        return (_CLASSES,) if _CLASSES in command else ()  # JDK 8 does not make it

    def built_entry(self, folder: Path, entry: str, command: Words) -> str:
        if not (folder / _CLASSES).is_dir():
            return entry
        if name := main_class(folder / _CLASSES, Path(entry).name.removesuffix(".java")):
            return name
        raise LookupError("No class has a method `public static void main(String[] args)`.")


class Conventions(JvmConventions):
    links_by_type_names = True

    def outline(self, source: SourceText) -> generic.Outline:
        from judge.languages.java.outline import outline  # a lone file needs no parser

        return outline(source)

    def asks_for(self, user: SourceText, source: SourceText) -> bool:
        return False  # `built_stem` names the file

    def built_stem(self, source: SourceText, is_start: bool) -> str:
        return public_type(source.code) or source.path.stem

    def before_build(self, files: list[SourceFile], entry: str) -> tuple[list[SourceFile], str]:
        return with_compilable_names(files, entry)

    def for_other_judges(self, files: dict[str, bytes], entry: str) -> tuple[dict[str, bytes], str]:
        if len(files) > 1:
            return files, entry
        code = re.sub(r"(?m)^\s*package\s+[\w.]+\s*;", "", files[entry].decode(), count=1)
        name = "" if re.search(r"(?m)^public\b", code) else _class_with_main(code)
        return {entry: code.encode()}, f"{name}.java" if name else entry

    def linked(self, joined: Joined, program: Program, exercise: Exercise) -> Joined:
        if not (exercise.libraries.jars or exercise.libraries.system):
            return joined
        from judge.languages.java.class_path import with_jars

        return with_jars(joined, exercise.libraries)

    def warm_server(self) -> tuple[list[SourceFile], str]:
        from judge.languages.java.warm_jvm import server_files

        return list(server_files()), "judge/WarmRuntime.java"

    def may_reuse_runtime(self, build: Path) -> bool:
        from judge.languages.java.warm_jvm import may_reuse_a_jvm

        return may_reuse_a_jvm(build)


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


def _class_with_main(code: str) -> str:
    name, depth = "", 0
    for piece in _PIECE.finditer(code):
        depth += (piece[0] == "{") - (piece[0] == "}")
        if piece[1] and depth == 0:
            name = piece[1]
        elif piece[2]:
            return name
    return ""
