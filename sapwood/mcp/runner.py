"""Plays the game on a thread of its own, so that reflexes run between an assistant's calls."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from queue import SimpleQueue
from typing import TypeVar

from sapwood.agent import Agent
from sapwood.errors import SapwoodError
from sapwood.mcp.news import News
from sapwood.pace import Pace

T = TypeVar("T")
log = logging.getLogger(__name__)

HURRY = 10
"""How many times faster than real time a simulated world runs while a call waits for a task."""


Joined = tuple[Agent, Callable[[Callable[[], bool]], object], Pace | None]
"""An agent in its world, a function that ticks it until something holds, and a pace that may be hurried."""


class Visit:
    """One stay in the game, from joining it until it is left or lost."""

    agent: Agent
    news: News

    def __init__(self, join: Callable[[], AbstractContextManager[Joined]]) -> None:
        self.joined: Future[None] = Future()
        self.ended: Future[str] = Future()
        """Says why."""
        self._questions: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._leaving = threading.Event()
        self._pace: Pace | None = None
        self._waiting_calls = 0
        self._thread = threading.Thread(target=self._play, args=[join], name="game", daemon=True)
        self._thread.start()

    async def read(self, question: Callable[[], T]) -> T:
        """Look at the agent between two ticks. A change made here would be missing from its recording."""
        answer: Future[T] = Future()

        def ask() -> None:
            try:
                answer.set_result(question())
            except Exception as error:
                answer.set_exception(error)

        self._questions.put(ask)
        return await self.result_of(answer)

    async def result_of(self, future: Future[T]) -> T:
        """Raises if the game ends first. Cancelling this leaves the future alone."""
        loop, settled = asyncio.get_running_loop(), asyncio.Event()
        future.add_done_callback(lambda _: loop.call_soon_threadsafe(settled.set))
        while not future.done():
            self.check()
            await wait_for(settled, seconds=1)
        return future.result()

    def check(self) -> None:
        if self.ended.done():
            raise SapwoodError(
                f"The bot is not in the game: {self.ended.result()} The next call tries again."
            )

    @contextmanager
    def hurried(self) -> Iterator[None]:
        self._count_waiting(1)
        try:
            yield
        finally:
            self._count_waiting(-1)

    def leave(self) -> None:
        self._leaving.set()
        if self.joined.done():
            self._thread.join()

    def _count_waiting(self, change: int) -> None:
        self._waiting_calls += change
        if self._pace:
            self._pace.speed = HURRY if self._waiting_calls else 1

    def _play(self, join: Callable[[], AbstractContextManager[Joined]]) -> None:
        try:
            with join() as (self.agent, play, self._pace):
                self.news = News(self.agent)
                self.agent.after_tick.append(self._answer)
                play(self._leaving.is_set)
            why = "It has left."
        except Exception as error:
            why = (
                str(error) if isinstance(error, SapwoodError) else f"It crashed with {type(error).__name__}."
            )
            log.error("%s", why, exc_info=not isinstance(error, SapwoodError))
        self.ended.set_result(why)

    def _answer(self) -> None:
        if not self.joined.done():
            self.joined.set_result(None)
        while not self._questions.empty():
            self._questions.get()()


class Runner:
    """Joins at once, and again on a later call if that failed: a client often starts before the game does."""

    def __init__(self, join: Callable[[], AbstractContextManager[Joined]]) -> None:
        self._join = join
        self._stay: Visit | None = None

    def start(self) -> Visit:
        if self._stay is None or self._stay.ended.done():
            self._stay = Visit(self._join)
        return self._stay

    async def stay(self) -> Visit:
        stay = self.start()
        await stay.result_of(stay.joined)
        return stay

    def close(self) -> None:
        if self._stay:
            self._stay.leave()


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    try:
        await asyncio.wait_for(event.wait(), seconds)
    except TimeoutError:
        return
    event.clear()
