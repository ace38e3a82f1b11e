"""Text that many patients share is learned and ignored, while what is true of each of them still counts."""

import pandas as pd
import pytest

PATIENTS = 20
PRINTED = "Ward 4 files pus from the incision under the surgical directorate."
STOCK = "On examination there was purulent drainage from the lower end of the incision today."


@pytest.fixture
def ward(judge):
    """Judge a ward of colectomies with three quiet notes each, and further (patients, day, text)."""

    def run(*written, patients=PATIENTS, **options):
        everyone = range(patients)
        written = [*written, *((everyone, day, "Eating and walking.") for day in (1, 4, 25))]
        notes = [{"patient_id": f"p{n}", "day": day, "text": text} for own, day, text in written for n in own]
        operations = [{"patient_id": f"p{n}", "day": 0, "procedure": "colectomy"} for n in everyone]
        return judge(operations, notes, **options)

    return run


def flagged(result):
    return result.episodes.index[result.episodes["flagged"]].tolist()


def templates(result):
    return result.passages.dropna(subset="template")


def pack(folder, line):
    (folder / "site.yaml").write_text(f"extends: [ssi-nhsn]\ntemplates: {line}\n")
    return folder / "site.yaml"


def swabs(patients):
    return [{"patient_id": f"p{n}", "day": 9, "specimen": "Wound", "organism": "MRSA"} for n in patients]


def test_two_patients_are_too_few_to_learn_from(ward):
    result = ward((range(2), 6, PRINTED))
    assert flagged(result) == [0, 1] and result.passages.empty


@pytest.mark.parametrize(
    ("patients", "day", "reason"),
    [
        (PATIENTS, 6, "it stands in a great many charts"),
        (3, 0, "it often stands before an infection could show"),
        (3, 6, "nothing else in these charts bears it out"),
    ],
)
def test_a_template_is_ignored_and_listed_with_its_reason(ward, patients, day, reason):
    result = ward((range(patients), day, PRINTED))
    assert flagged(result) == [] and result.unattributed.empty
    assert set(zip(templates(result)["patients"], templates(result)["template"], strict=True)) == {
        (patients, reason)
    }
    assert result.evidence["template"][result.evidence["concept"] == "ssi_evidence"].all()


def test_other_numbers_and_letter_case_make_no_other_passage(ward):
    texts = [PRINTED, PRINTED.upper(), PRINTED.replace("4", "12")]
    assert flagged(ward(*(([n], 6, text) for n, text in enumerate(texts)))) == []


def test_words_added_to_a_template_count(ward):
    assert flagged(ward((range(1, PATIENTS), 6, PRINTED), ([0], 6, f"{PRINTED} {STOCK}"))) == [0]


def test_an_answer_in_a_shared_form_counts(ward):
    form = "Incision 03/01/25 Abdomen (Active)\nDrainage Amount   Moderate\nDrainage Description   {}"
    result = ward((range(4), 9, form.format("Purulent")), (range(4, PATIENTS), 9, form.format("Serous")))
    assert flagged(result) == [0, 1, 2, 3]


def test_a_stock_sentence_that_the_charts_bear_out_counts_and_is_listed(ward):
    result = ward((range(5), 9, STOCK), cultures=swabs(range(5)))
    assert flagged(result) == [0, 1, 2, 3, 4] and templates(result).empty
    assert set(result.passages["flagged"]) == {5}


def test_a_stock_sentence_counts_where_treatment_follows(ward):
    result = ward((range(5), 9, STOCK), (range(5), 10, "Started cephalexin."))
    assert flagged(result) == [0, 1, 2, 3, 4]


def test_a_stock_sentence_counts_where_a_few_charts_say_nothing_else(ward):
    result = ward((range(5), 9, f"No abscess on the scan. {STOCK}"))
    assert flagged(result) == [0, 1, 2, 3, 4] and templates(result).empty


def test_a_pack_can_add_to_a_kind_of_words(ward, tmp_path):
    rules = pack(tmp_path, "{general: {add: {paperwork: [directorate]}}}")
    assert flagged(ward(([0], 6, PRINTED), ([1], 9, STOCK), rules=rules)) == [1]


def test_a_retracted_note_is_not_listed_as_unattributed(ward):
    result = ward(([0], 9, STOCK), ([0], 10, "Yesterday's note was entered in error."))
    assert flagged(result) == [] and result.unattributed.empty


def test_a_pack_can_ignore_what_was_not_learned(ward, tmp_path):
    rules = pack(tmp_path, "{ignore: [lower end of the incision]}")
    result = ward((range(3), 9, STOCK), ([3], 9, "Pus from the incision."), rules=rules)
    assert flagged(result) == [3]
    assert set(templates(result)["template"]) == {"the pack says so"}


def test_a_pack_can_count_what_was_learned(ward, tmp_path):
    result = ward((range(PATIENTS), 6, PRINTED), rules=pack(tmp_path, "{count: [files pus]}"))
    assert len(flagged(result)) == PATIENTS and templates(result).empty


def test_a_listed_passage_can_be_quoted_in_the_pack(ward, tmp_path):
    written = range(3), 6, PRINTED
    listed = ", ".join(templates(ward(written))["passage"])
    assert flagged(ward(written, rules=pack(tmp_path, f"{{count: [{listed}]}}"))) == [0, 1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_does_not_matter(ward, seed):
    written = (range(PATIENTS), 6, PRINTED), (range(5), 9, STOCK), ([7], 45, "Wound infection.")
    plain, shuffled = (ward(*written, cultures=swabs(range(5)), shuffle=own) for own in (None, seed))
    for name in ("episodes", "passages", "unattributed"):
        assert len(getattr(plain, name))
        pd.testing.assert_frame_equal(getattr(shuffled, name), getattr(plain, name))


def test_the_summary_lists_templates_and_counts_notes_of_no_operation(cli, tmp_path):
    notes, operations = tmp_path / "notes.csv", tmp_path / "operations.csv"
    rows = [*((n, "2025-03-07", PRINTED) for n in range(8)), (0, "2025-06-01", "Pus from the incision.")]
    pd.DataFrame(rows, columns=["patient_id", "note_time", "text"]).to_csv(notes, index=False)
    operations.write_text(
        "operation_id,patient_id,operation_time\n" + "".join(f"{n},{n},2025-03-01\n" for n in range(8))
    )
    done = cli("run", notes, "--operations", operations, "--out", tmp_path / "results")
    assert done.status == 0, done.err
    out = done.out
    assert "Ignored as templates" in out and '8 patients: "ward files pus from the incision' in out
    assert "Positive notes of no operation: 1," in out
