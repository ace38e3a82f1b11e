"""Runs that read cultures, drugs and other tables beside the notes, by name or through a study file."""

import pandas as pd
import pytest

import chartsift
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import open_run
from chartsift.surveillance.review.chart import chart_of
from chartsift.surveillance.review.sources import Review, Sources

FILES = {
    "notes.csv": """note_id,patient_id,note_time,text,state
n1,007,2024-03-08,Purulent drainage from the incision.,signed
n2,008,2024-03-09,Wound infection.,draft
""",
    "operations.csv": """operation_id,patient_id,operation_time,procedure,surgeon
1,7,2024-03-01,Left knee replacement,A
2,8,2024-03-01,Smith's procedure,B
3,8,2024-03-03,Venipuncture,B
""",
    "cultures.csv": """patient_id,time,specimen,organism
007,2024-03-08,Wound swab,Staphylococcus aureus
007,2024-03-09,Mystery,No growth
099,2024-03-08,Wound swab,E. coli
""",
    "diagnoses.csv": "patient_id,time,code\n7,2024-03-12,T81.41XA\n7,2024-03-12,I10\n",
    "patients.csv": "patient_id,death_date\n7,\n8,2024-03-20\n",
    "labs.csv": "patient_id,time,name,value\n7,2024-03-08,WBC,15\n",
}
RUN = "run", "notes.csv", "--operations", "operations.csv", "--out", "out"
NAMES = "cultures", "diagnoses", "patients", "labs"
TABLES = [f"--table={name}={name}.csv" for name in NAMES]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)


def events(evidence):
    rows = evidence[evidence["source"] != "notes"]
    return sorted(zip(rows["patient_id"], rows["concept"], rows["negated"], strict=True))


def timeline(folder, operation_id):
    review = Review(Sources(folder))
    row = review.worklist.table.set_index("operation_id", drop=False).loc[operation_id].to_dict()
    days = chart_of(review, row | {"evidence": set()}).days
    return review, [(event.kind, event.name) for day in days for event in day.events]


def test_the_tables_rows_join_the_evidence_and_the_timeline(cli, tmp_path):
    done = cli(*RUN, *TABLES)
    assert done.status == 0
    assert 'in no group of specimens: "Mystery" (1)' in done.out
    assert "Unused, as episode rules take no evidence from them: labs." in done.out
    result = chartsift.run(
        "notes.csv", operations="operations.csv", tables={name: pd.read_csv(f"{name}.csv") for name in NAMES}
    )
    expected = [
        ("007", "cultures.other", True),
        ("007", "cultures.wound", False),
        ("007", "diagnoses.surgical_infection", False),
        ("008", "patients.death", False),
    ]
    assert events(open_run("out").table("evidence")) == events(result.evidence) == expected
    assert result.remarks == open_run("out").manifest.remarks
    assert {("culture", "Wound swab"), ("diagnosis", "T81.41XA")} < set(timeline(tmp_path / "out", "1")[1])


@pytest.mark.parametrize("columns", [{}, {"specimen": "Specimen Type"}, {"specimen": "Specimen Source"}])
@pytest.mark.parametrize(("place", "label"), [("Breast, right", "negative"), ("Pelvis", "positive")])
def test_a_specimen_may_have_its_kind_and_its_place_in_two_columns(columns, place, label):
    operation = {"operation_id": 1, "patient_id": 7, "operation_time": "2024-03-01", "procedure": "Colectomy"}
    culture = {"patient_id": 7, "time": "2024-03-12", "organism": "E. coli"}
    culture |= {"Specimen Source": place, "Specimen Type": "Abscess"}
    result = chartsift.run(
        None,
        "ssi-nhsn",
        pd.DataFrame([operation]),
        tables={"cultures": pd.DataFrame([culture])},
        options=chartsift.ReadOptions(columns=columns),
    )
    assert result.episodes["label"].tolist() == [label]


def test_a_study_may_name_the_column_that_numbers_the_lines_of_a_note(cli, tmp_path):
    (tmp_path / "split.csv").write_text(
        "note_id,Part,patient_id,note_time,text\nn1,2,7,2024-03-08,infection.\nn1,1,7,2024-03-08,No wound\n"
    )
    (tmp_path / "study.yaml").write_text(
        "{extends: ssi, tables: {operations: operations.csv, "
        "notes: {file: split.csv, line_join: space, columns: {line: Part}}}}"
    )
    assert cli("run", "study.yaml", "--out", "out").status == 0
    assert open_run("out").notes(note_id="n1")["text"].tolist() == ["No wound infection."]


def test_a_heading_with_a_question_mark_is_listed(cli, tmp_path):
    (tmp_path / "cultures.csv").write_text("patient_id,time,specimen,Growth?\n7,2024-03-08,Wound,E. coli\n")
    assert "specimen, Growth?)" in cli(*RUN, TABLES[0]).err


def test_the_summary_counts_operations(cli):
    done = cli(*RUN)
    assert "Operations with a window of 31 days: 1 KPRO, 1 of no category." in done.out
    assert """matched no category: "Smith's procedure" (1).""" in done.out
    assert open_run("out").manifest.procedures.not_operations == 1


def test_columns_may_have_other_names(cli, tmp_path):
    (tmp_path / "cultures.csv").write_text("patient_id;When;What;organism\n7;08/03/2024;Wound;MRSA\n")
    (tmp_path / "operations.csv").write_text("id,patient_id,date,Kind\n1,7,2024-03-01,hpro\n")
    named = "--column=time=When", "--column=specimen=What", "--column=category=Kind", "--date-order=dmy"
    assert "1 HPRO" in cli(*RUN, TABLES[0], *named).out
    assert open_run("out").table("evidence", source=["cultures"])["time"].tolist() == [
        pd.Timestamp("2024-03-08")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--table", "cultures.csv"], "give a name and a file"),
        (["--table", "culture=cultures.csv"], 'did you mean "cultures"'),
        ([TABLES[0], TABLES[0]], "given twice"),
        (["--table", "cultures=strangers.csv"], "strangers.csv: none of its patients has an operation"),
    ],
)
def test_mistakes_are_named(cli, tmp_path, arguments, message):
    (tmp_path / "strangers.csv").write_text(FILES["cultures.csv"].replace("007", "X7"))
    done = cli(*RUN, *arguments)
    assert done.status == 2
    assert message in done.err


def test_tables_need_operations():
    with pytest.raises(ChartsiftError, match="give the operations too"):
        chartsift.run("notes.csv", tables={"cultures": "cultures.csv"})


@pytest.mark.parametrize("name", ["cultures", "labs"])
def test_no_table_is_overwritten(cli, tmp_path, name):
    (tmp_path / "out").mkdir()
    (table := tmp_path / "out" / "errors.csv").write_text(FILES[f"{name}.csv"])
    assert cli(*RUN, "--format", "csv", "--overwrite", "--table", f"{name}={table}").status == 2
    assert table.read_text() == FILES[f"{name}.csv"]


def test_a_study_gives_its_files_filters_and_rules(cli, tmp_path):
    (tmp_path / "study.yaml").write_text("""
extends: ssi
rules: ssi-nhsn
episodes: {drop: {surgeon: B}}
tables:
  notes: {file: notes.csv, keep: {state: signed}}
  operations: {file: operations.csv, drop: {procedure: veni*}}
  cultures: {file: cultures.csv, drop: {specimen: mystery}}
""")
    assert cli("run", "study.yaml", "--out", "out", TABLES[1]).status == 0
    run = open_run("out")
    assert run.manifest.rules == "ssi-nhsn"
    assert run.table("documents")["note_id"].tolist() == run.notes()["note_id"].tolist() == ["n1"]
    assert run.table("episodes")["label"].tolist() == ["positive"]
    assert run.operations["surgeon"].tolist() == ["A"]
    assert run.manifest.events == {"cultures": 1, "diagnoses": 1}
    assert not Review(Sources(tmp_path / "out")).notes.changed


def test_a_study_may_look_up_a_column_of_its_notes(cli, tmp_path):
    (tmp_path / "bare.csv").write_text(
        "note_id,visit,patient_id,text\nn1,v1,7,Wound infection.\nn2,v2,7,Pus.\n"
    )
    (tmp_path / "visits.csv").write_text("visit,day\nv1,2024-03-08\n")
    (tmp_path / "study.yaml").write_text("""
extends: ssi
tables:
  notes: {file: bare.csv, lookup: {file: visits.csv, on: visit, columns: {note_time: day}}}
  operations: operations.csv
""")
    assert 'row 3: "note_time" is missing' in cli("run", "study.yaml", "--out", "out").err
    assert open_run("out").notes()["note_time"].tolist() == [pd.Timestamp("2024-03-08")]


def test_a_study_needs_neither_notes_nor_ids_of_operations(cli, tmp_path):
    (tmp_path / "coded.csv").write_text("patient_id,date,px\n7,2024-03-01,0DB80ZZ\n7,2024-03-01,0DTN0ZZ\n")
    (tmp_path / "study.yaml").write_text(
        "{extends: ssi, tables: {operations: {file: coded.csv, columns: {procedure_code: px}}, "
        "cultures: cultures.csv}}"
    )
    done = cli("run", "study.yaml", "--out", "out")
    assert done.status == 0
    assert ": 1 COLO." in done.out
    assert ("culture", "Wound swab") in timeline(tmp_path / "out", "7-2024-03-01")[1]


def test_an_update_remembers_the_names_of_the_tables_columns(cli, tmp_path):
    (tmp_path / "micro.csv").write_text("patient_id,Taken,specimen,organism\n7,2024-03-08,Wound swab,MRSA\n")
    (tmp_path / "scans.csv").write_text("patient_id,Done,name\n7,2024-03-09,CT knee\n")
    update = "run", "notes.csv", "--out", "out", "--update"
    assert cli(*RUN, "--table=cultures=micro.csv", "--column=time=Taken").status == 0
    assert cli(*update, "--table=imaging=scans.csv", "--column=time=Done").status == 0
    assert cli(*update).status == 0
    done = cli(*update, "--table=cultures=micro.csv", "--table=imaging=scans.csv")
    assert "1 from cultures, 1 from imaging" in done.out


def test_a_name_for_one_tables_column_leaves_the_other_tables_alone(cli, tmp_path):
    (tmp_path / "drugs.csv").write_text("patient_id,Begun,Ended,name\n7,2024-03-08,2024-03-12,Cefazolin\n")
    (tmp_path / "visits.csv").write_text("patient_id,date,type\n7,2024-03-08,Inpatient\n")
    tables = "--table=drugs=drugs.csv", "--table=encounters=visits.csv"
    done = cli(*RUN, *tables, "--column=time=Begun", "--column=end_time=Ended")
    assert "1 from drugs, 1 from encounters" in done.out


def test_the_summary_names_columns_that_may_have_been_overlooked(cli, tmp_path):
    (tmp_path / "operations.csv").write_text(
        "operation_id,patient_id,date,Main Op,side\n1,7,2024-03-01,TKA,L\n"
    )
    (tmp_path / "drugs.csv").write_text("patient_id,time,Ended,name,route\n7,2024-03-08,,Cefazolin,IV\n")
    done = cli(*RUN, "--table=drugs=drugs.csv")
    assert "operations.csv: read without procedure. Its other columns are Main Op;" in done.out
    assert "drugs.csv: read without end_time. Its other columns are Ended;" in done.out
    names = "--column=procedure=Main Op", "--column=end_time=Ended", "--column=note_type=state"
    assert "read without" not in cli(*RUN, "--table=drugs=drugs.csv", "--overwrite", *names).out


def test_repeated_ids_point_to_the_column_of_line_numbers(cli, tmp_path):
    (tmp_path / "notes.csv").write_text("note_id,Seq,text\n1,1,Pus from \n1,2,the incision.\n")
    assert "--column line=NAME" in cli("run", "notes.csv", "--out", "first").out
    assert "1 positive" in cli("run", "notes.csv", "--out", "second", "--column=line=Seq").out
