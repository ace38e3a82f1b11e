"""Decides which of a patient's operations each piece of evidence belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from chartsift.episodes.facts import Fact
from chartsift.rules.schema import EpisodeRule
from chartsift.windows import duration


@dataclass(frozen=True, slots=True)
class Operation:
    """An operation, by its row in the table of operations."""

    row: int
    time: datetime
    window_stop: datetime
    is_treatment: bool

    @property
    def day(self) -> date:
        return self.time.date()

    def precedes(self, time: datetime) -> bool:
        """Midnight stands for a date with no time, which may be after an operation on that day."""
        return self.time <= time or time == datetime.combine(self.day, datetime.min.time())


class Attribution:
    """Gives facts to operations, by the gaps and lags of an episode rule."""

    def __init__(self, rule: EpisodeRule) -> None:
        self.same_infection, self.copied_within = duration(rule.same_infection), duration(rule.copied_within)
        self.too_soon, self.treatment_lag = duration(rule.too_soon), duration(rule.treatment_lag)
        self.still_named = duration(rule.still_named)

    def copies(self, facts: list[Fact]) -> Iterator[Fact]:
        """The facts whose sentences were all seen lately. They must come in order of time."""
        last_seen: dict[tuple[str, str], datetime] = {}
        for fact in facts:
            sentences = [(fact.concept, sentence) for sentence in fact.fingerprints]
            if sentences and all(
                key in last_seen and fact.time - last_seen[key] <= self.copied_within for key in sentences
            ):
                yield fact
            last_seen.update(dict.fromkeys(sentences, fact.time))

    def owners(
        self, facts: list[Fact], operations: list[Operation]
    ) -> Iterator[tuple[Operation, datetime, Fact]]:
        """Each fact that belongs to an operation, with that operation and the time at which it began."""
        dated = sorted(((_time_of(fact, operations), fact) for fact in facts), key=lambda pair: pair[0])
        owner: Operation | None = None
        last_seen: datetime | None = None
        treating: set[Operation] = set()
        same = self.same_infection
        for time, fact in dated:
            done = [operation for operation in operations if operation.precedes(time)]
            silence = time.date() - last_seen.date() if last_seen else timedelta.max
            if last_seen:
                # An operation done during an infection does not take over what is written about it later.
                for operation in done:
                    reach = same if operation.is_treatment else same / 2 if owner else None
                    if (
                        reach
                        and operation != owner
                        and timedelta(0) <= operation.day - last_seen.date() <= reach
                    ):
                        treating.add(operation)
            is_treated = bool(done) and done[-1] in treating and time < done[-1].window_stop
            if silence > (same if owner else self.still_named) and not is_treated:
                owner, treating = self._latest_before(done, time), set()
            if owner:
                treating.update(op for op in done if op.time > owner.time)
                yield owner, time, fact
            last_seen = time

    def _latest_before(self, done: list[Operation], time: datetime) -> Operation | None:
        for latest in reversed(done):
            earlier = [operation for operation in done if operation.day < latest.day]
            since = time.date() - latest.day
            if latest.is_treatment:
                gives_way = bool(earlier) and since <= self.treatment_lag
            else:
                gives_way = bool(earlier) and since <= self.too_soon and latest.time < earlier[-1].window_stop
            if not gives_way:
                # Once its window has closed, an earlier operation with a longer one has the better claim.
                still_open = (operation for operation in reversed(earlier) if time < operation.window_stop)
                return latest if time < latest.window_stop else next(still_open, latest)
        return None


def _time_of(fact: Fact, operations: list[Operation]) -> datetime:
    if fact.onset:
        return fact.onset
    if fact.postop_day is not None and fact.postop_day > 0:
        for operation in reversed(operations):
            time = operation.time + timedelta(days=fact.postop_day)
            if time.date() <= fact.time.date():
                # Long after the window, the count is more likely from an operation that is not listed.
                is_recent = fact.time - operation.window_stop < operation.window_stop - operation.time
                return min(time, fact.time) if is_recent else fact.time
    return fact.time
