"""What a verdict says: its criteria and columns, the evidence of tables, and what belongs to no operation."""

import pandas as pd
import pytest

COLECTOMY, KNEE = (0, "colectomy"), (0, "left total knee arthroplasty")
QUIET, PUS = (20, "Seen in clinic."), (9, "Pus from the incision.")


def culture(specimen, organism="Escherichia coli", day=9):
    return {"cultures": [{"day": day, "specimen": specimen, "organism": organism}]}


def antibiotics(first, last):
    return {"drugs": [{"day": day, "name": "cephalexin"} for day in range(first, last + 1)]}


def code(value, day):
    return {"diagnoses": [{"day": day, "code": value}]}


@pytest.fixture
def chart(judge):
    def run(operations, notes, **tables):
        operations = [{"day": day, "procedure": name} for day, name in operations]
        return judge(operations, [{"day": day, "text": text} for day, text in notes], **tables)

    return run


@pytest.mark.parametrize(
    ("operation", "tables", "label"),
    [
        (COLECTOMY, culture("Peritoneal fluid"), "positive"),
        (COLECTOMY, culture("Peritoneal fluid", "No growth"), "negative"),
        (COLECTOMY, culture("Peritoneal fluid", day=0), "negative"),
        (COLECTOMY, culture("Pleural fluid"), "negative"),
        (COLECTOMY, culture("Wound swab"), "negative"),
        (COLECTOMY, culture("Wound swab") | antibiotics(9, 15), "positive"),
        (COLECTOMY, culture("Wound swab") | antibiotics(0, 15), "negative"),
        (COLECTOMY, culture("Heel ulcer swab") | antibiotics(9, 15), "negative"),
        (COLECTOMY, culture("Urine") | antibiotics(9, 15), "negative"),
        (COLECTOMY, code("T81.41XA", 12), "probable"),
        (KNEE, culture("Left knee synovial fluid", day=60), "positive"),
        (KNEE, culture("Right knee synovial fluid"), "negative"),
        (COLECTOMY, culture("Peritoneal fluid", "Cryptococcus neoformans"), "negative"),
    ],
)
def test_tables_flag_what_no_note_names(chart, operation, tables, label):
    assert chart([operation], [QUIET], **tables).episodes["label"].tolist() == [label]


def test_a_table_supports_a_thin_note(chart):
    notes = [(9, "Possible wound infection."), QUIET]
    assert chart([COLECTOMY], notes).episodes["label"].tolist() == ["negative"]
    assert chart([COLECTOMY], notes, **antibiotics(10, 16)).episodes["label"].tolist() == ["probable"]


def test_a_verdict_names_each_organism_once(chart):
    notes = [PUS, (10, "The wound culture grew Proteus."), QUIET]
    grown = {"cultures": [{"day": 9, "specimen": "Wound", "organism": "Proteus mirabilis"}]}
    assert chart([COLECTOMY], notes).episodes["organisms"].str.lower().tolist() == ["proteus"]
    assert chart([COLECTOMY], notes, **grown).episodes["organisms"].tolist() == ["Proteus mirabilis"]


def test_a_verdict_names_its_criteria_and_their_evidence(chart):
    result = chart([COLECTOMY], [PUS, QUIET], **culture("Peritoneal fluid"))
    [row] = result.episodes.itertuples()
    assert (row.depth, row.specific_site, row.category) == ("organ_space", "IAB", "COLO")
    assert (row.onset, row.organisms, row.evidence) == (9, "Escherichia coli", "n0")
    assert (row.last_record, row.window_end) == (pd.Timestamp("2025-03-21"), pd.Timestamp("2025-03-30"))
    counted = result.evidence[result.evidence["operation_id"] == row.operation_id]
    behind = counted.explode("criteria").dropna(subset="criteria")
    sources = {"pus from the incision": "notes", "an organism from deep fluid or tissue": "cultures"}
    assert dict(zip(behind["criteria"], behind["source"], strict=True)) == sources
    assert row.criteria.split("; ") == list(sources)


def test_an_unstated_depth_is_not_superficial(chart):
    [row] = chart([KNEE], [(60, "Surgical site infection.")]).episodes.itertuples()
    assert row.label == "positive" and pd.isna(row.depth)


def test_the_onset_is_that_of_the_deepest_level(chart):
    notes = [(6, "Superficial wound infection."), (17, "CT shows a pelvic abscess, drained.")]
    [row] = chart([COLECTOMY], notes).episodes.itertuples()
    assert (row.depth, row.onset) == ("organ_space", 17)


def test_more_evidence_scores_higher(chart):
    results = [
        chart([COLECTOMY], [QUIET]),
        chart([COLECTOMY], [QUIET], **culture("Wound swab")),
        chart([COLECTOMY], [PUS]),
        chart([COLECTOMY], [PUS], **culture("Wound swab")),
    ]
    scores = [result.episodes["score"][0] for result in results]
    assert 0 < scores[0] < scores[1] < scores[2] < scores[3] < 1


@pytest.mark.parametrize(
    ("operations", "notes", "tables", "flagged"),
    [
        ([COLECTOMY, (10, "exploratory laparotomy")], [(18, PUS[1])], {}, [False, True]),
        ([KNEE, (20, "left knee washout")], [(19, "Prosthetic joint infection.")], {}, [True, False]),
        ([COLECTOMY], [(9, "Wound infection."), (10, "Previous note entered in error.")], {}, [False]),
        ([COLECTOMY], [PUS, (10, "Weight 70 kg entered in error.")], {}, [True]),
        (
            [COLECTOMY],
            [PUS, (10, "CT abdomen: small fluid collection. Urine culture no growth.")],
            {},
            [True],
        ),
        (
            [COLECTOMY, (5, KNEE[1])],
            [(12, "Pus from the abdominal incision.")],
            code("T81.41XA", 12),
            [True, False],
        ),
        ([KNEE], [(60, "Superficial SSI.")], code("T81.41XA", 60), [False]),
        (
            [(0, "ventral hernia repair"), (10, "colectomy")],
            [(60, "Deep surgical site infection of the abdominal wound.")],
            {},
            [False, False],
        ),
        (
            [(0, "CABG with saphenous vein graft")],
            [(50, "Deep infection of the leg vein harvest incision.")],
            {},
            [False],
        ),
    ],
)
def test_the_course_of_a_chart(chart, operations, notes, tables, flagged):
    assert chart(operations, notes, **tables).episodes["flagged"].tolist() == flagged


@pytest.mark.parametrize(
    ("notes", "tables", "label"),
    [
        ([(-5, "Seen in clinic."), (45, "Seen in clinic.")], {}, "unknown"),
        ([QUIET], {}, "negative"),
        ([(-5, "Seen in clinic.")], culture("Urine"), "negative"),
    ],
)
def test_an_operation_with_no_record_in_its_window_is_unknown(chart, notes, tables, label):
    [row] = chart([COLECTOMY], notes, **tables).episodes.itertuples()
    assert (row.label, pd.isna(row.last_record)) == (label, label == "unknown")


@pytest.mark.parametrize(
    ("note", "listed"),
    [
        (PUS, []),
        ((-5, "Wound infection."), ["n0"]),
        ((100, "Wound infection."), ["n0"]),
        ((9, "Pus from the abdominal incision."), ["n0"]),
        ((9, "Pus from the right knee incision."), ["n0"]),
    ],
)
def test_a_positive_note_counts_for_an_operation_or_is_listed(chart, note, listed):
    result = chart([KNEE], [note, QUIET])
    assert result.unattributed["note_id"].tolist() == listed
    assert result.episodes["flagged"].tolist() == [not listed]
