"""What a copy of a Python program needs, to report where it spins."""

import re

import tree_sitter_python

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_python.language
    call = "gj_tick_FILE(SITE)"
    prelude = """
def gj_tick_FILE(site, state=[0, 256], seen={}, write=__import__("posix").write):
    state[0] += 1
    if state[0] == state[1]:
        state[1] *= 2
    if seen.get(site) != state[1]:
        seen[site] = state[1]
        write(2, b"MARK %d %d\\n" % (state[1], site))
"""

    def prelude_place(self, source: bytes) -> int:
        """Nothing may stand before an import from `__future__`."""
        return max((found.end() for found in re.finditer(rb"(?m)^from __future__ .*", source)), default=0)

    def inserts(self, site: generic.Site, call: str) -> list[generic.Insert]:
        body = self.body_of(site.node)
        if body is None:
            return []
        row, column = body.start_point
        before = (site.node.text or b"").split(b"\n")[row - site.node.start_point[0]][:column]
        separator = "\n" + before.decode() if before.isspace() else "; "
        return [(body.start_byte, call + separator)]
