import json
from textwrap import dedent

import pytest

PACK = """\
lists:
  site: [wound, incision]
sections:
  plan: {terms: [return precautions], sets: hypothetical}
concepts:
  pus:
    terms:
      - pus
      - purulent drainage
    unless: [pus in urine]
  site: {terms: [$site]}
  ulcer: {terms: [ulcer]}
  redness: {terms: [red]}
cues:
  absent: {terms: [no], sets: negated, reach: 3}
  not_negation: {terms: [no change]}
  contrast: {terms: [but], stops: negated}
mentions:
  wound_pus:
    from: pus
    all: [site]
    none: [ulcer]
  red_site:
    from: redness
    cases:
      - {about: [site], rivals: [ulcer]}
documents:
  ssi:
    cases:
      - {label: positive, any: [wound_pus]}
      - {label: probable, any: [red_site]}
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in an empty working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).write_text(dedent(content), "utf-8")
        return name

    return write


@pytest.fixture
def pack(write):
    return write("wounds.yaml", PACK)


@pytest.fixture
def notes(write):
    """Writes notes, with the ids n1, n2 and so on."""

    def notes(*texts):
        rows = (json.dumps({"note_id": f"n{number}", "text": text}) for number, text in enumerate(texts, 1))
        return write("notes.jsonl", "\n".join(rows))

    return notes
