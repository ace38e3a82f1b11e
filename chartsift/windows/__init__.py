"""Time windows around an anchor, such as an operation or a prediction time.

`join` finds the events that count for a window, and `follow_up` whether the data reaches its end.
"""

import re
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from chartsift.config import Settings

if TYPE_CHECKING:
    import pandas as pd

_UNITS = {"d": "days", "h": "hours", "m": "minutes"}


@lru_cache(maxsize=1_000)
def duration(text: str) -> timedelta:
    """Read `30d`, `-48h` or `90m`."""
    match = re.fullmatch(r"([+-]?\d{1,5})([dhm])", text)
    if not match:
        raise ValueError(f'"{text}" is not a length of time; write days, hours or minutes, as in 30d or -48h')
    return timedelta(**{_UNITS[match[2]]: int(match[1])})


def _checked(text: str) -> str:
    duration(text)
    return text


Duration = Annotated[str, AfterValidator(_checked)]


class Window(Settings):
    """Both ends count. Days are calendar days, the anchor's date being 0d; hours and minutes are exact."""

    model_config = ConfigDict(populate_by_name=True)

    start: Duration = Field(alias="from")
    through: Duration

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if duration(self.start) > duration(self.through):
            raise ValueError(f"the window ends ({self.through}) before it starts ({self.start})")
        return self

    def bounds(self, anchors: "pd.Series") -> "tuple[pd.Series, pd.Series]":
        """For each anchor, `start` and `stop`: a time lies in the window when start <= time < stop."""
        midnight = anchors.dt.normalize()
        start = (midnight if self.start.endswith("d") else anchors) + duration(self.start)
        if self.through.endswith("d"):
            return start, midnight + duration(self.through) + timedelta(days=1)
        return start, anchors + duration(self.through) + timedelta(microseconds=1)
