import pytest

from chartsift.nlp.engine import engine_for
from chartsift.rules.loading import pack_from_yaml


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Lee saw S. aureus and E. Coli on 3.4.2024. |Gave 2.5 mg b.i.d. for pain.",
        "No fever.|Tolerating diet.|pain is better.",
        "She has hepatitis C. |The wound is dry.",
        "1. Fever\n|2. Pus",
        "There is no evidence of\nwound infection today.",
        "The wound was explored at the bedside this morning and copious\npus came out.",
        "no chills\n|pus at incision\n|eating well",
        "NO FEVER\n|PUS AT INCISION",
        "No fever  |Pus at the incision  |Plan to open",
        "No chest pain   or  dyspnea.",
        "Odor: none |Drainage: purulent |Depth: 2 cm",
        "fever: no, |pus: yes",
        "Any pus? No\n|Any pain? Yes",
        "Signs of infection:\nNone\n|Pain: 3",
        "Imp: ?wound infection",
        "Denies:\n|- fever\n|- chills",
        "# Ileus\n|# Fever",
        "Seen at 10:30 today.",
        "Denies:\n|1.\n2. Fever",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in engine_for("core").read(text).sentences] == marked.split("|")


@pytest.mark.parametrize(
    ("text", "section"),
    [
        ("PAST MEDICAL HISTORY\nDiabetes\nabscess", "past_history"),
        ("Past medical\nhistory: abscess", "past_history"),
        ("FAMILY\u00a0 HISTORY: abscess", "family_history"),
        ("## Plan\nDrain the abscess", "plan"),
        ("2. Assessment - abscess", "assessment"),
        ("Diet regular  Assessment  Small abscess", "assessment"),
        ("FH: gout in father Exam: abscess", "examination"),
        ("PMH: gout\nBarriers to discharge: abscess", None),
        ("PMH: gout\n\nTODAYS VISIT\nSmall abscess", None),
        ("PMH: gout\n# Pelvic abscess", None),
        ("Her family history was reviewed. She has an abscess.", None),
        ("We went over the\nplan\nfor the abscess.", None),
        ("Incision:\nColor: red\nDrainage: abscess", "wound"),
        ("Incision: dry\nLungs: abscess", None),
    ],
)
def test_section_of_a_mention(text, section):
    [abscess] = [found for found in engine_for("ssi").read(text).mentions if found.concept == "abscess"]
    assert abscess.section == section


@pytest.mark.parametrize("label", ["Sécrétion", "Secretion", "SE\u0301CRETION", "Отделяемое"])
def test_a_sub_heading_is_kept_whatever_its_letters(label):
    pack = pack_from_yaml("sections: {wound: {terms: [plaie], keeps: [sécrétion, отделяемое]}}")
    sections = engine_for(pack).read(f"Plaie:\n{label}: pus\nPoumons: libres").sections
    assert [(section.name, section.start) for section in sections] == [("wound", 0), (None, len(label) + 13)]


def test_layout_words_ignore_accents():
    engine = engine_for(pack_from_yaml("layout: {abbreviations: [réf]}"))
    assert engine.read("Voir réf. Dupont. Fin").sentence_starts == [0, 18]


def test_two_headings_on_a_line_are_not_read_as_one_phrase():
    pack = pack_from_yaml("sections: {family: {terms: [family, family history]}, past: {terms: [history]}}")
    sections = engine_for(pack).read("Family - well. History: gout").sections
    assert [section.name for section in sections] == ["family", "past"]


def test_a_passage_ends_after_any_number_of_blank_lines():
    blank = "\n" * 200_000  # minutes of work, were it quadratic
    mentions = engine_for("ssi").read(f"Well. PMH: gout{blank}and abscess{blank}Fever").mentions
    assert [found.historical for found in mentions if found.concept in ("abscess", "fever")] == [True, False]
