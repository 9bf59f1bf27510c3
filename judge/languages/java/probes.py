"""Probes in a Java program."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from judge.languages.generic.probes import (
    MAX_SITES,
    Site,
    Wrap,
    around,
    compared_sides,
    filled_in,
    operands,
    sign_of,
    stores_arithmetic,
    with_callees,
    with_probes,
)
from judge.languages.generic.syntax import ancestors, text_of, walk
from judge.languages.java.warm_jvm import may_have_object_keys
from judge.languages.source_text import code_only

MOST_STEPS = 3_000_000
# Each file gets a class of its own, so packages do not matter. Library classes are named in full, since the
# program may have its own `Math` or `Long`. A warm JVM knows this class and its hook by their names: it
# cannot run the hook, and calls `report` itself. `side` returns a box as it came, so `==` keeps its meaning.
_CLASS = "JudgeProbesFILE$"
_COUNTERS = r"""
final class JudgeProbesFILE$ {
    static final int[] counts = new int[SITES * STATES * STATES], last = new int[SITES];
    static final long[] lefts = new long[SITES], near = new long[3 * SITES], largest = new long[SITES];
    static final boolean[] waiting = new boolean[SITES];
    static int steps;
    static final class Hook extends java.lang.Thread {
        static void add() { java.lang.Runtime.getRuntime().addShutdownHook(new Hook()); }
        public void run() { report(); }
    }
    static {
        try { Hook.add(); } catch (java.lang.NoClassDefFoundError inWarmJvm) {}
    }
    static boolean note(int site, int outcome) {
        counts[(site * STATES + (last[site] + STATES - 1) % STATES) * STATES + outcome]++;
        last[site] = outcome + 1;
        if (outcome < STATES - 1 && ++steps == MOST_STEPS) java.lang.System.exit(1);
        return true;
    }
    static long gap(long left, long right) { return left < right ? right - left : left - right; }
    static int zeros(long number) { return java.lang.Long.numberOfLeadingZeros(number); }
    /* Side 2 is the value of an assignment. */
    static long side(int site, int side, long value) {
        if (side == 0) {
            lefts[site] = value;
            waiting[site] = true;
        } else if (side == 2) {
            if (gap(value, 0) > largest[site]) largest[site] = gap(value, 0);
        } else if (waiting[site]) {
            waiting[site] = false;
            compare(site, lefts[site], value);
        }
        return value;
    }
    static void compare(int site, long left, long right) {
        if (left < right) note(site, left + 1 == right ? 1 : 0);
        else if (left > right) note(site, left - 1 == right ? 3 : 4);
        else note(site, 2);
        int rank = 64 * (64 - zeros(gap(right, 0) | 1)) + 65 * zeros(gap(left, right));
        if (left != right && rank > near[3 * site + 2]) {
            near[3 * site] = left;
            near[3 * site + 1] = right;
            near[3 * site + 2] = rank;
        }
    }
    static int side(int site, int side, int value) { return (int) side(site, side, (long) value); }
    static char side(int site, int side, char value) { return (char) side(site, side, (long) value); }
    static short side(int site, int side, short value) { return (short) side(site, side, (long) value); }
    static byte side(int site, int side, byte value) { return (byte) side(site, side, (long) value); }
    static float side(int site, int side, float value) { return value; }
    static double side(int site, int side, double value) { return value; }
    static boolean side(int site, int side, boolean value) { return value; }
    static <T> T side(int site, int side, T value) {
        if (value instanceof java.lang.Integer || value instanceof java.lang.Long)
            side(site, side, ((java.lang.Number) value).longValue());
        else if (value instanceof java.lang.Character)
            side(site, side, ((java.lang.Character) value).charValue());
        return value;
    }
    static void report() {
        java.lang.StringBuilder text = new java.lang.StringBuilder("\nMARK FILE");
        for (int site = 0; site < SITES; site++)
            if (last[site] != 0) note(site, STATES - 1);
        for (int counter = 0; counter < counts.length; counter++)
            if (counts[counter] != 0) text.append(' ').append(counter).append(' ').append(counts[counter]);
        text.append("\nNEAR_MARK FILE");
        for (int site = 0; site < SITES; site++)
            if (near[3 * site + 2] != 0)
                text.append(' ').append(site).append(' ').append(near[3 * site])
                    .append(' ').append(near[3 * site + 1]);
        text.append("\nLARGEST_MARK FILE");
        for (int site = 0; site < SITES; site++)
            if (largest[site] != 0) text.append(' ').append(site).append(' ').append(largest[site]);
        java.lang.System.err.println(text);
    }
}
"""
_PASSED = f" {_CLASS}.note(SITE, 1);"
# The constants tell the compiler that a probe decides nothing, so it still knows which variables have values.
_IF_TRUE = f" && ({_CLASS}.note(SITE, 1) || true)"
_IF_FALSE = f" || {_CLASS}.note(SITE, 0) && false"

_LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
_WHERE_ONLY_CONSTANTS_STAND = ("switch_label", "annotation", "annotation_type_declaration")
_NEVER_CONSTANT = re.compile(
    r"method_invocation|array_access|this|null_literal"
    r"|(assignment|update|instanceof|switch|lambda|\w+_creation)_expression"
)
_DECLARING = ("variable_declarator", "formal_parameter", "enhanced_for_statement", "instanceof_expression")
_HOLDING_STATEMENTS = re.compile(r"block|constructor_body|switch_block_statement_group|\w+_statement")
_COMPARING_CALL = re.compile(r"(Math|Integer|Long)\.(min|max|compare)|min|max")
_COMPARING_METHODS = ("compare", "compareTo", "equals")
_SORTING = re.compile(r"(?i)sort|compar|binarySearch|PriorityQueue|TreeMap|TreeSet")
# `Set.of` and `Map.of` have another order in each JVM.
_VARYING = re.compile(
    r"Random\b|\b(nanoTime|currentTimeMillis|now|Thread|Executors|parallel\w*|hashCode|[iI]dentityHash\w+)\b"
    r"|\b(Set|Map)\s*\.\s*(of|ofEntries|copyOf)\b|\b(groupingBy|to(Unmodifiable)?(Map|Set))\b"
)
_HASH_TABLE = re.compile(r"(?<!Linked)Hash(Map|Set|table)\b")
_SET_NAME = re.compile(r"(?:Set\s*<[^;(=]*>[\s\[\]]*|\bvar\s+(?=\w+\s*=\s*new\s+\w*Set\b))(\w+)")


def instrument(source: bytes, file: int, most_steps: int, comparisons: bool) -> bytes:
    root = Parser(Language(tree_sitter_java.language())).parse(source).root_node
    comparators, variables = _comparators(root), _variables(root)
    code = list(walk(root, lambda node: node in comparators or node.type in _WHERE_ONLY_CONSTANTS_STAND))
    found = (
        site
        for node in code
        for site in (*_branches(node, variables), *(_compared(node, variables) if comparisons else ()))
    )
    assignments = ([_side(node, 2)] for node in code if comparisons and stores_arithmetic(node))
    sites = [
        [wrap._replace(before=_in_file(wrap.before, file), after=_in_file(wrap.after, file)) for wrap in site]
        for site in islice(chain(found, assignments), MAX_SITES)
    ]
    counters = filled_in(_COUNTERS, len(sites), file, most_steps) if sites else ""
    return with_probes(source, sites, Wrap(len(source), len(source), counters, ""))


def may_vary(source: bytes) -> bool:
    """Says whether it uses chance, a clock or threads, or may go through a hash table in the JVM's order."""
    code = re.sub(r"\bimport\s+(?!static)[\w.\s]*;", "", code_only(source.decode(errors="replace")))
    if _VARYING.search(code):
        return True
    if not _HASH_TABLE.search(code):
        return False
    walks = [r"\.\s*(keySet|values|entrySet|forEach|iterator)\b"]
    for name in _SET_NAME.findall(code):
        walks.append(rf":\s*{name}\b|\b{name}\s*\.\s*(stream|toArray)\b")
        walks.append(rf"(addAll|(List|Deque)\s*<[^(]*>)\s*\(\s*{name}\s*\)")  # a copy keeps the order
    return may_have_object_keys(code) or any(re.search(walk, code) for walk in walks)


def is_added_class(name: str) -> bool:
    return re.fullmatch(r".*JudgeProbes[0-9]+\$", name) is not None


def _in_file(code: str, file: int) -> str:
    return code.replace("FILE", str(file))


def _field(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return text_of(child) if child else ""


def _comparators(root: Node) -> set[Node]:
    """Returns the code that the library's sorts and containers may call. How often depends on its version."""
    methods = [(_field(node, "name"), node) for node in walk(root) if node.type == "method_declaration"]
    callers = [method for name, method in methods if name in _COMPARING_METHODS]
    for node in walk(root):
        if node.type in ("lambda_expression", "method_reference") and node.parent and node.parent.parent:
            user = node.parent.parent  # the call that takes it, or the declaration that names it
            takes_two = _field(node, "parameters").count(",") == 1
            if takes_two or _SORTING.search(_field(user, "name") + _field(user, "type")):
                callers.append(node)
    return with_callees(callers, methods)


def _variables(root: Node) -> set[str]:
    """Returns the names that the file declares, but for those that may be constants somewhere in it."""
    variables: set[str] = set()
    constants: set[str] = set()
    for node in walk(root):
        if node.type == "lambda_expression":
            variables.update(re.findall(r"[\w$]+", _field(node, "parameters")))
        elif node.type in _DECLARING:
            value = node.child_by_field_name("value")
            is_constant = (
                value is not None and _is_final(node) and _may_be_constant(value, variables - constants)
            )
            (constants if is_constant else variables).add(_field(node, "name"))
    return variables - constants


def _is_final(declarator: Node) -> bool:
    declaration = declarator.parent
    if declarator.type != "variable_declarator" or declaration is None:
        return False
    is_in_interface = declaration.type == "constant_declaration"
    return is_in_interface or any(word.type == "final" for word in declaration.children[0].children)


def _may_be_constant(expression: Node, variables: set[str]) -> bool:
    """A probe would end that, and the compiler relies on it, as for the code after `while (true)`."""
    return not any(
        text_of(node) in variables if node.type == "identifier" else _NEVER_CONSTANT.fullmatch(node.type)
        for node in walk(expression)
    )


def _branches(node: Node, variables: set[str]) -> Iterator[Site]:
    if node.has_error:
        return
    condition = node.child_by_field_name("condition")
    if node.type == "binary_expression" and sign_of(node) in ("&&", "||"):
        condition = operands(node)[0]
    elif node.type == "switch_expression":
        yield from _cases(node)
        return
    elif condition and node.type in ("if_statement", "while_statement", "do_statement"):
        condition = operands(condition)[0]  # inside the statement's own parentheses
    if condition and not _may_be_constant(condition, variables):
        yield [around(condition, "((", f"){_outcomes(condition)})")]
    elif node.type in _LOOPS and (body := node.child_by_field_name("body")):
        yield [around(body, "{" + _PASSED, "}")]


def _outcomes(condition: Node) -> str:
    """Returns the probes that follow a condition. One that names a pattern's variable can take only one."""
    for node in walk(condition):
        if node.type == "instanceof_expression" and (_field(node, "name") or _field(node, "pattern")):
            within = [one for one in ancestors(node) if one.start_byte >= condition.start_byte]
            negations = sum(one.type == "unary_expression" and sign_of(one) == "!" for one in within)
            return _IF_FALSE if negations % 2 else _IF_TRUE
    return _IF_TRUE + _IF_FALSE


def _cases(switch: Node) -> Iterator[Site]:
    for case in operands(operands(switch)[-1]):
        first = next((one for one in operands(case) if one.type != "switch_label"), None)
        if first and case.type == "switch_block_statement_group":
            yield [around(first, _PASSED, "")]
        elif first:
            is_value = first.type == "expression_statement" and not _is_statement(switch)
            yield [around(first, "{" + _PASSED + (" yield " if is_value else ""), "}")]


def _is_statement(switch: Node) -> bool:
    """The grammar calls every switch an expression."""
    parent = switch.parent
    if parent is None or parent.type in ("return_statement", "yield_statement", "throw_statement"):
        return False
    is_result_of_case = parent.parent is not None and parent.parent.type == "switch_rule"
    if parent.type == "expression_statement" and is_result_of_case:
        return False
    return bool(_HOLDING_STATEMENTS.fullmatch(parent.type))


def _compared(node: Node, variables: set[str]) -> Iterator[Site]:
    sides = compared_sides(node)
    if node.type == "method_invocation" and not node.has_error:
        callee = ".".join(filter(None, (_field(node, "object"), _field(node, "name"))))
        sides = operands(operands(node)[-1]) if _COMPARING_CALL.fullmatch(callee) else []
    # As an argument, each of these would take its type from the probe.
    has_no_type = ("null_literal", "switch_expression", "lambda_expression", "method_reference")
    are_two_values = len(sides) == 2 and not any(side.type in has_no_type for side in sides)
    if are_two_values and not _may_be_constant(node, variables):
        yield [_side(side, place) for place, side in enumerate(sides)]


def _side(node: Node, place: int) -> Wrap:
    return around(node, f" {_CLASS}.side(SITE, {place}, ", ")")
