"""What a copy of a C# program needs, to report where it spins."""

import tree_sitter_c_sharp

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_c_sharp.language
    call = "GjSpinFILE.Tick(SITE);"
    ending = """
        static class GjSpinFILE {
            static long count, end = 256;
            static long[] seen = new long[MOST];
            public static void Tick(int site) {
                if (++count == end) end *= 2;
                if (seen[site] != end) System.Console.Error.WriteLine("MARK " + end + " " + site);
                seen[site] = end;
            }
        }
    """
