import re

import pandas as pd


def test_a_sample_is_drawn_once_and_read_in_its_order(site, open_workbench, cli):
    ids = [f"q{number}" for number in range(12)]
    rows = {"operation_id": ids, "patient_id": ids, "operation_time": "2024-01-05", "procedure": "Colectomy"}
    pd.DataFrame(rows).to_csv("operations.csv", mode="a", header=False, index=False)
    notes = {"note_id": ids, "patient_id": ids, "note_time": "2024-03-01 10:00", "text": "Well."}
    notes = pd.DataFrame(notes)
    early = notes.assign(note_id=notes["note_id"] + "a", note_time="2024-01-09 10:00")
    pd.concat([notes, early]).to_csv("notes.csv", mode="a", header=False, index=False)
    site.run()
    client = open_workbench(site.folder / "run")
    assert "No audit sample has been drawn" in client.get("/audit").text
    assert "No operation matches" in client.get("/?show=audit").text
    assert client.post("/audit", data={"charts": "x", "seed": 0, "draws": 0}).status_code == 400
    for _ in range(2):
        shown = client.post("/audit", data={"charts": 5, "seed": 3, "draws": 0}, follow_redirects=True).text
    assert "holds 5 charts, with 5 still to read" in shown

    order = cli("audit", "run").out.splitlines()[-5:]
    assert f"/operation?id={order[0]}&amp;show=audit" in shown
    assert re.findall(r'class="stop"[^>]*>(\w+)<', client.get("/?show=audit&order=date").text) == order
    assert "sample_weight" in client.get("/labels.csv").text
    assert "<td>2024-01-08</td>" in client.get("/monitoring").text
