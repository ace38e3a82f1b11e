import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import chartsift

START = pd.Timestamp("2024-03-01")


def tables(operations, notes):
    """Operations are a day or (day, procedure); notes are (day, text)."""
    operations = [item if isinstance(item, tuple) else (item, None) for item in operations]
    return (
        pd.DataFrame(
            [
                (f"n{i}", "p", START + pd.Timedelta(days=day, hours=18), text)
                for i, (day, text) in enumerate(notes)
            ],
            columns=["note_id", "patient_id", "note_time", "text"],
        ),
        pd.DataFrame(
            [
                (f"o{i}", "p", START + pd.Timedelta(days=day, hours=14), name)
                for i, (day, name) in enumerate(operations)
            ],
            columns=["operation_id", "patient_id", "operation_time", "procedure"],
        ),
    )


def episodes(operations, notes, rules="ssi"):
    notes, operations = tables(operations, notes)
    return chartsift.run(notes, rules, operations).episodes


@pytest.mark.parametrize(
    ("day", "label"), [(-1, "unknown"), (0, "positive"), (30, "positive"), (31, "unknown")]
)
def test_the_window_is_calendar_days_0_to_30(day, label):
    assert episodes([0], [(day, "Wound infection.")])["label"].tolist() == [label]


@pytest.mark.parametrize(("hour", "label"), [(7, "negative"), (0, "positive")])
def test_a_note_timed_before_the_operation_is_not_its_infection(hour, label):
    notes, operations = tables([0], [(0, "Wound infection.")])
    notes["note_time"] = START + pd.Timedelta(hours=hour)
    assert chartsift.run(notes, "ssi", operations).episodes["label"].tolist() == [label]


def test_label_depth_onset_and_evidence():
    notes = [
        (4, "Possible wound infection."),
        (5, "Eating well."),
        (9, "POD 9 colectomy. CT shows a pelvic abscess."),
    ]
    [row] = episodes([0], notes).itertuples()
    assert (row.label, row.depth, row.patos, row.evidence) == ("positive", "organ_space", False, "n0; n2")
    assert (row.onset, row.window_end) == (START + pd.Timedelta(days=4), START + pd.Timedelta(days=30))


@pytest.mark.parametrize(
    ("text", "onset"),
    [
        ("On POD 7 she developed a wound infection.", 7),
        ("Wound infection diagnosed on 3/12/2024.", 11),
        ("Wound infection began 10 days ago.", 25),
        ("Colectomy on 3/1/2024, and now a wound infection.", None),
    ],
)
def test_a_later_note_can_date_the_infection(text, onset):
    [found] = episodes([0], [(35, text)])["onset"]
    assert pd.isna(found) if onset is None else found == START + pd.Timedelta(days=onset)


@pytest.mark.parametrize(
    ("operations", "notes", "labels"),
    [
        ([0, 20], [(25, "Wound infection.")], "negative positive"),
        ([0, 12], [(12, "Washout of deep wound infection.")], "positive negative"),
        ([0, 12], [(10, "Wound infection."), (36, "Deep SSI, week 3 of vancomycin.")], "positive negative"),
        ([0, (12, "Wound washout")], [(13, "Wound infection is improving.")], "positive negative"),
        ([0, (40, "I&D")], [(38, "Wound infection."), (44, "The SSI is better.")], "unknown negative"),
        ([0, 100], [(8, "Wound infection."), (110, "Pus from the new incision.")], "positive positive"),
        (
            [0, 60],
            [(8, "Day 8: wound infection, packed."), (65, "Day 65: wound infection, packed.")],
            "positive positive",
        ),
        (
            [0, 20],
            [
                (day, f"Day {day}: the wound infection is packed twice a day with gauze.")
                for day in (8, 19, 30, 41)
            ],
            "positive negative",
        ),
        ([0, 20], [(25, "Wound infection since 3/10/2024.")], "positive negative"),
        ([0], [(5, "Wound infection in 2015.")], "negative"),
        ([0], [(40, "Wound infection on day 3 of Keflex.")], "unknown"),
        ([0], [(-5, "Leg wound infection."), (8, "Pus from the incision.")], "positive"),
        ([(0, "Debridement")], [(-1, "Infected mesh."), (9, "Mesh infection, on vancomycin.")], "negative"),
        ([(0, "Arthroscopy with debridement")], [(2, "Superficial SSI.")], "positive"),
        ([0, 10], [(11, "POD 1 s/p washout for deep SSI.")], "positive negative"),
        ([0, (10, "Washout")], [(15, "Admitted with deep SSI.")], "positive negative"),
        ([0, 20], [(8, "Wound infection."), (45, "Pus from the incision.")], "positive positive"),
        ([0, 60], [(7, "POD 7. Superficial SSI."), (70, "POD 10. Superficial SSI.")], "positive positive"),
        ([0], [(50, "Discharged on POD 4 and now presents with a wound infection.")], "unknown"),
    ],
)
def test_attribution(operations, notes, labels):
    assert episodes(operations, notes)["label"].tolist() == labels.split()


def test_a_dismissed_suspicion_sets_neither_depth_nor_onset():
    notes = [(3, "POD 3. Possible pelvic abscess."), (20, "Superficial SSI.")]
    [row] = episodes([0], notes).itertuples()
    assert (row.depth, row.onset) == ("superficial", START + pd.Timedelta(days=20))


def test_patos_flags_an_ssi_and_does_not_remove_it():
    operative = (0, "Operative note. Findings: perforated appendix with pus in the pelvis.")
    assert episodes([0], [operative])[["label", "patos"]].values.tolist() == [["negative", True]]
    later = (8, "Readmitted POD 8 with a pelvic abscess.")
    assert episodes([0], [operative, later])[["label", "patos"]].values.tolist() == [["positive", True]]


def test_an_earlier_operation_keeps_its_longer_window():
    found = episodes([(0, "HPRO"), (20, "APPY")], [(70, "Prosthetic joint infection.")], "ssi-nhsn")
    assert found["label"].tolist() == ["positive", "unknown"]


def test_nhsn_gives_some_procedures_90_days():
    found = episodes([(0, "Total knee arthroplasty")], [(60, "Prosthetic joint infection.")], "ssi-nhsn")
    assert found[["label", "window_end"]].values.tolist() == [["positive", START + pd.Timedelta(days=89)]]


TEXTS = ["Wound infection.", "Possible SSI.", "POD 3 deep wound infection.", "Doing well."]


@settings(max_examples=15)
@given(
    st.lists(st.integers(0, 40), min_size=1, max_size=3),
    st.lists(st.tuples(st.integers(-2, 50), st.sampled_from(TEXTS)), min_size=1, max_size=6),
    st.integers(0, 99),
)
def test_row_order_never_changes_a_result(days, written, seed):
    notes, operations = tables(days, written)
    shuffled = chartsift.run(notes.sample(frac=1, random_state=seed), "ssi", operations[::-1])
    pd.testing.assert_frame_equal(shuffled.episodes, chartsift.run(notes, "ssi", operations).episodes)
