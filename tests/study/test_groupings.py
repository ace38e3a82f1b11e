"""What the shipped groupings make of organisms, routes, units and codes as record systems write them."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chartsift
from chartsift.ehr.groupings import load_groupings

GROUPINGS = load_groupings()
AUREUS, OTHER_STAPH = "staphylococcus_aureus", "coagulase_negative_staphylococci"
COLI, ENTERIC, GRAM_NEGATIVE = "escherichia_coli", "other_enteric_rods", "other_gram_negatives"
GROWTH = {
    "Staphylococcus aureus, mecA negative": AUREUS,
    "Staphylococcus aureus (MRSA negative)": AUREUS,
    "Staph. aureus MRSA PCR negative": AUREUS,
    "Staph aureus, not MRSA": AUREUS,
    "Staph aureus, MRSA: negative": AUREUS,
    "S. aureus - negative for inducible clindamycin resistance": AUREUS,
    "S. aureus, some new gene not detected": AUREUS,
    "No MRSA, MSSA isolated": AUREUS,
    "Normal skin flora with heavy growth of Staph aureus": AUREUS,
    "STAPHYLOCOCCUS, COAGULASE NEGATIVE": OTHER_STAPH,
    "Coagulase-negative staphylococci, mecA not detected": OTHER_STAPH,
    "Staphylococcus hominis": OTHER_STAPH,
    "S. haemolyticus": OTHER_STAPH,
    "Enterococcus faecium, vanA/vanB not detected": "enterococci",
    "E. faecalis (VRE negative), streptomycin resistant": "enterococci",
    "E. coli, ESBL: negative": COLI,
    "E. coli, MIC pending": COLI,
    "E. coli. No anaerobes isolated.": COLI,
    "E. coli, no growth of anaerobes": COLI,
    "No anaerobes, heavy growth of E. coli and no yeast": COLI,
    "Anaerobic bottle: E. coli": COLI,
    "Klebsiella pneumoniae KPC and NDM not detected": ENTERIC,
    "Proteus mirabilis; no Staph aureus": ENTERIC,
    "Acinetobacter haemolyticus": GRAM_NEGATIVE,
    "Haemophilus haemolyticus": GRAM_NEGATIVE,
    "Alcaligenes faecalis": GRAM_NEGATIVE,
    "Oxidase negative gram-negative rods": GRAM_NEGATIVE,
    "NON-FERMENTER, NOT PSEUDOMONAS AERUGINOSA": GRAM_NEGATIVE,
    "YEAST, PRESUMPTIVELY NOT C. ALBICANS": "fungi",
}
UNGROUPED = [
    "Mycoplasma hominis",
    "Dientamoeba fragilis",
    "Streptomyces species",
    "Brevibacterium epidermidis",
    "Staphylococcus species, not aureus",
    "Corynebacterium striatum; no anaerobes",
    "Leclercia adecarboxylata, ESBL negative",
    "Leclercia adecarboxylata, ESBL: negative",
]
NO_GROWTH = [
    "No growth at 5 days, final report",
    "MRSA negative",
    "MRSA: not detected",
    "MRSA negative. Final report.",
    "ESBL negative",
    "Screen for CRE: negative",
    "Negative for ESBL-producing E. coli",
    "Methicillin-resistant Staphylococcus aureus (MRSA) not detected",
    "No methicillin resistant Staph. aureus isolated",
    "Strep. pyogenes not isolated",
    "No Salmonella, Shigella or Campylobacter isolated",
    "Salmonella, Shigella and Campylobacter not isolated",
    "No gram negative rods",
    "No coagulase negative staphylococci",
    "C. difficile toxin negative",
    "Fungal culture: no growth at 4 weeks",
    "Anaerobic culture. No growth.",
    "Mixed normal flora",
    "Normal vaginal flora",
    "Pending",
    "CANCELLED",
]


@pytest.mark.parametrize(
    ("result", "groups"),
    [
        *((result, [group]) for result, group in GROWTH.items()),
        *((result, []) for result in UNGROUPED),
        *((result, ["ignored"]) for result in NO_GROWTH),
    ],
)
def test_a_culture_counts_what_grew_and_not_what_is_denied(result, groups):
    assert GROUPINGS.match("organisms", result) == groups
    assert GROUPINGS.match("organisms", result.upper()) == groups


@given(st.sampled_from(sorted(GROWTH)), st.sampled_from(NO_GROWTH), st.booleans())
def test_a_denial_in_another_sentence_changes_nothing(grown, denied, denial_first):
    result = "; ".join([denied, grown] if denial_first else [grown, denied])
    assert GROUPINGS.match("organisms", result) == [GROWTH[grown]]


def test_a_site_adds_a_trait_and_a_spelling_of_a_unit(write_study, tmp_path):
    (tmp_path / "site.yaml").write_text(
        "culture_wording: {traits: {add: [xyz]}}\nunit_words: {10^3: {add: [tusen]}}"
    )
    study = write_study(
        "groupings: site.yaml",
        cultures="patient_id,time,specimen,organism\np1,2024-03-09,Wound,E. coli XYZ negative",
        labs="patient_id,time,name,value,unit\np1,2024-03-09,WBC,9,tusen/uL",
    )
    row = chartsift.features(study).iloc[0]
    assert row[["cultures_wound_positive", "cultures_escherichia_coli", "labs_wbc_max"]].tolist() == [1, 1, 9]


@pytest.mark.parametrize(
    "route", ["OU", "OS", "od", "O.U.", "AU", "AD", "Intravitreal", "NEB", "Inhalation", "NU", "TOP", "PV"]
)
def test_a_local_route_is_not_systemic(route):
    assert GROUPINGS.match("drugs", "Tobramycin", None, route) == ["ignored"]


@pytest.mark.parametrize(
    ("name", "route", "is_systemic"),
    [
        ("Ciprofloxacin", "per os", True),
        ("Doxycycline 100 mg OD", "PO", True),
        ("Cephalexin as directed", None, True),
        ("Amoxicillin oral drops", "NG", True),
        ("Ceftriaxone", "sub-cutaneous", True),
        ("Moxifloxacin 0.5% 1 drop OS", None, False),
        ("Ofloxacin OU", None, False),
    ],
)
def test_short_words_are_routes_only_where_they_mean_one(name, route, is_systemic):
    assert (GROUPINGS.match("drugs", name, None, route) != ["ignored"]) == is_systemic


def test_units_and_codes_of_measurements(write_study):
    thousands = [
        "x10(3)/mcL",
        "Thousand/uL",
        "K/cumm",
        "10*3/uL",
        "x10E3/uL",
        "thou/cu mm",
        "10^3/mm³",
        "K/mm3",
    ]
    thousands += ["x 10^9/L", "10(9)/L", "1000/µL", "10*3{cells}/uL", "x10^3 cells/uL", "K per microliter"]
    cases = [
        *(("WBC", "", 9, unit, "wbc", 9) for unit in thousands),
        *(("WBC", "", 9000, unit, "wbc", 9) for unit in ("cells/cumm", "#/uL", "cells/uL", "/mm3")),
        *(("INR", "", 2, unit, "inr", 2) for unit in ("{INR}", "INR", "{ratio}")),
        *(
            ("Pulse", "", 80, unit, "heart_rate", 80)
            for unit in ("beats/minute", "{beats}/min", "per minute")
        ),
        ("RR", "", 18, "Breaths per minute", "respiratory_rate", 18),
        ("Hgb", "", 120, "gm/liter", "hemoglobin", 12),
        ("Glucose", "", 90, "mg%", "glucose", 90),
        ("Temp", "", 100.4, "[degF]", "temperature", 38),
        ("WBC", "", 9, "10*6/uL", "wbc", None),
        ("WBC", "", 9, "{INR}", "wbc", None),
        ("", "26508-2", 12, "percent", "bands", 12),
        ("", "30522-7", 3, "mg/L", "crp", 3),
        ("", "38483-4", 1, "mg/dL", "creatinine", 1),
        ("", "76534-7", 120, "mm[Hg]", "systolic_pressure", 120),
        ("", "76535-4", 80, "mm[Hg]", "diastolic_pressure", 80),
        ("", "76536-2", 93, "Torr", "mean_pressure", 93),
    ]
    rows = pd.DataFrame(cases, columns=["name", "code", "value", "unit", "group", "expected"])
    rows = rows.assign(patient_id=[f"p{number:02}" for number in rows.index], time="2024-03-09")
    operations = rows[["patient_id"]].assign(operation_time="2024-03-01")
    labs = rows.drop(columns=["group", "expected"])
    study = write_study(operations=operations.to_csv(index=False), labs=labs.to_csv(index=False))
    table = chartsift.features(study).set_index("patient_id")
    found = [table.loc[row.patient_id, f"labs_{row.group}_max"] for row in rows.itertuples()]
    assert found == pytest.approx(rows["expected"].tolist(), abs=1e-4, nan_ok=True)


def test_every_loinc_code_has_its_check_digit():
    for code in (code for measure in GROUPINGS.measurements.values() for code in measure.codes):
        digits = [int(digit) for digit in reversed(code.replace("-", ""))]
        assert (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0, code


@pytest.mark.parametrize(
    ("tenth", "ninth", "groups"),
    [
        ("T87.43", "997.62", ["surgical_infection"]),
        ("K95.01", "539.01", ["surgical_infection"]),
        ("K95.81", "539.81", ["surgical_infection"]),
        ("T83.61XA", "996.65", ["surgical_infection"]),
        ("T84.53XA", "996.66", ["surgical_infection"]),
        ("O86.01", "674.34", ["surgical_infection"]),
        ("T83.511A", "996.64", []),
        ("T80.211A", "999.32", []),
    ],
)
def test_twin_diagnoses_count_alike(tenth, ninth, groups):
    assert GROUPINGS.match("diagnoses", None, tenth) == GROUPINGS.match("diagnoses", None, ninth) == groups


def test_the_mimic_preset_keeps_twin_procedures_alike(tmp_path):
    kept = ["741", "10D00Z1", "6859", "0UT97ZZ", "6851", "0UT9FZZ", "6029", "0VB08ZZ", "282", "0CTPXZZ"]
    kept += ["7915", "0QS636Z", "8107", "XRGB092", "6662", "10T24ZZ"]
    dropped = ["7359", "10E0XZZ", "7271", "10D07Z6", "4516", "0DB68ZX", "3893", "02HV33Z"]
    rows = pd.DataFrame({"icd_code": kept + dropped, "chartdate": "2150-01-01"})
    rows = rows.assign(subject_id=rows["icd_code"], icd_version=9 + (rows["icd_code"].str.len() == 7))
    (tmp_path / "hosp").mkdir()
    rows.to_csv(tmp_path / "hosp/procedures_icd.csv", index=False)
    titles = rows[["icd_code", "icd_version"]].assign(long_title="a procedure")
    titles.to_csv(tmp_path / "hosp/d_icd_procedures.csv", index=False)
    (tmp_path / "study.yaml").write_text("extends: [ssi, mimic-iv]")
    operations = chartsift.load_study(tmp_path / "study.yaml").open_tables()["operations"]
    assert [code for rows in operations.batches() for code in rows["patient_id"].to_pylist()] == kept


@pytest.mark.parametrize(
    ("kind", "concept", "names"),
    [
        ("drugs", "antibiotic", ["cefotetan", "Zyvox", "vanc", "co-amoxiclav", "TMP-SMX", "Macrodantin"]),
        ("organisms", "organism", ["Providencia", "Finegoldia", "Burkholderia", "S. hominis", "C. acnes"]),
    ],
)
def test_notes_and_tables_know_the_same_names(kind, concept, names):
    notes = pd.DataFrame({"note_id": names, "text": [f"Wound infection, {name}." for name in names]})
    mentions = chartsift.run(notes, rules="hai").mentions
    assert set(mentions.loc[mentions["concept"] == concept, "note_id"]) == set(names)
    assert all(GROUPINGS.match(kind, name) not in ([], ["ignored"]) for name in names)


def test_a_site_removes_one_shared_name_from_a_group(tmp_path):
    (tmp_path / "site.yaml").write_text("drugs: {glycopeptides: {remove: {terms: [vanco]}}}")
    groupings = load_groupings([tmp_path / "site.yaml"])
    assert [groupings.match("drugs", name) for name in ("vanco", "vancomycin")] == [[], ["glycopeptides"]]
