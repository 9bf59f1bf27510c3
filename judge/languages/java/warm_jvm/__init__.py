"""The Java side of a JVM that runs many tests, and which programs may run in one."""

import re
from pathlib import Path

from judge.languages.java.class_files import ClassFile, Member, read_class_file
from judge.languages.source_text import code_only
from judge.model.program import SourceFile


def _under(package: str, names: str) -> set[str]:
    return {f"java/{package}/{name}" for name in names.split()}


# They keep nothing from one run to the next, start no thread and open no file, but for `_is_refused`.
_ALLOWED_CLASSES = frozenset().union(
    _under(
        "lang",
        """
        Appendable AutoCloseable Boolean Byte CharSequence Character Cloneable Comparable Double Enum Float
        Integer Iterable Long Math Number Object Readable Record Runnable Short StrictMath String StringBuffer
        StringBuilder Throwable Void
        """,
    ),
    _under(
        "util",
        """
        AbstractCollection AbstractList AbstractMap AbstractSet ArrayDeque ArrayList Arrays BitSet Collection
        Collections Comparator Deque DoubleSummaryStatistics EnumMap EnumSet Enumeration Formatter HashMap
        HashSet Hashtable IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List
        ListIterator Locale LongSummaryStatistics Map NavigableMap NavigableSet Objects Optional
        OptionalDouble OptionalInt OptionalLong PrimitiveIterator PriorityQueue Queue Random Scanner Set
        SortedMap SortedSet SplittableRandom Stack StringJoiner StringTokenizer TreeMap TreeSet Vector
        """,
    ),
    _under(
        "io",
        """
        BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
        ByteArrayOutputStream Closeable DataInputStream DataOutputStream Flushable InputStream
        InputStreamReader OutputStream OutputStreamWriter PrintStream PrintWriter Reader Serializable
        StreamTokenizer StringReader StringWriter Writer
        """,
    ),
    _under("math", "BigDecimal BigInteger MathContext RoundingMode"),
    _under("nio/charset", "Charset StandardCharsets"),
    _under("text", "DecimalFormat DecimalFormatSymbols NumberFormat"),
    _under("time", "DayOfWeek Duration LocalDate LocalTime Month Period Year YearMonth temporal/ChronoUnit"),
    _under(
        "util/concurrent", "ThreadLocalRandom atomic/AtomicBoolean atomic/AtomicInteger atomic/AtomicLong"
    ),
    _under("util/regex", "MatchResult Matcher Pattern"),
    _under("util/stream", "Collector Collectors DoubleStream IntStream LongStream Stream"),
    # What javac writes for lambdas, records, joined strings and switches.
    _under("lang", "invoke/LambdaMetafactory invoke/StringConcatFactory runtime/ObjectMethods"),
    _under("lang", "runtime/SwitchBootstraps"),
)
_ALLOWED_FAMILIES = re.compile(r"java/util/function/\w+|java/(io|lang|text|util)/\w*(Exception|Error)|\[.*")
_ALLOWED_MEMBERS = {
    "java/lang/Class": {"desiredAssertionStatus", "getName", "getSimpleName"},
    "java/lang/System": {  # as WarmSystem has them
        *("in", "out", "err", "exit", "arraycopy", "currentTimeMillis", "nanoTime"),
        *("lineSeparator", "getProperty"),
    },
}
_REFUSED_NAMES = re.compile(r"parallel\w*|intern|setDefault|getStackTrace|wait")
_OPEN_FILES_BY_NAME = ("java/io/PrintStream", "java/io/PrintWriter", "java/util/Formatter")
_HASHING_CLASSES = _under("util", "HashMap HashSet Hashtable")
_HASHING_METHODS = re.compile(r"hashCode|hash|deepHashCode|groupingBy|toMap|toSet")
_RUNNERS_PACKAGE = re.compile(rb"gridjudge|\\u00[67]")  # an escape could spell its name
_PROBES_HOOK = re.compile(r".*JudgeProbes[0-9]+\$\$Hook")  # WarmRuntime refuses to load it
_VALUE = r"(?:String|Integer|Long|Short|Byte|Character|Boolean|Double|Float|BigInteger)"
_KEY = rf"(?:{_VALUE}|(?:Array)?List\s*<\s*{_VALUE}\s*>)"
# Once these are taken out in turn, a map or a set that is left may have other keys.
_HASHED_BY_VALUE = [
    re.compile(pattern)
    for pattern in (
        r"\bimport\s[\w.\s]*;",
        rf"\b\w*(?:Map|Set|Hashtable)\s*<\s*{_KEY}\s*(?=[,>])",
        r"\bdeclared\s[\w\s,<>\[\]]*=\s*new\s+(?:Linked)?Hash(?:Map|Set|table)\s*<\s*>",
    )
]


def server_files() -> list[SourceFile]:
    paths = sorted(Path(__file__).parent.glob("*.java"))
    return [SourceFile(f"judge/{path.name}", path.read_bytes()) for path in paths]


def may_reuse_a_jvm(build: Path) -> bool:
    """Says whether the program can neither leave anything in a JVM nor tell that another ran there."""
    classes = build / ".classes"
    own = {
        path.relative_to(classes).with_suffix("").as_posix(): read_class_file(path.read_bytes())
        for path in classes.rglob("*.class")
    }
    # The judge's own runner uses reflection. No class of the program may use it, or pose as a part of it.
    if not any(_RUNNERS_PACKAGE.search(path.read_bytes()) for path in build.rglob("*.java")):
        own = {name: file for name, file in own.items() if not name.startswith("gridjudge/")}
    loadable = [file for name, file in own.items() if not _PROBES_HOOK.fullmatch(name)]
    return all(_is_allowed(file, own) for file in loadable) and not _may_hash_by_identity(own, build)


def _may_hash_by_identity(own: dict[str, ClassFile], build: Path) -> bool:
    """Default hash codes, and so a HashMap's order, are alike in every fresh JVM but not in a used one.

    Classes do not keep the types of their keys, so those are read from the sources.
    """
    used = [member for file in own.values() for member in file.members_used]
    # A switch on a string calls String.hashCode.
    if any(_HASHING_METHODS.fullmatch(each.name) and each.owner != "java/lang/String" for each in used):
        return True
    if not any(member.owner in _HASHING_CLASSES for member in used):
        return False
    sources = (path.read_text(errors="replace") for path in build.rglob("*.java"))
    return may_have_object_keys("\n".join(map(code_only, sources)))


def may_have_object_keys(code: str) -> bool:
    """Says whether a map or a set may have keys other than numbers, strings and lists of those."""
    for harmless in _HASHED_BY_VALUE:
        code = harmless.sub(" declared ", code)
    return re.search(r"Hash(Map|Set|table)\b|\b(Map|Set)\s*<", code) is not None


def _is_allowed(file: ClassFile, own: dict[str, ClassFile]) -> bool:
    def is_allowed_class(name: str) -> bool:
        is_own = name in own and not name.startswith("java/")
        return is_own or name.partition("$")[0] in _ALLOWED_CLASSES or bool(_ALLOWED_FAMILIES.fullmatch(name))

    # A member is used under the name of the class that inherits it, so its bases must be allowed too.
    if not all(map(is_allowed_class, file.bases)) or any(name == "finalize" for _, name, _ in file.methods):
        return False
    return all(
        member.name in _ALLOWED_MEMBERS.get(member.owner, ())
        or (is_allowed_class(member.owner) and not _is_refused(member))
        for member in file.members_used
    )


def _is_refused(member: Member) -> bool:
    if member.name == "<init>" and member.owner in _OPEN_FILES_BY_NAME:
        return member.signature.startswith(("(Ljava/lang/String;", "(Ljava/io/File;"))
    if member.name == "printStackTrace":  # into the output, it would show the server's frames
        return member.signature != "()V"
    return bool(_REFUSED_NAMES.fullmatch(member.name))
