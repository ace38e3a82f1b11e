import random
from pathlib import Path

import pandas as pd
import pytest
import yaml

from chartsift.episodes.procedures import Procedure, describe_operations
from chartsift.errors import ChartsiftError
from chartsift.rules.loading import load_pack, pack_from_yaml
from chartsift.surveillance.review.verdicts import procedure_titles

NAMES = yaml.safe_load(Path(__file__).with_name("procedure_names.yaml").read_text())


def describe(rules="ssi-nhsn", **row):
    [procedure] = describe_operations(load_pack(rules), pd.DataFrame([row]))
    return procedure


@pytest.mark.parametrize("expected", NAMES)
def test_names_as_hospitals_write_them(expected):
    found = describe_operations(load_pack("ssi"), pd.DataFrame({"procedure": NAMES[expected]}))
    told = [
        f"{p.category if p.is_operation else 'none'} {p.side or '-'} {(p.sites or '-')[0]}" for p in found
    ]
    assert dict(zip(NAMES[expected], told, strict=True)) == dict.fromkeys(NAMES[expected], expected)


@pytest.mark.parametrize("name", ["left total knee arthroplasty", "open right inguinal hernia repair"])
def test_the_order_and_case_of_words_do_not_matter(name):
    chance = random.Random(0)
    names = [", ".join(chance.sample(name.upper().split(), len(name.split()))) for _ in range(20)]
    assert set(describe_operations(load_pack("ssi"), pd.DataFrame({"procedure": names}))) == {
        describe(procedure=name)
    }


def test_several_procedures_take_the_first_rank_and_all_the_sites():
    found = describe(procedure="Excision of lesion of neck; cholecystectomy; sigmoid colectomy")
    assert (found.category, found.sites, found.organ_space_site) == ("COLO", ("abdomen", "neck"), "IAB")
    assert found.rank < describe(procedure="small bowel resection").rank < describe(procedure="CHOL").rank


def test_a_donor_incision_is_secondary():
    assert describe(category="CBGB").secondary_sites == ("leg", "arm")


def test_the_columns_overrule_the_name():
    found = describe(procedure="Washout left knee", Category="kpro", Laterality="R")
    assert (found.category, found.side) == ("KPRO", "right")
    assert describe(procedure="Left TKA", side="Bilateral").side is None
    assert describe(procedure="Colectomy", side="right").side is None
    assert describe(procedure="Inguinal hernia repair", category="HER").sites == ("groin", "abdomen")
    assert describe(procedure="ORIF ankle", category="FX").sites == ("leg",)
    assert describe(procedure="Knee replacement", category="OTH").sites == ("knee", "leg")


@pytest.mark.parametrize("other", ["elective", 3, None, True])
def test_columns_that_hold_other_things_do_no_harm(other):
    assert describe(procedure="Left TKA", category=other, side=other) == describe(procedure="Left TKA")


@pytest.mark.parametrize(
    ("code", "category"),
    [
        ("0SRD0J9", "KPRO"),
        (27447.0, "KPRO"),
        ("81.54", "KPRO"),
        ("8154", "KPRO"),
        (1.24, "CRAN"),
        ("74.0", "CSEC"),
        (74.0, "CSEC"),
        ("47.0", "APPY"),
        (36.1, "CBGB"),
        ("HYST", "HYST"),
    ],
)
def test_codes(code, category):
    assert describe(procedure_code=code).category == describe(procedure=code).category == category


@pytest.mark.parametrize(
    ("row", "side"),
    [
        ({"cpt_code": "27447-LT"}, "left"),
        ({"cpt_code": "27447 rt"}, "right"),
        ({"cpt_code": "27447RT"}, "right"),
        ({"cpt_code": "27447-22-LT"}, "left"),
        ({"cpt_code": "27447-50"}, None),
        ({"cpt_code": "27447-LT; 27447-RT"}, None),
        ({"cpt_code": "27447", "Modifier": "RT"}, "right"),
        ({"procedure": "27447-LT"}, "left"),
    ],
)
def test_a_cpt_modifier_gives_the_side(row, side):
    assert (describe(**row).category, describe(**row).side) == ("KPRO", side)


@pytest.mark.parametrize("code", ["44140", "88001", "CAR0012", "4573"])
def test_a_local_code_that_looks_official_gives_way_to_the_name(code):
    assert describe(procedure="Left TKA", procedure_code=code) == describe(procedure="Left TKA")


def test_an_operation_without_a_name_is_shown_by_its_whole_code():
    operations = pd.DataFrame({"procedure_code": [74.0, 27447.0, None]})
    assert procedure_titles(operations).fillna("").tolist() == ["74.0", "27447", ""]


def test_what_matches_nothing_is_an_operation():
    assert describe(procedure="Smith's procedure") == describe(procedure=None) == Procedure()
    assert describe_operations(load_pack("ssi"), pd.DataFrame({"procedure": []})) == []


def test_a_code_map_is_kept_inside_the_pack(tmp_path):
    (pack := tmp_path / "site.yaml").write_text("extends: [ssi]\nprocedures:\n  ours: {codes: map.csv}\n")
    (tmp_path / "map.csv").write_text("Code;Category\n0071;kpro\nward round;no_operation\n")
    stored = pack_from_yaml(load_pack(pack).to_yaml())
    assert describe(stored, procedure="Smith, left", procedure_code=71) == describe(procedure="Left TKA")
    assert describe(stored, procedure_code=71.0).category == "KPRO"
    assert not describe(stored, procedure="WARD ROUND").is_operation
    (tmp_path / "map.csv").write_text("code,category\n71,KPROO\n")
    with pytest.raises(ChartsiftError, match=r'map.csv: unknown category "KPROO"'):
        load_pack(pack)
    (tmp_path / "map.csv").write_text("ours,category\n71,KPRO\n")
    with pytest.raises(ChartsiftError, match=r'no column "code" \(it has: ours, category\)$'):
        load_pack(pack)


def test_a_site_adds_names_and_hears_of_its_mistakes():
    pack = pack_from_yaml("extends: [ssi]\nprocedures:\n  KPRO: {add: {terms: [smith procedure]}}\n")
    assert describe(pack, procedure="Procedure, Smith").category == "KPRO"
    with pytest.raises(ChartsiftError, match=r"(?s)rules.yaml:3: .*under cpt.*rules.yaml:4: unknown list"):
        pack_from_yaml("procedures:\n  ours:\n    cpt: [441]\n    terms: [$nothing]\n")
