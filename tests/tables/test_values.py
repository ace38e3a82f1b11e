from datetime import date, datetime

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartsift.errors import ChartsiftError
from chartsift.tables import Column, Layout, ReadOptions, Zones, match_ids, read_table, stream_table
from chartsift.tables.ids import SeenIds


def read(kind, values, zones=None, **options):
    frame = pd.DataFrame({"x": pd.Series(values, dtype=object) if isinstance(values, list) else values})
    column = read_table(frame, Layout("table", [Column("x", kind)]), ReadOptions(**options), zones)["x"]
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-01-31T14:05:00",
        "2024/1/31 14:05",
        "31/01/2024 14:05",
        "1/31/2024 2:05:00 PM",
        "1/31/24 2:05 p.m.",
        "31.01.2024 14.05",
        "31 Jan 2024, 14:05",
        "Wednesday, January 31st, 2024 at 2:05pm",
        "31-JAN-24 02.05.00.000000000 PM",
        "31JAN2024:14:05:00",
        "2024-01-31 14:05:00.0000000",
        "20240131140500",
        "202401311405",
        "45322.586805556",
        "1706709900",
        "1706709900000",
        " 2024-01-31T14:05:00+05:30 ",
    ],
)
def test_date_spellings(spelling):
    assert read("time", [spelling, "NULL", None]) == [datetime(2024, 1, 31, 14, 5), None, None]


@given(
    st.lists(st.datetimes(datetime(1900, 1, 1), datetime(2250, 1, 1)), max_size=5),
    st.sampled_from(["%d/%m/%Y %H:%M:%S", "%m/%d/%Y %I:%M:%S %p", "%d %B %Y %H:%M:%S", "%Y%m%d%H%M%S"]),
)
def test_any_time_reads_back(times, spelling):
    times = [time.replace(microsecond=0) for time in [*times, datetime(2024, 1, 31)]]
    assert read("time", [time.strftime(spelling) for time in times]) == times


def test_every_month_may_be_spelled_out_first():
    days = [datetime(2024, month, 15) for month in range(1, 13)]
    assert read("time", [f"{day:%B %d, %Y}" for day in days]) == days


def test_the_ends_of_the_calendar_mean_no_date():
    times = ["0001-01-01T00:00:00Z", "2024-01-31T09:00:00-05:00", "9999-12-31T23:59:59Z"]
    assert read("time", times) == [None, datetime(2024, 1, 31, 9), None]
    with pytest.raises(ChartsiftError, match="the year has a digit missing"):
        read("time", ["0224-01-31"])


def test_dates_of_any_type():
    for values in ([date(2024, 1, 31)], [20240131], [45322.0], [datetime(2024, 1, 31), "31 Jan 2024"]):
        assert set(read("time", values)) == {datetime(2024, 1, 31)}


@pytest.mark.parametrize(
    "spelling", ["2024-02-30", "31/13/2024", "2024-01-31 25:00", "soon", "12", "24-03-04"]
)
def test_an_unreadable_date_is_reported_by_row(spelling):
    with pytest.raises(ChartsiftError, match=r'row 2: "x": .* is not a date'):
        read("time", ["2024-01-01", spelling])


def test_an_ambiguous_date_needs_the_option():
    with pytest.raises(ChartsiftError, match=r'row 2: the date "03/04/2024" is ambiguous.*--date-order'):
        read("time", ["03/03/2024", "03/04/2024"])
    with pytest.raises(ChartsiftError, match="some dates have the day first"):
        read("time", ["13/04/2024", "04/13/2024"])
    assert read("time", ["03/04/2024"], date_order="dmy") == [datetime(2024, 4, 3)]
    assert read("time", ["03/04/2024"], date_order="mdy") == [datetime(2024, 3, 4)]


def test_a_much_later_row_settles_dates_and_decimals_in_a_stream(saved, small_blocks):
    path = saved("when;x\n" + "03/04/2024;1,234\n" * 20 + "13/04/2024;2,5\n")
    first = next(
        stream_table(path, Layout("t", [Column("when", "time"), Column("x", "number"), Column("absent")]))
    )
    assert first.to_pylist()[0] == {"when": datetime(2024, 4, 3), "x": 1.234, "absent": None}


def test_summer_time_is_one_zone():
    times = read("time", ["2024-01-10T23:30:00-05:00", "2024-07-10T23:30:00-04:00", "2024-08-01"])
    assert times == [datetime(2024, 1, 10, 23, 30), datetime(2024, 7, 10, 23, 30), datetime(2024, 8, 1)]


@pytest.mark.parametrize("other", ["2024-01-11T04:30:00Z", "2024-01-10T22:30:00-06:00", "2024-01-10 23:30"])
def test_mixed_zones_need_the_option(other):
    times = ["2024-01-10T23:30:00-05:00", other]
    with pytest.raises(ChartsiftError, match=r"mixed time zones.*--timezone"):
        read("time", times)
    assert read("time", times, timezone="America/New_York") == [datetime(2024, 1, 10, 23, 30)] * 2


def test_zones_are_compared_across_tables():
    zones, aware = Zones(), pd.to_datetime(["2024-01-11 04:30"]).tz_localize("UTC")
    assert read("time", aware.tz_convert("America/Denver"), zones) == [datetime(2024, 1, 10, 21, 30)]
    with pytest.raises(ChartsiftError, match="mixed time zones"):
        read("time", aware, zones)


@pytest.mark.parametrize(
    "spellings",
    [
        ["1234.5", "-2.25"],
        ["1,234.5", "(2.25)"],
        ["1234,5", "−2,25"],
        ["1.234,5", "2,25-"],
        ["1\xa0234,5", " -2.25 "],
        ["1.2345E3", -2.25],
    ],
)
def test_number_spellings(spellings):
    assert read("number", [*spellings, "n/a", "NaN"]) == [1234.5, -2.25, None, None]


def test_an_ambiguous_number_needs_the_option():
    with pytest.raises(ChartsiftError, match=r'row 1: "x": "1,234" is ambiguous.*--decimal'):
        read("number", ["1,234"])
    assert read("number", ["1,234"], decimal="point") == read("number", ["1.234"], decimal="comma") == [1234]
    assert read("number", ["1.234", "2,5"]) == [1234, 2.5]
    with pytest.raises(ChartsiftError, match=r'row 2: "x": "<0.1" is not a number'):
        read("number", ["1", "<0.1"])


def test_flags():
    assert read("flag", ["Yes", "FALSE", 1, 0.0, ""]) == [True, False, True, False, None]
    with pytest.raises(ChartsiftError, match="neither yes nor no"):
        read("flag", [2])


def test_ids_are_the_same_text_whatever_their_type():
    for values in (
        [12, None],
        pd.Series([12, None], dtype=float),
        ["12.0", ""],
        pd.Categorical([" 12", None]),
    ):
        assert read("id", values) == ["12", None]
    assert read("id", ["007", "1.0", "1.1", "NA", 2**62 + 1]) == ["007", "1.0", "1.1", "NA", str(2**62 + 1)]


def test_ids_that_lost_their_zeros_join_unless_another_could_be_meant():
    assert match_ids(["7", "12"], ["007", "012", "013"]) == {"7": "007", "12": "012"}
    assert match_ids(["007"], ["7"]) == {"007": "7"}
    assert (
        match_ids(["7"], ["007", "7"])
        == match_ids(["7"], ["007", "07"])
        == match_ids(["7", "08"], ["007"])
        == {}
    )


@given(st.lists(st.lists(st.integers(0, 60).map(str), max_size=15), max_size=12))
def test_repeats_are_found_across_batches(batches):
    seen, everything = SeenIds(), [value for batch in batches for value in batch]
    found = [flag for batch in batches for flag in seen.repeats(pa.array(batch, pa.string()))]
    assert found == [value in everything[:n] for n, value in enumerate(everything)]


def test_types_are_inferred_without_a_layout(saved):
    content = (
        ";stay_id;zip;count;dose;big;ok;when;sex;score\n"
        "0;11;02139;3;2,5;1.200;TRUE;31.01.2024;F;#DIV/0!\n"
        "1;12;10001;4;;950;FALSE;01.02.2024;M;7\n"
    )
    table = read_table(saved(content))
    assert table.iloc[0].tolist()[:-1] == ["0", "11", "02139", 3, 2.5, 1200, True, datetime(2024, 1, 31), "F"]
    assert table["score"].fillna(-1).tolist() == [-1, 7]
