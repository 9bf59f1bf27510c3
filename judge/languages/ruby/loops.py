"""What a copy of a Ruby program needs, to report where it spins."""

import tree_sitter_ruby
from tree_sitter import Node

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_ruby.language
    ending = """
        BEGIN {
            $gj_count, $gj_end, $gj_seen = 0, 256, []
            def gj_tick_FILE(site)
                $gj_end *= 2 if ($gj_count += 1) == $gj_end
                STDERR.puts "MARK #{$gj_end} #{site}" if $gj_seen[site] != $gj_end
                $gj_seen[site] = $gj_end
            end
        }
    """

    def is_loop(self, node: Node) -> bool:
        """`loop`, `each` and `times` are calls with a block."""
        if node.type == "call":
            return node.child_by_field_name("block") is not None
        return node.type in ("while", "until", "while_modifier", "until_modifier")

    def name_of(self, node: Node) -> str:
        name = node.child_by_field_name("name") if node.type in ("method", "singleton_method") else None
        return (name.text or b"").decode(errors="replace") if name else ""

    def inserts(self, site: generic.Site, call: str) -> list[generic.Insert]:
        if condition := site.node.child_by_field_name("condition"):
            return [(condition.start_byte, f" ({call} "), (condition.end_byte, ")")]
        body = self.body_of(site.node.child_by_field_name("block") or site.node)
        return [(body.start_byte, call)] if body and body.type in ("body_statement", "block_body") else []
