"""What a copy of a Java program needs, to report where it spins."""

import tree_sitter_java

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_java.language
    call = "GjSpinFILE.tick(SITE);"
    ending = """
        class GjSpinFILE {
            static long count, end = 256;
            static long[] seen = new long[MOST];
            static void tick(int site) {
                if (++count == end) end *= 2;
                if (seen[site] != end) java.lang.System.err.println("MARK " + end + " " + site);
                seen[site] = end;
            }
        }
    """
