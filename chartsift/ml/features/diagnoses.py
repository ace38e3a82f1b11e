"""Diagnoses, as a flag for each AHRQ category and for each group of codes."""

import pyarrow as pa

from chartsift.ehr import icd
from chartsift.ehr.events import key_of
from chartsift.ehr.layouts import DIAGNOSES
from chartsift.ml.study.cohort import Cohort
from chartsift.ml.study.parts import Columns, TableBlock


class Diagnoses(TableBlock):
    layout = DIAGNOSES
    table: str = "diagnoses"

    def build(self, cohort: Cohort, columns: Columns) -> None:
        events, key = cohort.events, key_of("code", "version")
        inside = cohort.within(events.table(self.table), self.window)
        mapped, unknown = [], []
        commonest: dict[str, str] = {}
        for found, code, version, count in events.rows(
            f"SELECT {key}, coalesce(code, ''), version, count(*) FROM {inside} "
            "GROUP BY ALL ORDER BY 4 DESC, 1"
        ):
            mapped += [(found, group) for group in events.groupings.match("diagnoses", None, code)]
            if category := icd.ccsr_category(code, version):
                mapped.append((found, category))
                commonest.setdefault(category, code)
            else:
                unknown.append((code or "(empty)", count))
        events.report(self.table, "with a code that has no AHRQ category or needs its ICD version", unknown)

        titles = icd.titles(commonest.values())
        described = events.groupings.titles("diagnoses")
        for category, code in sorted(commonest.items()):
            described[category] = f"AHRQ category {category}, such as {code} {titles.get(code, '')}".strip()
        codes = events.add_rows(mapped, key=pa.string(), grouped=pa.string())
        for name, count in cohort.by_group(f"{inside} JOIN {codes} ON key = {key}", list(described)).items():
            columns.add(name, count > 0, "binary", f"Diagnosis: {described[name]}")


PART = Diagnoses
