"""Where, and from which random state, the `deep` extra computes."""

from collections.abc import Iterator
from contextlib import contextmanager

from chartsift.errors import import_extra


def best_device() -> str:
    """A CUDA GPU if PyTorch sees one; an empty CUDA_VISIBLE_DEVICES hides them."""
    return "cuda" if import_extra("torch", "deep").cuda.is_available() else "cpu"


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Without disturbing the random state of the program that called us."""
    torch = import_extra("torch", "deep")
    with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
        torch.manual_seed(seed)
        yield
