from judge.workflows.grading.owners import owners_of


def owners(names, patterns):
    return [owners_of([name], patterns)[name] for name in names]


def test_case_and_separators_are_ignored():
    names = ["TwoSum.java", "hw/two_sum/main.py", "my other.c", "main.py"]
    assert owners(names, [["*two-sum*"], ["*other*"]]) == [{0}, {0}, {1}, set()]


def test_the_nearest_then_longest_pattern_wins_and_equal_ones_share():
    names = ["p1.py", "P10.py", "p10/p1.py", "util.h", "a/b/y.c", "y.c"]
    assert owners(names, [["p1*", "*.h"], ["p10*", "*.h", "b/[x-z].c"]]) == [
        {0},
        {1},
        {0},
        {0, 1},
        {1},
        set(),
    ]


def test_a_copy_number_counts_only_where_a_pattern_has_it():
    assert owners(["q-1.py", "q-2.py", "q-1-2.py", "a (1).py"], [["q-1*"], ["q-2*", "a.py"]]) == [
        {0},
        {1},
        {0},
        {1},
    ]


def test_a_folder_that_holds_another_problems_files_gives_its_own_none():
    found = owners_of(["lab3/q1.py", "lab3/util.py", "lab/main.py"], [["q1*"], ["lab*"]])
    assert list(found.values()) == [{0}, set(), {1}]


def test_a_folder_keeps_its_files_when_the_other_problem_has_its_own():
    found = owners_of(["q1/main.py", "q1/labels.txt", "q2/main.py"], [["q1*"], ["lab*", "q2*"]])
    assert (found["q1/main.py"], found["q2/main.py"]) == ({0}, {1})
