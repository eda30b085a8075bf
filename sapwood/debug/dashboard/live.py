"""A living agent as a source of frames."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from sapwood.behaviours.conscious import Core
from sapwood.debug import forcing
from sapwood.debug.breakpoints import Standing, caught, standing, status_changes
from sapwood.debug.dashboard.clock import PageClock
from sapwood.debug.dashboard.frames import Hit, Snapshot, frame
from sapwood.debug.dashboard.history import History
from sapwood.debug.dashboard.sources import Asked, Control, Subject
from sapwood.debug.minecraft.game import game_of
from sapwood.debug.outline import outline
from sapwood.debug.portrait import portrait
from sapwood.debug.profile import Profile, Profiler
from sapwood.errors import SapwoodError

log = logging.getLogger(__name__)

_SNAPSHOT_SECONDS = 0.2
_WATCHED_SECONDS = 3.0


class _Picture(NamedTuple):
    """`newest` is the journal's last id. A `still` one was taken with the clock stopped."""

    snapshot: Snapshot
    profile: Profile
    newest: int
    still: bool


class Live(Subject):
    """Takes a snapshot on the tick a few times a second, and only while a page is asking for them."""

    def __init__(self, agent: Core[Any], clock: PageClock, orders: Callable[[str], object] | None) -> None:
        super().__init__(agent.name, History(agent.journal))
        self._agent = agent
        self._clock = clock
        self._orders = orders
        self._game = game_of(agent)
        self._profiler = Profiler(agent.executor)
        self._picture: _Picture | None = None
        self._standing: Standing | None = None  # as the last tick ended, while there are breakpoints
        self._taken_at = self._asked_at = -math.inf
        self._hooks: list[tuple[list[Any], Callable[..., None]]] = [
            (agent.journal.listeners, self.history.add),
            (agent.after_sensing, self._sensed),
            (agent.after_tick, self._ticked),
            (clock.pace.at_rest if clock.pace else [], self._at_rest),
        ]
        for hooks, hook in self._hooks:
            hooks.insert(0, hook)  # ahead of any that waits
        forcing.allow_forcing(agent)

    def detach(self) -> None:
        for hooks, hook in self._hooks:
            hooks.remove(hook)
        self._profiler.switch(on=False)

    def frame(self, asked: Asked) -> dict[str, Any] | None:
        self._asked_at = time.monotonic()
        if (picture := self._picture) is None:
            return None
        clock, trouble = self._clock, self.history.latest("recording")
        stopped = clock.stopped and picture.still
        return {
            **frame(self._game, picture.snapshot, asked.map),
            **self.history.page(replace(asked, before=picture.newest + 1) if stopped else asked, asked.since),
            "rate": self._agent.ticks_per_second,
            "clock": {
                "stopped": stopped,
                "simulated": bool(clock.pace),
                "speed": clock.pace and clock.pace.speed,
            },
            "hit": clock.hit if stopped else None,
            "orders": bool(self._orders or self._agent.owners),
            "profile": picture.profile if asked.profile else None,
            "notice": trouble and trouble.text,
        }

    def control(self, control: Control) -> None:
        if control.do == "order":
            _accept((self._orders or self._agent.order)(control.text))
        elif control.do == "force":
            _accept(self._agent.mind.inbox.post(forcing.TOPIC, forcing.Forcing(control.path, control.result)))
        elif control.do in ("break", "unbreak"):
            super().control(control)
        else:
            self._clock.control(control)

    def _sensed(self) -> None:
        if not self.breakpoints:
            self._standing = None
        elif self._standing is None:
            self._standing = standing(outline(self._agent.root))
        self._profiler.switch(on=time.monotonic() - self._asked_at < _WATCHED_SECONDS)

    def _ticked(self) -> None:
        clock, now, hit = self._clock, time.monotonic(), self._hit()
        if hit and (clock.pace or not clock.stopped):
            clock.stop(hit)
            if clock.pace and now - self._asked_at >= _WATCHED_SECONDS:
                log.warning("A breakpoint has stopped the clock (%s); open the dashboard to go on.", hit.text)
            self._take(still=not clock.pace)
        elif clock.stopped:
            if not clock.pace and not (self._picture and self._picture.still):
                self._take(still=True)
        elif (
            self._picture is None
            or self._picture.still
            or (now - self._taken_at >= _SNAPSHOT_SECONDS and now - self._asked_at < _WATCHED_SECONDS)
        ):
            self._take(still=False)

    def _at_rest(self) -> None:
        picture, agent = self._picture, self._agent
        fresh = picture and picture.still and picture.snapshot.tick == agent.context.tick
        if not fresh and hasattr(agent.context, "senses"):  # It may be yet to have its first tick.
            self._take(still=True)

    def _hit(self) -> Hit | None:
        if (before := self._standing) is None:
            return None
        self._standing = standing(outline(self._agent.root))
        change = caught(self.breakpoints, status_changes(before, self._standing))
        return Hit(self.name, self._agent.context.tick, change.path, str(change)) if change else None

    def _take(self, *, still: bool) -> None:
        agent, self._taken_at = self._agent, time.monotonic()
        snapshot = Snapshot(
            agent.context.tick, outline(agent.root), portrait(agent), self._game.look_at(agent)
        )
        self._picture = _Picture(snapshot, self._profiler.so_far(), self.history.newest, still)


def _accept(posted: object) -> None:
    if posted is False:
        raise SapwoodError("Too many orders are waiting; try again in a moment.")
