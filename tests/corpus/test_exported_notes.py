"""A note with markup gets the clean note's verdict, and right offsets, through every interface."""

import base64
import json
import pickle

import pandas as pd
import pytest
import spacy

import chartsift
from chartsift.annotations.reading import read_annotations
from chartsift.ml.encoders import texts_of
from chartsift.runs.folder import open_run
from chartsift.surveillance.review.sources import Review, Sources
from chartsift.workbench.app import create_app

PAGE = "<p>No&nbsp;fever.</p><p title='pus'>Wound <b>infection</b>.</p>"
PLAIN = "No fever.\nWound infection."
NOTES = {
    PAGE: "positive",
    "<p>No&nbsp;wound infection.</p>": "negative",
    r"{\rtf1\ansi POD 4. Patient doesn\'92t have a wound infection.\par}": "negative",
    r"POD 8\.br\No fever\.br\Pus from the incision": "positive",
    r"POD 5.\nNo wound infection.\nHome today.": "negative",
    "POD 4. Patient doesnâ€™t have a wound infection.": "negative",
    "POD 6. Temp <38, WBC >11. Pus from the incision.": "positive",
}


@pytest.fixture
def ran(cli, tmp_path):
    pd.DataFrame({"note_id": range(1, 8), "text": list(NOTES)}).to_csv(tmp_path / "notes.csv", index=False)
    return cli("run", tmp_path / "notes.csv", "--out", tmp_path / "run", "--jobs", 1)


def assert_offsets_fit(run):
    texts = run.notes().set_index("note_id")["text"]
    mentions = run.table("mentions")
    assert len(mentions)
    assert [texts[m.note_id][m.start : m.end] for m in mentions.itertuples()] == mentions["text"].tolist()


def test_a_run_counts_converted_notes_and_gives_their_text(ran, cli, tmp_path):
    assert "wrong encoding: 6 of 7 notes" in ran.out
    run = open_run(tmp_path / "run")
    assert run.table("documents")["label"].tolist() == list(NOTES.values())
    assert_offsets_fit(run)
    notes = Review(Sources(tmp_path / "run")).notes
    assert (notes.find("1").text, notes.changed) == (PLAIN, False)
    cli("annotations", "export", tmp_path / "run", "--to", "brat", "--out", tmp_path / "brat")
    exported = read_annotations(tmp_path / "brat")
    assert (exported.documents["1"].text, exported.problems) == (PLAIN, [])


def test_a_run_counts_earlier_versions(cli, tmp_path):
    (tmp_path / "a.csv").write_text("note_id,version,line,text\n1,1,1,a\n1,1,2,b\n1,2,1,<p>c\n1,2,2,d</p>")
    printed = cli("run", tmp_path / "a.csv", "--out", tmp_path / "run").out
    assert "1 earlier version." in printed and "encoding: 1 of 1 note" in printed


@pytest.mark.parametrize(("text", "label"), NOTES.items())
def test_explain(cli, text, label):
    assert chartsift.explain(text).verdicts[0].label == label
    assert cli("explain", text).out.startswith(f"ssi: {label}")


def test_the_try_page_shows_the_plain_text():
    app, guard = create_app(None, None, "first")
    client = app.test_client()
    client.get("/try", query_string={"token": guard.token})
    client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    page = client.post("/try", data={"text": "<p>No&nbsp;wound infection.</p>"}).text
    assert "negative" in page and page.count("&amp;nbsp;") == 1  # only in the box where it was typed


def test_the_spacy_pipeline_converts_even_once_it_is_saved(tmp_path):
    nlp = chartsift.load()
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert pipeline(PAGE).text == PLAIN
        assert [doc._.verdicts["ssi"]["label"] for doc in pipeline.pipe(NOTES)] == list(NOTES.values())


@pytest.mark.parametrize(
    "text",
    [
        "<p title='rash'>No&nbsp;fever</p><p>Has pus</p>",
        r"{\rtf1{\info rash} Doesn\'92t have fever\par Has pus}",
        r"rash\nNo fever\nHas pus",
        "rash. Doesnâ€™t have fever. Has pus",
    ],
)
def test_qualify_takes_spans_in_the_text_as_given(text):
    spans = [(text.index(word), text.index(word) + len(word)) for word in ("pus", "rash", "fever")]
    assert [found.negated for found in chartsift.qualify(text, spans)] == [False, False, True]


@pytest.mark.parametrize("against_run", [False, True])
@pytest.mark.parametrize(("text", "quoted"), [(PAGE, False), (PAGE, True), (PLAIN, True)])
def test_gold_spans_are_scored_in_whichever_text_they_index(ran, tmp_path, text, quoted, against_run):
    start, end = text.index("fever"), text.index("fever") + 5
    gold = pd.DataFrame([{"note_id": 1, "start": start, "end": end, "label": "fever"}])
    gold = gold.assign(quote="fever") if quoted else gold
    given = {"other": tmp_path / "run"} if against_run else {"notes": tmp_path / "notes.csv"}
    score = chartsift.score(gold, **given)
    assert score.gold.documents["1"].text == PLAIN
    assert [found.spans for found in score.gold.annotations] == [((3, 8),)]
    assert (score.differences, score.problems) == ([], [])


def test_text_features_are_those_of_the_plain_text():
    features = chartsift.NoteFeatures().fit_transform([PAGE, PLAIN])
    assert features[0].any() and features[0].tolist() == features[1].tolist()


def test_a_study_reads_plain_text_and_counts_what_is_not_text(tmp_path):
    texts = ["<p>No fever</p><p>Pus from the incision</p>", "No fever\nPus from the incision", "%PDF-1.7"]
    notes = pd.DataFrame({"patient_id": list("abc"), "note_time": "2024-03-08", "text": texts})
    notes.to_csv(tmp_path / "notes.csv", index=False)
    operations = pd.DataFrame({"patient_id": list("abc"), "operation_time": "2024-03-01"})
    operations.assign(operation_id=list("abc")).to_csv(tmp_path / "operations.csv", index=False)
    (tmp_path / "study.yaml").write_text(
        "extends: ssi\ntables: {notes: notes.csv, operations: operations.csv}"
    )
    dataset = chartsift.build_dataset(tmp_path / "study.yaml")
    assert dataset.table["nd_ssi_positive_bin"].tolist() == [1, 1, 0]
    assert any(remark.startswith("notes") and "text" in remark for remark in dataset.remarks)


def old_sources():
    """For each kind of source: its content, and the texts that the offsets of release 0.1 index."""
    page = base64.b64encode(b"<style>p {}</style><p>No&nbsp;fever</p>\n <td>Wound<br/>pus</td>").decode()
    content = [{"attachment": {"contentType": "text/html", "data": page}}]
    fhir = json.dumps({"resourceType": "DocumentReference", "id": "1", "content": content})
    yield "a.ndjson", fhir, ["No\xa0fever\n\n  Wound\n\npus"]
    yield "a.csv", f"note_id,version,text\n1,1,{PAGE}\n1,2,Well.", [PAGE]
    yield "a.csv", "NOTE_CSN_ID,LINE,text\n5,1,No \n5,2,fever", ["No ", "fever"]


@pytest.mark.parametrize(("name", "content", "texts"), list(old_sources()))
def test_a_run_of_the_first_release_keeps_the_text_that_it_indexed(cli, tmp_path, name, content, texts):
    (tmp_path / name).write_text(content)
    cli("run", tmp_path / name, "--out", tmp_path / "run")
    manifest = json.loads((tmp_path / "run" / "manifest.json").read_text())
    del manifest["plain_text"]
    (tmp_path / "run" / "manifest.json").write_text(json.dumps(manifest))
    assert open_run(tmp_path / "run").notes()["text"].tolist() == texts


def test_a_text_column_of_a_table_is_converted_for_models():
    feature = chartsift.Feature("report", "text")
    assert texts_of(pd.DataFrame({"report": [PAGE, None]}), [feature]) == [PLAIN, ""]
    with pytest.raises(chartsift.ChartsiftError, match=r'"report" cannot be read: .* a PDF'):
        texts_of(pd.DataFrame({"report": ["%PDF-1.7"]}), [feature])
