"""Times `chartsift syndromic` on five years of complaints, and tests lexical shift on real ones.

With the medspacy extra installed, it also times classification beside medspaCy with the same terms.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from chartsift.rules.terms import REST_OF_WORD, Expander
from chartsift.surveillance.syndromic.by_rules import RuleClassifier
from chartsift.surveillance.syndromic.complaints import read_complaints
from chartsift.surveillance.syndromic.shift import FRAMES, lexical_shift, word_surges
from chartsift.surveillance.syndromic.terms import words_of
from chartsift.synthetic.complaints import complaints
from chartsift.tables import write_table

EACH_DAY = 172  # with 1,826 days, the 314,000 complaints of the Melbourne study


def time_command(table):
    with tempfile.TemporaryDirectory() as folder:
        write_table(table, path := Path(folder) / "complaints.csv")
        command = [sys.executable, "-m", "chartsift", "syndromic", path, "--out", Path(folder) / "out"]
        before, start = sum(os.times()[2:4]), time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - before
    print(
        f"{len(table):,} complaints, {table['text'].nunique():,} distinct: {wall:.1f} s ({cpu:.1f} s of CPU)"
    )


def beside_medspacy(texts):
    """medspaCy gets its fast sentence splitter, and only finds terms and their context."""
    import medspacy
    from medspacy.ner import TargetRule

    classifier = RuleClassifier(jobs=1)
    nlp = medspacy.load(medspacy_enable=["medspacy_target_matcher", "medspacy_context"])
    nlp.add_pipe("sentencizer", first=True)
    expander = Expander(classifier.pack.lists)
    rules = [
        TargetRule(" ".join(phrase.replace(REST_OF_WORD, "").split()), name)
        for name, concept in classifier.pack.concepts.items()
        for term in concept.terms
        for found in expander.expand(term)
        if not found.gaps
        for phrase in found.parts[0]
    ]
    nlp.get_pipe("medspacy_target_matcher").add(rules)
    # Neither is timed while it compiles its rules, some of which are only compiled when a text needs them.
    warm_up, texts = texts[::2], texts[1::2]
    classifier.classify(pa.array(warm_up))
    list(nlp.pipe(warm_up))
    speeds = {}
    for name, work in (
        ("chartsift", lambda: classifier.classify(pa.array(texts))),
        ("medspaCy", lambda: list(nlp.pipe(texts))),
    ):
        start = time.process_time()
        work()
        speeds[name] = len(texts) / (time.process_time() - start)
        print(f"{name}: {speeds[name]:,.0f} complaints a CPU second")
    print(f"ratio: {speeds['chartsift'] / speeds['medspaCy']:.1f}")


def unforeseen_clusters(texts, years):
    """Days of real complaints drawn at random; every 60 days, one day has a cluster of a new complaint."""
    random, dates = np.random.default_rng(0), pd.date_range("2015-01-01", periods=365 * years)
    words, struck = words_of(pa.array([*texts, "blistering mouth sores"])), np.arange(180, len(dates) - 7, 60)
    days = np.repeat(np.arange(len(dates)), random.poisson(EACH_DAY, len(dates)))
    drawn, rows = random.integers(0, len(texts), len(days)), {}
    for size in (0, 5, 10, 20, 40):
        every_day = np.r_[days, struck.repeat(size)]
        daily = words.summed(np.r_[drawn, np.full(size * len(struck), len(texts))], every_day, len(dates))
        visits = pd.Series(np.bincount(every_day), dates)
        shifts = lexical_shift(daily, visits, 0.001).query("alarm == 1")
        alerts = {frame: shifts[shifts["frame"] == frame] for frame in FRAMES}
        alerts["word_surge"] = word_surges(daily, visits, 0.001)
        for name, found in alerts.items():
            named = found["date"][found["words"].astype(str).str.contains("blistering")]
            hits = [named.between(day, day + pd.Timedelta(days=6)).any() for day in dates[struck]]
            column = f"found, {size} visits" if size else "false a year"
            rows.setdefault(name, {})[column] = np.mean(hits) if size else len(found) / years
    print(pd.DataFrame(rows).T.round(2).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder with complaints/ktas.csv")
    parser.add_argument("--quick", action="store_true")
    arguments = parser.parse_args()
    table = complaints(120 if arguments.quick else 1826, EACH_DAY, seed=1).drop(columns="kind")
    time_command(table)
    if find_spec("medspacy"):
        beside_medspacy(table["text"].sample(10_000, random_state=0).tolist())
    if arguments.data:
        real = read_complaints(arguments.data / "complaints" / "ktas.csv")["text"].dropna().tolist()
        unforeseen_clusters(real, years=1 if arguments.quick else 10)
