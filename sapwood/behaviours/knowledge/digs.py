"""What became of the latest blocks that the bot dug."""

from cachetools import FIFOCache

from sapwood.behaviours.knowledge.failures import Failures
from sapwood.bridge import Command
from sapwood.bridge.commands import Dig, Place
from sapwood.bridge.events import BlockChanged
from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.geometry import Pos
from sapwood.mind.journal import Journal

_KEPT = 8
_PUT_BACK_TICKS = 40  # a server that undoes a dig does so at once


class Digs:
    """A block that the server puts back is refused from then on."""

    def __init__(self, journal: Journal, claims: Claims, failures: Failures) -> None:
        self._journal, self._claims, self._failures = journal, claims, failures
        self._gone: FIFOCache[Pos, tuple[int, int] | None] = FIFOCache(_KEPT)  # the state that went, and when

    def broke(self, pos: Pos) -> bool:
        """Whether the block went, even if sand has since slid into its place."""
        return self._gone.get(pos) is not None

    def commanded(self, command: Command | None) -> None:
        if isinstance(command, Dig):
            self._gone[command.at] = None
        elif isinstance(command, Place):
            self._gone.pop(command.at, None)

    def observe(self, change: BlockChanged) -> None:
        if change.at not in self._gone:
            return
        gone, now = self._gone[change.at], self._journal.tick
        if gone is None:
            self._gone[change.at] = change.before, now
        elif change.after == gone[0] and now - gone[1] <= _PUT_BACK_TICKS:
            if blocks.FALLS[change.after]:  # more sand may have slid in, so it gets a few tries
                self._failures.blame(change.at, 1 / _KEPT)
            else:
                self._claims.refuse(change.at)
