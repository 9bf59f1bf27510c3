from stats import median


def test_an_odd_number_of_values():
    assert median([7, 1, 3]) == 3


def test_an_even_number_of_values():
    assert median([4, 1, 2, 9]) == 3
