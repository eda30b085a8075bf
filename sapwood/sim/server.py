"""What the dimensions of one world share."""

from __future__ import annotations

import itertools
import random
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from sapwood.bridge.events import Event
from sapwood.game.dimensions import Dimension, dimension_named
from sapwood.sim.clock import Clock

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

LOG_LENGTH = 10_000


class Server:
    """One clock, chat, log and run of ids, and a level for each dimension that has been needed."""

    def __init__(self, make: Callable[[Server, Dimension], Level], seed: int, difficulty: str) -> None:
        self.seed = seed
        self.difficulty = difficulty
        self.random = random.Random(f"play {seed}")
        self.ids = itertools.count(1)
        self.clock = Clock()
        self.spawning = False
        """Whether monsters spawn by themselves."""
        self.players: list[Avatar] = []
        """Everyone, in any dimension. Replaced, never changed, so `is` tells whether anyone came or went."""
        self.log: deque[tuple[int, Event]] = deque(maxlen=LOG_LENGTH)
        self.chat: list[tuple[str, str]] = []
        self.levels: dict[str, Level] = {}
        self._make = make

    def level(self, dimension: str) -> Level:
        if dimension not in self.levels:
            self.levels[dimension] = self._make(self, dimension_named(dimension))
        return self.levels[dimension]

    def step(self) -> None:
        self.clock.advance()
        for player in self.players:
            player.play()
        self.clock.run_due()
