"""Who changed a block. A server does not say, so it is told from commands and from whose arm swung."""

import math
from collections.abc import Container

from cachetools import FIFOCache

from sapwood.bridge import Command, Senses
from sapwood.bridge.commands import Dig, Place
from sapwood.bridge.events import Swung
from sapwood.game.claims import Hand
from sapwood.game.geometry import BLOCK_REACH, Pos, centre, eyes
from sapwood.mind.journal import Journal

_COMMANDS_KEPT, _SWINGERS_KEPT = 8, 32
_SWING_TICKS, _PLACING_TICKS, _DIGGING_TICKS = 5, 100, 1200
_ARM = BLOCK_REACH + 1.5  # to the middle of a block, in creative mode


class Hands:
    def __init__(self, journal: Journal) -> None:
        self.mates: Container[str] = ()
        """What a team-mate digs or lays counts as the body's own doing."""
        self._journal = journal
        self._worked: FIFOCache[Pos, int] = FIFOCache(_COMMANDS_KEPT)  # with the tick by which it shows
        self._swings: FIFOCache[int, int] = FIFOCache(_SWINGERS_KEPT)

    def commanded(self, command: Command | None) -> None:
        """One that fails changes nothing, and must not be taken for the cause of a later change."""
        if isinstance(command, Dig | Place):
            longest = _DIGGING_TICKS if isinstance(command, Dig) else _PLACING_TICKS
            self._worked[command.at] = self._journal.tick + longest

    def observe(self, senses: Senses) -> None:
        """Call this before asking about the same tick's changes, since a swing may be reported after one."""
        for event in senses.events:
            if type(event) is Swung:
                self._swings[event.entity] = senses.tick

    def behind(self, pos: Pos, senses: Senses) -> tuple[Hand, str | None]:
        """Who has just changed a cell, with a player's name. Ask once for each change."""
        if self._journal.tick <= self._worked.pop(pos, -1):
            return "itself", None
        mate = None
        for swinger, tick in self._swings.items():
            player = senses.entity(swinger) if senses.tick - tick <= _SWING_TICKS else None
            if player and player.kind == "player" and math.dist(eyes(player.position), centre(pos)) <= _ARM:
                if player.label not in self.mates:
                    return "player", player.label
                mate = player.label
        return "itself" if mate else None, mate
