"""The rules that judge an operation: episode rules, procedures and templates."""

from collections.abc import Container
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from chartsift.config import Settings
from chartsift.rules.schema.common import (
    Case,
    Conditions,
    Day,
    Decision,
    Texts,
    as_list,
    names_in_conditions,
    plain_conditions,
)
from chartsift.windows import Duration, Window

# What conditions in an episode rule can name besides the pack's own rules.
EVENT_SOURCES = ("cultures", "drugs", "imaging", "encounters", "diagnoses", "patients", "operations")
THIS_OPERATION, BASELINE = "this_operation", "baseline"
# Attributes that only an episode rule knows.
FOLLOWED_UP, OPENS_NOTE, WORDING = "followed_up", "opens_note", "wording"


class EpisodeAttribute(Decision):
    window: Window | None = Field(default=None, description="Also reads the notes in this window.")


class OtherWindow(Conditions):
    """A window that replaces the usual one for some procedures and some evidence."""

    categories: Texts = Field(default=[], description="The operation's category is one of these, or")
    procedures: Texts = Field(default=[], description="its name holds one of these phrases")
    unless: Texts = Field(default=[], description="and none of these.")
    window: Window
    within: Duration | None = Field(default=None, description="Other findings this close may meet its `any`.")


class EpisodeFinding(Settings):
    """Evidence as it bears on an operation: which rows, from when on, and in which role."""

    description: str = ""
    source: Texts = Field(alias="from", min_length=1, description="Mention rules, verdicts or events.")
    role: Literal["infection", "support", "background"] = Field(
        default="infection",
        description="An infection belongs to one operation. Support goes with it, but opens none. "
        "Background counts for every operation whose window holds it.",
    )
    after: Duration | None = Field(default=None, description="It counts from this long after the operation.")
    window: Window | None = Field(default=None, description="In place of the operation's own window.")
    unless: Texts = Field(default=[], description="Phrases that rule an event out by its name or specimen.")
    measure: Literal["days", "course", "consecutive"] | None = Field(
        default=None, description="Gives events a value: all their days in the window, or each run's length."
    )
    heralds: Duration | None = Field(
        default=None, description="It dates the onset of an infection that follows this soon."
    )
    dates_its_note: bool = Field(
        default=False, description="Its date is that of its note's undated findings."
    )
    retracts: Duration | None = Field(
        default=None, description="It takes back the note of its date, or else the last one this recent."
    )
    bears_out: bool = Field(default=False, description="Near a shared passage, it shows that someone acted.")
    filled_in: bool = Field(default=False, description="Its words are results, and so never a template.")
    dismissed_by: Texts = Field(default=[], description="Findings that cancel this one if they soon follow.")
    dismissed_within: Duration | None = Field(default=None, description="By default, `same_infection`.")


class ExampleNote(Settings):
    day: Day
    text: str
    note_type: str | None = None


class ExampleOperation(Settings):
    day: Day
    procedure: str | None = None


class ExampleEvent(Settings):
    day: Day
    concept: str = Field(description="A table and a group, such as imaging.ct.")
    text: str = Field(default="", description="Its name, or a culture's specimen.")
    days: int = Field(default=1, ge=1, le=1000, description="How many days it lasts.")


class EpisodeExample(Settings):
    operations: list[Day | ExampleOperation] = Field(
        default=[0], min_length=1, description="The day of each operation, or its day and procedure."
    )
    procedure: str | None = None
    notes: list[ExampleNote] = []
    events: list[ExampleEvent] = []
    expect: Texts = Field(description="The label of each operation, and attributes such as depth.deep.")


class EpisodeCase(Case):
    within: Duration | None = Field(default=None, description="Its evidence lies this close together.")
    independent: bool = Field(default=False, description="Its `any` is in other sentences than its `all`.")
    examples: list[EpisodeExample] = []


class EpisodeRule(Decision):
    description: str = ""
    default: str = "negative"
    cases: list[EpisodeCase]  # type: ignore[assignment]
    no_record: str | None = Field(default=None, description="The label where the window holds no record.")
    window: Window
    other_windows: list[OtherWindow] = []
    findings: dict[str, EpisodeFinding] = {}
    weights: dict[str, float] = Field(
        default={}, description="What the baseline, each label and each finding add to the score's log-odds."
    )
    same_infection: Duration = Field(
        default="14d", description="Evidence this close together is one infection."
    )
    copied_within: Duration = Field(default="180d", description="A sentence seen again this soon was copied.")
    copied_across: Duration | None = Field(
        default=None, description="In place of `copied_within`, where an operation was done in between."
    )
    treatments: Texts = Field(default=[], description="Procedures that treat an infection.")
    too_soon: Duration = Field(default="1d", description="No infection shows this soon after its operation.")
    treatment_lag: Duration = Field(
        default="7d", description="An infection first named this soon after a treatment is what led to it."
    )
    still_named: Duration = Field(
        default="4d",
        description="An infection from before any operation goes on while it is named this often.",
    )
    attributes: dict[str, EpisodeAttribute] = {}
    examples: list[EpisodeExample] = []

    def all_findings(
        self, topic: str, labels: list[str], mentions: Container[str]
    ) -> dict[str, EpisodeFinding]:
        """Its `findings`, and one for each mention, verdict or event that its conditions name directly."""
        holders = [
            *self.cases,
            *self.other_windows,
            *(c for own in self.attributes.values() for c in own.cases),
        ]
        texts = plain_conditions([text for own in holders for text in own.all + own.any + own.none])
        findings = dict(self.findings)
        for name in [
            *names_in_conditions(texts),
            *([] if self.findings else [f"{topic}.{label}" for label in labels]),
        ]:
            is_event = name.partition(".")[0] in EVENT_SOURCES
            if name not in findings and (is_event or name in mentions or name.startswith(f"{topic}.")):
                role = "background" if is_event else "infection"
                findings[name] = EpisodeFinding.model_validate(
                    {"from": name, "role": role, "heralds": None if self.findings else self.same_infection}
                )
        return findings


BodySite = Literal[
    "head", "meninges", "eye", "neck", "chest", "breast", "abdomen", "groin",
    "spine", "hip", "knee", "shoulder", "arm", "leg"
]  # fmt: skip
BodySites = Annotated[list[BodySite], BeforeValidator(as_list)]


class ProcedureExample(Settings):
    name: str = Field(description="A procedure's name or code.")
    expect: Texts = Field(description="Any of: a category, no_category, no_operation, left, right, no_side.")
    sites: BodySites | None = None


class ProcedureRule(Settings):
    """Names and codes of procedures, and what they tell. docs/operations.md is the reference."""

    description: str = ""
    terms: Texts = Field(default=[], description="Words in any order; those in brackets stay together.")
    hints: Texts = Field(default=[], description="Terms that count only if the name has none of `unless`.")
    starts: Texts = Field(default=[], description="Hints that settle a name which starts with them.")
    unless: Texts = []
    icd10pcs: Texts = Field(default=[], description="How codes start, with ? and [A-C] for a character.")
    icd9: Texts = Field(default=[], description="How procedure codes start, with ? and [1-3] for a digit.")
    cpt: Texts = Field(default=[], description="Codes, and ranges such as 44140-44160.")
    codes: dict[str, str] | str = Field(
        default={}, description="Your own codes or names, each with a category or entry; or a CSV of them."
    )
    category: str | None = None
    rank: int | None = Field(default=None, description="Of several procedures on one trip, the lowest wins.")
    sites: BodySites = Field(default=[], description="Where an infection can show, the main incision first.")
    secondary_sites: BodySites = Field(default=[], description="Those of a donor or second incision.")
    organ_space_site: str | None = None
    side: Literal["left", "right", "both"] | None = None
    ignores_side: bool | None = Field(default=None, description="The side says nothing of the incision.")
    operation: bool = Field(default=True, description="False for what is no operation, such as imaging.")
    examples: list[ProcedureExample] = []


class TemplateRules(Settings):
    """Guides and overrules what a run learns about text that many patients share."""

    ignore: Texts = Field(default=[], description="A sentence that holds one of these is a template.")
    count: Texts = Field(default=[], description="A sentence that holds one of these never is.")
    specific: dict[str, Texts] = Field(default={}, description="Kinds of words that tell of one patient.")
    general: dict[str, Texts] = Field(default={}, description="Kinds that could be printed for any patient.")
    setting: Texts = Field(default=[], description="Words of who and when, which teaching records have too.")
