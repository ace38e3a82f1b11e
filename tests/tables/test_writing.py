import csv

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartsift.errors import ChartsiftError
from chartsift.tables import read_table, result_folder, write_table
from chartsift.tables.written import read_written

FORMULAS = ["=1+1", "+1 edema", "-2+3", "@SUM(A1)", "\t=1", " =1", "{=1}"]


def test_formulas_stay_text_in_csv_and_excel(tmp_path):
    table = pd.DataFrame({"=name": FORMULAS, "number": -1.5})
    write_table(table.astype({"=name": "category"}), tmp_path / "a.csv")
    with open(tmp_path / "a.csv", newline="") as file:
        cells = list(csv.reader(file))
    assert [row[0] for row in cells[:-1]] == [f"'{text}" for text in ["=name", *FORMULAS[:-1]]]
    assert cells[1][1] == "-1.5"
    write_table(table, tmp_path / "a.xlsx")
    column = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in column] == [(text, "s") for text in ["=name", *FORMULAS]]


@given(st.lists(st.none() | st.text("='-1 \t\r\n\",a", max_size=5), max_size=8))
def test_our_own_csv_reads_back_exactly(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    write_table(pa.table({"text": pa.array(texts, pa.string()), "n": pa.repeat(1, len(texts))}), path)
    assert read_written(path, {"text": "string", "n": "int64"})["text"].to_pylist() == texts


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx"])
def test_a_table_reads_back_and_is_private(tmp_path, suffix):
    table = pd.DataFrame(
        {
            "patient_id": ["007", "-A"],
            "time": pd.to_datetime(["2024-03-04 10:15", None]).as_unit("us"),
            "value": [None, 2.5],
            "flag": [True, False],
        }
    )
    write_table(table, tmp_path / f"a.{suffix}")
    pd.testing.assert_frame_equal(read_table(tmp_path / f"a.{suffix}"), table, check_dtype=False)
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    write_table(pd.DataFrame({"a": [1]}), tmp_path / "a.xlsx")
    with pytest.raises(ChartsiftError, match="than Excel can hold"):
        write_table(pd.DataFrame({"a": ["x" * 40_000]}), tmp_path / "a.xlsx")
    assert read_table(tmp_path)["a"].tolist() == [1]


def test_a_result_is_replaced_only_when_asked_and_only_by_a_whole_one(tmp_path):
    def write(name, overwrite, fail=False):
        with result_folder(tmp_path / "out", overwrite) as folder:
            (folder / name).write_text("")
            if fail:
                raise RuntimeError

    def listing():
        return sorted(path.name for path in (tmp_path / "out").glob("[!.]*"))

    with pytest.raises(RuntimeError):
        write("never", overwrite=False, fail=True)
    assert not (tmp_path / "out").exists()
    write("first", overwrite=False)
    (tmp_path / "out" / "mine").write_text("")
    with pytest.raises(ChartsiftError, match="--overwrite"):
        write("second", overwrite=False)
    with pytest.raises(RuntimeError):
        write("second", overwrite=True, fail=True)
    assert listing() == ["first", "mine"]
    write("second", overwrite=True)
    assert listing() == ["mine", "second"]


def test_no_other_result_replaces_a_run(cli, tmp_path):
    notes, run = tmp_path / "notes.csv", tmp_path / "run"
    notes.write_text("note_id,text,label\n1,Wound infection.,1\n")
    assert cli("run", notes, "--out", run).status == 0
    for command in (["score", notes, run], ["annotations", "export", notes]):
        assert "holds a run" in cli(*command, "--out", run, "--overwrite").err
    assert (run / "documents.parquet").exists()


def test_a_result_never_removes_its_own_input(cli, tmp_path):
    for command in ("run", "syndromic"):
        with result_folder(tmp_path / command, command=command) as folder:
            (folder / "notes.csv").write_text("text\nfever\n")
    (tmp_path / "classified.csv").write_text("text\nfever\n")
    for command, source in [
        ("run", tmp_path / "run" / "notes.csv"),
        ("syndromic", tmp_path / "syndromic" / "notes.csv"),
        ("syndromic", tmp_path / "classified.csv"),
    ]:
        assert "is an input" in cli(command, source, "--out", source.parent, "--overwrite").err
        assert source.read_text() == "text\nfever\n"


@pytest.mark.parametrize(
    ("name", "content", "command"),
    [
        ("changes.csv", "text\nPus.\n", ["rules", "diff", "core", "ssi", "changes.csv"]),
        (
            "unmapped.csv",
            "operation_id,patient_id,operation_time\n1,1,2024-03-01\n",
            ["features", "study.yaml"],
        ),
        ("rules.yaml", "extends: [ssi]\n", ["run", "notes.csv", "--rules", "rules.yaml"]),
    ],
)
def test_an_input_is_safe_however_the_command_came_to_read_it(
    cli, tmp_path, monkeypatch, name, content, command
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(content)
    (tmp_path / "notes.csv").write_text("patient_id,note_time,text\n1,2024-03-05,Pus.\n")
    (tmp_path / "study.yaml").write_text("extends: ssi\ntables: {operations: unmapped.csv, notes: notes.csv}")
    refused = cli(*command, "--out", ".", "--overwrite")
    assert (refused.status, f"{name}: is an input" in refused.err) == (2, True)
    assert (tmp_path / name).read_text() == content


def test_a_run_may_be_repeated_with_its_own_copy_of_the_rules(cli, tmp_path):
    (tmp_path / "notes.csv").write_text("text\nPus.\n")
    command = ["run", tmp_path / "notes.csv", "--out", tmp_path / "run"]
    cli(*command)
    assert cli(*command, "--rules", tmp_path / "run" / "rules.yaml", "--overwrite").status == 0
