"""Decides how models compute: with how many threads, on which device, and from which random state."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

from chartsift.errors import import_extra

THREADS_PAY_ABOVE = 2_000_000  # cells


@cache
def _pools(library: str) -> ThreadpoolController:
    """Find the thread pools, which is slow, once for each library that may have brought its own."""
    return ThreadpoolController()


@contextmanager
def threads_for(cells: int, library: str) -> Iterator[None]:
    """Keep OpenMP to one thread while `library` works on a small table of this many cells.

    On small tables the threads mostly wait for each other, and for far longer on a busy computer.
    """
    with _pools(library).limit(limits=1 if cells < THREADS_PAY_ABOVE else None, user_api="openmp"):
        yield


def best_device() -> str:
    """Return "cuda" if PyTorch sees a GPU, and otherwise "cpu". An empty CUDA_VISIBLE_DEVICES hides GPUs."""
    return "cuda" if import_extra("torch", "deep").cuda.is_available() else "cpu"


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed PyTorch inside the block, and give the calling program its random state back afterwards."""
    torch = import_extra("torch", "deep")
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        yield
