"""Who changed a block. A server does not say, so it is told from commands and from whose arm swung."""

import math
from collections.abc import Container

from cachetools import FIFOCache

from sapwood.bridge import Command, Senses
from sapwood.bridge.commands import Dig, Place
from sapwood.bridge.events import Swung
from sapwood.game.claims import Hand
from sapwood.game.geometry import BLOCK_REACH, Pos, centre, eyes

_COMMANDS_KEPT, _SWINGERS_KEPT = 8, 32
_SWING_TICKS = 5
_ARM = BLOCK_REACH + 1.5  # to the middle of a block, in creative mode


class Hands:
    def __init__(self) -> None:
        self.mates: Container[str] = ()
        """What a team-mate digs or lays counts as the body's own doing."""
        self._worked: FIFOCache[Pos, None] = FIFOCache(_COMMANDS_KEPT)
        self._swings: FIFOCache[int, int] = FIFOCache(_SWINGERS_KEPT)

    def commanded(self, command: Command | None) -> None:
        if isinstance(command, Dig | Place):
            self._worked[command.at] = None

    def observe(self, senses: Senses) -> None:
        """Call this before asking about the same tick's changes, since a swing may be reported after one."""
        for event in senses.events:
            if type(event) is Swung:
                self._swings[event.entity] = senses.tick

    def behind(self, pos: Pos, senses: Senses) -> tuple[Hand, str | None]:
        """Who has just changed a cell, with a player's name. Ask once for each change."""
        if pos in self._worked:
            del self._worked[pos]
            return "itself", None
        mate = None
        for swinger, tick in self._swings.items():
            player = senses.entity(swinger) if senses.tick - tick <= _SWING_TICKS else None
            if player and player.kind == "player" and math.dist(eyes(player.position), centre(pos)) <= _ARM:
                if player.label not in self.mates:
                    return "player", player.label
                mate = player.label
        return "itself" if mate else None, mate
