"""Work that runs off the tick. Its result comes back through the inbox, so a replay need not run it."""

import logging
import threading
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from sapwood.errors import SapwoodError
from sapwood.mind.inbox import Inbox

T = TypeVar("T")
log = logging.getLogger(__name__)


class Failure(Struct, frozen=True):
    """What a job gives in place of its result."""

    reason: str


class Ticket(NamedTuple):
    """The nth job of its name: the same in a run and in its replay."""

    name: str
    number: int


class _Outcome(Struct, frozen=True, omit_defaults=True):
    job: Ticket
    result: Any = None
    failure: Failure | None = None


class Jobs:
    """Runs local work (disk) in order on one thread, and each remote call on a thread that ends with it.

    In `lockstep`, as in a simulator, local work runs between two ticks instead. That takes no thread,
    and its result always arrives on the next tick.
    """

    def __init__(self, inbox: Inbox, *, lockstep: bool = True) -> None:
        self.lockstep = lockstep
        self._inbox = inbox
        self._tick = 0
        self._started: Counter[str] = Counter()
        self._awaited: dict[Ticket, tuple[Any, Callable[[Any], object]]] = {}
        self._local: list[tuple[Ticket, Callable[[], object]]] = []
        self._timed: dict[Ticket, tuple[int, Callable[[], object]]] = {}
        self._calls: dict[Ticket, Future[None]] = {}
        self._threads: list[threading.Thread] = []
        self._worker: ThreadPoolExecutor | None = None
        inbox.on("job", _Outcome, self._finish)

    @property
    def calling(self) -> bool:
        """Whether a remote call is in flight. A simulator keeps to real time while one is."""
        return bool(self._calls)

    def expect(self, name: str, returns: type[T], then: Callable[[T | Failure], object]) -> Ticket:
        """Open a job whose result goes to `then`, on the tick. `run`, `call` or `delay` gives it its work."""
        self._started[name] += 1
        job = Ticket(name, self._started[name])
        self._awaited[job] = (returns, then)
        return job

    def run(self, job: Ticket, work: Callable[[], object]) -> None:
        """Do local work, after all local work given before it."""
        if self._inbox.replaying:
            return
        if self.lockstep:
            self._local.append((job, work))
        else:
            self._worker = self._worker or ThreadPoolExecutor(1, thread_name_prefix="sapwood-memory")
            self._worker.submit(self._perform, job, work)

    def delay(self, job: Ticket, ticks: int, work: Callable[[], object]) -> None:
        """Do quick work so that its result arrives exactly `ticks` from now."""
        if not self._inbox.replaying:
            self._timed[job] = (self._tick + ticks, work)

    def call(self, job: Ticket, work: Callable[[], Awaitable[object]]) -> None:
        """Await remote work, which `cancel` can abort midway."""
        if self._inbox.replaying:
            return
        aborted = self._calls[job] = Future()
        thread = threading.Thread(
            target=self._await, args=(job, work, aborted), name="sapwood-call", daemon=True
        )
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()

    def cancel(self, job: Ticket) -> None:
        """Its result will not be delivered."""
        self._awaited.pop(job, None)
        self._timed.pop(job, None)
        if job in self._calls:
            self._calls.pop(job).set_result(None)

    def advance(self, tick: int) -> None:
        """Do what is due before this tick's inbox is drained."""
        self._tick = tick
        if self._local:
            self._catch_up()
        if self._timed:
            for job in [job for job, (due, _) in self._timed.items() if due <= tick]:
                self._perform(job, self._timed.pop(job)[1])

    def close(self) -> None:
        """Abort the remote calls, finish the local work and leave no thread behind."""
        for job in list(self._awaited):
            self.cancel(job)
        self._catch_up()
        if self._worker:
            self._worker.shutdown()
        for thread in self._threads:
            thread.join()

    def _catch_up(self) -> None:
        due, self._local = self._local, []
        for job, work in due:
            self._perform(job, work)

    def _await(self, job: Ticket, work: Callable[[], Awaitable[object]], aborted: Future[None]) -> None:
        import asyncio  # 20 ms that an agent with no model never needs

        async def race() -> None:
            task = asyncio.ensure_future(work())
            asyncio.wrap_future(aborted).add_done_callback(lambda _: task.cancel())
            await asyncio.wait([task])
            self._perform(job, task.result)

        with suppress(asyncio.CancelledError):
            asyncio.run(race())

    def _perform(self, job: Ticket, work: Callable[[], object]) -> None:
        try:
            self._inbox.post("job", _Outcome(job, work()), bounded=False)
        except Exception as error:
            if not isinstance(error, SapwoodError):
                log.exception("The background job %r crashed", job.name)
            self._inbox.post("job", _Outcome(job, failure=Failure(str(error) or repr(error))), bounded=False)

    def _finish(self, outcome: _Outcome) -> None:
        self._calls.pop(outcome.job, None)
        if outcome.job in self._awaited:
            returns, then = self._awaited.pop(outcome.job)
            then(outcome.failure or msgspec.convert(outcome.result, returns))
