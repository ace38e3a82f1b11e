import re
import shutil
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.spatial.distance import jensenshannon

from chartsift.authoring.examples import run_examples
from chartsift.nlp.engine import engine_for
from chartsift.surveillance.alerts import Limits
from chartsift.surveillance.syndromic.by_rules import RuleClassifier
from chartsift.surveillance.syndromic.complaints import classify, read_complaints
from chartsift.surveillance.syndromic.daily_alerts import monitor
from chartsift.surveillance.syndromic.outbreaks import outbreaks

PARTS = ["ankle", "wrist", "knee", "back", "chest", "neck", "hip", "eye", "ear", "hand", "foot", "head"]
USUAL = [" ".join(words) for words in product(["left", "right"], PARTS, ["pain", "injury", "swelling"])]
USUAL += ["cough", "fever cough", "diarrhea"] * 3


def visits(days, each_day, seed=0, **columns):
    dates = pd.date_range("2024-01-01", periods=days).repeat(each_day)
    return pd.DataFrame(
        {"date": dates, "text": np.random.default_rng(seed).choice(USUAL, len(dates)), **columns}
    )


def cluster(text, day, size, **columns):
    return pd.DataFrame({"date": pd.Timestamp(day), "text": [text] * size, **columns})


def watch(*tables):
    return monitor(classify(read_complaints(pd.concat(tables)), RuleClassifier()), Limits())


def syndromes(*texts, rules="syndromes"):
    found = RuleClassifier(rules).classify(pa.array(texts))
    return ["".join(name[0] for name in found if found[name].present[row]) for row in range(len(texts))]


def test_every_rule_of_the_pack_has_examples_that_hold():
    engine = engine_for("syndromes")
    assert all(rule.examples for rule in [*engine.pack.concepts.values(), *engine.pack.documents.values()])
    assert [found for found in run_examples(engine) if found.failure and "syndromes" in found.where] == []


# f: flu-like, a: acute respiratory, d: diarrhoea
CASES = {
    "INCREASING SOB, MOIST COUGH, RR 24": "a",
    "fevers + coughing, loose stools": "fad",
    "flu like symptoms": "f",
    "flu shot": "",
    "stomach flu": "d",
    "n/v/d": "d",
    "n/v, no diarrhoea": "",
    "diarrea": "d",
    "denies fever, chills or cough": "",
    "afebrile, cough": "a",
    "cough, no fever": "a",
    "no fever but has a cough": "a",
    "fever": "",
    "cough": "a",
    "": "",
    "sore": "",
    "throat": "",
}


def test_complaints_get_every_syndrome_that_applies():
    assert dict(zip(CASES, syndromes(*CASES), strict=True)) == CASES


@pytest.mark.slow
def test_several_cores_give_what_one_does():
    texts = pa.array([f"{text} {number}" for number in range(1300) for text in USUAL])
    one, two = (RuleClassifier(jobs=jobs).classify(texts)["flu_like"] for jobs in (1, 2))
    assert one.present.sum() == 3900 and (one.present == two.present).all()
    assert (one.terms.counts != two.terms.counts).nnz == 0


def test_a_site_adds_a_syndrome_with_its_own_pack(tmp_path):
    (pack := tmp_path / "site.yaml").write_text(
        "extends: syndromes\nconcepts: {spots: {regex: ['^spots$']}}\n"
        "documents: {rash: {cases: [{label: positive, any: [spots]}]}}"
    )
    assert syndromes("cough", "spots", "sees spots", rules=pack) == ["a", "r", ""]


def test_a_day_without_the_syndrome_is_zero_and_a_day_without_data_is_missing():
    days = [cluster("diarrhea", day, 9) for day in pd.date_range("2024-01-01", periods=10)]
    found = watch(*days, cluster("diarrhea", "2024-01-15", 9), cluster("cut hand", "2024-01-16", 2))
    counts = found.counts[found.counts["syndrome"] == "diarrhoea"]
    assert counts["count"].tolist()[9:] == [9, *[pd.NA] * 4, 9, 0]
    assert counts["c1"].iloc[14] == 0


def test_a_silent_site_does_not_lower_the_total_s_baseline():
    large = visits(40, 60, site="large")
    found = watch(large[~large["date"].between("2024-01-25", "2024-02-02")], visits(40, 5, site="small"))
    counts = found.counts[found.counts["syndrome"] == "acute_respiratory"].set_index(["site", "date"])
    assert counts.loc["(all)", "partial"].sum() == counts.loc["large", "count"].isna().sum() == 9
    assert counts.loc["small", "c1_upper"][7:].notna().all()
    assert counts.loc[("(all)", "2024-02-03"), "c1_upper"] > 8


@pytest.mark.parametrize(
    ("frame", "newer", "older"),
    [
        ("single_days", (21, 21), (20, 20)),
        ("overlapping_weeks", (15, 21), (14, 20)),
        ("disjoint_weeks", (15, 21), (8, 14)),
    ],
)
def test_the_divergence_is_scipy_s(frame, newer, older):
    table = visits(21, 6)
    words = [
        Counter(" ".join(table["text"][table["date"].dt.day.between(*days)]).split())
        for days in (newer, older)
    ]
    shift = watch(table).shift.set_index(["signal", "frame", "date"])["jsd"]
    wanted = jensenshannon(*pd.DataFrame(words).fillna(0).to_numpy(), base=2) ** 2
    assert shift["(all words)", frame, "2024-01-21"] == pytest.approx(wanted)


def test_the_limit_allows_for_the_number_of_complaints():
    thin = visits(200, 150)
    thin = thin[(thin["date"] < "2024-06-01") | (thin.index % 30 == 0)]
    shift = watch(thin).shift.query("signal == '(all words)' and frame == 'single_days'")
    busy, quiet = shift[shift["date"] < "2024-06-01"], shift[shift["date"] > "2024-06-01"]
    assert quiet["jsd"].min() > busy["upper"].max()
    assert shift["alarm"].sum() <= 1


def test_an_outbreak_with_no_rule_shows_by_its_words_and_one_with_a_rule_by_its_count():
    novel, known = cluster("purple blisters", "2024-02-25", 25), cluster("watery stools", "2024-03-06", 14)
    found = watch(visits(66, 40), novel, known, cluster("Mr Quibble", "2024-02-25", 1)).alerts
    shown = found[found["words"].str.contains(r"blisters \(25.*purple \(25")]
    assert set(shown["detector"]) == {"word_surge", "single_days", "overlapping_weeks", "disjoint_weeks"}
    assert set(shown["date"]) == {pd.Timestamp("2024-02-25")}
    shown = found[(found["signal"] == "diarrhoea") & found["words"].str.startswith("watery stools (14")]
    assert {"c1", "c2", "c3", "cusum", "overlapping_weeks"} <= set(shown["detector"])
    assert not found["words"].str.contains("quibble").any()


def test_later_complaints_change_no_earlier_alert():
    early = pd.concat([visits(45, 20), cluster("purple blisters cough", "2024-02-10", 15)])
    before, after = (
        watch(early),
        watch(cluster("purple toes", "2024-02-20", 90), early.sample(frac=1, random_state=0)),
    )
    for name, table in vars(before).items():
        later = getattr(after, name)
        pd.testing.assert_frame_equal(table, later[later["date"] <= "2024-02-14"].reset_index(drop=True))


def test_undated_complaints_are_classified(cli, tmp_path):
    (tmp_path / "c.csv").write_text("stay_id;ChiefComplaint\n007;Fever, cough\n8;\n9;=Diarrhea\n")
    done = cli("syndromic", tmp_path / "c.csv", "--out", tmp_path / "out")
    assert "3 complaints: flu_like 1, acute_respiratory 1, diarrhoea 1\nNo dates" in done.out
    table = pd.read_csv(tmp_path / "out/classified.csv", dtype=str)
    assert table[["visit_id", "flu_like"]].to_numpy().tolist() == [["007", "1"], ["8", "0"], ["9", "0"]]


@pytest.mark.parametrize("rows", ["2024-01-01,cough\n,fall", "2024-01-01,\n2024-01-02,123"])
def test_the_smallest_inputs_run(cli, tmp_path, rows):
    (tmp_path / "c.csv").write_text(f"date,text\n{rows}\n")
    assert "0 alerts" in cli("syndromic", tmp_path / "c.csv", "--out", tmp_path / "out").out


@pytest.mark.parametrize("named", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_naive_bayes_learns_a_site_s_own_words(cli, tmp_path, named):
    texts = ["zorbish tummy"] * 30 + ["not zorbish"] * 15 + USUAL * 2
    labels = {"syndrome": ["Gut bug"] * 30 + ["other"] * 177} if named else {"Gut bug": [1] * 30 + [0] * 177}
    pd.DataFrame({"complaint": texts, **labels}).to_csv(tmp_path / "labelled.csv", index=False)
    new = [
        visits(12, 4),
        cluster("so zorbish tummy", "2024-01-12", 6),
        cluster("not zorbish", "2024-01-05", 6),
    ]
    pd.concat(new).to_csv(tmp_path / "new.csv", index=False)
    options = ["--train", tmp_path / "labelled.csv", *([] if named else ["--label", "Gut bug"])]
    assert (
        "60 complaints: gut_bug 6"
        in cli("syndromic", tmp_path / "new.csv", "--out", tmp_path / "o", *options).out
    )
    assert pd.read_csv(tmp_path / "o/evaluation/gut_bug/metrics.csv")["sensitivity"].tolist() == [1]
    assert "tummy (6)" in pd.read_csv(tmp_path / "o/alerts.csv").set_index("detector").loc["c1", "words"]


@pytest.mark.parametrize(
    ("path", "size"),
    [
        ("complaints/ktas.csv", 1267),
        ("mimic-iv-demo/ed/triage.csv", 222),
        ("complaints/synthetic_*.csv", 11050),
    ],
)
def test_public_files_are_read_and_classified(shared_data, path, size):
    table = classify(read_complaints(str(shared_data / path)), RuleClassifier()).complaints
    assert len(table) == size
    assert table["diarrhoea"][table["text"].str.lower() == "diarrhea"].all()
    assert 0.01 < table["acute_respiratory"].mean() < 0.2


@pytest.mark.slow
@pytest.mark.browser
def test_the_demo_s_report_leads_with_its_two_outbreaks(cli, tmp_path):
    from playwright.sync_api import sync_playwright

    assert cli("demo", "syndromic", "--out", tmp_path).status == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((tmp_path / "report.html").as_uri())
        _, first, second, *_ = page.locator("table").first.locator("tr").all_inner_texts()
        assert "Synthetic data" in page.inner_text(".banner")
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert "2024-09-0" in first and "North" in first and "Diarrhoea" in first
    assert "oysters" in second and "jaundice" in second


def test_c3_names_the_words_of_the_days_that_it_sums():
    quiet = visits(20, 3).assign(text="ankle pain")
    alerts = watch(quiet, cluster("diarrhea", "2024-01-16", 6)).alerts.query("detector == 'c3'")
    assert alerts["value"].tolist() == [6, 0, 0]
    assert set(alerts["words"]) == {"diarrhea (6)"}


def test_a_day_whose_complaints_all_lost_their_text_does_not_lower_the_baseline():
    table = visits(12, 5).assign(text="cough")
    table.loc[table["date"] == "2024-01-09", "text"] = None
    counts = watch(table).counts.query("syndrome == 'acute_respiratory'")
    assert counts["partial"].tolist() == [0] * 8 + [1] + [0] * 3
    assert counts["c1_upper"].dropna().nunique() == 1


@pytest.mark.parametrize(
    ("day", "size"), [("1900-01-01", 1), ("1900-01-01", 900), ("2023-01-09", 1), ("2042-01-09", 2)]
)
def test_a_stray_date_is_classified_and_changes_no_count_or_limit(day, size):
    usual = visits(12, 20)
    classified = classify(read_complaints(pd.concat([usual, cluster("cough", day, size)])), RuleClassifier())
    assert classified.complaints["acute_respiratory"].iloc[-1] == 1
    assert classified.remarks[-1].endswith(f"such as {day}, which are classified but not counted: {size}.")
    pd.testing.assert_frame_equal(monitor(classified, Limits()).counts, watch(usual).counts)


def test_a_feed_that_comes_back_after_months_is_counted():
    counts = watch(visits(12, 20), cluster("cough", "2024-06-01", 15)).counts
    assert counts["count"][counts["date"] == "2024-06-01"].max() == 15


def top_table(cli, folder, *tables):
    """The cells of each row of the report's first table."""
    pd.concat(tables).to_csv(folder / "visits.csv", index=False)
    assert cli("syndromic", folder / "visits.csv", "--out", folder / "out").status == 0
    table = (folder / "out/report.html").read_text("utf-8").partition("</table>")[0]
    rows = [re.findall(r"<td.*?>(.*?)</td>", row, re.DOTALL) for row in table.split("<tr>")[2:]]
    return [[re.sub(r"<.*?>", " ", cell).split() for cell in row] for row in rows]


def test_outbreaks_at_two_sites_stay_apart_each_with_its_peak_and_limit(cli, tmp_path):
    quiet = [visits(70, 40, seed, site=site) for seed, site in enumerate(["North", "South"])]
    sizes = {("North", 20): 14, ("North", 21): 18, ("North", 22): 30, ("South", 26): 25, ("South", 27): 15}
    cases = [cluster("diarrhea", f"2024-02-{day}", size, site=site) for (site, day), size in sizes.items()]
    rows = [row for row in top_table(cli, tmp_path, *quiet, *cases) if row[2] == ["Diarrhoea"]]
    assert [(row[1][0], row[0][0], row[0][2]) for row in rows] == [
        ("North", "2024-02-22", "2024-02-20"),
        ("South", "2024-02-26", "2024-02-26"),
    ]
    counts = pd.read_csv(tmp_path / "out/counts.csv").set_index(["site", "date", "syndrome"])
    peak = counts.loc["North", "2024-02-22", "diarrhoea"]
    assert [rows[0][3][0], rows[0][5][0]] == [f"{peak['count']:.0f}", f"{peak['cusum_upper']:.1f}"]


def test_a_rise_spread_over_all_sites_is_listed_beside_one_site_s_outbreak():
    quiet = [visits(30, 30, seed, site=f"s{seed}") for seed in range(4)]
    spread = [cluster("diarrhea", "2024-01-29", 9 if seed == 0 else 4, site=f"s{seed}") for seed in range(4)]
    runs = outbreaks(watch(*quiet, *spread))
    assert sorted(runs.loc[runs["signal"] == "diarrhoea", "site"]) == ["(all)", "s0"]


def test_a_word_surge_s_limit_is_the_most_that_raises_no_alarm():
    def surges(size):
        return watch(visits(30, 40), cluster("rash", "2024-01-30", size)).alerts.query(
            "detector == 'word_surge'"
        )

    limit = int(surges(8)["upper"].item())
    assert surges(limit).empty and len(surges(limit + 1)) == 1


def test_workers_classify_as_one_process_does(monkeypatch):
    monkeypatch.setattr("chartsift.surveillance.syndromic.by_rules._AT_ONCE", 4)
    texts = pa.array(["Cough and  FEVER", "", "no cough", "vomiting", "ankle injury"] * 9)
    alone, shared = (RuleClassifier(jobs=jobs).classify(texts) for jobs in (1, 2))
    assert alone["flu_like"].present.tolist() == [True, False, False, False, False] * 9
    assert "cough" in alone["flu_like"].terms.names
    for name, syndrome in alone.items():
        assert shared[name].present.tolist() == syndrome.present.tolist()
        assert (shared[name].terms.counts != syndrome.terms.counts).nnz == 0
