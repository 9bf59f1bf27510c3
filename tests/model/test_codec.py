from dataclasses import dataclass, field

import pytest

from judge.model.codec import from_data


@dataclass(frozen=True)
class Record:
    name: str
    sizes: dict[str, tuple[int, ...]] = field(default_factory=dict)


def test_the_values_of_a_mapping_are_read_by_their_type():
    assert from_data(Record, {"name": "a", "sizes": {"b": [1, 2]}}) == Record("a", {"b": (1, 2)})


def test_a_file_from_before_a_mapping_was_added_still_opens():
    assert from_data(Record, {"name": "a"}) == Record("a", {})


def test_a_wrong_value_is_named_by_its_key():
    with pytest.raises(ValueError, match="sizes: expected an object"):
        from_data(Record, {"name": "a", "sizes": [1]})
