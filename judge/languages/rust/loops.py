"""What a copy of a Rust program needs, to report where it spins."""

import tree_sitter_rust

from judge.languages.generic import loops as generic


class Loops(generic.Loops):
    grammar = tree_sitter_rust.language
    ending = """
        fn gj_tick_FILE(site: usize) {
            static mut COUNT: u64 = 0;
            static mut END: u64 = 256;
            static mut SEEN: [u64; MOST] = [0; MOST];
            unsafe {
                COUNT += 1;
                if COUNT == END { END *= 2; }
                if SEEN[site] != END { eprintln!("MARK {} {}", END + 0, site); }
                SEEN[site] = END;
            }
        }
    """
