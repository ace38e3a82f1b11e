from datetime import datetime, timedelta

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import chartsift
from chartsift.surveillance.review.timeline import study_timeline


def first(study, prefix):
    """The first operation's features of one block that are neither zero nor missing."""
    row = chartsift.features(study).filter(regex=f"^{prefix}_").iloc[0]
    return {name.removeprefix(f"{prefix}_"): value for name, value in row.dropna().items() if value}


def operations(count):
    rows = (f"o{number:02},p{number},2024-03-01" for number in range(count))
    return "\n".join(["operation_id,patient_id,operation_time", *rows])


def test_icd_9_and_10_share_one_vocabulary(write_study):
    expected = {
        "T81.41XA,": "INJ037",
        "t8141xa,10": "INJ037",
        "T81.4,": "INJ037",
        "998.59,": "INJ037",
        "99859,ICD-9-CM": "INJ037",
        "38.9,": "INF002",  # 038.9, after a spreadsheet
        "A41.9,": "INF002",
        "E878.8,": "EXT025",
        "E87.8,": "END011",
        "E8881,10": "END016",
        "E8881,": None,  # a different condition in each version
        "nonsense,": None,
    }
    rows = (f"p{number},2024-03-09,{code}" for number, code in enumerate(expected))
    study = write_study(
        operations=operations(len(expected)), diagnoses="\n".join(["patient_id,date,code,version", *rows])
    )
    table = chartsift.features(study)
    flags = table.filter(regex="^diagnoses_[A-Z]")
    assert [row.idxmax()[10:] if row.any() else None for _, row in flags.iterrows()] == [*expected.values()]
    assert table["diagnoses_surgical_infection"].tolist() == [1] * 5 + [0] * 7
    assert any(
        "2 rows with a code that has no AHRQ" in remark and "nonsense" in remark
        for remark in table.attrs["remarks"]
    )


def test_drug_days_count_each_calendar_day_of_the_window_once(write_study):
    drugs = """
        patient_id,start_time,stop_time,drug,rxnorm,route
        p1,2024-03-01 09:00,2024-03-04 06:00,CeFAZolin 2 g,,IV
        p1,2024-03-04 20:00,,Keflex,,PO
        p1,2024-03-30 08:00,2024-04-10 08:00,,11124,IV
        p1,2024-03-10 08:00,2024-03-11 08:00,Amoxicillin-Clavulanate,,PO
        p1,2024-03-10 08:00,2024-03-20 08:00,Ciprofloxacin 0.3%,,BOTH EYES
        p1,2024-03-15 08:00,2024-03-12 08:00,Meropenem,,IV
        p2,2024-03-01 09:00,2024-03-09 08:00,Zosyn,,IV
        """
    study = write_study(drugs=drugs)
    assert first(study, "drugs") == {
        "early_cephalosporins_days": 2,
        "glycopeptides_days": 2,
        "penicillin_combinations_days": 2,
        "any_antibiotic_days": 6,
    }
    table = chartsift.features(study)
    assert table[["restart_any", "restart_day"]].to_numpy().tolist() == [[1, 9], [0, 31]]
    assert "drugs: left out 1 row ending on a day before the start." in table.attrs["remarks"]


def test_results_are_read_in_any_unit_or_reported(write_study):
    cases = [
        ("CRP,<0.5,mg/dL", "crp", 5),
        ("C-Reactive Protein,> 300,mg/L", "crp", 300),
        ('"Creatinine, serum",88.4,µmol/L', "creatinine", 1),
        ("Creatinine,1.4 mg/dL H,", "creatinine", 1.4),
        ('WBC count,"12,500",/uL', "wbc", 12.5),
        ("Platelets,1\u00a0250.5,K/uL", "platelets", 1250.5),
        ("ＣＲＰ,１２,mg/L", "crp", 12),
        ("Leukocytes,9.1,x10E9/L", "wbc", 9.1),
        ("Temp,100.4,°F", "temperature", 38),
        ("Temp,100.4,", "temperature", 38),
        ("Blood pressure,120/80,mm Hg", "diastolic_pressure", 80),
        ("Blood pressure,120/80,mm Hg", "systolic_pressure", 120),
        ("Hemoglobin A1c,7,%", "wbc", None),
        ('"Creatinine, urine",20,mg/dL', "creatinine", None),
        ("WBC,9,furlongs", "wbc", None),
        ("WBC,see note by Dr Secret,K/uL", "wbc", None),
        ("WBC,5-10,K/uL", "wbc", None),
        ("WBC,9,10³/µL", "wbc", 9),
        ("Platelets,10³,K/uL", "platelets", None),
        ("Temp,380,C", "temperature", None),
    ]
    rows = (f"p{number},2024-03-09,{row}" for number, (row, _, _) in enumerate(cases))
    table = chartsift.features(
        write_study(
            operations=operations(len(cases)), labs="\n".join(["patient_id,time,name,value,unit", *rows])
        )
    )
    found = [table[f"labs_{group}_max"][number] for number, (_, group, _) in enumerate(cases)]
    assert found == pytest.approx([float(value or "nan") for _, _, value in cases], abs=1e-4, nan_ok=True)
    remarks = "\n".join(table.attrs["remarks"])
    for reported in (
        '"Hemoglobin A1c"',
        '"wbc in furlongs"',
        "3 rows left out for words",
        "1 row left out for an implausible",
    ):
        assert reported in remarks
    assert "Secret" not in remarks


def test_decimal_commas_are_settled_by_other_results_or_refused(write_study):
    header = "patient_id;time;name;value\np1;2024-03-09;Platelets;1.250"
    assert first(write_study(labs=f"{header}\np1;2024-03-09;WBC;7,5"), "labs")["platelets_max"] == 1250
    assert (
        first(write_study(labs=header, options={"labs": "decimal: comma"}), "labs")["platelets_max"] == 1250
    )
    with pytest.raises(chartsift.ChartsiftError, match='"1,250" may part thousands or decimals'):
        chartsift.features(write_study(labs=header.replace("1.250", "1,250")))


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["p1", "p2"]), st.integers(-2, 32), st.sampled_from([0, 1439]), st.integers(1, 40)
        ),
        min_size=12,
    )
)
def test_summaries_equal_a_plain_calculation_over_days_2_to_30(write_study, results):
    labs = pd.DataFrame(results, columns=["patient_id", "day", "minute", "value"]).assign(name="WBC")
    labs["time"] = [
        datetime(2024, 3, 1) + timedelta(days=day, minutes=minute) for _, day, minute, _ in results
    ]
    table = chartsift.features(write_study(labs="unused"), tables={"labs": labs}).set_index("patient_id")
    expected = labs[labs["day"].between(2, 30)].groupby("patient_id")["value"].agg(["min", "median", "max"])
    found = table[["labs_wbc_min", "labs_wbc_median", "labs_wbc_max"]].dropna()
    assert found.to_numpy().tolist() == expected.to_numpy().tolist()


def test_wide_vitals_and_early_against_late(write_study):
    vitals = """
        patient_id,time,Temp,Pulse
        p1,2024-03-02 08:00,37.9,101
        p1,2024-03-08 08:00,38.9,
        p2,2024-03-02 08:00,38.9,90
        """
    table = chartsift.features(write_study(vitals=vitals, options={"vitals": "wide: [Temp, Pulse]"}))
    assert table["vital_trend_temperature_change"][0] == pytest.approx(1)
    assert table["vital_trend_temperature_rose"].tolist() == [1, 0]
    assert table["vital_trend_heart_rate_early"].tolist() == [101, 90]


CULTURES = """
    patient_id,time,specimen,organism
    p1,2024-03-09,Wound swab,"STAPHYLOCOCCUS, COAGULASE NEGATIVE"
    p1,2024-03-09,Blood culture,No growth at 5 days
    p1,2024-03-09,Urine,
    p1,2024-03-09,MRSA screen,MRSA
    p1,2024-03-01,Peritoneal fluid,E. coli
    """
IMAGING = """
    patient_id,time,name
    p1,2024-03-05,CT ABD/PELVIS W CONTRAST
    p1,2024-03-06,CT chest
    p1,2024-04-01,CT chest
    """


def test_cultures_and_imaging(write_study):
    study = write_study(cultures=CULTURES, imaging=IMAGING)
    flags = [
        "wound_taken",
        "wound_positive",
        "blood_taken",
        "urine_taken",
        "coagulase_negative_staphylococci",
    ]
    assert first(study, "cultures") == dict.fromkeys(flags, 1)
    assert first(study, "imaging") == {"ct": 2, "ct_abdomen_pelvis": 1, "ct_chest": 1}


def test_negative_words_beside_an_organism(write_study):
    rows = ["Urine,E. coli (ESBL negative); no anaerobes", "Wound,No MRSA isolated", "Blood,Pending"]
    study = write_study(
        cultures="\n".join(["patient_id,time,specimen,organism", *(f"p1,2024-03-09,{row}" for row in rows)])
    )
    assert {name for name in first(study, "cultures") if "taken" not in name} == {
        "urine_positive",
        "escherichia_coli",
    }


def test_readmission_and_reoperation_even_when_that_operation_is_excluded(write_study):
    study = write_study(
        "episodes: {drop: {procedure: '*washout*'}}",
        operations="""
            operation_id,patient_id,operation_time,procedure
            o1,p1,2024-03-01 10:00,Colectomy
            o2,p2,2024-03-01 10:00,Colectomy
            o3,p1,2024-03-11 10:00,Wound WASHOUT
            """,
        encounters="""
            patient_id,admit_time,discharge_time,type
            p1,2024-03-01 06:00,2024-03-04 12:00,Inpatient
            p1,2024-03-10 06:00,2024-03-12 12:00,Inpatient
            p1,2024-03-10 02:00,,ED
            p2,2024-03-01 06:00,2024-03-04 12:00,Inpatient
            """,
    )
    assert first(study, "encounters") == {
        "inpatient": 1,
        "emergency": 1,
        "readmission": 1,
        "hospital_days": 5,
    }
    table = chartsift.features(study)
    assert table[["reoperation", "encounters_readmission"]].to_numpy().tolist() == [[1, 1], [0, 0]]


def test_a_site_extends_the_groupings(write_study, tmp_path):
    (tmp_path / "classes.csv").write_text("class,code\nCarbapenems,555\nBeta blockers,777\n")
    (tmp_path / "groups.yaml").write_text(
        "drugs: {glycopeptides: {add: {terms: [housemycin]}}, opioids: remove}\nmaps: {drugs: classes.csv}"
    )
    drugs = "patient_id,time,name,code\n" + "\n".join(
        f"p1,2024-03-09,{drug}" for drug in ("Housemycin,", ",555", ",777", "morphine,")
    )
    days = first(write_study("groupings: groups.yaml", drugs=drugs), "drugs")
    assert set(days) == {
        "glycopeptides_days",
        "carbapenems_days",
        "beta_blockers_days",
        "any_antibiotic_days",
    }


def test_timeline_of_one_patient(write_study):
    drugs = "patient_id,time,name\np1,2024-03-07,Zosyn\np1,2024-03-07,senna\np2,2024-03-07,Ancef"
    timeline = study_timeline(write_study(cultures=CULTURES, imaging=IMAGING, drugs=drugs))
    events = timeline.of("p1")
    assert events["kind"].value_counts().to_dict() == {"culture": 5, "imaging": 3, "antibiotic": 1}
    assert events["time"].is_monotonic_increasing
    assert events[["name", "detail"]].iloc[0].tolist() == ["Peritoneal fluid", "E. coli"]
    assert timeline.of("nobody").empty
    assert timeline.patients == ["p1", "p2"]


def test_results_are_the_same_when_the_table_comes_in_many_parts(write_study, monkeypatch):
    results = ["WBC,9,K/uL", "WBC,<4,K/uL", "CRP,9,mg/dL", "CRP,9,", "WBC,n/a,", "Tarot,9,", "WBC,12,K/uL"]
    rows = [f"p{row % 2 + 1},2024-03-09,{results[row * row % 7]}" for row in range(40)]
    study = write_study(labs="\n".join(["patient_id,time,name,value,unit", *rows]))
    whole = chartsift.features(study)
    monkeypatch.setattr("chartsift.tables.delimited._SAMPLE", 40)
    monkeypatch.setattr("chartsift.tables.delimited.BLOCK_SIZE", 40)
    monkeypatch.setattr("chartsift.ehr.event_store._ROWS_AT_ONCE", 3)
    monkeypatch.setattr("chartsift.ehr.event_store._REMEMBERED", 3)
    in_parts = chartsift.features(study)
    pd.testing.assert_frame_equal(in_parts, whole)
    assert in_parts.attrs == whole.attrs


def test_newer_groupings_are_refused_whatever_file_follows(write_study, tmp_path):
    (tmp_path / "new.yaml").write_text("format: 2")
    (tmp_path / "old.yaml").write_text("format: 1")
    with pytest.raises(chartsift.ChartsiftError, match=r"new\.yaml:1: .*has format 2"):
        chartsift.load_study(write_study("groupings: [new.yaml, old.yaml]"))
