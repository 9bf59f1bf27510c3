"""What a copy of a JavaScript program needs, to report where it spins."""

import tree_sitter_javascript

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_javascript.language
    ending = """
        function gj_tick_FILE(site) {
            const state = (gj_tick_FILE.state ??= { count: 0, end: 256, seen: [] });
            if (++state.count === state.end) state.end *= 2;
            if (state.seen[site] !== state.end) process._rawDebug(`MARK ${state.end} ${site}`);
            state.seen[site] = state.end;
        }
    """
