"""Moving in a hurry: toward goals that change, while the hands are busy."""

import itertools
import math
from collections.abc import Callable, Iterable
from typing import Self

from sapwood.behaviours.actions.move.travel import NODES_A_TICK, travel
from sapwood.behaviours.context import Context
from sapwood.game.geometry import Pos, Vec, feet_cell, shift
from sapwood.game.routing import Away, Destination
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script

STRIDE = 10
"""The blocks that one leg of a long retreat gains."""

_BERTH = 3
_BERTH_COST = 16  # ticks, for each block that a cell lies inside the berth
_AROUND = tuple(itertools.product(range(-2, 3), (-1, 0, 1), range(-2, 3)))
_IN_THE_WAY = 10.0


class Spot:
    """A goal for the router: the nearest cell that passes a test."""

    def __init__(self, name: str, suits: Callable[[Pos], object]) -> None:
        self._name = name
        self._suits = suits

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return bool(self._suits(pos))

    def gap(self, pos: Pos) -> float:
        return 0

    def __str__(self) -> str:
        return self._name


class Legs:
    """A journey that its owner steps once a tick. Leaving the `with` block stops it."""

    def __init__(self, ctx: Context) -> None:
        self.stuck = False
        """Whether the last journey failed."""
        self.since = 0
        """The tick at which it began."""
        self._ctx = ctx
        self._journey: Script | None = None

    @property
    def moving(self) -> bool:
        return self._journey is not None

    @property
    def age(self) -> int:
        return self._ctx.senses.tick - self.since

    def go(self, goal: Destination, *, sprint: bool, alter: bool = False, effort: int = NODES_A_TICK) -> None:
        self._begin(travel(self._ctx, goal, sprint=sprint, alter=alter, effort=effort))

    def retreat(self, dangers: Iterable[Vec], blocks: float, *, sprint: bool) -> None:
        """Put so many more blocks between the body and the nearest danger, and give each a wide berth."""
        here, points = self._ctx.me.position, list(dangers)
        berth: dict[Pos, float] = {}
        for point in points:
            if math.dist(here, point) < _IN_THE_WAY:
                middle = feet_cell(point)
                for offset in _AROUND:
                    berth[shift(middle, *offset)] = _BERTH_COST * (_BERTH - math.hypot(*offset[::2]))
        goal = Away(points, min(math.dist(here, point) for point in points) + blocks)
        self._begin(travel(self._ctx, goal, sprint=sprint, alter=False, effort=NODES_A_TICK - 1, avoid=berth))

    def step(self) -> None:
        if self._journey is not None:
            try:
                next(self._journey)
            except StopIteration:
                self._journey = None
            except Failed:
                self._journey, self.stuck = None, True

    def halt(self) -> None:
        journey, self._journey = self._journey, None
        if journey is not None:
            journey.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.halt()

    def _begin(self, journey: Script) -> None:
        self.halt()
        self._journey, self.stuck, self.since = journey, False, self._ctx.senses.tick
