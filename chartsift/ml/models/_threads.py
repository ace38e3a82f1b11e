"""On small tables OpenMP's threads mostly wait for each other, and for far longer on a busy computer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

THREADS_PAY_ABOVE = 2_000_000  # cells


@cache
def _pools(library: str) -> ThreadpoolController:
    """Finding them is slow, so it is done once after each library, which may bring its own, has loaded."""
    return ThreadpoolController()


@contextmanager
def threads_for(cells: int, library: str) -> Iterator[None]:
    with _pools(library).limit(limits=1 if cells < THREADS_PAY_ABOVE else None, user_api="openmp"):
        yield
