"""Reads batches of notes and judges patients on several cores, in order, and outlives workers that die."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, starmap
from typing import Any

import pyarrow as pa

from chartsift.errors import ChartsiftError, did_you_mean, import_extra
from chartsift.nlp.engine import Engine, engine_for
from chartsift.nlp.note_tables import NoteTables, read_batch
from chartsift.nlp.staged_engine import with_stages
from chartsift.nlp.stages import UserStage
from chartsift.rules.loading import Pack
from chartsift.runs.intake import NoteBatch, unpack_table

# For each engine, the bytes of text that it reads in a fraction of a second.
BATCH_BYTES = {"chartsift": 3_000_000, "medspacy": 30_000}
_BATCHES_A_WORKER = 5  # with less to do, starting a worker takes longer than it saves
_CALLS_A_WORKER = 3  # likewise, of calls that take a second or so
_LOOK_AHEAD = 2 * _BATCHES_A_WORKER


@dataclass(frozen=True)
class EngineChoice:
    """What a process needs to build the engine for itself."""

    pack: Pack
    name: str = "chartsift"
    stages: tuple[UserStage, ...] = ()

    def __post_init__(self) -> None:
        if self.name not in BATCH_BYTES:
            raise ChartsiftError(f'unknown engine "{self.name}"{did_you_mean(self.name, BATCH_BYTES)}')
        if self.stages and self.name != "chartsift":
            raise ChartsiftError(
                f'the engine "{self.name}" runs no stages of your own; leave one of them out'
            )

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return type(self), (self.pack, self.name, self.stages)

    @cached_property
    def engine(self) -> Engine:
        if self.name == "medspacy":
            return import_extra("chartsift.nlp.pipelines.medspacy_engine", "medspacy").MedspacyEngine(
                self.pack
            )
        return with_stages(engine_for(self.pack), self.stages)


@dataclass
class _Job:
    batch: NoteBatch
    tables: NoteTables | None
    future: Future | None = None


def read_batches(
    batches: Iterator[NoteBatch],
    choice: EngineChoice,
    jobs: int | None,
    saved: Callable[[NoteBatch], NoteTables | None],
) -> Generator[tuple[NoteBatch, NoteTables], None, None]:
    """Each batch with its tables. `saved` gives those of a batch that an earlier attempt has read."""
    if jobs is not None and jobs < 1:
        raise ChartsiftError(f"jobs should be 1 or more, not {jobs}; leave it out to use all cores")
    waiting: deque[_Job] = deque()
    pool = None

    def finish() -> tuple[NoteBatch, NoteTables]:
        job = waiting.popleft()
        if job.tables is None:
            job.tables = pool.result(job, waiting) if pool else read_batch(choice.engine, job.batch.notes)
        return job.batch, job.tables

    try:
        for count, batch in enumerate(batches, 1):
            waiting.append(_Job(batch, saved(batch)))
            if pool:
                pool.submit(waiting[-1])
            elif (size := _worker_count(jobs, waiting, count)) > 1:
                pool = _Pool(choice, size)
                for job in waiting:
                    pool.submit(job)
            while len(waiting) >= _LOOK_AHEAD + (2 * pool.size if pool else 0):
                yield finish()
        while waiting:
            yield finish()
    finally:
        if pool:
            pool.stop()


def _worker_count(jobs: int | None, waiting: deque[_Job], taken: int) -> int:
    """A source that tells its progress shows from the first batch whether workers will pay."""
    unread, progress = sum(job.tables is None for job in waiting), waiting[-1].batch.progress
    if not unread or (not progress and unread < _LOOK_AHEAD):
        return 1
    most = (unread + int(taken / progress) - taken) // _BATCHES_A_WORKER if progress else sys.maxsize
    return _at_most(jobs, most)


def _at_most(jobs: int | None, most: int) -> int:
    if jobs is None and most > 1:
        from loky import cpu_count  # unlike the standard library's, it knows a container's limit

        jobs = int(cpu_count())
    return min(jobs or 1, most)


def call_in_order(
    jobs: int | None, function: Callable[..., Any], calls: Iterable[tuple[Any, ...]], count: int
) -> Iterator[Any]:
    """The result for each of `count` tuples of arguments. If a worker dies, this process does the rest."""
    calls, waiting, futures = iter(calls), deque[tuple[Any, ...]](), deque[Future]()
    if (size := _at_most(jobs, count // _CALLS_A_WORKER)) > 1:
        executor, pickled = _start(size), pickle.dumps(function)
        try:
            with suppress(BrokenExecutor):
                for number, arguments in enumerate(calls, 1):
                    waiting.append(arguments)
                    futures.append(executor.submit(_call, pickled, *arguments))
                    while len(futures) > (size + 1 if number < count else 0):
                        yield futures.popleft().result()
                        waiting.popleft()
        finally:
            executor.shutdown(kill_workers=True)
    yield from starmap(function, chain(waiting, calls))


def _start(size: int) -> Any:
    # loky neither forks a process that has threads nor runs the user's script a second time.
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        size,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )


class _Pool:
    def __init__(self, choice: EngineChoice, size: int) -> None:
        # Sent with each batch: as an argument at start-up it would fill the pipe, and each worker would
        # have to finish its imports before the next could begin.
        self.choice, self.size = pickle.dumps(choice), size
        self.executor = _start(size)

    def stop(self) -> None:
        self.executor.shutdown(kill_workers=True)

    def submit(self, job: _Job) -> None:
        if job.tables is None:
            try:
                job.future = self.executor.submit(_read_packed, self.choice, job.batch.packed)
            except BrokenExecutor:
                job.future = None

    def result(self, job: _Job, later: deque[_Job]) -> NoteTables:
        try:
            if job.future:
                return job.future.result()
        except BrokenExecutor:
            pass
        # A worker has died, of this batch, of another or of something else. Alone, this one will tell.
        self.stop()
        tables = self._read_alone(job.batch)
        self.executor = _start(self.size)
        for other in later:
            self.submit(other)
        return tables

    def _read_alone(self, batch: NoteBatch) -> NoteTables:
        """Halves a batch that kills its worker, down to the note that does."""
        self.executor = _start(1)
        try:
            try:
                empty = self.executor.submit(
                    _read_packed, self.choice, NoteBatch(batch.rows[:0]).packed
                ).result()
            except BrokenExecutor:
                raise ChartsiftError("workers die as they start; is memory short? Try --jobs 1") from None
            try:
                return self.executor.submit(_read_packed, self.choice, batch.packed).result()
            except BrokenExecutor:
                pass
        finally:
            self.stop()
        if len(batch.rows) == 1:
            cause = "the worker died while reading this note; is memory short?"
            return empty._replace(errors=pa.table({"note_id": batch.rows["note_id"], "error": [cause]}))
        middle = len(batch.rows) // 2
        halves = [self._read_alone(NoteBatch(rows)) for rows in (batch.rows[:middle], batch.rows[middle:])]
        return NoteTables(*map(pa.concat_tables, zip(*halves, strict=True)))


def _start_worker(parent: int) -> None:
    gc.set_threshold(50_000)  # the process is ours, and its many objects are seldom garbage
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


_unpickled = cache(pickle.loads)


def _call(function: bytes, *arguments: Any) -> Any:
    return _unpickled(function)(*arguments)


def _read_packed(choice: bytes, notes: pa.Buffer) -> NoteTables:
    return read_batch(_unpickled(choice).engine, unpack_table(notes))
