"""A body that goes wrong on cue, in the ways that servers and networks do."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from sapwood.bridge.body import Body
from sapwood.bridge.commands import Command, Dig, Failure, Handle, Result
from sapwood.bridge.events import BlockChanged, Disconnected, Event, Reconnected
from sapwood.bridge.senses import Senses
from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import Terrain

Which = type[Command] | Callable[[Command], object]
"""A kind of command, such as `Dig`, or a test of one."""


@dataclass
class Fault:
    """It strikes `times` commands, or with None all of them. `struck` are those so far."""

    which: Which
    times: int | None
    effect: Callable[[Handle, Command], object]
    struck: list[Command]

    def strikes(self, command: Command) -> bool:
        if self.times is not None and len(self.struck) >= self.times:
            return False
        return isinstance(command, self.which) if isinstance(self.which, type) else bool(self.which(command))


class Faulty:
    """Wraps any `Body`. Give this to the agent, and keep the real body for the test to look at."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self._faults: list[Fault] = []
        self._ticks = 0
        self._handles = 0
        self._due: defaultdict[int, list[Callable[[], object]]] = defaultdict(list)
        self._sent: dict[Handle, Handle] = {}
        self._held: dict[Handle, Command] = {}
        self._lags: dict[Handle, int] = {}
        self._results: list[Result] = []
        self._events: list[Event] = []
        self._latest: Senses | None = None
        self._outages = 0

    @property
    def name(self) -> str:
        return self.body.name

    @property
    def world_id(self) -> str:
        return self.body.world_id

    @property
    def terrain(self) -> Terrain:
        return self.body.terrain

    @property
    def simulated(self) -> bool:
        return self.body.simulated

    def late(self, which: Which, ticks: int, times: int | None = 1) -> Fault:
        """The command reaches the world `ticks` late, unless it is cancelled first."""

        def hold(handle: Handle, command: Command) -> None:
            self._held[handle] = command
            self._after(ticks, lambda: handle in self._held and self._send(handle, self._held.pop(handle)))

        return self._add(which, times, hold)

    def late_result(self, which: Which, ticks: int, times: int | None = 1) -> Fault:
        """The command acts at once, but its result comes `ticks` late, even if it is cancelled meanwhile."""

        def lag(handle: Handle, command: Command) -> None:
            self._lags[handle] = ticks
            self._send(handle, command)

        return self._add(which, times, lag)

    def lose(self, which: Which, times: int | None = 1) -> Fault:
        """The command does nothing, and has no result."""
        return self._add(which, times, lambda handle, command: None)

    def fake(self, which: Which, times: int | None = 1) -> Fault:
        """The command does nothing, and is reported as a success."""
        return self._add(which, times, lambda handle, command: self._results.append(Result(handle)))

    def put_back(self, *cells: Pos, ticks: int = 2, times: int | None = None) -> Fault:
        """A block dug in these cells, or in any, drops nothing and is back `ticks` later."""

        def dig(handle: Handle, command: Command) -> None:
            assert isinstance(command, Dig)
            self._after(1, partial(self._vanish, command.at, ticks))
            self._results.append(Result(handle))

        return self._add(
            lambda command: isinstance(command, Dig) and command.at in (cells or [command.at]), times, dig
        )

    def disconnect(self, ticks: int | None = 100, reason: str = "connection lost") -> None:
        """The link drops now and is back after `ticks`, or with None never. The player stays in the world."""
        self._outages += 1
        self._events.append(Disconnected(reason, final=ticks is None))
        self._results += [Result(handle, Failure.OFFLINE) for handle in (*self._sent.values(), *self._held)]
        for real in self._sent:
            self.body.cancel(real)
        self._sent.clear()
        self._held.clear()
        if ticks is not None:
            self._after(ticks + 1, self._reconnect)

    def sense(self) -> Senses:
        self._ticks += 1
        for action in self._due.pop(self._ticks, ()):
            action()
        senses = self.body.sense()
        for result in senses.results:
            if handle := self._sent.pop(result.handle, None):
                self._report(replace(result, handle=handle))
        if self._outages:
            senses = replace(self._latest or senses, tick=senses.tick, events=(), online=False)
        self._latest = senses
        events, results = (*self._events, *senses.events), tuple(self._results)
        self._events.clear()
        self._results.clear()
        return replace(senses, events=events, results=results)

    def start(self, command: Command) -> Handle:
        self._handles += 1
        handle = Handle(self._handles)
        for earlier in [each for each, held in self._held.items() if held.limb == command.limb]:
            self.cancel(earlier)
        if self._outages:
            self._results.append(Result(handle, Failure.OFFLINE))
        elif fault := next((fault for fault in self._faults if fault.strikes(command)), None):
            fault.struck.append(command)
            fault.effect(handle, command)
        else:
            self._send(handle, command)
        return handle

    def cancel(self, handle: Handle) -> None:
        if self._held.pop(handle, None) is not None:
            self._results.append(Result(handle, Failure.CANCELLED))
        for real in [real for real, ours in self._sent.items() if ours == handle]:
            self.body.cancel(real)

    def close(self) -> None:
        self.body.close()

    def _add(self, which: Which, times: int | None, effect: Callable[[Handle, Command], object]) -> Fault:
        self._faults.append(Fault(which, times, effect, []))
        return self._faults[-1]

    def _after(self, ticks: int, action: Callable[[], object]) -> None:
        self._due[self._ticks + max(ticks, 1)].append(action)

    def _send(self, handle: Handle, command: Command) -> Handle:
        real = self.body.start(command)
        self._sent[real] = handle
        return real

    def _report(self, result: Result) -> None:
        if lag := self._lags.pop(result.handle, 0):
            self._after(lag, partial(self._results.append, result))
        else:
            self._results.append(result)

    def _vanish(self, at: Pos, ticks: int) -> None:
        if (state := self.terrain.state(*at)) != blocks.AIR:
            self._after(ticks, partial(self._change, at, state))
            self._change(at, blocks.AIR)

    def _change(self, at: Pos, state: int) -> None:
        self._events.append(BlockChanged(at, self.terrain.state(*at), state))
        self.terrain.set(at, state)

    def _reconnect(self) -> None:
        self._outages -= 1
        if not self._outages:
            self._events.append(Reconnected())
