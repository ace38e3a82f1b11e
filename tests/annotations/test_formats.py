import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartsift.annotations.model import Annotation, Corpus, Document, Relation
from chartsift.annotations.reading import read_annotations
from chartsift.annotations.writing import write_annotations

FORMATS = ["ehost", "brat", "table"]
TEXT = "Day 5 🙂\r\nWound red,\r\nwith pus.\r\n"


def content(corpus):
    """All but the ids, and the dates that eHOST requires where there were none."""

    def described(document):
        place = {found.id: at for at, found in enumerate(document.annotations)}
        return (
            document.text,
            document.annotated,
            [
                (a.kind, a.spans, a.attributes, a.annotator, a.annotator_id, a.comment)
                for a in document.annotations
            ],
            sorted((link.kind, place[link.source], place[link.target]) for link in document.relations),
        )

    adjudicated = corpus.adjudicated and content(corpus.adjudicated)
    return {name: described(document) for name, document in corpus.documents.items()}, adjudicated


def covered(corpus):
    return [span.pieces(found.text) for found in corpus.documents.values() for span in found.annotations]


@pytest.mark.parametrize("through", FORMATS)
@pytest.mark.parametrize("name", ["brat", "ehost/proj1", "ehost/proj2", "ehost/hai_detect"])
def test_real_files_survive_a_round_trip(cli, shared_data, tmp_path, name, through):
    source, home = shared_data / "annotation-formats" / name, name.partition("/")[0]
    assert cli("annotations", "convert", source, "--to", through, "--out", tmp_path / "a").status == 0
    assert cli("annotations", "convert", tmp_path / "a", "--to", home, "--out", tmp_path / "b").status == 0
    before, after = read_annotations(source), read_annotations(tmp_path / "b")
    assert before.annotations and content(after) == content(before)
    assert [a.quote.strip() for a in after.annotations] == [a.quote.strip() for a in before.annotations]
    if home == "ehost":
        assert [found.created for found in after.annotations] == [a.created for a in before.annotations]
    if through != "table":
        assert list(after.all_classes()) == list(before.all_classes())
    if name == through:
        for file in source.glob("*.*"):
            assert (tmp_path / "b" / file.name).read_bytes() == file.read_bytes()


def test_real_spans_that_miss_their_quotes_are_reported(cli, shared_data):
    folder = shared_data / "annotation-formats"
    assert cli("annotations", "check", folder / "brat").status == 0
    checked = cli("annotations", "check", folder / "ehost/proj2")
    assert checked.status == 1 and checked.err.count("disagrees with its quoted text") == 3


@pytest.mark.parametrize(
    ("text", "span"),
    [
        (TEXT, (25, 28)),  # eHOST's own way: the emoji is two, a line end is one
        (TEXT, (26, 29)),  # written by a Python program
        (TEXT, (27, 30)),  # by a Java program that kept the line ends
        ("\ufeff" + TEXT, (26, 29)),
        (TEXT.encode("utf-16"), (25, 28)),
        ("Café\rwith pus".encode("cp1252"), (10, 13)),
    ],
)
def test_offset_conventions(write, knowtator, text, span):
    write({"p/corpus/n.txt": text, "p/saved/n.txt.knowtator.xml": knowtator(("Pus", [span], "pus"))})
    corpus = read_annotations("p")
    assert covered(corpus) == [["pus"]] and not corpus.problems


def test_each_format_is_written_with_its_own_offsets(write, knowtator, cli):
    spans = ("A sign", [(15, 24)], "red,\nwith"), ("A sign", [(9, 14), (25, 28)], "Wound ... pus")
    write({"p/corpus/n.txt": TEXT, "p/saved/n.txt.knowtator.xml": knowtator(*spans)})
    assert cli("annotations", "convert", "p", "--to", "brat", "--out", "b").err == ""
    lines = [line for line in Path("b/n.ann").read_text().splitlines() if line[0] == "T"]
    assert lines == ["T1\tA_sign 15 19;21 25\tred, with", "T2\tA_sign 9 14;26 29\tWound pus"]
    assert Path("b/n.txt").read_bytes() == TEXT.encode()
    cli("annotations", "convert", "b", "--to", "ehost", "--out", "e")
    written = Path("e/saved/n.txt.knowtator.xml").read_text()
    assert re.findall(r'start="(\d+)" end="(\d+)"', written) == [("15", "24"), ("9", "14"), ("25", "28")]
    assert '<mentionClass id="A sign">' in written


def test_a_wrong_span_is_reported_without_the_notes_words_and_can_be_moved(write, cli):
    write({"b/n.txt": "There is purulence.", "b/n.ann": "T1\tPus 2 11\tpurulence\nT2\tPus 50 55\tfever\n"})
    checked = cli("annotations", "check", "b")
    assert checked.status == 1 and "purulence" not in checked.err + checked.out
    assert (
        "n.ann: T1: the span 2-11 disagrees with its quoted text; the quoted text is at 9-18" in checked.err
    )
    assert "T2: the span 50-55 runs past the end of the note" in checked.err
    cli("annotations", "convert", "b", "--to", "brat", "--out", "moved", "--realign")
    assert covered(read_annotations("moved"))[0] == ["purulence"]


def test_what_only_brat_holds_is_kept_there_and_named_elsewhere(write, cli):
    lines = [
        "T1\tPus 0 3\tPus",
        "T5\tSite 11 16\twound",
        "A1\tSpeculation E1",
        "A2\tNegated T1",
        "R1\tAt Arg1:T1 Arg2:T5",
        "E1\tPus:T1 Theme:T5",
        "N1\tReference T1 UMLS:C0034161\tpus",
        "#1\tAnnotatorNotes T5\tcheck this",
    ]
    write({"b/n.txt": "Pus in the wound", "b/n.ann": "\r\n".join(lines)})
    assert cli("annotations", "convert", "b", "--to", "brat", "--out", "same").err == ""
    assert sorted(Path("same/n.ann").read_text().splitlines()) == sorted(lines)
    assert (
        "only brat can hold A1, E1, N1"
        in cli("annotations", "convert", "b", "--to", "ehost", "--out", "e").err
    )
    assert content(read_annotations("e")) == content(read_annotations("b"))


def test_a_table_of_spans_becomes_a_project(write, cli):
    write(
        {
            "gold.csv": "Note ID;Start;End;Class;Text;Grade\n7;0;5;Pus;- pus;01\n\n8;;;;;\n",
            "notes.jsonl": '{"note_id": "007", "text": "- pus seen"}\n{"note_id": "008", "text": "Dry."}\n',
        }
    )
    assert "--notes" in cli("annotations", "convert", "gold.csv", "--to", "ehost", "--out", "e").err
    cli("annotations", "convert", "gold.csv", "--notes", "notes.jsonl", "--to", "ehost", "--out", "e")
    corpus = read_annotations("e")
    assert covered(corpus) == [["- pus"]] and corpus.annotations[0].attributes == {"Grade": "01"}
    assert corpus.documents["8"].annotated


def test_labels_travel_as_the_schemas_document_class(write, cli):
    write({"gold.csv": "note_id,topic,label,text\n../a,ssi,Yes,Pus here.\nb,uti,no,Dry.\n"})
    cli("annotations", "convert", "gold.csv", "--to", "brat", "--out", "b")
    assert "A1\tInfection_Status T1 affirmative" in Path("b/%2E.%2Fa.ann").read_text()
    cli("annotations", "convert", "b", "--to", "table", "--out", "t")
    labels = pd.read_csv("t/labels.csv")[["note_id", "topic", "label"]]
    assert labels.to_numpy().tolist() == [["../a", "ssi", "positive"], ["b", "uti", "negative"]]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a/n.txt": "x", "a/n.ann": "\nT1\tPus 5 2\tx"}, "n.ann:2: the span 5-2 ends before it starts"),
        ({"a/n.txt": "x", "a/n.ann": "T1\tPus a b\tx"}, "n.ann:1: a span needs a start and an end"),
        ({"a/n.txt": "x", "a/n.ann": "A1\tNegated T9"}, "n.ann:1: refers to an id that no line has"),
        ({"a/n.txt": "x", "a/n.ann": "secret"}, "n.ann:1: not a line of brat's format"),
        ({"a/n.txt": "x"}, "holds no annotations"),
        ({"a/x/n.ann": "", "a/y/n.ann": ""}, 'the note "n" is also in x'),
        ({"a/saved/n.txt.knowtator.xml": "<annotations>secret", "a/corpus/n.txt": "x"}, "line 1"),
        ({"a/n.txt.knowtator.xml": '<!DOCTYPE a [<!ENTITY b "c">]><annotations/>'}, "DOCTYPE"),
        ({"a/t.csv": "note_id,start,end,label\n1,0,x,Pus"}, "row 2: a span needs a start and an end"),
        ({"a/t.csv": "label\npositive"}, 'needs a "note_id"'),
    ],
)
def test_bad_files_get_a_message(write, cli, files, message):
    write(files)
    checked = cli("annotations", "check", "a")
    assert checked.status == 2 and message in checked.err and "secret" not in checked.err


def test_a_conversion_never_replaces_its_source(write, cli):
    write({"b/n.txt": "Pus", "b/n.ann": "T1\tPus 0 3\tPus"})
    assert cli("annotations", "convert", "b", "--to", "brat", "--out", "b", "--overwrite").status == 2


NAMES = st.sampled_from(["Pus", "Evidence of SSI", "Evidence_of_SSI", "größe", "=1+1", "<a&b>", "text", "01"])


@st.composite
def documents(draw):
    words = draw(
        st.lists(st.sampled_from(["pus", "é", "🙂", "<&>", "-", "'", "\x0b"]), min_size=1, max_size=8)
    )
    text, spans = "", []
    for word in words:
        spans += [(len(text), len(text) + len(word))] if word.strip() else []
        text += word + draw(st.sampled_from([" ", " \r\n", " \n", "\r "]))
    annotations = []
    for number in range(draw(st.integers(0, 3)) if spans else 0):
        chosen = tuple(sorted(draw(st.sets(st.sampled_from(spans), max_size=3))))
        attributes = draw(st.dictionaries(NAMES, NAMES | st.just("true"), max_size=2))
        comment = draw(st.sampled_from(["", "two\nlines", "=x"]))
        annotations.append(
            Annotation(f"T{number}", draw(NAMES), chosen, "", attributes, "first", "", comment)
        )
    relations = [Relation(draw(NAMES), "T0", "T1")] if len(annotations) > 1 else []
    name = draw(st.sampled_from(["007", "a/b", "..", "50%41", "n.txt", "é 1", "-1x"]))
    return Document(name, text, annotations, relations)


@settings(max_examples=25)
@given(documents(), st.permutations(FORMATS))
def test_any_annotations_survive_every_format(tmp_path_factory, document, route):
    original = corpus = Corpus("made", {document.id: document})
    for name in route:
        folder = tmp_path_factory.mktemp(name)
        assert write_annotations(corpus, folder, name) == []
        corpus = read_annotations(folder)
        assert content(corpus) == content(original) and not corpus.problems


@pytest.mark.parametrize("event", ["E1\tInfection:T1 ", "E1\tInfection:T1"])
def test_a_brat_event_may_have_no_arguments(write, cli, event):
    lines = ["T1\tInfection 6 15\tinfection", event, "A1\tNegated E1"]
    write({"b/a.txt": "Wound infection.", "b/a.ann": "\n".join(lines)})
    assert cli("annotations", "convert", "b", "--to", "brat", "--out", "same").status == 0
    assert Path("same/a.ann").read_text().splitlines() == lines
