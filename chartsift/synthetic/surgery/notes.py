"""Writes the notes of one surgical course, in the words of notes.yaml."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from random import Random

from chartsift.synthetic.prose import Prose
from chartsift.synthetic.surgery.course import Complication, SurgicalCourse


class NoteWriter:
    def __init__(self, random: Random) -> None:
        self.random, self.prose = random, Prose(Path(__file__).parent / "notes.yaml", random)

    def notes(self, course: SurgicalCourse, visits: dict[int, str]) -> Iterator[tuple[int, str, str]]:
        """Yield the day, type and text of each note. `visits` gives the kind of each visit by its day."""
        kinds = [(0, "operative")]
        for first, last in course.stays:
            kinds += [(first, "admission")] if first else []
            kinds += [(day, "progress") for day in range(first + 1, last) if self.random.random() < 0.7]
            kinds += [(last, "discharge")] if last != course.death_day else []
        for day, kind in sorted([*kinds, *visits.items()]):
            yield day, kind, self._note(course, day, kind)

    def _note(self, course: SurgicalCourse, day: int, kind: str) -> str:
        patient, procedure, random = course.patient, course.procedure, self.random
        values: dict[str, object] = {
            "age": patient.age,
            "sex": "[woman|female]" if patient.woman else "[man|male]",
            "She": "[She|The patient|Pt]" if patient.woman else "[He|The patient|Pt]",
            "conditions": ", ".join(patient.conditions) or "[none|no chronic illness]",
            "operation": course.name,
            "indication": procedure.indication,
            "incision": procedure.incision
            if course.has_other_wound
            else f"[incision|wound|{procedure.incision}|{procedure.incision}]",
            "printed": f"<printed.{patient.site}>",
            "cavity": procedure.cavity,
            "finding": procedure.finding,
            "prophylaxis": " and ".join(procedure.prophylaxis),
            "day": day,
            "date": f"{course.time.month}/{course.time.day}/{course.time.year}",
            "temperature": f"{36.8 + 1.7 * course.severity(day) + random.gauss(0, 0.3):.1f}",
            "pulse": round(random.gauss(78 + 24 * course.severity(day), 8)),
            "size": random.randint(2, 7),
            "findings": "<findings.infected>" if course.infected else "<findings.clean>",
        }
        begun = [found for found in course.complications if found.day <= day]
        active = [found for found in begun if not found.elsewhere and day <= found.day + min(found.days, 6)]
        earlier = [found for found in begun if found not in active and random.random() < 0.75]

        def each(complications: list[Complication], part: str) -> str:
            return " ".join(filter(None, (self._about(found, part, values) for found in complications)))

        contaminated = "<plan.infected> " * (course.infected and day <= course.stays[0][1])
        recalled = " ".join(
            self._about(found, "elsewhere" if found.elsewhere else "course", values) for found in earlier
        )
        values |= {
            "story": f"{recalled} {each(active, 'history') or '<history.well>'}".strip(),
            "wound": each(active, "wound") or each(earlier, "healing") or "<wound.well>",
            "plan": f"{contaminated}{each(active, 'plan') or '<plan.well>'}",
            "course": f"{contaminated}{recalled} {each(active, 'course')}".strip() or "<course.well>",
        }
        return self._as_typed(f"SYNTHETIC NOTE, not a real patient.\n\n{self.prose.write(kind, values)}")

    def _about(self, complication: Complication, part: str, values: dict[str, object]) -> str:
        name = f"{'vague' if complication.vague else complication.name}.{part}"
        if name not in self.prose.wordings:
            return ""
        drugs = " and ".join(drug.removesuffix(" 500 mg") for drug in complication.drugs)
        treatment = "<treatment.given>" if drugs else "<treatment.none>"
        return self.prose.write(
            name, values | {"drugs": drugs, "treatment": treatment, "onset": complication.day}
        )

    def _as_typed(self, text: str) -> str:
        """Sometimes wrap the lines, as some systems do, or lower the case, as some people do."""
        lines = [" ".join(line.split()) for line in text.splitlines()]
        habit = self.random.random()
        if habit < 0.12:
            lines = [textwrap.fill(line, 72) for line in lines]
        elif habit < 0.16:
            lines = [lines[0], *(line.lower() for line in lines[1:])]
        return "\n".join(lines)
