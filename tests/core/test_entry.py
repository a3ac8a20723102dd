import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcn_viewer import InputError
from gcn_viewer.core.maths.entry import parse_entry
from gcn_viewer.core.maths.rounding import shortest
from gcn_viewer.core.model.table import Table


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/3", 1 / 3),
        ("1e-3", 0.001),
        ("1E3", 1000),
        ("sqrt(2)", math.sqrt(2)),
        ("1/√6", 1 / math.sqrt(6)),
        ("−0.5", -0.5),
        ("ー０。５", -0.5),
        ("－１．５", -1.5),
        ("１・４", 0.25),
        ("ｓｑｒｔ（４）\u3000", 2),
        ("１えー３", 0.001),
        (" .5 ", 0.5),
        ("007", 7),
        ("=1+2*3", 7),
        ("8/4/2", 1),
        ("1-2-3", -4),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("2^3^2", 512),
    ],
)
def test_entries(text, value):
    assert parse_entry(text).value == value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("abc", "not a number"),
        ("nan", "not a number"),
        ("inf", "not a number"),
        ("1 2", "not a number"),
        ("2²", "not a number"),
        ("1½", "not a number"),
        ("1.2.3", "not a number"),
        ("(1", "not a number"),
        ("__import__('os').getcwd()", "not a number"),
        ("1,5", "comma"),
        ("1/0", "divides by zero"),
        ("sqrt(-1)", "no real value"),
        ("1e999", "too large"),
        ("9^9^9", "too large"),
        ("(" * 500, "at most"),
    ],
)
def test_bad_entries_give_their_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_entry(text)


@given(st.text("0123456789.e+-*/^()√ sqrt", max_size=30))
def test_any_text_is_a_finite_number_or_a_refusal(text):
    with suppress(InputError):
        assert math.isfinite(parse_entry(text).value)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_the_text_of_a_value_reads_back_as_that_value(value):
    assert parse_entry(shortest(value)).value == value


def test_only_what_a_decimal_cannot_say_is_kept_as_text():
    table = Table.from_entries([["1/3", "0.50", ""]])
    assert [table.text(0, column) for column in range(3)] == ["1/3", "0.5", "0"]


def test_an_error_in_a_block_names_its_cell():
    with pytest.raises(InputError, match="row 2, column 1 of what was pasted: “x”"):
        Table.from_entries([["1"], ["x"]])
