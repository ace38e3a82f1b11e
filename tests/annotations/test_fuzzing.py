"""Damaged files are read or refused with a message: never a traceback, never a hang."""

import os
import random
import re
import shutil
from pathlib import Path

import pytest

from chartsift.annotations.reading import read_annotations
from chartsift.annotations.scoring import score
from chartsift.annotations.writing import write_annotations
from chartsift.errors import ChartsiftError
from chartsift.report.scores import score_text, write_score

SEED = {
    "brat/n.txt": "POD 5 🙂\r\nPus at the wound.\nNo fever.",
    "brat/n.ann": "T1\tEvidence_of_SSI 9 12;20 25\tPus wound\nA1\tInfection_Status T1 probable\n"
    "T2\tSSI_Status 0 3\tPOD\nA2\tInfection_Status T2 affirmative\n"
    "T3\tfever 30 35\tfever\nA3\tNegated T3\n"
    "R1\tWith Arg1:T1 Arg2:T3\n#1\tAnnotatorNotes T1\tsure?\n#2\tAnnotator T1\tfirst\n"
    "E1\tfever:T3 Cause:T1\n",
    "brat/annotation.conf": '# spelled fever "a fever"\n[entities]\nfever\n[attributes]\nNegated Arg:fever\n',
}
WORDS = ["", "-1", "T1", "R1", "9" * 30, "99999", "\\ud800", "&#0;", "<a>" * 2000]
PIECES = [piece.encode() for piece in [*WORDS, *' \t\n\r\0;,"<>&|[#0²\ufeff🙂']]
PIECES += [b"\xff\xfe", b"\x81", b"\xed\xa0\x80"]


def damaged(content, chance):
    tokens = re.findall(rb"\w+|.", content, re.DOTALL) or [b""]
    lines = content.split(b"\n")
    match chance.randrange(6):
        case 0:
            return content[: chance.randrange(len(content) + 1)]
        case 1:
            return b"\n".join(chance.choices(lines, k=len(lines)))
        case 2:
            del lines[chance.randrange(len(lines))]
            return b"\n".join(lines)
    words = [at for at, token in enumerate(tokens) if token.isalnum()] or [0]
    for _ in range(chance.randint(1, 2)):
        at = chance.choice(words) if chance.random() < 0.7 else chance.randrange(len(tokens))
        tokens[at] = chance.choice(PIECES if chance.random() < 0.6 else tokens)
    return b"".join(tokens)


@pytest.mark.parametrize(
    "rounds", [15, pytest.param(int(os.environ.get("FUZZ_ROUNDS", 400)), marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("name", ["ehost", "brat", "table"])
def test_damaged_files(write, name, rounds):
    write(SEED)
    if name != "brat":
        write_annotations(read_annotations("brat"), name, name)
    intact = read_annotations("brat")
    files = {path: path.read_bytes() for path in sorted(Path(name).rglob("[!.]*.*"))}
    outcomes = set()
    for seed in range(rounds):
        chance = random.Random(seed)
        path = chance.choice(list(files))
        path.write_bytes(damaged(files[path], chance))
        try:
            corpus = read_annotations(name, realign=seed % 2 == 0)
            write_annotations(corpus, "out", chance.choice(["ehost", "brat", "table"]))
        except ChartsiftError as error:
            assert name in str(error), seed
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert len(read_annotations("out").annotations) == len(corpus.annotations), seed
            try:
                result = score(corpus, intact) if seed % 2 else score(corpus)
            except ChartsiftError:
                outcomes.add("refused")
            else:
                assert score_text(result)
                write_score(result, Path("out"))
        path.write_bytes(files[path])
        shutil.rmtree("out", ignore_errors=True)
    assert outcomes == {"read", "refused"}


@pytest.mark.slow
def test_a_hundred_thousand_spans_in_one_note(write):
    lines = (f"T{n}\tpus {5 * n} {5 * n + 2}\tpu" for n in range(100_000))
    write({"b/n.txt": "pus\r\n" * 100_000, "b/n.ann": "\n".join(lines)})
    table = score("b").table.set_index(["name", "class"])
    assert table.loc[("overlapping", "pus"), "tp"] == 100_000
