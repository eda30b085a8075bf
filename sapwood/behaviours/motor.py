"""Gives a body its commands, and matches results to them."""

from collections.abc import Callable

from cachetools import FIFOCache

from sapwood.bridge import Body, Command, Failure, Handle, Result
from sapwood.bridge.commands import Craft, Dig, Move, Use
from sapwood.trees import Script

_RESULTS_KEPT = 64
_PATIENCE = 200
_DIG_PATIENCE = 6000  # obsidian by hand
_TICKS_A_PART = 30  # more than any waypoint or craft takes


class Motor:
    """`listeners` hear of each command as it starts, and of each cancellation with None for the command."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self.running: dict[Handle, Command] = {}
        self.listeners: list[Callable[[Handle, Command | None], None]] = []
        self._results: FIFOCache[Handle, Result] = FIFOCache(_RESULTS_KEPT)

    def start(self, command: Command) -> Handle:
        """Begin a command without waiting for it, to use several limbs at once."""
        handle = self.body.start(command)
        self.running[handle] = command
        for listener in self.listeners:
            listener(handle, command)
        return handle

    def cancel(self, handle: Handle) -> None:
        """Stop a command if it is still running. Whatever the body says of it afterwards is ignored."""
        if handle in self.running:
            self.settle(Result(handle, Failure.CANCELLED))
            self.body.cancel(handle)
            for listener in self.listeners:
                listener(handle, None)

    def result(self, handle: Handle) -> Result | None:
        """How a recent command ended, or None while it runs."""
        return self._results.get(handle)

    def settle(self, result: Result) -> None:
        if self.running.pop(result.handle, None) is not None:
            self._results[result.handle] = result

    def do(self, command: Command, patience: int | None = None) -> Script[Result]:
        """Run a command to its end. It is cancelled on an interruption, or after `patience` ticks."""
        handle = self.start(command)
        try:
            for _ in range(patience or _patience(command)):
                yield None
                if handle not in self.running:
                    return self._results[handle]
            return Result(handle, Failure.LOST)
        finally:
            self.cancel(handle)


def _patience(command: Command) -> int:
    """Ticks after which a command must have been lost."""
    match command:
        case Move(waypoints=waypoints):
            return _PATIENCE // 2 + _TICKS_A_PART * len(waypoints)
        case Craft(times=times):
            return _PATIENCE + _TICKS_A_PART * times
        case Dig() | Use(hold=True):
            return _DIG_PATIENCE
    return _PATIENCE
