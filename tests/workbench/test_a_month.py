"""A month of a team's daily work on a whole hospital: nightly updates, reviews, an audit and the reports."""

import re
from pathlib import Path

import pandas as pd
import pytest

from chartsift.runs.folder import open_run

pytestmark = [pytest.mark.browser, pytest.mark.slow]
NIGHTS = pd.date_range("2025-05-01", "2025-05-31")
TABLES = ("cultures", "drugs", "encounters", "imaging")
DEPTH_KEYS = {"superficial": "1", "deep": "2", "organ_space": "3"}


class Feed:
    """Hands over a hospital's records as they would have come, writing over the same files each night."""

    def __init__(self, folder, cli):
        self.cli = cli
        files = {name: f"{name}.csv" for name in ("operations", *TABLES)} | {"notes": "notes.csv.gz"}
        self.tables = {name: pd.read_csv(folder / file, dtype=str) for name, file in files.items()}

    def run(self, first, last, *options):
        for name, rows in self.tables.items():
            days = pd.to_datetime(rows.filter(regex="^(note_|operation_)?time$").squeeze()).dt.normalize()
            rows[days.between(first, last)].to_csv(f"{name}.csv", index=False)
        tables = [f"--table={name}={name}.csv" for name in ("operations", *TABLES)]
        done = self.cli("run", "notes.csv", *tables, "--rules=ssi-nhsn", "--jobs=1", *options)
        assert done.status == 0, done.err


class Reviewer:
    """Someone at a browser of their own, who answers as the hospital's author did."""

    def __init__(self, page, address, truth):
        self.page, self.root, self.truth = page, address.partition("?")[0], truth
        page.goto(address)

    def queue(self, name):
        self.page.goto(f"{self.root}?show={name}")
        return self.page.locator("a.stop").all_inner_texts()

    def open(self, operation_id, queue=""):
        self.page.goto(f"{self.root}operation?id={operation_id}&show={queue}")

    def save(self, keys):
        self.page.keyboard.type(keys)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        assert self.page.locator("#problem").all_inner_texts() == []

    def answer(self, operation_id, night):
        """The keys for what is true by that night."""
        known = self.truth.loc[operation_id]
        return "y" + DEPTH_KEYS[known["depth"]] if known["label"] and known["onset"] <= night else "n"

    def clear(self, queue, night):
        """Work through a queue, going wherever each save leads."""
        if waiting := self.queue(queue):
            self.open(waiting[0], queue)
        for _ in waiting:
            self.save(self.answer(self.page.inner_text("#operation"), night))
        assert self.page.inner_text("h1") == "Operations"
        return waiting


def test_a_month_of_updates_ends_in_the_line_list_and_the_validation(
    shared_data, tmp_path, monkeypatch, cli, start, page
):
    monkeypatch.chdir(tmp_path)
    hospital = shared_data / "charts" / "community"
    feed, last = Feed(hospital, cli), NIGHTS[-1]
    truth = pd.read_csv(hospital / "truth.csv", index_col="operation_id", parse_dates=["onset"])
    eve = NIGHTS[0] - pd.Timedelta(days=1)
    feed.run("2000", eve, "--out=daily", "--update")
    server, address = start("daily", "--reviewer=Ada", "--reviewer=Bo")
    other_address = next(filter(None, (re.search(r"http://\S+", line) for line in server.stdout)))[0]
    ada = Reviewer(page, address, truth)
    bo = Reviewer(page.context.browser.new_context(locale="en-US").new_page(), other_address, truth)
    assert (ada.page.inner_text(".who b"), bo.page.inner_text(".who b")) == ("Ada", "Bo")

    # Ada clears the backlog, and closes one case too soon: its infection has yet to begin.
    ada.clear("flagged", eve)
    early = truth.loc[ada.queue("unreviewed")].query("@eve < onset <= @last")["onset"].idxmin()
    ada.open(early)
    ada.save("n")
    reopened = []
    for night in NIGHTS:
        feed.run(night, night, "--out=daily", "--update")
        for operation_id in ada.queue("reopened"):
            ada.open(operation_id)
            assert "Reopened" in page.inner_text(".grounds") and page.locator(".grounds .badge.new").count()
            if operation_id == early and early not in reopened:
                assert cli("rates", "daily", "--out=midway").status == 0
                listed = pd.read_csv("midway/line_list.csv", index_col="operation_id")
                assert listed.loc[early, "status"] == "reopened"
            reopened.append(operation_id)
        ada.clear("flagged", night)
        assert ada.queue("reopened") == []
    assert early in reopened and early in ada.queue("ssi")

    # Bo reads blind and differs once. Ada's answer stands until Bo agrees to replace it.
    assert early in bo.queue("second_read")
    bo.open(early, "second_read")
    assert "Ada" not in bo.page.inner_text("main")
    bo.save("n")
    bo.clear("second_read", last)
    assert bo.queue("disagreements") == [early] and "Kappa" in bo.page.inner_text("#agreement")
    assert early in ada.queue("ssi")
    bo.open(early, "disagreements")
    bo.save(bo.answer(early, last) + "r")
    assert ada.queue("disagreements") == []

    bo.page.click("nav >> text=Audit")
    bo.page.fill("[name=charts]", "8")
    bo.page.click("text=Draw the sample")
    assert len(bo.clear("audit", last)) == 8
    bo.page.click("nav >> text=Audit")
    assert "8 charts, with 0 still to read" in bo.page.inner_text(".lead")
    bo.page.click("nav >> text=Monitoring")
    assert bo.page.inner_text("h1") == "Monitoring"

    feed.run("2000", last, "--out=whole")
    daily, whole = open_run("daily"), open_run("whole")
    pd.testing.assert_frame_equal(daily.table("episodes"), whole.table("episodes"))

    assert cli("rates", "daily", "--out=rates").status == 0
    listed = pd.read_csv("rates/line_list.csv", index_col="operation_id")
    confirmed = listed[listed["status"] == "confirmed"]
    assert set(confirmed.index) == set(listed.index) == set(ada.queue("ssi"))
    assert confirmed["depth"].equals(truth.loc[confirmed.index, "depth"])
    assert confirmed.loc[early, "reviewer"] == "Bo"
    assert confirmed.loc[early, ["criteria", "quoted_evidence", "specific_site", "detected"]].notna().all()
    for organisms in confirmed["organism"].dropna().str.split("; "):
        assert not [short for short in organisms for full in organisms if full.startswith(f"{short} ")]
    assert cli("validate", "daily", "--out=validation").status == 0
    sensitivity = pd.read_csv("validation/accuracy.csv", index_col="measure").loc["sensitivity"]
    drawn = truth.loc[pd.read_csv("validation/audit_sample.csv")["operation_id"]]
    assert set(pd.read_csv("validation/missed.csv")["operation_id"]) == set(drawn.index[drawn["label"] == 1])
    assert sensitivity["lower"] < sensitivity["estimate"] <= sensitivity["upper"]
    for report, words in (("rates", "Confirmed"), ("validation", "Sensitivity")):
        page.goto(Path(report, "report.html").resolve().as_uri())
        shown = page.inner_text("main")
        assert words in shown and not re.search(r"\b(nan|NaT)\b", shown)
