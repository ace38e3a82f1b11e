import re
from html import unescape
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chartsift.errors import ChartsiftError
from chartsift.surveillance.review.decisions import DecisionStore

C = "C/1 & <b>"


def listed(client, **filters):
    page = client.get("/", query_string=filters).text
    return [unescape(name) for name in re.findall(r'class="stop"[^>]*>(.*?)</a>', page)]


def decide(client, operation, patient, ssi, **form):
    data = {"patient_id": patient, "ssi": ssi, **form}
    return client.post("/operation", query_string={"id": operation}, data=data)


def test_ranks_and_filters(site, open_workbench):
    client = open_workbench(site.folder)
    assert listed(client) == ["B", C, "D", "A"]
    assert listed(client, order="date") == ["D", C, "B", "A"]
    assert listed(client, show="flagged") == ["B", C]
    assert listed(client, procedure="Colectomy", window="closed") == ["B", "A"]
    assert listed(client, flag="probable") == listed(client, search=" P3") == [C]
    assert listed(client, since="2024-01-02", until="2024-01-03", page="9") == ["B", C]
    assert listed(client, search="(") == []

    Path("run/scores.csv").write_text(
        "episode_id,patient_id,probability,flagged,reasons\nB,p2,0.2,no,\nA,p1,0.9,yes,fever\nD,other,1,yes,\n"
    )
    assert listed(client) == ["A", "B", C, "D"]
    assert listed(client, show="flagged") == ["A", "B", C]
    assert listed(client, order="rules")[0] == "B"
    assert "no model score, which come last in its order: 2" in client.get("/").text
    assert "reasons: fever" in client.get("/operation?id=A").text


def test_the_timeline_has_the_study_s_events_and_keeps_distant_notes_for_later(site, open_workbench):
    client = open_workbench(Path("run"))
    page = client.get("/operation?id=B").text
    assert all(words in page for words in ("Day 7", "Staphylococcus aureus", "cephalexin", "CT abdomen"))
    assert "ankle" not in page and "(1 more)" in page and "changed" not in page
    assert "ankle" in client.get("/operation?id=B&whole=1").text

    Path("others.csv").write_text(Path("operations.csv").read_text())
    site.edit("study.yaml", "operations.csv", "others.csv")
    assert "cephalexin" not in open_workbench(Path("run")).get("/operation?id=B").text


def test_ids_that_lost_their_zeros_still_find_the_chart(site, open_workbench):
    for name in ("notes", "cultures", "drugs", "imaging"):
        site.edit(f"{name}.csv", "p2,", "002,")
    site.edit("operations.csv", "p2,", "2,")
    site.run()
    page = open_workbench(site.folder).get("/operation?id=B").text
    assert "Superficial" in page and 'class="note counts"' in page and "cephalexin" in page


def test_a_second_tab_cannot_overwrite_what_it_has_not_seen(site, open_workbench):
    first, second = open_workbench(site.folder), open_workbench(site.folder, reviewer="second")
    assert "id=C" in decide(first, "B", "p2", "yes", depth="deep").location
    refused = decide(second, "B", "p2", "no", comment="a seroma")
    assert refused.status_code == 409
    assert all(words in refused.text for words in ("first saved", "a seroma", 'name="replaces" value="1"'))
    assert decide(second, "B", "p2", "no", depth="deep", replaces=1).status_code == 303
    assert listed(first, show="no_ssi") == ["B"]
    history = DecisionStore("run").since()[::-1]
    assert [(entry.reviewer, entry.decision.depth) for entry in history] == [
        ("second", None),
        ("first", "deep"),
    ]
    assert Path("run/decisions.sqlite").stat().st_mode & 0o077 == 0

    for form in ({"onset": "2023-12-31"}, {"onset": "2999-01-01"}, {"onset": "soon"}, {"depth": "very"}):
        assert decide(first, "A", "p1", "yes", **form).status_code == 400
    assert decide(first, "A", "p2", "yes").status_code == decide(first, "A", "p1", "").status_code == 400
    Path("run/decisions.sqlite").unlink()
    assert listed(first, show="no_ssi") == []


def test_decisions_follow_a_rerun_but_never_to_another_patient(site, open_workbench, cli):
    client = open_workbench(site.folder)
    decide(client, "B", "p2", "yes")
    decide(client, "A", "p1", "no")
    site.edit("notes.csv", "Walking well.", "Wound infection.")
    assert "The notes have changed" in client.get("/operation?id=D").text
    site.edit("operations.csv", "A,p1", "A,p9")
    site.run()
    page = client.get("/").text
    assert "The notes have changed" not in page
    assert listed(client, show="ssi") == ["B"]
    assert listed(client, show="unreviewed") == ["D", C, "A"]
    assert "Left out 1" in cli("workbench", "run", "--export", "labels.csv").out
    assert pd.read_csv("labels.csv")["operation_id"].tolist() == ["B"]


def test_the_export_holds_only_reviewed_operations_and_score_reads_it(site, open_workbench, cli):
    assert "none of its operations has been reviewed" in cli("workbench", "run", "--export=labels.csv").err
    client = open_workbench(site.folder)
    decide(client, "B", "p2", "yes")
    decide(client, "A", "p1", "no")
    decide(client, C, "p3", "undecided", comment="ask the surgeon")
    assert "2 reviewed operations, 1 with an SSI" in cli("workbench", "run", "--export=labels.csv").out
    assert Path("labels.csv").read_bytes() == client.get("/labels.csv").data
    assert "--overwrite" in cli("workbench", "run", "--export=labels.csv").err
    scored = cli("score", "labels.csv", "run")
    assert scored.status == 0 and "2 operations" in scored.out


def test_sources_that_cannot_be_used_are_named(site, open_workbench, cli):
    assert "not a run's folder" in cli("workbench", "nowhere").err
    assert 'did you mean "ssi"' in cli("workbench", "--rules", "sssi").err
    Path("scores.csv").write_text("episode_id,probability\nZ,0.5\n")
    assert "a score for none" in cli("workbench", "run", "--scores", "scores.csv").err
    Path("notes.csv").rename("moved.csv")
    with pytest.raises(ChartsiftError, match="--notes"):
        open_workbench(site.folder)
    page = open_workbench(site.folder, notes="moved.csv").get("/operation?id=B").text
    assert "Superficial" in page and "changed" not in page


def test_try_works_on_a_run_without_operations(site, open_workbench, cli):
    assert cli("run", "notes.csv", "--out=alone", "--jobs=1").status == 0
    client = open_workbench(Path("alone"))
    assert client.get("/").location == "/try"
    assert 'data-label="probable"' in client.get("/try?note=n3").text
    assert "no note of this run has the id" in client.get("/try?note=n9").text
    assert client.get("/operation?id=A").status_code == client.get("/try?pack=study.yaml").status_code == 404


def test_a_pack_follows_the_files_that_it_extends(tmp_path, open_workbench):
    (tmp_path / "site.yaml").write_text("extends: [base.yaml]\n")
    client = open_workbench(rules=str(tmp_path / "site.yaml"))
    assert "site.yaml:1" in client.get("/try").text
    for word, found in (("ooze", False), ("gloop", True)):
        (tmp_path / "base.yaml").write_text(f"concepts: {{pus: {{terms: [{word}]}}}}\n")
        page = client.post("/try", data={"text": "Gloop."}).text
        assert ('<mark class="mention" title="pus">Gloop' in page) == found and "cannot be loaded" not in page


def test_what_a_reviewer_types_comes_back_as_text(site, open_workbench):
    client, store = open_workbench(site.folder), DecisionStore("run")

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(st.text("<>&\"'/{}%é😀a", min_size=1))
    def check(typed):
        comment, earlier = f"<x>{typed}", store.since()[::-1]
        decide(client, "A", "p1", "no", comment=comment, replaces=earlier[0].number if earlier else "")
        page = client.get("/operation", query_string={"id": "A", "procedure": comment}).text
        assert "<x>" not in page
        assert unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page)[1]) == comment

    check()


def test_an_operation_with_no_name_is_shown_by_its_code(site, open_workbench, cli):
    site.edit("operations.csv", ",procedure", ",CPT Code")
    site.edit("operations.csv", "Colectomy", "44140")
    site.run()
    client = open_workbench(Path("run"))
    assert "<td>44140</td>" in client.get("/?procedure=44140").text
    assert "<h1>44140</h1>" in client.get("/operation?id=B").text
    assert cli("rates", "run", "--out=rates").status == 0
    assert "44140" in set(pd.read_csv("rates/line_list.csv", dtype=str)["procedure"])
    assert cli("audit", "run", "--draw=1").status == cli("validate", "run", "--out=audit").status == 0
    assert pd.read_csv("audit/audit_sample.csv")["procedure"].tolist() == [44140]
    assert "<td>44140</td>" in Path("rates/report.html").read_text("utf-8")
