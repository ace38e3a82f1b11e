"""Reads the dates in a sentence, and resolves them against the time of the note."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import product
from typing import NamedTuple

_MONTHS = "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?".split()  # noqa: E501, SIM905
_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_VAGUE_COUNTS = {
    "a": 1,
    "an": 1,
    "few": 3,
    "couple": 2,
    "couple of": 2,
    "several": 4,
    "many": 6,
    "twenty": 20,
}
_LONGEST_DATE = 22  # characters
_BEHIND = 12  # characters before a date that can tell what it is
_LEAD_UP = 40  # characters before a date that can tell that it is planned
_NEAR = 90  # days
_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}

# A sentence is searched for dates only when the scan of the note found one of these in it.
_DIGIT = "(0|1|2|3|4|5|6|7|8|9)"
DATE_ANCHORS = [
    "ago",
    f"(19|20){_DIGIT}{_DIGIT}",
    rf"\* \* (21|22){_DIGIT}{_DIGIT}",
    f"/ (0|1|2|3|){_DIGIT} /",
    f"(on|since) (0|1|2|3|){_DIGIT} /",
]

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS, 1)}
_MONTH = "|".join(_MONTHS)
_COUNT = rf"\d{{1,3}}|{'|'.join([*_COUNTS, *_VAGUE_COUNTS])}"
_YEAR = r"(?:19|20|(?<=\*\*)2[12])\d\d"  # MIMIC-III shifts its dates into the future, as in "[**2150-3-14**]"
_IS_FRACTION = (
    r'(?![\s-]*(?:"|(?:inch(?:es)?|strength|ns|normal|tabs?|tablets?|dose|of|pain|bottles|sets)\b))'
)
_UNIT_FOLLOWS = (
    r"(?!(?:\*\*\])? ?(?:m[lg]|cc|g|gm|grams?|mcg|k?cal|units?|iu|hrs?|hours|h|[ap]m|cells|wbcs?|%)(?!\w))"
)
_DATE = re.compile(
    rf"""\b(?=\w)(?:
      (?:(?P<count>{_COUNT.replace(" ", "[ ]")})[\s-]*)?
        (?P<unit>d|days?|wks?|weeks?|mos?|months?|yrs?|years?)\s+(?:ago|back(?=\s*[,.;]|\s+with\b))
    | (?P<iso>{_YEAR}-\d\d?-\d\d?)
    | (?<![/.])(?P<numeric>\d\d?(?P<mark>[/.-])\d\d?(?P=mark)(?:{_YEAR}|\d\d))(?!/)
    | (?<![/.])(?P<month_number>\d\d?)/(?P<month_year>{_YEAR})
    | (?:(?P<day_first>\d\d?)(?:st|nd|rd|th)?[\s-]+)?(?P<month>{_MONTH})\b\.?
        (?:\s+(?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:(?:,?\s+|\s+of\s+|-)(?P<year>{_YEAR}))?
    | (?:(?<=on\s)|(?<=since\s))(?P<short>\d\d?/\d\d?)(?![/\d]){_IS_FRACTION}
    | (?<![/.:\#@$=<>-])(?P<bare_year>{_YEAR})(?![/:-]|[.,]\d){_UNIT_FOLLOWS.replace(" ?", "[ ]?")}
    | (?P<yesterday>yesterday|last\s+night)
    | (?:pod|post[\s-]?op(?:erative)?\s+day|(?<=on\s)day)[\s\#-]*(?P<postop>\d{{1,3}})(?!\s+of\b|/)
    )\b""",
    re.VERBOSE,  # for lower case, as ignoring case is three times slower
)
_NUMBER = re.compile(r"\d+")
_MAY_BE_DATED = re.compile(r"[0-9]|ago|back|yesterday|night")
# After these words, four digits are a time of day, a count or a dose.
_NOT_A_YEAR = re.compile(
    r"(?:\b(?:at|by|around|until|till|wbc|wcc|ebl|output|amylase|lipase|count|of|to|room)|@"
    r"|\btoday|\btonight|\byesterday|/\d\d?|/\d{4})\W*\Z"
)
# A word that announces something, with no past tense or end of a clause between it and the date.
_PLANNED = re.compile(
    r"\b(?:re-?check|re-?assess|re-?evaluate|review|repeat|follow[ -]?up|f/u|return|rtc|see|appointment|appt"
    r"|will|plan|planned|scheduled?|booked|due(?! to)|next|until|till|through|thru|ends?|stop|remove)\b"
    r"(?:(?!\b(?:was|were|had|showed|since|began|started)\b)[^.;,])*\Z"
)


class Date(NamedTuple):
    start: int
    end: int
    # How long before the note, at least and at most. They differ for "in 2019"; None when unknown.
    least: timedelta | None
    most: timedelta | None
    postop_day: int | None = None


def dates_around(
    plain: str, anchors: Iterable[tuple[int, ...]], times: list[datetime | None]
) -> Iterator[Date]:
    """The dates at anchors, which come in order, each with the edges of its sentence and its note's time."""
    passed = 0
    for (anchor, start, end), note_time in zip(anchors, times, strict=True):
        if anchor < passed:
            continue
        # The search is slow, so it stays close to the anchor.
        start, end = max(anchor - _LONGEST_DATE, start, passed), min(anchor + _LONGEST_DATE, end)
        base = max(start - _LEAD_UP, 0)
        for found in _DATE.finditer(plain[base:end].lower(), start - base):
            if found.start() - len("since ") <= anchor - base < found.end() and (
                own := _read(found, base, note_time)
            ):
                passed = own.end
                yield own
                break


def find_dates(plain: str, start: int, end: int, note_time: datetime | None) -> Iterator[Date]:
    """The dates between these offsets, in order."""
    base = max(start - _LEAD_UP, 0)
    text = plain[base:end].lower()
    for found in _DATE.finditer(text, start - base) if _MAY_BE_DATED.search(text) else ():
        if own := _read(found, base, note_time):
            yield own


def _read(found: re.Match[str], base: int, note_time: datetime | None) -> Date | None:
    """The date that a match in the text from `base` on stands for, unless it is none or lies ahead."""
    start, end, form = base + found.start(), base + found.end(), found.lastgroup
    if form == "postop":
        return Date(start, end, None, None, int(found[form]))
    if form in ("unit", "yesterday"):
        age = timedelta(_count(found["count"]) * _DAYS_IN[found["unit"][0]] if form == "unit" else 1)
        return Date(start, end, age, age)
    if form == "bare_year" and _NOT_A_YEAR.search(
        found.string, max(found.start() - _BEHIND, 0), found.start()
    ):
        return None
    if note_time is None:
        # Nobody dates a current event by its year alone, so that much is known without the note's date.
        is_old = form in ("bare_year", "month_year", "year") and not (found["day"] or found["day_first"])
        return Date(start, end, timedelta(365), timedelta.max) if is_old else None
    today = note_time.toordinal()
    if not (period := _period(found, note_time.year, today)) or period[0] > today:
        return None
    return Date(start, end, timedelta(max(today - period[1], 0)), timedelta(today - period[0]))


def _count(word: str | None) -> int:
    word = word or "several"
    return int(word) if word.isdigit() else _VAGUE_COUNTS.get(word) or _COUNTS.index(word) + 1


def _period(found: re.Match[str], this_year: int, today: int) -> tuple[int, int] | None:
    """The first and last day that a calendar date can mean. Days are counted as `date.toordinal` does."""
    form, years = found.lastgroup, [this_year - 1, this_year, this_year + 1]
    if form in ("numeric", "short"):
        first, second, *written = map(int, _NUMBER.findall(found[0]))
        if written:
            latest = this_year + 10  # that two digits can mean
            years = written if written[0] > 99 else [latest - (latest - written[0]) % 100]
        return _past_day(years, [(first, second), (second, first)], found, today)
    if form == "iso":
        year, month, day = map(int, found[0].split("-"))
        return _past_day([year], [(month, day)], found, today)
    if form == "bare_year":
        return date(int(found[0]), 1, 1).toordinal(), date(int(found[0]), 12, 31).toordinal()
    month = int(found["month_number"] or _MONTH_NUMBERS[found["month"][:3]])
    year_text = found["month_year"] or found["year"]
    if found["day_first"] and len(found["day"] or "") == 2 and 2000 + int(found["day"]) in years:
        year_text = year_text or f"20{found['day']}"  # as in "20 Feb 25"
        return _past_day([int(year_text)], [(month, int(found["day_first"]))], found, today)
    if day_text := found["day"] or found["day_first"]:
        return _past_day([int(year_text)] if year_text else years, [(month, int(day_text))], found, today)
    if not year_text or not 1 <= month <= 12:
        return None
    return date(int(year_text), month, 1).toordinal(), date(int(year_text), month, 28).toordinal()


def _past_day(
    years: list[int], readings: list[tuple[int, int]], found: re.Match[str], today: int
) -> tuple[int, int] | None:
    """The latest reading of a month and a day up to today, unless the date more likely lies ahead.

    It lies ahead if two of these hold: the words before it announce something, one reading comes soon,
    and none is recent.
    """
    past, ahead = list[int](), list[int]()
    for year, (month, day) in product(years, readings):
        try:
            own = date(year, month, day).toordinal()
        except ValueError:
            continue
        (ahead if own > today else past).append(own)
    if not past:
        return None
    latest, lead_up = max(past), found.string[max(found.start() - _LEAD_UP, 0) : found.start()]
    if ahead and not lead_up.endswith("since "):
        signs = bool(_PLANNED.search(lead_up)), min(ahead) - today <= _NEAR, today - latest > _NEAR
        if sum(signs) >= 2:
            return None
    return latest, latest
