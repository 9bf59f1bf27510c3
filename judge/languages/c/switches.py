"""A C or C++ program with a switch for each of its mutants."""

import re
from collections.abc import Sequence

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from judge.languages.c.probes import changeable_code
from judge.languages.generic.edits import Edit
from judge.languages.generic.probes import Wrap, around, with_probes
from judge.languages.generic.switches import MARK, WANTED_FILE, edited_node
from judge.languages.generic.syntax import ancestors, text_of

MOST_STEPS = 300_000
START_US, FORK_US = 9000, 1500
# The sanitizers stop a mutant that reads outside an array, whose output would differ between machines.
FLAGS = ("-O0", "-g0", "-w")
# It includes no header, whose names could clash with the program's.
_PRELUDE = r"""
extern int judge_fork(void) __asm__("fork"), judge_wait(int *) __asm__("wait");
extern int judge_pipe(int *) __asm__("pipe"), judge_dup2(int, int) __asm__("dup2");
extern int judge_open(const char *, int, ...) __asm__("open"), judge_close(int) __asm__("close");
extern int judge_say(int, const char *, ...) __asm__("dprintf");
extern long judge_read(int, void *, unsigned long) __asm__("read");
extern long judge_seek(int, long, int) __asm__("lseek");
extern long judge_write(int, const void *, unsigned long) __asm__("write");
extern int judge_timer(int, const long *, void *) __asm__("setitimer");
extern void judge_end(int) __asm__("_exit");
static int judge_mutant, judge_reports[2]; /* the unchanged child is mutant -1, and reports what it reaches */
static char judge_reached[COUNT];
static int judge_reach(int mutant) {
    char number = (char)mutant;
    if (judge_mutant < 0 && !judge_reached[mutant]) judge_write(judge_reports[1], &number, 1);
    judge_reached[mutant] = 1;
    return mutant == judge_mutant;
}
#ifdef __cplusplus
static constexpr bool judge_is(int mutant) {
    return !__builtin_is_constant_evaluated() && judge_reach(mutant);
}
extern "C" {
#else
#define judge_is judge_reach
#endif
/* A report would take a hundred times as long as the run. */
void __asan_on_error(void) { judge_end(1); }
void __ubsan_on_report(void) { judge_end(1); }
#ifdef __cplusplus
}
#endif
__attribute__((constructor(101))) static void judge_try_mutants(void) {
    static const long two_seconds[4] = {0, 0, 2, 0};
    static char wanted[COUNT], text[4096];
    unsigned long long hash, original = 0;
    int mutant, ends[2], status;
    long length, at;
    judge_read(judge_open("WANTED_FILE", 0), wanted, COUNT);
    judge_pipe(judge_reports);
    for (mutant = -1; mutant < COUNT; mutant++) {
        if (mutant >= 0 && !(wanted[mutant] == 1 && judge_reached[mutant])) continue;
        judge_pipe(ends);
        if (!judge_fork()) {
            judge_dup2(ends[1], 1), judge_close(2), judge_open("/dev/null", 1);
            judge_timer(2, two_seconds, 0); /* ITIMER_PROF counts CPU time, so load changes no fate */
            judge_mutant = mutant;
            return;
        }
        judge_close(ends[1]);
        for (hash = 1; (length = judge_read(ends[0], text, sizeof text)) > 0;)
            for (at = 0; at < length; at++) hash = hash * 1099511628211u + (unsigned char)text[at];
        judge_close(ends[0]), judge_wait(&status), judge_seek(0, 0, 0);
        if (mutant >= 0) {
            judge_say(2, "MARK %d %d\n", mutant, status || hash != original);
            continue;
        }
        if (status) break;
        original = hash, judge_close(judge_reports[1]);
        for (at = judge_read(judge_reports[0], text, COUNT); at-- > 0;) judge_reached[(int)text[at]] = 1;
    }
    judge_end(0);
}
"""
_TRUTH = re.compile(r"[<>=!]=|[<>]|&&|\|\||and|or")
_GIVES_ITERATOR = re.compile(r"(begin|end|_bound|_element|unique|find)\s*\(")
_VALUES = ("identifier", "number_literal", "true", "false")


def with_switches(source: bytes, edits: Sequence[Edit], only_safe: bool) -> tuple[bytes, list[int]]:
    """Returns the source, and the numbers of the edits that it holds.

    A changed value may have a type that does not compile. With `only_safe`, there are none.
    """
    root = Parser(Language(tree_sitter_cpp.language())).parse(source).root_node
    code, macros = set(changeable_code(root)), set(re.findall(rb"#\s*define\s+(\w+)\(", source))
    switches = {}
    for number, edit in enumerate(edits):
        node, text = edited_node(root, edit, "call_expression")
        if edit.kind == "width" or node not in code or not _may_change(node, macros):
            continue
        switch = _control_switch(node, text, number)
        if switch is None and not only_safe and _may_change_value(node, b"string" in source):
            switch = around(node, f" (judge_is({number}) ? ({text}) : (", "))")
        if switch:
            switches[number] = switch
    words = {"COUNT": len(edits), "WANTED_FILE": WANTED_FILE, "MARK": MARK}
    prelude = re.sub("|".join(words), lambda word: str(words[word[0]]), _PRELUDE)
    return with_probes(source, [[one] for one in switches.values()], Wrap(0, 0, prelude, "")), list(switches)


def _control_switch(node: Node, text: str, number: int) -> Wrap | None:
    """Returns the switch for a statement or a condition, which compiles whatever the types are."""
    if node.type.endswith("_statement") or node.type == "for_range_loop":
        has_label = re.search(r"\bgoto\b|\bcase\b|\bstatic\b", text)
        return None if has_label else around(node, f"{{ if (judge_is({number})) {{ {text} }} else ", " }")
    if text in ("(0)", "(1)") and not re.search(r"[^=!<>]=[^=]|;", text_of(node)):
        return around(node, f" (judge_is({number}) ? {text} : !!(", "))")
    if node.type == "binary_expression" and _TRUTH.fullmatch(node.children[1].type):
        is_ordering = node.children[1].type[0] in "<>=!"  # a class may have `<` and lack `<=`
        if not is_ordering or any(side.type == "number_literal" for side in node.children):
            return around(node, f" (judge_is({number}) ? !!({text}) : !!(", "))")
    return None


def _may_change(node: Node, macros: set[bytes]) -> bool:
    """Says no within a macro's arguments or a constant, and where the parser has lost its way."""
    for inner, outer in zip((node, *ancestors(node)), ancestors(node), strict=False):
        if outer.type == "case_statement" and inner == outer.child_by_field_name("value"):
            return False
        if outer.type == "call_expression" and outer.children[0].text in macros:
            return False
        if outer.type == "declaration" and re.match("static|constexpr", text_of(outer)):
            return False
        if outer.type == "ERROR":
            return False
    return not node.has_error and not any(macro + b"(" in (node.text or b"")[:12] for macro in macros)


def _may_change_value(node: Node, has_strings: bool) -> bool:
    if not (node.type.endswith("_expression") or node.type in _VALUES):
        return False
    if text_of(node) == "0" and node.parent and node.parent.type == "argument_list":  # perhaps a null pointer
        return False
    signs = {sign.type for sign in node.children}
    if signs & {"+", "-"} and _GIVES_ITERATOR.search(text_of(node)):
        return False
    return not (has_strings and signs & {"+", "+="})
