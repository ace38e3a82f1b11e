import textwrap

import pytest

OPERATION = "operation_id,patient_id,operation_time,label\no1,p1,2024-03-01 10:00,1\no2,p2,2024-03-01 10:00,0"
# Rules of its own, so that these tests do not change with the shipped packs.
RULES = """
concepts:
  pus: {terms: [pus]}
  wound: {terms: [wound]}
cues:
  absent: {terms: [no], sets: negated}
mentions:
  wound_pus: {from: pus, all: [wound]}
documents:
  ssi:
    cases: [{label: positive, any: [wound_pus]}, {label: probable, any: [pus]}]
episodes:
  ssi:
    window: {from: 0d, through: 30d}
    cases: [{label: positive, any: [ssi.positive]}]
"""


@pytest.fixture
def write_study(tmp_path):
    """Write tables from CSV text, and a study of them with `more` lines; gives the study's path."""

    def write(more="", folder=tmp_path, options=None, **tables):
        folder.mkdir(exist_ok=True)
        lines = ["extends: ssi", "rules: rules.yaml", "tables:"]
        for name, rows in {"operations": OPERATION, **tables}.items():
            (folder / f"{name}.csv").write_text(textwrap.dedent(rows).strip() + "\n", "utf-8")
            lines.append(f"  {name}: {{file: {name}.csv, {(options or {}).get(name, '')}}}")
        (folder / "rules.yaml").write_text(RULES)
        (folder / "study.yaml").write_text("\n".join([*lines, more]))
        return folder / "study.yaml"

    return write
