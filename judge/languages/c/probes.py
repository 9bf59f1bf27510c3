"""Probes in a C or C++ program."""

import re
from collections.abc import Iterator
from itertools import chain, islice

import tree_sitter_cpp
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
from judge.languages.generic.syntax import text_of, walk

# It includes no header, whose names could clash with the program's. The two sides of a comparison may come in
# either order, which C leaves to the compiler. Floats are not compared: their ties depend on the processor.
MOST_STEPS = 30_000_000
_PRELUDE = r"""
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wlong-long"
extern int judge_print(int, const char *, ...) __asm__("dprintf");
extern void judge_exit(int) __asm__("_exit");
static unsigned judge_counts[SITES][STATES][STATES], judge_steps;
static int judge_last[SITES], judge_waiting[SITES];
static long long judge_sides[SITES][2], judge_near[SITES][3];
static unsigned long long judge_largest[SITES];
static __inline__ int judge_note(int site, int outcome) {
    judge_counts[site][(judge_last[site] + STATES - 1) % STATES][outcome]++;
    judge_last[site] = outcome + 1;
    if (outcome < STATES - 1 && ++judge_steps > MOST_STEPS) judge_exit(1);
    return outcome;
}
static __inline__ unsigned long long judge_gap(long long left, long long right) {
    return left < right ? (unsigned long long)right - left : (unsigned long long)left - right;
}
/* Side 2 is the value of an assignment. */
static __inline__ void judge_compare(int site, int side, long long value) {
    long long left, right, rank;
    if (side == 2) {
        if (judge_gap(value, 0) > judge_largest[site]) judge_largest[site] = judge_gap(value, 0);
        return;
    }
    judge_sides[site][side] = value;
    if ((judge_waiting[site] |= 1 << side) != 3) return;
    judge_waiting[site] = 0, left = judge_sides[site][0], right = judge_sides[site][1];
    judge_note(site, left == right ? 2 : left < right ? left + 1 == right : 4 - (left - 1 == right));
    if (left == right) return;
    rank = 64 * (64 - __builtin_clzll(judge_gap(right, 0) | 1)); /* by shared bits, then by the gap */
    rank += 65 * __builtin_clzll(judge_gap(left, right));
    if (rank > judge_near[site][2])
        judge_near[site][0] = left, judge_near[site][1] = right, judge_near[site][2] = rank;
}
__attribute__((destructor)) static void judge_report(void) {
    static char text[SITES * STATES * STATES * 24];
    int site, before, outcome, length = 0;
    for (site = 0; site < SITES; site++) {
        if (judge_last[site]) judge_note(site, STATES - 1);
        for (before = 0; before < STATES; before++)
            for (outcome = 0; outcome < STATES; outcome++)
                if (judge_counts[site][before][outcome])
                    length += __builtin_sprintf(text + length, " %d %u",
                        (site * STATES + before) * STATES + outcome, judge_counts[site][before][outcome]);
    }
    judge_print(2, "\nMARK FILE%s\n", text);
    for (site = length = text[0] = 0; site < SITES; site++)
        if (judge_near[site][2])
            length += __builtin_sprintf(text + length, " %d %lld %lld",
                site, judge_near[site][0], judge_near[site][1]);
    judge_print(2, "NEAR_MARK FILE%s\n", text);
    for (site = length = text[0] = 0; site < SITES; site++)
        if (judge_largest[site])
            length += __builtin_sprintf(text + length, " %d %llu", site, judge_largest[site]);
    judge_print(2, "LARGEST_MARK FILE%s\n", text);
}
#ifdef __cplusplus
static constexpr bool judge_branch(int site, bool taken) {
    return __builtin_is_constant_evaluated() ? taken : judge_note(site, taken);
}
template <class T, bool = __is_class(T) || __is_union(T)> struct judge_plain {};
template <class T> struct judge_plain<T, false> { typedef T type; };
template <class T, class = decltype(~typename judge_plain<T>::type())>
static void judge_integer(int site, int side, const T &value, const int *) {
    judge_compare(site, side, static_cast<long long>(value));
}
template <class T> static void judge_integer(int, int, const T &, const void *) {}
template <class T> static constexpr T &&judge_value(int site, int side, T &&value) {
    if (!__builtin_is_constant_evaluated()) judge_integer(site, side, value, &site);
    return static_cast<T &&>(value);
}
#define judge_side(site, side, ...) judge_value(site, side, __VA_ARGS__)
#else
#define judge_branch judge_note
#define judge_side(site, side, value) __extension__({ \
    __auto_type judge_##site##_##side = (value) + 0; \
    if (__builtin_classify_type(judge_##site##_##side) == 1) \
        judge_compare(site, side, (long long)judge_##site##_##side); \
    judge_##site##_##side; })
#endif
"""
_CONDITIONAL = ("if_statement", "while_statement", "do_statement", "for_statement", "conditional_expression")
# Where only a constant may stand.
_CONSTANT = ("template_argument_list", "array_declarator", "static_assert_declaration", "enumerator")
_SORTS = re.compile(r"(sort|nth_element|_bound|search|_heap|equal_range|merge)$")
_COMPARING_OPERATOR = re.compile(r"operator\s*([<>=!]=?|<=>|\(\))")
_LOOP_IN_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define\b.*?\bfor\s*\([^;\n]*;([^;\n]*\w[^;\n]*);")
_PLAIN_TARGET = r"(?!.*(\+\+|--|SITE))[\w\[\].+* >-]+"
_BEFORE_CONDITION, _AFTER_CONDITION = "((", ") ? judge_branch(SITE, 1) : judge_branch(SITE, 0))"


def instrument(source: bytes, file: int, most_steps: int, comparisons: bool) -> bytes:
    root = Parser(Language(tree_sitter_cpp.language())).parse(source).root_node
    code = changeable_code(root)
    sites = [
        [Wrap(*loop.span(1), _BEFORE_CONDITION, _AFTER_CONDITION)] for loop in _LOOP_IN_MACRO.finditer(source)
    ]
    found = (site for node in code for site in (*_branches(node), *(_compared(node) if comparisons else ())))
    assignments = (site for node in code if comparisons for site in _assigned(node))
    every = [*sites, *islice(chain(found, assignments), MAX_SITES)]
    prelude = filled_in(_PRELUDE, len(every), file, most_steps)
    return with_probes(source, every, Wrap(0, 0, prelude, ""))


def changeable_code(root: Node) -> list[Node]:
    """Returns the nodes around which code can be put, and which run equally often with every library."""
    comparators = _comparators(root)
    nodes = walk(root, lambda node: node in comparators or node.type in _CONSTANT)
    return [node for node in nodes if _is_in_function(node)]


def _is_in_function(node: Node) -> bool:
    """Not in a condition of the preprocessor either."""
    while node.parent and node.type != "compound_statement":
        if node.parent.type.startswith("preproc") and node == node.parent.child_by_field_name("condition"):
            return False
        node = node.parent
    return node.type == "compound_statement"


def _comparators(root: Node) -> set[Node]:
    """The code that a library's sorts and containers call: how often they do depends on its version."""
    functions, callers = [], []
    for node in walk(root):
        parts = operands(node)
        if node.type == "function_declarator" and (definition := _definition(node)):
            functions.append((text_of(parts[0]).rpartition("::")[2], definition))
        elif node.type == "init_declarator" and parts[-1].type == "lambda_expression":
            functions.append((text_of(parts[0]), parts[-1]))
        elif node.type == "decltype":
            callers.append(node)
        elif node.type == "call_expression" and _SORTS.search(text_of(parts[0])):
            callers += operands(parts[1])[-1:]
    operators = [node for name, node in functions if _COMPARING_OPERATOR.fullmatch(name)]
    return with_callees(callers + operators, functions)


def _definition(declarator: Node) -> Node | None:
    node = declarator.parent
    while node and node.type.endswith("_declarator"):
        node = node.parent
    return node if node and node.type == "function_definition" else None


def _branches(node: Node) -> Iterator[Site]:
    condition = None
    if node.type in _CONDITIONAL and not any(child.type == "constexpr" for child in node.children):
        condition = node.child_by_field_name("condition")
        if condition and condition.type in ("condition_clause", "parenthesized_expression"):
            condition = operands(condition)[-1] if operands(condition) else None
    elif node.type == "binary_expression" and sign_of(node) in ("&&", "||", "and", "or"):
        condition = operands(node)[0]
    if condition and not condition.has_error and condition.type != "declaration":
        yield [around(condition, _BEFORE_CONDITION, _AFTER_CONDITION)]


def _compared(node: Node) -> Iterator[Site]:
    sides = compared_sides(node)
    if node.type == "call_expression" and re.fullmatch("(std::)?(min|max)", text_of(operands(node)[0])):
        sides = operands(operands(node)[1])
    if len(sides) == 2 and not node.has_error and all(side.type != "null" for side in sides):
        yield [around(side, f" judge_side(SITE, {place}, (", "))") for place, side in enumerate(sides)]


def _assigned(node: Node) -> Iterator[Site]:
    """The target is read again, so that must have no effect."""
    if stores_arithmetic(node) and re.fullmatch(_PLAIN_TARGET, target := text_of(operands(node)[0])):
        yield [around(node, "(", f", (void)judge_side(SITE, 2, ({target})))")]
