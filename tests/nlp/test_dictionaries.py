"""Concepts with a table of coded terms, and those in which case, accents or nesting count."""

import json
import pickle
import random
import shutil
from pathlib import Path

import jsonschema
import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.rules.json_schema import pack_schema
from chartsift.rules.loading import pack_from_yaml
from chartsift.runs import workers

TERMS = """term,code,concept_id
hypertension,I10,1
Hypertension,I10,1
kidney disease,N28.9,
chronic kidney disease,585.0,2
diabetic nephropathy,E11.21,3
diabetic nephropathy,N08,4
"""
NOTE = "Diabetic nephropathy and chronic kidney disease. No hypertension."
CODES = ["E11.21", "N08", "585.0", "I10"]


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(terms=TERMS, settings="", more=""):
        Path("pack").mkdir(exist_ok=True)
        Path("pack/terms.csv").write_text(terms, "utf-8")
        concepts = f"concepts:\n  problem: {{dictionary: terms.csv, {settings}}}\n"
        absent = "cues: {absent: {terms: [no], sets: negated}}\n"
        Path("pack/rules.yaml").write_text(absent + concepts + more, "utf-8")
        return "pack/rules.yaml"

    return write


def mentions(rules, *texts):
    return chartsift.run(pd.DataFrame({"text": texts}), rules, jobs=1).mentions


def test_each_code_of_the_longest_term_has_a_row(write):
    found = mentions(write(), NOTE, "Nothing.", "Kidney\u200bdisease.")
    assert found["code"].tolist() == [*CODES, "N28.9"]
    assert found["concept_id"].fillna(0).tolist() == [3, 4, 2, 1, 0]
    assert found["negated"].tolist() == [False, False, False, True, False]


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        ("infect*", "infected, infect*", ["infect*"]),
        ("(a|b) $x ..2 y", "a y; (a|b) $x ..2 y", ["(a|b) $x ..2 y"]),
        ("St. John's wort", "Takes st. John’s wort.", ["st. John’s wort"]),
        ("wound infection", "See the wound. Infection: no. A wound\ninfection.", ["wound\ninfection"]),
        ("HER2-", "HER2 is due; HER2-positive; HER2- disease", ["HER2-"]),
        ("NA", "Na 140", ["Na"]),
        ("рана", "Рана, раны", ["Рана"]),
    ],
)
def test_terms_are_literal(write, term, text, expected):
    assert mentions(write(f"term,code\n{term},1\n"), text)["text"].tolist() == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_dictionary_finds_what_the_same_terms_do(write, seed):
    rng, words = random.Random(seed), ["a", "b", "ab", "é", "abcdefghijklmnopqr", "7", "/"]
    terms = sorted({" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(25)})
    texts = [" ".join(rng.choices([*words, "x"], k=rng.randint(1, 30))) for _ in range(50)]
    coded = mentions(write("term,code\n" + "".join(f"{term},{term}\n" for term in terms)), *texts)
    plain = mentions(pack_from_yaml(json.dumps({"concepts": {"problem": {"terms": terms}}})), *texts)
    assert coded["code"].tolist() == coded["text"].tolist() == plain["text"].tolist() != []


STRICT = [
    ("ALL", "case_sensitive: true", "All of ALL, all", ["ALL"]),
    ("Acute ALL", "case_sensitive: true", "acute ALL, Acute ÁLL", ["Acute ÁLL"]),
    ("Acute ALL", "case_sensitive: acronyms", "acute ALL, ACUTE ALL, acute all", ["acute ALL", "ACUTE ALL"]),
    ("far", "accent_sensitive: true", "Far får fa\u030ar", ["Far"]),
    ("får", "accent_sensitive: true", "far FÅR fa\u030ar", ["FÅR", "fa\u030ar"]),
    ("fa\u030ar", "accent_sensitive: true", "far får", ["får"]),
    ("pa", "accent_sensitive: true", "pa\u030a PA", ["PA"]),
]


@pytest.mark.parametrize(("term", "settings", "text", "expected"), STRICT)
def test_case_and_accents_count_when_asked(write, found, term, settings, text, expected):
    assert mentions(write(f"term,code\n{term},1\n", settings), text)["text"].tolist() == expected
    assert found(f"{{a: {{terms: [{term}], {settings}}}}}", text) == expected


def test_strict_terms_keep_their_stems_choices_and_gaps(found):
    rules = "{a: {terms: [sår* ..2 (röd|öm), '*sår', post-op], accent_sensitive: true}}"
    text = "Såret är inte röd. Saret är öm. Såret är om. Trycksår, husar, postop, post op."
    assert found(rules, text) == ["Såret är inte röd", "Trycksår", "postop", "post op"]


def test_acronyms_that_differ_in_case_keep_their_own_codes(write):
    rules = write("term,code\nMg,magnesium\nMG,myasthenia\n", "case_sensitive: true")
    assert mentions(rules, "MG, on Mg 2 mg")["code"].tolist() == ["myasthenia", "magnesium"]


def test_exclusive_concepts_keep_the_longest_match_and_its_code(write):
    rules = write(settings="exclusive: true", more="  organ: {terms: [kidney], exclusive: true}")
    found = mentions(rules, "Kidney disease, hypertension, one kidney.", "Nothing.")
    assert found["code"].fillna(found["concept"]).tolist() == ["N28.9", "I10", "organ"]
    assert mentions(rules, "Nothing.").empty


RULES = """mentions:
  renal: {from: "problem with code=N08|585.0"}
documents:
  kidney: {cases: [{label: twice, any: ["2 of renal"]}, {label: once, any: [renal]}]}
"""


@pytest.mark.parametrize("settings", ["", "internal: true"])
def test_conditions_test_any_code_and_evidence_has_all(write, settings):
    notes = pd.DataFrame({"text": ["Diabetic nephropathy.", "Hypertension.", NOTE]})
    result = chartsift.run(notes, write(settings=settings, more=RULES), jobs=1)
    assert result.documents["label"].tolist() == ["once", "negative", "twice"]
    first = result.evidence[result.evidence["source_id"] == result.evidence["source_id"][0]]
    assert first[first["concept"] == "renal"]["code"].tolist() == ["E11.21", "N08"]
    assert first["number"].is_unique


def test_a_table_as_people_save_it_is_the_same_dictionary(write):
    digest = chartsift.load_pack(write()).digest
    saved = "My terms\n\n" + TERMS.replace("term,code,concept_id", "Term,CODE,Concept ID").replace(",", ";")
    Path("pack/terms.csv").write_text(saved + ";;\n", "utf-16", newline="\r\n")
    assert chartsift.load_pack("pack/rules.yaml").digest == digest


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ("term,code\na,1\nb,\n", 'row 3: "code" is missing'),
        ("term,cui\na,1\n", r'no column "code" \(it has: term, cui\)$'),
        ("term,code,concept_id\na,1,2.5\n", 'row 2: "concept_id" should be a whole number'),
        ("term,code\na,1.2E+14\n", "row 2: the code was saved as a number"),
        ("term,code\n", "holds no terms"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(write, terms, message):
    with pytest.raises(ChartsiftError, match=rf"rules.yaml:3: .*terms.csv: {message}"):
        chartsift.load_pack(write(terms))


def test_an_edit_to_the_table_changes_the_pack(write):
    before = chartsift.load_pack(rules := write())
    assert chartsift.load_pack(rules) is before
    Path("pack/terms.csv").write_text(TERMS.replace("I10", "I11"))
    assert chartsift.load_pack(rules).digest != before.digest
    assert mentions(rules, "Hypertension")["code"].tolist() == ["I11"]
    Path("pack/terms.csv").unlink()
    with pytest.raises(ChartsiftError, match=r'rules.yaml:3: no dictionary "terms.csv"'):
        chartsift.load_pack(rules)


def test_each_file_names_tables_from_its_own_folder(write):
    Path("terms.csv").write_text("term,code\nhypertension,local\n")
    Path("site.yaml").write_text(
        f"extends: [{write()}]\nconcepts: {{problem: {{add: {{dictionary: terms.csv}}}}}}"
    )
    assert mentions("site.yaml", "Hypertension")["code"].tolist() == ["I10", "local"]


def test_stored_packs_need_no_table(write, cli, monkeypatch):
    pack = chartsift.load_pack(write())
    pd.DataFrame({"text": [NOTE]}).to_csv("notes.csv", index=False)
    assert cli("run", "notes.csv", "--rules", "pack/rules.yaml", "--out", "out").status == 0
    chartsift.load(pack).to_disk("pipeline")
    shutil.rmtree("pack")
    for copy in (pickle.loads(pickle.dumps(pack)), pack_from_yaml(pack.to_yaml())):
        assert copy.digest == pack.digest
        assert copy.dictionaries[copy.concepts["problem"].dictionary[0]].table["code"][0].as_py() == "I10"
    monkeypatch.setattr("chartsift.config.MAX_BYTES", 500)  # which only the YAML must keep to
    monkeypatch.setattr("chartsift.nlp.engine.engine_for.kept", {})
    assert mentions("out/rules.yaml", NOTE)["code"].tolist() == CODES
    nlp = spacy.load("pipeline")
    [doc] = DocBin().from_bytes(DocBin(docs=[nlp(NOTE)], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    assert [span._.codes for span in doc.ents] == [["E11.21", "N08"], ["585.0"], ["I10"]]
    assert (doc.ents[0]._.code, doc.ents[0]._.concept_id) == ("E11.21", 3)


def test_workers_receive_the_dictionary(write, monkeypatch):
    pack = chartsift.load_pack(write())
    shutil.rmtree("pack")
    monkeypatch.setitem(workers.BATCH_BYTES, "chartsift", 100)
    monkeypatch.setattr(workers, "read_batch", None)  # so that this process can read nothing itself
    result = chartsift.run(pd.DataFrame({"text": [NOTE] * 40}), pack, jobs=2)
    assert result.mentions["code"].tolist() == CODES * 40


def test_a_damaged_copy_is_refused(write, monkeypatch):
    monkeypatch.setattr("chartsift.nlp.engine.engine_for.kept", {})
    with pytest.raises(ChartsiftError, match=r'stored copy of "terms.csv" is damaged'):
        mentions(pack_from_yaml(chartsift.load_pack(write()).to_yaml()[:-60]), NOTE)


def test_omop_has_a_row_for_each_span_and_concept_id(write, cli):
    pd.DataFrame({"text": [NOTE, "Kidney disease."]}).to_csv("notes.csv", index=False)
    cli("run", "notes.csv", "--rules", write(more=RULES), "--out", "out", "--omop")
    rows = pd.read_parquet("out/note_nlp.parquet")
    assert rows["note_nlp_concept_id"].tolist() == [3, 4, 2, 1, 0]
    assert rows["term_modifiers"].str.extract("code=(.*)")[0].tolist() == [*CODES, "N28.9"]
    assert rows["term_modifiers"][2].startswith("concept=problem,renal;")
    assert rows["term_exists"].tolist() == list("YYYNY")


def test_features_count_by_code_and_a_mention_once(write):
    features = chartsift.NoteFeatures(write(), ["mentions", "codes"], ["fre"], codes=["N*", "I10"])
    [row] = features.set_output(transform="pandas").fit_transform([NOTE]).to_dict("records")
    codes = {"nc_problem_I10_fre": 0, "nc_problem_N28.9_fre": 0, "nc_problem_N08_fre": 1}
    assert row == {"nm_problem_fre": 2, **codes}
    with pytest.raises(ChartsiftError, match='has the code "I11"'):
        features.set_params(codes=["I11"]).fit_transform([NOTE])


def test_explain_and_diff_name_the_codes(write, cli):
    explained = cli("explain", NOTE, "--rules", write()).out
    assert "terms.csv:6" in explained and "code E11.21 and N08" in explained
    Path("old.yaml").write_text(chartsift.load_pack(write()).to_yaml())
    Path("note.txt").write_text(NOTE)
    changed = cli("rules", "diff", "old.yaml", write(TERMS.replace("I10", "I11")), "note.txt").out
    assert "1 of 1 note" in changed and "code I11" in changed


@pytest.mark.parametrize("case", [True, "acronyms"])
def test_editors_accept_the_keys(case):
    concept = {"dictionary": "a.csv", "case_sensitive": case, "accent_sensitive": True}
    jsonschema.validate({"concepts": {"a": concept}}, schema := json.loads(pack_schema()))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"concepts": {"a": concept | {"case_sensitive": "some"}}}, schema)
