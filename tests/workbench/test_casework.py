"""What an operation's page tells, how a team shares the work, and earlier labels."""

import re
import shutil
from html import unescape
from pathlib import Path

import pandas as pd
import pytest

from chartsift.surveillance.review.sources import Sources
from chartsift.workbench.app import create_app

PLAN = "".join(f"Step {n} of the usual plan is to walk in the corridor after meals.\n" for n in range(5))
NOTICE = "Ward notice: purulent drainage from the incision was noted."
TABLES = {
    "operations": [
        ("operation_id", "patient_id", "operation_time", "procedure"),
        ("A", "p1", "2024-01-01 09:00", "Colectomy"),
        ("A2", "p1", "2024-01-05 09:00", "Left knee replacement"),
        ("B", "p2", "2024-01-02 09:00", "Colectomy"),
        ("C", "p3", "2024-01-03 09:00", "Colectomy"),
        ("D", "p4", "2024-01-04 09:00", "Colectomy"),
        ("U", "p5", "2024-01-05 09:00", "Colectomy"),
    ],
    "notes": [
        ("note_id", "patient_id", "note_time", "text"),
        ("n1", "p1", "2024-01-02 10:00", PLAN),
        ("n2", "p1", "2024-01-12 10:00", f"{PLAN}Slept badly. Pus from the abdominal incision."),
        ("n3", "p2", "2024-01-09 10:00", "Possible wound infection."),
        *((f"t{n}", f"p{n}", f"2024-01-0{n} 12:00", NOTICE) for n in (2, 3, 4)),
        ("n4", "p3", "2024-01-20 10:00", "Gloop from the incision."),
        ("n5", "p4", "2024-01-20 10:00", "Walking well."),
        ("n6", "p4", "2024-06-01 10:00", "Wound infection."),
        ("n7", "p3", "someday", "Unread."),
    ],
    "cultures": [
        ("patient_id", "time", "specimen", "organism"),
        ("p1", "2024-01-12 11:00", "Abdominal wound swab", "Escherichia coli"),
    ],
    "encounters": [
        ("patient_id", "time", "end_time", "type"),
        ("p1", "2024-01-01 07:00", "2024-01-07 12:00", "inpatient"),
        ("p1", "2024-01-12 08:00", "2024-01-15 12:00", "inpatient"),
    ],
}
RUN = ["run", "notes.csv", "--operations=operations.csv", "--out=run", "--overwrite", "--jobs=1"]
RUN += ["--table=cultures=cultures.csv", "--table=encounters=encounters.csv"]


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    from chartsift.cli.app import main

    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("ward"))
        for name, (header, *rows) in TABLES.items():
            pd.DataFrame(rows, columns=header).to_csv(f"{name}.csv", index=False)
        with pytest.raises(SystemExit, match="1"):  # one note cannot be read
            main(RUN)
    return folder


@pytest.fixture
def ward(first_run, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "ward"))


@pytest.fixture
def team(ward):
    """The browsers of Ada and Bo, on one workbench."""
    app, guard = create_app(Sources(Path("run")), None, "Ada", "Bo")
    clients = [app.test_client() for _ in guard.tokens]
    for client, token in zip(clients, guard.tokens.values(), strict=True):
        client.get("/", query_string={"token": token})
        client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    return clients


def words(html):
    return " ".join(unescape(re.sub(r"<style.*?</style>|<[^>]*>", "", html, flags=re.S)).split())


def listed(client, show=""):
    return re.findall(r'class="stop"[^>]*>(.*?)</a>', client.get(f"/?show={show}").text)


def send(client, page, **typed):
    """Send a page's form with its hidden fields, as a browser would."""
    action, form = re.search(r'id="decision".*?action="(.*?)"(.*?)</form>', page, re.S).groups()
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form)
    fields = {name: [value for other, value in hidden if other == name] for name, _ in hidden}
    for name, value in typed.items():
        fields.setdefault(name, []).append(value)
    return client.post(unescape(action), data=fields)


def decide(client, operation, show="", **typed):
    return send(client, client.get(f"/operation?id={operation}&show={show}").text, **typed)


def exported(cli):
    assert cli("workbench", "run", "--export=labels.csv", "--overwrite").status == 0
    return pd.read_csv("labels.csv", keep_default_na=False).set_index("operation_id")


def test_a_page_opens_with_the_criteria_and_offers_the_details(team):
    page = team[0].get("/operation?id=A").text
    grounds = words(page[page.index('class="grounds"') : page.index('class="timeline"')])
    assert "Criteria met pus from the incision" in grounds and "Pus from the abdominal incision." in grounds
    assert "Slept badly" not in grounds and "Escherichia coli" in grounds
    assert re.search(r"<summary>Copied from an earlier note.*?Step 4.*?</details>.*?Slept", page, re.S)
    assert all(
        own in page for own in ('value="SIP" spell', 'value="Escherichia coli" sp', 'readmission" sel')
    )


def test_a_page_says_what_the_rules_could_not_tell(team):
    client = team[0]
    page = client.get("/operation?id=C").text
    assert "could not read 1 note of this patient" in words(page) and "Not flagged" in page
    assert re.search(r"<summary>Template text.*?purulent", client.get("/note?id=t3&operation=C").text)
    assert "holds no note or event" in client.get("/operation?id=U").text
    assert "unknown no record in the window" in words(client.get("/?search=U").text)
    Path("run/scores.csv").write_text("operation_id,probability,flagged,reasons\nD,0.9,yes,fever\n")
    assert "Flagged by the model alone" in client.get("/operation?id=D").text


def test_the_tiles_count_what_the_filters_let_through(team):
    decide(team[0], "B", ssi="undecided", comment="ask the surgeon")
    assert listed(team[0], "undecided") == ["B"]
    tiles = words(team[0].get("/?search=p1").text)
    assert "2All operations 1Flagged, to review" in tiles and "0Undecided" in tiles


def test_an_infection_moves_only_over_a_decision_that_was_acknowledged(team, cli):
    ada, bo = team
    decide(bo, "A2", ssi="no")
    moved = {"ssi": "yes", "belongs_to": "A2", "organism": "E. coli", "detected": "readmission"}
    refused = decide(ada, "A", **moved)
    assert refused.status_code == 409 and "Replace Bo's No SSI on Left knee" in words(refused.text)
    assert exported(cli)["label"].to_dict() == {"A2": 0}
    assert send(ada, refused.text, **moved, replaces=1).status_code == 303
    assert exported(cli)["label"].to_dict() == {"A2": 1, "A": 0}
    assert "moved here from Colectomy" in words(ada.get("/operation?id=A2").text)


def test_a_second_read_is_blind_and_a_disagreement_waits_to_be_settled(team, cli):
    ada, bo = team
    for operation, answer in {"A": "yes", "B": "yes", "C": "no", "D": "no"}.items():
        decide(ada, operation, ssi=answer, comment="my own view")
    assert listed(ada, "second_read") == [] and sorted(listed(bo, "second_read")) == list("ABCD")
    for path in ("/?show=second_read", "/operation?id=A&show=second_read"):
        assert not re.search("Ada|my own view|badge solid", bo.get(path).text)
    for operation, answer in {"A": "yes", "B": "no", "C": "no", "D": "no"}.items():
        assert decide(bo, operation, "second_read", ssi=answer).status_code == 303
    assert listed(ada, "disagreements") == ["B"] and exported(cli).loc["B", "label"] == 1

    assert decide(bo, "B", ssi="no").status_code == 409  # the box is not ticked
    assert decide(bo, "B", ssi="no", replaces=2).status_code == 303
    assert listed(ada, "disagreements") == [] and exported(cli).loc["B", "reviewer"] == "Bo"
    assert "3 agreed on SSI or no SSI. Kappa 0.50" in words(ada.get("/?show=disagreements").text)
    assert "address of Bo" in send(bo, ada.get("/operation?id=U").text, ssi="no").text


def test_a_rerun_behind_an_open_page_is_not_taken_as_seen(team, cli):
    ada = team[0]
    pages = {name: ada.get(f"/operation?id={name}").text for name in "AD"}
    with Path("notes.csv").open("a") as notes:
        notes.write("n8,p4,2024-01-21 10:00,CT shows a new pelvic abscess.\n")
    operations = pd.read_csv("operations.csv")
    operations.replace({"A": "A2", "A2": "A"}).to_csv("operations.csv", index=False)
    cli(*RUN)
    assert "has changed this patient's operations" in words(send(ada, pages["A"], ssi="yes").text)
    assert send(ada, pages["D"], ssi="no").status_code == 303
    assert listed(ada, "reopened") == ["D"] and "D" in listed(ada, "flagged")
    assert re.search(r'<mark class="[^"]*evidence new', ada.get("/operation?id=D").text)
    decide(ada, "D", ssi="no")
    assert listed(ada, "reopened") == []


def test_the_line_that_checks_gives_overrules_a_template(team, cli):
    decide(team[0], "U", ssi="no")
    page = team[0].get("/checks").text
    assert "n6" in page and "n7" in page
    [line] = re.findall(r"<code>(templates: .*?)</code>", page)
    Path("site.yaml").write_text(f"extends: [ssi]\n{unescape(line)}\n")
    pd.read_csv("operations.csv")[:-1].to_csv("operations.csv", index=False)
    cli(*RUN, "--rules=site.yaml")
    page = words(team[0].get("/checks").text)
    assert "Templates 0" in page and re.search("not in this run 1 .*UColectomy 5 Jan 2024", page)


def test_try_tells_a_label_that_differs_and_leads_back(ward, open_workbench):
    Path("site.yaml").write_text("extends: [ssi]\nconcepts:\n  pus: {add: [gloop]}\n")
    client = open_workbench(Path("run"), "site.yaml")
    page = client.get("/try?note=n2&operation=A&show=flagged").text
    assert 'href="/operation?id=A&amp;show=flagged">Back to Colectomy' in page
    assert "The run labelled" not in page
    assert "labelled note n4 negative. Here it is positive" in words(client.get("/try?note=n4").text)
    edited = client.post("/try?note=n2", data={"text": "No pus."}).text
    assert "as you have edited it, it is negative" in words(edited)


def test_earlier_labels_become_decisions_and_replace_none_unasked(ward, cli):
    Path("old.csv").write_text(
        "Operation ID;patient_id;SSI;Depth;onset;comment;reviewed_at\n"
        "A;p1;Yes;Organ/Space;2024-01-12;'=drained;\nB;p2;no;;;;2024-01-05\n"
        "C;p9;no;;;;\nD;p4;;;;;\nZ;p7;no;;;;\n"
    )
    said = cli("workbench", "run", "--import=old.csv").out
    assert "Imported 2 decisions, 1 with an SSI" in said and "2 (C, Z)" in said and "no label: 1 (D)" in said
    labels = exported(cli)  # B was labelled before its evidence came, so it is reopened
    assert labels[["depth", "comment", "reviewer"]].to_dict("split")["data"] == [
        ["organ_space", "'=drained", "imported"]
    ]
    Path("run/decisions.sqlite").unlink()
    cli("workbench", "run", "--import=labels.csv")
    assert exported(cli).equals(labels)

    Path("old.csv").write_text("operation_id,label\nA,0\n")
    assert "--overwrite replaces them: 1 (A)" in cli("workbench", "run", "--import=old.csv").out
    assert "Imported 1 decision," in cli("workbench", "run", "--import=old.csv", "--overwrite").out
    Path("old.csv").write_text("operation_id,label,depth\nC,0,\nD,1,depe\n")
    assert (
        'old.csv: operation D: the depth cannot be "depe"' in cli("workbench", "run", "--import=old.csv").err
    )
    assert exported(cli)["label"].to_dict() == {"A": 0}


def test_an_import_loses_no_organism(team, cli):
    def listed_after(table):
        Path("old.csv").write_text(table)
        assert cli("workbench", "run", "--import=old.csv", "--overwrite").status == 0
        assert cli("rates", "run", "--out=rates", "--overwrite").status == 0
        cases = pd.read_csv("rates/line_list.csv", keep_default_na=False, index_col="operation_id")
        return cases.loc["A", ["depth", "organism"]].tolist()

    assert listed_after("operation_id,label\nA,1\n") == ["", "Escherichia coli"]  # from the culture
    assert 'value="2024-01-12"' in team[0].get("/operation?id=A").text  # the details are still offered
    assert listed_after("operation_id,label,Pathogen\nA,1,MRSA\n") == ["", "MRSA"]
    assert listed_after("operation_id,label,depth\nA,1,deep\n") == ["deep", "MRSA"]
    decide(team[0], "A", ssi="yes", depth="deep", organism="", replaces="3")
    assert listed_after("operation_id,label\nA,1\n") == ["deep", ""]  # a reviewer took it out


def test_the_line_list_names_each_organism_once(ward, cli):
    with Path("notes.csv").open("a") as notes:
        notes.write("n8,p1,2024-01-13 10:00,The abdominal wound culture grew Escherichia.\n")
    cli(*RUN)
    assert "n8" in set(pd.read_parquet("run/evidence.parquet")["source_id"])
    cli("rates", "run", "--out=rates")
    assert pd.read_csv("rates/line_list.csv")["organism"].dropna().tolist() == ["Escherichia coli"]


def test_taking_back_the_only_decision_empties_the_export(team, cli):
    decide(team[0], "A", ssi="yes")
    assert len(exported(cli)) == 1
    decide(team[0], "A", ssi="undecided")
    assert exported(cli).empty


def test_an_import_reads_the_depth_from_a_site_code_and_names_the_columns_that_it_left(ward, cli):
    Path("old.csv").write_text("operation_id,SSI,Depth,Found on\nA,Yes,dip,2024-01-12\nB,Yes,IAB,\n")
    said = cli("workbench", "run", "--import=old.csv").out
    assert "Read without patos, onset" in said and "The other columns are Found on;" in said
    details = exported(cli)[["depth", "specific_site"]]
    assert details.to_numpy().tolist() == [["deep", "DIP"], ["organ_space", "IAB"]]
    said = cli("workbench", "run", "--import=old.csv", "--column=onset=Found on", "--overwrite").out
    assert "Imported 1 decision" in said and "Read without" not in said

    Path("old.csv").write_text("operation_id,label,specific_site\nA,1,SIS\n")
    cli("workbench", "run", "--import=old.csv", "--overwrite")
    assert exported(cli).loc["A", ["depth", "specific_site"]].tolist() == ["superficial", "SIS"]
