import doctest
import os
import sys

import pandas as pd
import pytest

import chartsift
from chartsift import run_spark
from chartsift.errors import ChartsiftError
from chartsift.rules.loading import pack_from_yaml

pytestmark = [pytest.mark.spark, pytest.mark.slow, pytest.mark.filterwarnings("ignore:::pyspark.*")]


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    import pyspark

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_HOME", os.path.dirname(pyspark.__file__))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        patch.setenv("SPARK_WORKER_DIR", str(tmp_path_factory.mktemp("executors")))
        session = (
            pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", "3")
            .config("spark.sql.session.timeZone", "America/Denver")
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "50")
            .getOrCreate()
        )
        yield session
        session.stop()


def in_order(frame):
    return (
        frame.astype(object)
        .where(frame.notna(), None)
        .astype(str)
        .sort_values(list(frame), ignore_index=True)
    )


def test_separate_executors_give_the_tables_of_a_local_run(spark, cohort):
    notes, operations = cohort(300)
    notes.loc[5, "text"] = " "
    notes.loc[290, "note_id"] = notes.loc[3, "note_id"]
    notes = notes.rename(columns={"text": "NOTE_TEXT", "patient_id": "person_id"})
    operations["patient_id"] = operations["patient_id"].astype(int)
    with pytest.warns(UserWarning, match="2 of the notes"):
        local = chartsift.run(notes, operations=operations)

    spread = run_spark(spark.createDataFrame(notes), operations=spark.createDataFrame(operations))

    assert len(local.passages) and len(local.unattributed)
    assert dict(spread.episodes.dtypes)["patient_id"] == "bigint"
    assert {"positive", "negative"} <= set(local.episodes["label"])
    for name in ("mentions", "documents", "episodes", "passages", "unattributed"):
        pd.testing.assert_frame_equal(
            in_order(getattr(spread, name).toPandas()), in_order(getattr(local, name))
        )
    errors = spread.errors.toPandas().sort_values("note_id")
    assert errors["note_id"].tolist() == ["000003", "000005"]
    assert ["duplicate" in errors["error"].iloc[0], "missing" in errors["error"].iloc[1]] == [True, True]


def test_the_example_in_the_docstring_runs(spark):
    [example] = doctest.DocTestFinder().find(run_spark, globs={"spark": spark})
    assert tuple(doctest.DocTestRunner().run(example)) == (0, 3)


def test_further_tables_pass_through_the_driver(spark):
    notes = pd.DataFrame({"note_id": ["1"], "patient_id": "007", "note_time": "2024-03-08", "text": "Pus."})
    operations = pd.DataFrame({"id": ["1"], "patient_id": 7, "date": "2024-03-01", "Category": "KPRO"})
    cultures = pd.DataFrame(
        {"patient_id": [7], "time": "2024-03-08", "specimen": "Wound", "organism": "MRSA"}
    )
    local = chartsift.run(notes, "ssi-nhsn", operations, tables={"cultures": cultures})
    tables = {"cultures": spark.createDataFrame(cultures)}
    spread = run_spark(spark.createDataFrame(notes), "ssi-nhsn", operations, tables=tables)
    pd.testing.assert_frame_equal(in_order(spread.episodes.toPandas()), in_order(local.episodes))
    [row] = spread.evidence.filter("source = 'cultures'").collect()
    assert (row.patient_id, row.concept, row.attributes) == ("007", "cultures.wound", {"organism": "MRSA"})


def test_executors_receive_a_dictionary(spark, tmp_path):
    (tmp_path / "terms.csv").write_text("term,code,concept_id\npus,A,1\npus,B,2")
    (tmp_path / "rules.yaml").write_text("concepts: {problem: {dictionary: terms.csv}}")
    pack = chartsift.load_pack(tmp_path / "rules.yaml")
    (tmp_path / "terms.csv").unlink()
    found = run_spark(spark.createDataFrame([(1, "Pus.")], ["note_id", "text"]), pack).mentions.collect()
    assert sorted((row.code, row.concept_id) for row in found) == [("A", 1), ("B", 2)]


def test_without_operations_and_with_missing_columns(spark):
    result = run_spark(spark.createDataFrame([(1, "Pus from the incision.")], ["note_id", "text"]))
    assert [(row.note_id, row.label) for row in result.documents.collect()] == [(1, "positive")]
    assert result.episodes.count() == result.passages.count() == result.unattributed.count() == 0
    with pytest.raises(ChartsiftError, match='no column "note_id"'):
        run_spark(spark.createDataFrame([("Fine.",)], ["text"]))


def test_markup_is_converted_and_the_latest_version_read(spark):
    texts = {1: "Pus from the incision.", 2: "Wound infection.", 3: "<p>No&nbsp;wound infection.</p>"}
    rows = [(str(note), version, text) for version, text in texts.items() for note in range(120)]
    result = run_spark(spark.createDataFrame(pd.DataFrame(rows, columns=["note_id", "version", "text"])))
    assert result.documents.toPandas()["label"].tolist() == ["negative"] * 120
    assert result.errors.count() == 0


def test_executors_see_attributes_and_the_type_of_a_note(spark):
    pack = pack_from_yaml("""
        extends: [core]
        note_types: {scan: [ct]}
        attributes: {side: {left: [left], right: [right]}}
        concepts: {pus: {terms: [pus], takes: [side]}}
        documents: {seen: {cases: [{label: positive, all: [pus with side=left, note_type.scan]}]}}
    """)
    notes = pd.DataFrame({"note_id": ["1", "2"], "text": "Pus on the left.", "note_type": ["CT", "Ward"]})
    result = run_spark(spark.createDataFrame(notes), pack)
    assert in_order(result.documents.toPandas())["label"].tolist() == ["positive", "negative"]
    assert result.mentions.toPandas()["side"].tolist() == ["left", "left"]


def test_a_stage_travels_to_the_executors(spark, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def stage(notes):\n    for note in notes:\n        note.add(0, 4, 'pus')"
    )
    notes = spark.createDataFrame([("1", "Gunk from the incision.")], ["note_id", "text"])
    [document] = run_spark(notes, stages=[tmp_path / "mine.py"]).documents.collect()
    assert document["label"] == "positive"


def test_a_name_for_a_column_that_is_not_read_is_refused(spark):
    notes = spark.createDataFrame([(1, "Pus.", "op")], ["note_id", "text", "kind"])
    with pytest.raises(ChartsiftError, match='no column "note_typ" is read'):
        chartsift.run_spark(notes, options=chartsift.ReadOptions(columns={"note_typ": "kind"}))
