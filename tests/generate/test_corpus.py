from judge.generate.corpus import Corpus
from judge.generate.observers import LARGEST_ANSWER, SMALLEST_ANSWER, observe_answer


def test_a_corpus_keeps_the_first_best_entry_for_each_feature():
    corpus = Corpus(observe_answer, [b"NO", b"9 1", b"9 2", b"2 9", b"x-7 -3.5", b"0"])
    assert corpus.best == {LARGEST_ANSWER: b"9 2", SMALLEST_ANSWER: b"x-7 -3.5"}
    assert corpus.add(b"10") == {LARGEST_ANSWER: (10, 10), SMALLEST_ANSWER: (-10, -10)}
    assert corpus.best[LARGEST_ANSWER] == b"10"
