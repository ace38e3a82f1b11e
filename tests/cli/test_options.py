"""An option means the same under every command."""

from collections import defaultdict

import pandas as pd
import pytest
from typer.main import get_command

from chartsift.cli.app import app
from chartsift.tables import ReadOptions


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(commands(get_command(app)))
OPTIONS = defaultdict(dict)
for name, command in COMMANDS.items():
    for parameter in command.params:
        if parameter.param_type_name == "option":
            OPTIONS[parameter.opts[0]][name] = parameter
del OPTIONS["--out"]["rules import"]  # its result is one file, where all others write a folder

# These differ by command, and --help shows each.
OWN_DEFAULTS = {"--rules", "--out", "--to", "--seed"}


def test_one_name_has_one_meaning():
    meanings = {
        option: {name: (found.help, found.metavar, found.is_flag) for name, found in uses.items()}
        for option, uses in OPTIONS.items()
    }
    assert {option: uses for option, uses in meanings.items() if len(set(uses.values())) > 1} == {}


def test_one_name_has_one_default():
    defaults = {option: {found.default for found in uses.values()} for option, uses in OPTIONS.items()}
    assert {option for option, values in defaults.items() if len(values) > 1} <= OWN_DEFAULTS


def test_every_option_has_help_of_its_own():
    helps = [next(iter(uses.values())).help for uses in OPTIONS.values()]
    assert all(helps) and len(set(helps)) == len(helps)


def test_whatever_writes_a_result_takes_overwrite():
    assert set(OPTIONS["--out"]) <= set(OPTIONS["--overwrite"])


def test_whatever_names_a_table_takes_every_reading_option():
    readers = {
        name
        for name, command in COMMANDS.items()
        for parameter in command.params
        if any(word in (parameter.metavar or "") for word in ("TABLE", "NOTES"))
    }
    for field in ReadOptions.model_fields:
        option = "--column" if field == "columns" else f"--{field.replace('_', '-')}"
        assert readers <= set(OPTIONS[option])


def test_help_gives_each_command_a_whole_sentence_and_the_exit_statuses(cli):
    listed = cli("--help").out.partition("Commands:")[2]
    assert "..." not in listed and "Exit status" in listed


@pytest.mark.parametrize(
    "command",
    [
        "run notes.csv --out out --jobs 1",
        "rules check core notes.csv",
        "score gold.csv --notes notes.csv",
        "annotations export notes.csv --out out",
        "annotations convert gold.csv --notes notes.csv --to table --out out",
    ],
)
def test_a_note_that_cannot_be_read_gives_status_1(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("note_id,note_time,text\na,2024-03-01,Pus.\nb,never,Pus.\n")
    (tmp_path / "gold.csv").write_text("note_id,label\na,positive\n")
    done = cli(*command.split())
    assert done.status == 1 and done.out
    assert "1 of the notes could not be read" in done.err and "row 3" in done.err


def test_so_does_a_note_that_a_run_could_not_read(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("note_id,note_time,REPORT\na,2024-03-01,Pus.\nb,never,Pus.\n")
    (tmp_path / "one.csv").write_text("note_id,label,BODY_2\na,positive,Pus.\n")
    (tmp_path / "both.csv").write_text("note_id,label\na,positive\nb,negative\n")
    cli("run", "notes.csv", "--out", "run", "--jobs", 1, "--column", "text=REPORT")
    assert cli("score", "one.csv", "run").status == 0
    assert cli("score", "both.csv", "run").status == 1
    assert cli("annotations", "export", "run", "--out", "all").status == 1
    part = ["--notes", "one.csv", "--column", "text=BODY_2"]
    assert cli("annotations", "export", "run", "--out", "part", *part).status == 0
    assert cli("score", "one.csv", "run", *part).err == ""


@pytest.mark.slow
def test_labels_are_read_with_the_reading_options(cli, tmp_path):
    ids = [f"e{number}" for number in range(60)]
    pd.DataFrame({"episode_id": ids, "age": [30, 50, 70] * 20}).to_csv(tmp_path / "t.csv", index=False)
    pd.DataFrame({"episode_id": ids, "verdict": [0, 1] * 30}).to_csv(tmp_path / "l.csv", index=False)
    labels = ["--labels", tmp_path / "l.csv", "--column", "label=verdict"]
    done = cli(
        "evaluate", tmp_path / "t.csv", *labels, "--model", "logistic", "--jobs", 1, "--out", tmp_path / "o"
    )
    assert done.status == 0, done.err
    assert pd.read_csv(tmp_path / "o/metrics.csv")["positives"].tolist() == [30]
