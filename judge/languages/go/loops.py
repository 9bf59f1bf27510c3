"""What a copy of a Go program needs, to report where it spins."""

import tree_sitter_go

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_go.language
    ending = """
        var gj_count_FILE, gj_end_FILE int64 = 0, 256
        var gj_seen_FILE [MOST]int64
        func gj_tick_FILE(site int) {
            if gj_count_FILE++; gj_count_FILE == gj_end_FILE { gj_end_FILE *= 2 }
            if gj_seen_FILE[site] != gj_end_FILE { println("MARK", gj_end_FILE, site) }
            gj_seen_FILE[site] = gj_end_FILE
        }
    """
