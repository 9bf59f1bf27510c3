"""What a copy of a C or C++ program needs, to report where it spins."""

import tree_sitter_cpp
from tree_sitter import Node

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_cpp.language
    prelude = "static int gj_tick_FILE(int);\n"
    # The program's macros and its own names for things are in force here, so it includes no header.
    # The file may be a header itself, and be included twice.
    ending = """
        #ifndef GJ_TICK_FILE
        #define GJ_TICK_FILE
        extern int gj_print(int, const char *, ...) __asm__("dprintf");
        static int gj_tick_FILE(int gj_site) {
            static unsigned long gj_count, gj_end = 256, gj_seen[MOST];
            if (++gj_count == gj_end) gj_end *= 2;
            if (gj_seen[gj_site] == gj_end) return 0;
            gj_seen[gj_site] = gj_end;
            return gj_print(2, "MARK %lu %d\\n", gj_end, gj_site);
        }
        #endif
    """

    def name_of(self, node: Node) -> str:
        if node.type != "function_definition" or b"constexpr" in (node.text or b"").partition(b"(")[0]:
            return ""
        while inner := node.child_by_field_name("declarator") or node.child_by_field_name("name"):
            node = inner
        return (node.text or b"").decode(errors="replace")
