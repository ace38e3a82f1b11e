"""Which errors against a gold standard an edit to a pack fixes, and which it brings in."""

from typing import Any, NamedTuple

from chartsift.annotations.comparison import Difference
from chartsift.annotations.scoring import score
from chartsift.rules.loading import Pack


class Progress(NamedTuple):
    fixed: list[Difference]  # as they were under the old pack
    broken: list[Difference]
    still_wrong: list[Difference]
    compared: int
    remarks: list[str]


def progress(gold: Any, old: Pack, new: Pack, **options: Any) -> Progress:
    """Score both packs and sort their errors. `options` are those of `score`."""
    before, after = (score(gold, rules=pack, **options) for pack in (old, new))
    was, now = ({found.key: found for found in result.differences} for result in (before, after))
    # What only one of the packs can be scored on is neither fixed nor broken.
    topics = [{(part.level, part.name) for part in result.parts} for result in (before, after)]
    one_sided = {part for part in topics[0] ^ topics[1] if part[0] != "mention"}
    return Progress(
        [found for key, found in was.items() if key not in now and key[1:3] not in one_sided],
        [found for key, found in now.items() if key not in was and key[1:3] not in one_sided],
        [found for key, found in now.items() if key in was],
        after.compared,
        list(dict.fromkeys([*after.gold.problems, *before.remarks, *after.remarks])),
    )
