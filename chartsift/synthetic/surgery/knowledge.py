"""What the generator knows about operations and their complications; see course.yaml."""

from pathlib import Path

from pydantic import Field

from chartsift.config import Settings, read_yaml


class ProcedureFacts(Settings):
    share: float
    risk: float  # of SSI, for a patient without risk factors
    stay: int  # usual days in hospital
    indication: str
    code: str
    incision: str
    cavity: str  # where an organ/space infection would lie
    scan: str
    prophylaxis: list[str]
    women: bool = False
    region: str = "abdomen"
    urgent: bool = False  # it may be needed while the patient recovers from another operation
    # Where the operation can meet an infection: how often, and what is found.
    infected: float = 0
    finding: str = ""
    infected_code: str = ""


class Problem(Settings):
    """Something that happens after an operation. Numbers between 0 and 1 are chances."""

    chance: float  # for an SSI, its share of all SSIs
    ssi: bool = False
    onset: tuple[int, int]
    admitted: float = 0
    severity: float = 0  # how far it raises temperature, pulse and inflammatory markers
    treated: float = 0
    drugs: list[list[str]] = Field(default=[])
    days: tuple[int, int] = (5, 10)
    cultured: float = 0
    specimens: list[str] = Field(default=[])
    organisms: list[str] = Field(default=[])
    imaged: float = 0
    imaging: list[str] = Field(default=[])
    coded: float = 0.6
    codes: list[str] = Field(default=[])
    reoperated: float = 0
    reoperation: str = ""


class Test(Settings):
    """A measurement: `usual`, plus `surgery` fading over the first days, plus `illness` times severity."""

    table: str
    unit: str
    usual: float
    spread: float
    surgery: float = 0
    illness: float = 0
    chance: float = 1
    digits: int = 1
    least: float = 0
    # The second hospital's name and unit, and the factor and offset to it.
    other: tuple[str, str, float, float] | None = None


class Knowledge(Settings):
    procedures: dict[str, ProcedureFacts]
    problems: dict[str, Problem]
    tests: dict[str, Test]
    conditions: dict[str, tuple[float, float, str]]  # chance, effect on the risk of SSI, code
    routine_drugs: dict[str, float]


def load_knowledge() -> Knowledge:
    return read_yaml(Path(__file__).parent / "course.yaml").validate(Knowledge)
