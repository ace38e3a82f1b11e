"""--overwrite replaces only what the same command wrote and nobody has changed since."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest
from typer.main import get_command

import chartsift
from chartsift.annotations.writing import preannotate, write_annotations
from chartsift.cli.app import app, main
from chartsift.errors import ChartsiftError
from chartsift.runs.folder import open_run
from chartsift.surveillance.review.casebook import Casebook
from chartsift.surveillance.review.decisions import DecisionStore, ReviewDecision
from chartsift.synthetic.complaints import complaints
from chartsift.synthetic.demos import texts
from chartsift.tables import result_folder

QUICK = "table.csv --model logistic --inner-folds 2 --outer-folds 2 --jobs 1"
COMMANDS = {
    "alerts": "counts.csv --out out",
    "annotations convert": "batches --to brat --out out",
    "annotations export": "run --out out",
    "demo": "syndromic --jobs 1 --out out",
    "evaluate": f"{QUICK} --out out",
    "features": "study.yaml --jobs 1 --out out",
    "init": "out",
    "predict": "model table.csv --out out",
    "rates": "run --as-of 2025-01-01 --out out",
    "rules diff": "core ssi notes.csv --out out",
    "rules export": "core --out out",
    "rules import": "targets.json --out out/mine.yaml",
    "run": "notes.csv --operations operations.csv --out out",
    "score": "notes.csv run --out out",
    "syndromic": "complaints.csv --jobs 1 --out out",
    "train": f"{QUICK} --out out",
    "validate": "run --out out",
    "workbench": "run --export out/labels.csv",
}
SLOW = {"demo", "evaluate", "train", "syndromic"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    weeks = "".join(f"2024-W{week:02},{week % 3}\n" for week in range(1, 12))
    files = {
        "notes.csv": "note_id,patient_id,note_time,text,label\n1,1,2024-03-05,Wound infection.,1\n",
        "operations.csv": "operation_id,patient_id,operation_time,procedure\nA,1,2024-03-01,Colectomy\n",
        "study.yaml": "extends: ssi\ntables: {operations: operations.csv, notes: notes.csv}\n",
        "counts.csv": f"week,count\n{weeks}",
        "table.csv": "crp,label\n" + "".join(f"{n * 7 % 11 + 4.5 * (n % 2)},{n % 2}\n" for n in range(80)),
        "targets.json": json.dumps({"target_rules": [{"literal": "pus", "category": "PUS"}]}),
    }
    for name, content in files.items():
        (folder / name).write_text(content)
    complaints(days=40, each_day=5, seed=0).drop(columns="kind").to_csv(
        folder / "complaints.csv", index=False
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for line in (
            "run notes.csv --operations operations.csv --out run",
            "annotations export run --out batches",
            f"train {QUICK} --out model",
        ):
            with pytest.raises(SystemExit, match="0"):
                main(line.split())
    Casebook(open_run(folder / "run")).save(ReviewDecision("A", "1", True), "first")
    return folder


@pytest.fixture(autouse=True)
def site(inputs, tmp_path, monkeypatch):
    shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(texts, "complaints", lambda **_: complaints(days=40, each_day=5, seed=0))


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def assert_refused(cli, line, *words):
    before = contents()
    refused = cli(*shlex.split(line), "--overwrite")
    assert refused.status == 2
    assert all(word in refused.err for word in words), refused.err
    assert contents() == before


def test_every_command_that_overwrites_is_listed():
    def overwriting(group, prefix=""):
        for name, command in group.commands.items():
            if hasattr(command, "commands"):
                yield from overwriting(command, f"{prefix}{name} ")
            elif any("--overwrite" in parameter.opts for parameter in command.params):
                yield prefix + name

    assert set(overwriting(get_command(app))) == set(COMMANDS)


@pytest.mark.parametrize(
    "command", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in COMMANDS]
)
def test_a_command_replaces_its_own_unchanged_files_and_no_others(cli, command):
    line = f"{command} {COMMANDS[command]}"
    assert cli(*line.split()).status == 0
    written = sorted(path for path in contents("out") if not path.name.startswith("."))
    records = [path for path in contents("out") if path.name.endswith(".chartsift")]
    assert {json.loads(path.read_text())["command"].removesuffix(" --export") for path in records} == {
        command
    }
    Path("out/mine.txt").write_text("mine")
    assert cli(*line.split(), "--overwrite").status == 0
    assert Path("out/mine.txt").read_text() == "mine"

    # An edit that keeps the file's size and time.
    edited, status = written[0], written[0].stat()
    edited.write_bytes(b"!" + edited.read_bytes()[1:])
    os.utime(edited, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert_refused(cli, line, edited.name, "changed since")

    shutil.rmtree("out")
    edited.parent.mkdir(parents=True)
    edited.write_text("mine")
    assert_refused(cli, line, edited.name, "no record")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("workbench run --export notes.csv", "notes.csv"),
        ("workbench run --export operations.csv", "operations.csv"),
        ("workbench run --export run/episodes.parquet", "episodes.parquet"),
        ("demo syndromic --out .", "study.yaml"),
        ("predict run table.csv --out model", 'written by "train"'),
        (f"evaluate {QUICK} --out model", 'written by "train"'),
        ("annotations convert notes.csv --to table --out batches", 'written by "annotations export"'),
        ("run notes.csv --out model", 'written by "train"'),
    ],
)
def test_what_another_wrote_is_kept(cli, line, name, monkeypatch):
    monkeypatch.setattr(texts, "SYNDROMIC", texts.Demo(lambda folder, _: (folder / "study.yaml").touch()))
    assert_refused(cli, line, name)


def test_a_users_rules_are_kept_from_a_run(cli):
    Path("rules.yaml").write_text("extends: [ssi]\n")
    assert_refused(cli, "run notes.csv --out .", "rules.yaml", "no record")
    with Path("run/rules.yaml").open("a") as file:
        file.write("# Agreed with the surgeons.\n")
    assert_refused(cli, "run notes.csv --rules run/rules.yaml --out run", "rules.yaml", "changed since")


def test_an_export_follows_the_decisions(cli):
    for number, ssi in enumerate([False, True, False], 1):
        Casebook(open_run("run")).save(ReviewDecision("A", "1", ssi), "first", replaces=[number])
        assert cli("workbench", "run", "--export", "labels.csv", "--overwrite").status == 0
        assert pd.read_csv("labels.csv")["label"].tolist() == [ssi]


def test_a_run_without_hashes_opens_and_is_replaced_once_its_files_are_deleted(cli):
    names = list(json.loads(Path("run/.chartsift").read_text())["files"])
    Path("run/.chartsift").write_text("\n".join(names))
    assert len(open_run("run").table("documents")) == 1
    assert_refused(cli, "run notes.csv --out run", "earlier release", *sorted(names)[:12])
    for name in names:
        Path("run", name).unlink()
    assert cli("run", "notes.csv", "--out", "run", "--overwrite").status == 0
    assert DecisionStore("run").since()[0].decision.ssi


def test_python_calls_keep_changed_files_too():
    corpus, model = preannotate("run")[0], chartsift.load_model("model")
    for folder, write in {
        "saved": lambda: model.save("saved", overwrite=True),
        "brat": lambda: write_annotations(corpus, "brat", "brat", overwrite=True),
    }.items():
        write()
        write()
        edited = max(path for path in contents(folder) if not path.name.startswith("."))
        edited.write_text("mine")
        with pytest.raises(ChartsiftError, match=f"{edited.name}: changed since"):
            write()
        assert edited.read_text() == "mine"


def test_an_edit_made_while_the_command_works_is_kept():
    with result_folder("out") as draft:
        (draft / "a.txt").write_text("first")
    with pytest.raises(ChartsiftError, match="changed since"), result_folder("out", True) as draft:
        (draft / "a.txt").write_text("second")
        Path("out/a.txt").write_text("mine")
    assert Path("out/a.txt").read_text() == "mine"


@pytest.mark.parametrize("renames", range(5))
def test_an_overwrite_that_is_cut_short_can_be_repeated_with_the_runs_own_rules(cli, monkeypatch, renames):
    command = ["run", "notes.csv", "--rules=run/rules.yaml", "--out=run", "--overwrite", "--format=csv"]
    assert cli(*command[:-1]).status == 0
    allowed = iter(range(renames + 1))

    def replace(*paths, usual=os.replace):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        usual(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        assert cli(*command).status == 130
    assert cli(*command).status == 0
    assert len(open_run("run").table("documents")) == 1


@pytest.mark.parametrize("table", ["documents", "mentions", "episodes"])
def test_a_table_that_lost_its_last_row_is_damaged(cli, table):
    cli("run", "notes.csv", "--operations", "operations.csv", "--out", "out", "--format", "csv")
    path = Path("out", f"{table}.csv")
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(ChartsiftError, match=f"{table}.csv: is damaged"):
        open_run("out").table(table)


def test_an_empty_file_of_decisions_is_damaged(cli):
    Path("run/decisions.sqlite").write_bytes(b"")
    for line in ("workbench run --export labels.csv", "rates run --out out"):
        assert "decisions.sqlite: is damaged" in cli(*line.split()).err
    with pytest.raises(ChartsiftError, match="is damaged"):
        Casebook(open_run("run")).save(ReviewDecision("A", "1", True), "first")
    assert Path("run/decisions.sqlite").read_bytes() == b""
