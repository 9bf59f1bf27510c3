import pytest
from stats import median


def test_no_values():
    with pytest.raises(ValueError):
        median([])


def test_the_list_stays_as_it_is():
    values = [3, 1, 2]
    median(values)
    assert values == [3, 1, 2]
