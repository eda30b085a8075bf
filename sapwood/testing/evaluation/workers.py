"""Where trials run: in this process, in local ones, or on a Dask cluster. A lost worker loses no job."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import Any, TypeVar

from sapwood.errors import SapwoodError
from sapwood.extras import require

T = TypeVar("T")
Finished = Iterator[tuple[int, T | None]]
"""Each job's index and its result, as it ends. The result is None if the job kept killing its worker."""

_ATTEMPTS = 3
_CONNECT_SECONDS = 10
_FETCH_SECONDS = 20


def in_processes(jobs: Sequence[Callable[[], T]], workers: int | None) -> Finished[T]:
    """Each worker has a pool of its own, so that a death takes one job with it and is blamed on that one.

    By default there is a worker for each core.
    """
    require("loky")
    from loky import ProcessPoolExecutor, cpu_count

    waiting, attempts = deque(range(len(jobs))), Counter[int]()
    idle = [ProcessPoolExecutor(1) for _ in range(min(workers or cpu_count(), len(jobs)))]
    busy: dict[Future[T], tuple[int, Any]] = {}
    try:
        while waiting or busy:
            while waiting and idle:
                try:
                    busy[idle[-1].submit(jobs[waiting[0]])] = waiting[0], idle[-1]
                except BrokenExecutor:
                    idle[-1] = ProcessPoolExecutor(1)
                else:
                    idle.pop()
                    attempts[waiting.popleft()] += 1
            for future in wait(busy, return_when=FIRST_COMPLETED).done:
                index, pool = busy.pop(future)
                idle.append(pool)
                if not isinstance(future.exception(), BrokenExecutor):
                    yield index, future.result()
                elif attempts[index] < _ATTEMPTS:
                    waiting.appendleft(index)
                else:
                    yield index, None
    finally:
        for pool in (*idle, *(pool for _, pool in busy.values())):
            pool.shutdown(kill_workers=True)


def on_cluster(jobs: Sequence[Callable[[], T]], address: str) -> Finished[T]:
    require("distributed")
    import distributed

    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SapwoodError(
            f"No Dask scheduler answers at {address}; start one, or check the address."
        ) from error
    with client:
        suspects = []
        indices = {client.submit(job, pure=False): index for index, job in enumerate(jobs)}
        for future in dask.as_completed(indices, loop=client.loop):
            try:
                yield indices[future], future.result(_FETCH_SECONDS)
            except (dask.KilledWorker, TimeoutError):
                # Dask blames every job that was queued on a dead worker, and can wait forever for a result
                # that died with one. So this job is run again by itself.
                suspects.append(indices[future])
            future.release()
        for index in suspects:
            try:
                result = client.submit(jobs[index], pure=False).result()
            except dask.KilledWorker:
                result = None
            yield index, result
