"""Decides which of a patient's operations each piece of evidence belongs to.

Evidence that follows on closely, at the same site, is one infection. An infection belongs to the latest
operation at that site before it began, and stays with it whatever is done meanwhile.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from chartsift.episodes.facts import ASSUMED, ELSEWHERE, LEVEL, LEVELS, SIDE, SITE, Fact
from chartsift.episodes.procedures import OTHER, Procedure
from chartsift.rules.references import BITS
from chartsift.rules.schema import EpisodeRule
from chartsift.windows import duration

_SAME_TRIP = timedelta(hours=12)
_FIRST_DAYS, _LEADS_TO_RETURN = timedelta(days=2), timedelta(days=5)


@dataclass(frozen=True, slots=True, eq=False)
class Operation:
    """An operation, by its row in the table of operations."""

    row: int
    time: datetime
    window_stop: datetime
    is_treatment: bool
    procedure: Procedure

    @property
    def day(self) -> date:
        return self.time.date()

    def precedes(self, time: datetime) -> bool:
        """Whether the operation was done by this time.

        Midnight stands for a date with no time, which may be after an operation on that day.
        """
        return self.time <= time or time == datetime.combine(self.day, datetime.min.time())

    def ends(self, earlier: "Operation") -> bool:
        """Whether this ends an earlier operation's window, as a listed one through the same site does."""
        own, other = self.procedure, earlier.procedure
        is_listed = own.category not in (None, OTHER) and not self.is_treatment
        is_same_side = not (own.side and other.side) or own.side == other.side
        return is_listed and is_same_side and bool(own.sites) and own.sites[:1] == other.sites[:1]

    def agrees_with(self, fact: Fact, is_alone: bool) -> bool:
        """Whether the fact's site and side can be this operation's. What either leaves unsaid agrees.

        A side without a site may be that of anything, such as one end of the wound. So it only chooses
        between several operations, unless it is the side of an organ or a joint.
        """
        site, side, own = fact.attributes.get(SITE), fact.attributes.get(SIDE), self.procedure
        if site and (site == ELSEWHERE or (own.sites and site not in own.sites)):
            return False
        is_placed = site or fact.attributes.get(LEVEL) == LEVELS[-1] or not is_alone
        return not (side and own.side and side != own.side and is_placed)


@dataclass(eq=False)
class _Infection:
    owner: Operation | None  # None if it was there before any operation at its site
    facts: list[Fact] = field(default_factory=list)
    support: list[Fact] = field(default_factory=list)
    treating: set[Operation] = field(default_factory=set)  # the operations done while it went on

    def may_hold(self, fact: Fact, candidates: list[Operation]) -> bool:
        if self.owner:
            return self.owner in candidates
        # An infection that led to an operation does not hide a new one at another site or level.
        site, is_deepest = fact.attributes.get(SITE), fact.attributes.get(LEVEL) == LEVELS[-1]
        return any(
            (not site or own.attributes.get(SITE) in (None, site))
            and is_deepest == (own.attributes.get(LEVEL) == LEVELS[-1])
            for own in self.facts
        )

    def share_level(self) -> None:
        """A fact that states no level takes the deepest that the same infection has by then, or later.

        Once the infection is certain, what was only suspected lends it no level.
        """
        certain = [own for own in self.facts if not own.flags & BITS["uncertain"]]
        stated = [own for own in certain or self.facts if own.attributes.get(LEVEL) in LEVELS]
        stated = [own for own in stated if ASSUMED not in own.attributes.items()]
        for fact in self.facts + self.support if stated else ():
            if LEVEL not in fact.attributes:
                known = [own for own in stated if own.began <= fact.began] or stated[:1]
                level = max((own.attributes[LEVEL] for own in known), key=LEVELS.index)
                fact.attributes = fact.attributes | {LEVEL: level}


class Attribution:
    """Gives facts to operations, by the gaps and lags of an episode rule. Facts come in order of time."""

    def __init__(self, rule: EpisodeRule) -> None:
        self.same_infection, self.copied_within = duration(rule.same_infection), duration(rule.copied_within)
        self.copied_across = duration(rule.copied_across or rule.copied_within)
        self.too_soon, self.treatment_lag = duration(rule.too_soon), duration(rule.treatment_lag)
        self.still_named = duration(rule.still_named)

    def copies(self, facts: list[Fact], operations: list[Operation]) -> Iterator[Fact]:
        """The facts whose sentences were all seen lately, in an earlier note."""
        last_seen: dict[tuple[object, ...], Fact] = {}

        def is_copy(fact: Fact, earlier: Fact | None) -> bool:
            if earlier is None or earlier.source_id == fact.source_id:
                return False
            since = [fact.time.date() - own.day for own in operations if earlier.time < own.time <= fact.time]
            # After another operation the same words may tell of a new infection, once one could show.
            may_be_new = bool(since) and min(since) > self.too_soon
            return fact.time - earlier.time <= (self.copied_across if may_be_new else self.copied_within)

        for fact in facts:
            place = fact.attributes.get(SITE), fact.attributes.get(SIDE)
            keys = [(fact.finding, fact.concept, place, sentence) for sentence in fact.fingerprints]
            if keys and all(is_copy(fact, last_seen.get(key)) for key in keys):
                yield fact
            last_seen.update(dict.fromkeys(keys, fact))

    def dismissed(self, facts: list[Fact]) -> Iterator[Fact]:
        """The facts that a later note soon takes back, as when a suspicion is ruled out."""
        for fact in facts:
            within = (
                duration(fact.rule.dismissed_within) if fact.rule.dismissed_within else self.same_infection
            )
            if fact.rule.dismissed_by and any(
                later.finding in fact.rule.dismissed_by
                and timedelta(0) < later.time - fact.time <= within
                and all(
                    len({own.attributes.get(name) for own in (fact, later)} - {None}) < 2
                    for name in (SITE, SIDE)
                )
                for later in facts
            ):
                yield fact

    def retracted(self, facts: list[Fact]) -> Iterator[Fact]:
        """All the facts of each note that a later one says was written in error."""
        for retraction in facts:
            if not retraction.rule.retracts:
                continue
            earlier = [
                own
                for own in facts
                if own.source == retraction.source
                and own.time < retraction.time
                and own.rule.role != "background"
            ]
            since = retraction.time - duration(retraction.rule.retracts)
            named = [
                own for own in earlier if retraction.onset and own.time.date() == retraction.onset.date()
            ]
            if meant := named or [own for own in earlier if own.time >= since]:
                last = max(meant, key=lambda own: (own.rule.role == "infection", own.time))
                yield from (
                    own for own in facts if (own.source, own.source_id) == (last.source, last.source_id)
                )

    def date_by_their_notes(self, facts: list[Fact], operations: list[Operation]) -> None:
        """Undated facts take the date of a stay that their note tells of, if the chart is silent since."""
        for stay in (fact for fact in facts if fact.rule.dates_its_note):
            began = _began(stay, operations, operations)
            before = [own for own in operations if own.time <= stay.time]
            is_later_stay = bool(before) and began - before[0].time >= duration(stay.rule.after or "0d")
            if not is_later_stay or began >= stay.time:
                continue
            same = [own for own in facts if (own.source, own.source_id) == (stay.source, stay.source_id)]
            others = (own for own in facts if own not in same and own.rule.role != "background")
            if not any(began <= own.time < stay.time for own in others):
                for own in same:
                    own.onset = own.onset or (began if own.postop_day is None else None)

    def owners(self, facts: list[Fact], operations: list[Operation]) -> Iterator[tuple[Operation, Fact]]:
        """Each fact that belongs to an operation, with that operation, in the order in which they began."""
        candidates = {
            fact: [operation for operation in operations if operation.agrees_with(fact, len(operations) == 1)]
            for fact in facts
        }
        for fact in facts:
            if len(candidates[fact]) > 1:  # its note, or a side named that day, may say which is meant
                same_day = [own for own in facts if own.time.date() == fact.time.date()]
                for own in sorted(same_day, key=lambda own: own.source_id != fact.source_id):
                    if own.source_id == fact.source_id or (
                        own.rule.role == "infection" and SIDE in own.attributes
                    ):
                        shared = [one for one in candidates[fact] if one in candidates[own]]
                        candidates[fact] = shared or candidates[fact]
            fact.began = _began(fact, candidates[fact], operations)
            if _is_dated_by_an_operation(fact, candidates[fact], facts):
                fact.began = fact.time
        infections: list[_Infection] = []
        owned = []
        for fact in sorted(filter(candidates.get, facts), key=_in_order):
            done = [operation for operation in candidates[fact] if operation.precedes(fact.began)]
            infection = next(
                (own for own in reversed(infections) if own.may_hold(fact, candidates[fact])), None
            )
            if not (infection and self._goes_on(infection, fact, done)):
                infection = _Infection(self._latest_before(done, fact))
            if fact.rule.role == "infection" and (
                infection.facts or not _is_too_early(fact, infection.owner)
            ):
                infections = [*(own for own in infections if own is not infection), infection]
                infection.facts.append(fact)
                if infection.owner:
                    infection.treating.update(own for own in done if own.time > infection.owner.time)
            else:
                infection.support.append(fact)
            if infection.owner:
                owned.append((infection.owner, fact))
        for infection in infections:
            infection.share_level()
        return iter(owned)

    def _goes_on(self, infection: _Infection, fact: Fact, done: list[Operation]) -> bool:
        """An operation done during an infection does not take over what is written about it later."""
        owner, last_seen, same = infection.owner, infection.facts[-1].began.date(), self.same_infection
        for operation in done:
            reach = same if operation.is_treatment else same / 2 if owner else None
            if reach and operation is not owner and timedelta(0) <= operation.day - last_seen <= reach:
                infection.treating.add(operation)
        is_treated = bool(done) and done[-1] in infection.treating and fact.began < done[-1].window_stop
        return is_treated or fact.began.date() - last_seen <= (same if owner else self.still_named)

    def _latest_before(self, done: list[Operation], fact: Fact) -> Operation | None:
        time = fact.began
        for latest in reversed(done):
            earlier = [operation for operation in done if operation.day < latest.day]
            since = time.date() - latest.day
            if latest.is_treatment:
                gives_way = bool(earlier) and since <= self.treatment_lag
            else:
                gives_way = bool(earlier) and since <= self.too_soon and latest.time < earlier[-1].window_stop
            if not gives_way:
                trip = [own for own in done if timedelta(0) <= latest.time - own.time <= _SAME_TRIP]
                still_open = [own for own in trip if time < own.window_stop]
                # Once their windows have closed, an earlier operation with a longer one has the better claim.
                others = (own for own in reversed(earlier) if time < own.window_stop and not latest.ends(own))
                return _responsible(still_open, fact) if still_open else next(others, latest)
        return None


def _in_order(fact: Fact) -> tuple[date, bool, datetime]:
    """Within a day, what shows an infection comes first, so that what supports it finds its operation."""
    return fact.began.date(), fact.rule.role != "infection", fact.began


def _is_dated_by_an_operation(fact: Fact, candidates: list[Operation], facts: list[Fact]) -> bool:
    """In "infection of the shunt from 3 May", the date is the operation's if the chart was quiet then."""
    day = fact.began.date()
    return (
        fact.onset is not None
        and any(own.day == day and not own.is_treatment for own in candidates)
        and not any(abs(own.time.date() - day) <= _FIRST_DAYS for own in facts)
    )


def _is_too_early(fact: Fact, owner: Operation | None) -> bool:
    """What comes too early to count for its operation opens no infection that would claim later evidence."""
    return bool(owner and fact.rule.after and fact.began.date() - owner.day < duration(fact.rule.after))


def _responsible(trip: list[Operation], fact: Fact) -> Operation:
    """Of the procedures of one trip to theatre: the one whose own incision it is, else the first in rank."""
    site = fact.attributes.get(SITE)
    return min(reversed(trip), key=lambda own: (own.procedure.sites[:1] != (site,), own.procedure.rank))


def _began(fact: Fact, candidates: list[Operation], operations: list[Operation]) -> datetime:
    """The date that the fact's sentence gives, or its "POD n" counted from the right operation."""
    if fact.onset or not fact.postop_day:
        return fact.onset or fact.time
    days = timedelta(days=fact.postop_day)
    if any(own.day + days == fact.time.date() for own in operations):
        return fact.time  # it is today's count, whichever operation it is from
    counted = [own for own in candidates if own.day + days < fact.time.date()]
    # A day shortly before a return to theatre is the day of what led to that return.
    leading = [
        own
        for own in counted
        if any(timedelta(0) <= later.day - own.day - days <= _LEADS_TO_RETURN for later in candidates)
    ]
    if not (operation := next(reversed(leading or counted), None)):
        return fact.time
    # A count that starts again late in the story, or long after the window, is from an unlisted operation.
    is_fresh_count = days <= _FIRST_DAYS and fact.time - operation.time - days > _LEADS_TO_RETURN
    is_long_after = fact.time - operation.window_stop >= operation.window_stop - operation.time
    return fact.time if is_fresh_count or is_long_after else operation.time + days
