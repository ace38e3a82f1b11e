import re
import textwrap
from pkgutil import resolve_name

import pandas as pd
import pytest

import chartsift
from chartsift.ml.study.parts import StudyPart
from chartsift.ml.study.schema import KINDS

IMAGING = "patient_id,time,name\np1,2024-03-05,CT chest"


def test_mistakes_are_reported_together_with_file_and_line(cli, write_study, tmp_path):
    mistakes = """\
        episodes:
          window: {from: 9d, through: 3d}
        features:
          scans: {kind: imagin}
          drugs: {tabel: drugs}
        protocl: {}
        """
    result = cli("features", write_study(textwrap.dedent(mistakes)), "--out", tmp_path / "out")
    assert result.status == 2
    for line, words in [
        (6, "ends"),
        (8, 'did you mean "imaging"'),
        (9, 'did you mean "table"'),
        (10, "protocol"),
    ]:
        assert re.search(rf"study.yaml:{line}: .*{words}", result.err)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("  lab: labs.csv", 'study.yaml:5: nothing reads a table "lab"; did you mean "labs"'),
        ("  labs: {file: l.csv, columns: {valu: X}}", 'labs have no column "valu"; did you mean "value"'),
        ("features: {mine: {kind: drugs}}", '"mine" reads the table "drugs"; add it'),
        ("feature_sets: {MINE: [reoperatio]}", 'did you mean "reoperation"'),
        ("feature_sets: {KW: remove}", 'no extended study has "KW" to remove'),
        ("models: [logistik]", 'unknown model "logistik"'),
        ("protocol: {baseline: NONE}", 'unknown feature set "NONE"'),
        ("format: 3", "upgrade chartsift"),
        ("groupings: lost.yaml", "lost.yaml: cannot be read"),
    ],
)
def test_a_study_whose_parts_disagree_is_refused(write_study, more, message):
    with pytest.raises(chartsift.ChartsiftError, match=re.escape(message)):
        chartsift.load_study(write_study(more))


def test_a_study_extends_another_in_another_folder(write_study, tmp_path):
    write_study(imaging=IMAGING, folder=tmp_path / "base")
    (tmp_path / "mine.yaml").write_text("extends: base/study.yaml\nepisodes: {window: {from: 5d}}")
    assert chartsift.features(tmp_path / "base")["imaging_ct"].tolist() == [1, 0]
    assert chartsift.features(tmp_path / "mine.yaml")["imaging_ct"].tolist() == [0, 0]


def test_a_cohort_can_be_chosen_by_the_time_of_the_operation(write_study):
    study = write_study(
        "episodes: {keep: {operation_time: '2024-*'}}",
        operations="operation_id,patient_id,operation_time\no1,p1,2023-12-30\no2,p2,2024-01-02",
    )
    assert chartsift.features(study)["operation_id"].tolist() == ["o2"]


def test_exclusions_labels_and_open_windows(write_study):
    study = write_study(
        "episodes: {exclude_death_within: 30d, keep: {service: general}}",
        operations="""
            operation_id,patient_id,operation_time,service
            01,007,2024-01-01,General
            02,008,2024-01-01,General
            03,009,2024-01-01,Urology
            04,010,2024-02-20,General
            """,
        patients="patient_id,dod\n7,2024-02-01\n8,2024-01-31",
        labels="operation_id,label\n1,yes",
        imaging="patient_id,time,name\n7,2024-01-05,CT\n7,2024-03-01,CT\n7,2999-01-01,CT",
    )
    dataset = chartsift.build_dataset(study)
    assert dataset.flow == [
        ("Operations", 4),
        ("After excluding 1: service is not general", 3),
        ("After excluding 1: death within 30d", 2),
    ]
    table = dataset.table[["operation_id", "label", "imaging_ct", "window_open"]]
    assert table.to_numpy().tolist() == [["01", 1, 1, False], ["04", pd.NA, 0, True]]


def test_tables_that_would_give_only_zeros_are_refused(write_study):
    many = "patient_id,operation_time\n" + "\n".join(f"mrn{number},2024-03-01" for number in range(30))
    with pytest.raises(
        chartsift.ChartsiftError, match=r"imaging\.csv: no dated row is of any of the cohort's 30"
    ):
        chartsift.features(write_study(operations=many, imaging=IMAGING))
    with pytest.raises(chartsift.ChartsiftError, match=r"imaging\.csv: the filters remove every row"):
        chartsift.features(write_study(imaging=IMAGING, options={"imaging": "keep: {name: MRI}"}))
    with pytest.raises(chartsift.ChartsiftError, match=r'imaging\.csv: no column "name" or "code"'):
        chartsift.features(write_study(imaging=IMAGING.replace("name", "what")))


def test_features_exports_a_table_with_its_dictionary(cli, write_study, tmp_path):
    study, out = write_study(imaging=IMAGING + "\np1,2024-03-05,=Tarot"), tmp_path / "out"
    assert (
        '1 row in no group of imaging: "=Tarot"'
        in cli("features", study, "--out", out, "--format", "csv").out
    )
    table, dictionary = (pd.read_csv(out / f"{name}.csv") for name in ("features", "dictionary"))
    assert table["imaging_ct_chest"].tolist() == [1, 0]
    assert (
        dictionary["feature"].tolist() == table.columns[table.columns.get_loc("window_open") + 1 :].tolist()
    )
    assert dictionary["description"].notna().all()
    assert pd.read_csv(out / "unmapped.csv")["rows"].tolist() == [1]
    assert "--overwrite" in cli("features", study, "--out", out).err


def test_init_writes_files_that_hold_with_and_without_their_examples(cli, tmp_path):
    assert cli("init", tmp_path).status == 0
    assert list(chartsift.load_study(tmp_path).feature_sets)[14:] == ["TIMING"]
    assert ".yaml: already exists" in cli("init", tmp_path).err
    (tmp_path / "drug-classes.csv").write_text("group,name\nstatins,atorvastatin\n")
    for path in tmp_path.glob("*.yaml"):
        path.write_text(re.sub(r"(?m)^( +)# ", r"\1", path.read_text()))
    study = chartsift.load_study(tmp_path)
    assert {"statins", "immunosuppressants"} <= set(study.groups.drugs)
    assert study.protocol.holdout.since.year == 2024
    assert cli("rules", "check", tmp_path / "site.yaml").status == 0


def test_windows_past_the_end_of_a_lagging_extract_are_open(write_study):
    days = pd.date_range("2024-01-01", periods=100)

    def rows(count, delay=0, **columns):
        times = days[:count] + pd.Timedelta(days=delay)
        return pd.DataFrame({"patient_id": range(count), "date": times, **columns}).to_csv(index=False)

    def build(labs):
        tables = {
            "operations": rows(100),
            "encounters": rows(100, 30, type="Outpatient"),
            "imaging": rows(1, 3, name="CT chest"),  # rare, so its early end says nothing
            "labs": rows(labs, 3, name="CRP", value=9),
        }
        return chartsift.build_dataset(chartsift.load_study(write_study(**tables)))

    assert not build(100).table["window_open"].any()
    lagging = build(60)
    assert lagging.table["window_open"].sum() == 67
    assert [own for own in lagging.remarks if "ends on" in own] == [
        "labs: ends on 2024-03-03, before the other data; later windows count as open."
    ]


def test_faults_in_settings_and_in_names_come_in_one_pass(tmp_path):
    path = tmp_path / "study.yaml"
    path.write_text("extends: ssi\ntables: {operations: o.csv, lab: l.csv}\nmodels: [svn]\n")
    with pytest.raises(chartsift.ChartsiftError) as error:
        chartsift.load_study(path)
    assert 'did you mean "svm"' in str(error.value)
    assert 'did you mean "labs"' in str(error.value)


def test_a_bad_value_stops_a_study_only_in_a_row_that_the_filters_keep(write_study):
    imaging = "patient_id,time,name,status\np1,2024-03-05,CT chest,done\np2,TBD,CT chest,cancelled"
    dataset = chartsift.build_dataset(
        chartsift.load_study(write_study(imaging=imaging, options={"imaging": "keep: {status: done}"}))
    )
    assert "imaging: 1 of 2 rows removed, as status is not done." in dataset.remarks
    with pytest.raises(chartsift.ChartsiftError, match='row 3: "time"'):
        chartsift.features(write_study(imaging=imaging, options={"imaging": "drop: {status: draft}"}))


def test_an_operation_with_two_different_labels_is_refused(write_study):
    with pytest.raises(
        chartsift.ChartsiftError, match=r"labels\.csv: labelled both positive and negative: o1;"
    ):
        chartsift.features(write_study(labels="operation_id,label\no1,1\no1,0\no2,1\no2,yes"))


def test_every_kind_names_a_part():
    for path in (path for kinds in KINDS.values() for path in kinds.values()):
        assert issubclass(resolve_name(f"chartsift.ml.{path}"), StudyPart)
