"""Whatever users store carries a format version, and a later release's is refused in the same words."""

from typing import Any

from pydantic import AfterValidator

from chartsift.errors import ChartsiftError


def check_format(what: Any, found: int, known: int) -> int:
    """Return the format that was found, or refuse it if this release does not know it.

    `what` is the file, or words such as "this pack" where the message gets its place from the loader.
    """
    if not 1 <= found <= known:
        raise ChartsiftError(f"{what} has format {found}, and this release reads {known}; upgrade chartsift")
    return found


def known_format(noun: str, known: int) -> AfterValidator:
    """For the `format` key of a YAML schema."""
    return AfterValidator(lambda found: check_format(f"this {noun}", found, known))
