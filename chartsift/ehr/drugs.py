"""Drug orders and administrations, by class."""

import pyarrow as pa

from chartsift.ehr.events import Events
from chartsift.wording import counted


def courses(events: Events, name: str) -> str:
    """SQL for the drug table with `grouped`, `antibiotic`, and an `end_time` for single doses too."""
    if (name, "courses") not in events.made:
        events.need_one_of(name, "name", "code")
        backwards = "coalesce(end_time::DATE < time::DATE, false)"
        [(count,)] = events.rows(f"SELECT count(*) FROM {events.table(name)} WHERE {backwards}")
        if count:
            events.remarks.append(
                f"{name}: left out {counted(count, 'row')} ending on a day before the start."
            )
        classes = events.groupings.groups("drugs")
        flags = events.add_rows(
            ((key, group.antibiotic) for key, group in classes.items()),
            grouped=pa.string(),
            antibiotic=pa.bool_(),
        )
        events.made[name, "courses"] = f"""(
            SELECT * REPLACE (greatest(end_time, time) AS end_time)
            FROM {events.grouped(name, "drugs", ("name", "code", "route"))} JOIN {flags} USING (grouped)
            WHERE NOT {backwards})"""
    return events.made[name, "courses"]
