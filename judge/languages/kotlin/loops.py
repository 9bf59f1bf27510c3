"""What a copy of a Kotlin program needs, to report where it spins."""

import tree_sitter_kotlin
from tree_sitter import Node

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_kotlin.language
    call = "GjSpinFILE.tick(SITE);"
    ending = """
        object GjSpinFILE {
            var count = 0L
            var end = 256L
            val seen = LongArray(MOST)
            fun tick(site: Int) {
                if (++count == end) end *= 2
                if (seen[site] != end) System.err.println("MARK $end $site")
                seen[site] = end
            }
        }
    """

    def body_of(self, node: Node) -> Node | None:
        """This grammar does not label a body."""
        return next((each for each in node.named_children if each.type in ("block", "function_body")), None)
