from datetime import datetime

import pytest

import chartsift
from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml

FLAGS = ("negated", "uncertain", "historical", "hypothetical", "family")


def flags(marked, **options):
    start, end = marked.index("<"), marked.index(">") - 1
    [context] = chartsift.qualify(marked.replace("<", "").replace(">", ""), [(start, end)], **options)
    return " ".join(flag for flag in FLAGS if getattr(context, flag))


CASES = {
    "": [
        "No nausea and the <hip> is hot.",
        "No vomiting, mild <erythema> at the port.",
        "As the pain did not ease, an <abscess> was drained.",
        "No significant change in the <empyema>.",
        "Never once has the dressing been free of <pus>.",
        "Seroma (no culture sent) and <cellulitis>.",
        "Three week history of <drainage>.",
        "His daughter has noticed <pus>.",
        "Denies:\n- cough\n\nThe <wound> is red.",
        "[x] <Seroma>\n[ ] Not seen",
        "Urine output 2000 ml, <fever> overnight.",
        "Seen at 1930 with <fever>.",
        "Pacemaker restarted once the <infection> has resolved.",
    ],
    "negated": [
        "w/o <erythema>",
        "<SSI> | No",
        "No s/s <infection>",
        "Blood cx for <MRSA> -ve",
        "Denies cough, chest pain, <chills>, or nausea.",
        "She did not develop a leak or an <abscess>.",
        "<Fever>: none, Pain: yes",
        "Q: Any <redness>?\nA: No",
        "[  ] <Sepsis>\n[XX] Ileus",
        "Pertinent negatives:\n- <rigors>",
        "No <change in vision>.",
        "<Fluctuance> could not be appreciated.",
    ],
    "uncertain": [
        "c/f <leak>",
        "Hard to know if there is an <abscess>.",
        "We could not say that <osteomyelitis> is absent.",
        "A normal CRP does not mean there is no <infection>.",
        "<Infection> cannot be excluded by imaging.",
    ],
    "historical": ["h/o <MRSA>", "Five years ago she got <endometritis>.", "Prior complications:\n* <leak>"],
    "hypothetical": [
        "Tell us if any of these are\nseen:  Bruising, <pus>, or pain.",
        "Call if you have:\nfever\n<chills>",
        "Get help right away if:  You faint  You see <pus>",
        "Were a <leak> to occur, he would need a stoma.",
        "Vancomycin for <MRSA> prophylaxis.",
    ],
    "family": ["Her father, who has an <infected hip>, is in hospital.", "FHx: <MRSA> in 2010"],
    "negated historical": ["No history of <MRSA>."],
}


@pytest.mark.parametrize(
    ("expected", "marked"), [(key, case) for key, cases in CASES.items() for case in cases]
)
def test_flags(expected, marked):
    assert flags(marked) == expected


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("on 2021-03-04", "historical"),
        ("on March 4, 2021", "historical"),
        ("in 05/2011", "historical"),
        ("in 2022", "historical"),
        ("six months ago", "historical"),
        ("on 1/3", "historical"),
        ("in 2024", ""),
        ("on 9/28/24", ""),
        ("on 28/9/2024", ""),
        ("two weeks ago", ""),
    ],
)
def test_dates_are_resolved_against_the_note(date, expected):
    assert flags(f"<Wound infection> {date}.", note_time=datetime(2024, 10, 1)) == expected


def test_answers_come_in_the_order_asked_and_name_their_cue():
    later, earlier = chartsift.qualify("No pus, but fever.", [(12, 17), (3, 6)])
    assert (later.negated, later.cue, earlier.negated, earlier.cue) == (False, None, True, "absent: No")


def test_a_span_outside_the_text_is_refused_without_quoting_it():
    with pytest.raises(chartsift.ChartsiftError, match=r"\(3, 99\) is not within") as error:
        chartsift.qualify("No pus.", [(3, 99)])
    assert "pus" not in str(error.value)


def test_a_date_may_be_a_terminator():
    rules = pack_from_yaml(
        "cues: {past: {terms: [previous], sets: historical}, recent: {newer_than: 30d, stops: historical}}"
    )
    assert flags("Previous hernia and 2 days ago <fever>", rules=rules) == ""
    assert flags("Previous hernia and 2 years ago <fever>", rules=rules) == "historical"


def test_each_of_many_cues_has_its_own_until():
    cues = ", ".join(f"c{n}: {{terms: [open{n}], until: [shut{n}], sets: negated}}" for n in range(70))
    rules = pack_from_yaml(f"cues: {{{cues}}}")
    assert flags("open69 shut5 <fever>", rules=rules) == "negated"
    assert flags("open69 shut69 <fever>", rules=rules) == ""


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Call if you have:\nSigns such as:\n- <pus>", "hypothetical"),
        ("Knee:\n- Denies:\n  - <pus>\n- Calf:\n  - pain", "negated"),
        ("Knee:\n- Denies:\n  - pus\n- Calf:\n  - <pain>", ""),
        ("Knee:\n- Denies:\n* pus\n- <Fever>", ""),
        ("1. Knee:\n- Denies:\n* <pus>\n1. Fever", "negated"),
        ("1. Knee:\n- Denies:\n* pus\n1. <Fever>", ""),
        ("- Knee:\n  - Denies:\n    * pus\n- <Fever>", ""),
        ("1. Knee:\n- Denies:\n* pus\n2. Hip:\n- <fever>", ""),
        ("a) Denies:\na) pus\nb) <fever>", "negated"),
        ("a) Denies:\n  a) pus\nb) <Fever>", ""),
        ("- Denies:  * pus  - <Fever>", ""),
        ("* Denies:  - pus  * <Fever>", ""),
        ("1. Knee pain\nDenies:\n- pus\n2. <Fever>", ""),
        (" 9. Denies:\n  - pus\n10. <Fever>", ""),
        ("- Knee\n  Denies:\n    * pus\n- <Fever>", ""),
        ("Denies:\n1. pus\n- swelling\n2) <fever>", "negated"),
        ("Denies:\n- pus\n  a) swelling\n  b) <fever>", "negated"),
        ("  Denies:\n- pus\n* <fever>", "negated"),
    ],
)
def test_a_cue_runs_down_through_nested_lists_and_no_further(marked, expected):
    assert flags(marked) == expected


def test_each_item_of_nested_lists_stands_under_its_own_lead_in():
    parsed = engine_for("core").read("1. Knee:\n- Denies:\n* pus\n- Swelling\n1. Fever")
    assert parsed.lead_ins == {1: 0, 2: 1, 3: 0}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Denies:\n- cough\n\n<Fever> today", ""),
        ("Denies:\ncough\n\n<fever>", ""),
        ("Call the office for\n- <fever>", "hypothetical"),
        ("Family history: diabetes\n\n<Fever> today.", ""),
    ],
)
def test_any_line_end_reads_alike(marked, expected, line_end):
    assert flags(marked.replace("\n", line_end)) == expected
