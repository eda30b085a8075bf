"""A stack of items lying in the world."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import floor
from typing import TYPE_CHECKING

from sapwood.bridge.events import Collected
from sapwood.bridge.senses import Entity, Stack
from sapwood.game import blocks
from sapwood.game.drops import DESPAWN_TICKS
from sapwood.game.geometry import FACES, Vec, cell, shift, standing_in
from sapwood.game.terrain import MIN_Y
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.collision import FIRE, LAVA, THORNS, WATER
from sapwood.sim.entities.thing import Thing
from sapwood.sim.slots import resized, stacks_of

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

PICKUP_DELAY, TOSS_DELAY = 10, 40
SIZE = 0.25
GRASP = 1.425
"""How far sideways a player picks up from: a block beyond their own box, and half the item."""
GRASP_BELOW, GRASP_ABOVE = 0.75, 2.3
SQUARE_BITS = 2
"""Drops are filed by squares of four blocks, so that a player has only one list to look through."""

_GRAVITY, _DRAG, _FRICTION, _BUOYANCY = 0.04, 0.98, 0.588, 0.06
_STILL = 0.01


class Dropped(Thing):
    def __init__(
        self, level: Level, stack: Stack, at: Vec, velocity: Vec = (0.0, 0.0, 0.0), delay: int = PICKUP_DELAY
    ) -> None:
        super().__init__(level, "item", at, SIZE, SIZE)
        self.stack = stack
        self.vx, self.vy, self.vz = velocity
        self.ready_at = level.clock.tick + delay
        self._age = 0
        self._aged_at: int | None = level.clock.tick
        self._span: tuple[int, ...] = ()
        self._file()

    def describe(self) -> Entity:
        return Entity(
            self.id, "item", "item", (self.x, self.y, self.z), (self.vx, self.vy, self.vz), stack=self.stack
        )

    def act(self) -> int:
        if self.gone:
            return NEVER
        # As in the game, time stands still in a chunk that nobody has in view.
        now = self.level.clock.tick
        self._age += 0 if self._aged_at is None else now - self._aged_at
        self._aged_at = now if self.sector.views else None
        if self._age >= DESPAWN_TICKS or self.touching & (LAVA | FIRE | THORNS) or self.y < MIN_Y:
            self.remove()
            return NEVER
        if self._drift():
            return 1
        return DESPAWN_TICKS - self._age if self.sector.views else NEVER

    def offer(self, player: Avatar) -> None:
        """Go into a player's inventory, as far as it fits."""
        left = player.pack.collect(self.stack)
        if left < self.stack.count:
            self.level.tell(
                Collected(player.id, self.id, self.stack.item, self.stack.count - left), self.position
            )
            if rest := resized(self.stack, left):
                self.stack = rest
                self.show()
            else:
                self.remove()

    def remove(self) -> None:
        super().remove()
        self._file()

    def _drift(self) -> bool:
        """Fall, slide or float for a tick, and say whether it is still on the move."""
        if self.room is None:
            self._leave_block()
        if self.touching & WATER:
            submerged = blocks.WATER[self.level.terrain.state(*cell((self.x, self.y + 2 * SIZE, self.z)))]
            self.vx, self.vy, self.vz = self.vx * 0.9, _BUOYANCY if submerged else 0.0, self.vz * 0.9
        else:
            self.vy -= _GRAVITY
        self.move()
        keep = _FRICTION if self.on_ground else _DRAG
        self.vx, self.vy, self.vz = self.vx * keep, self.vy * _DRAG, self.vz * keep
        self._file()
        held = self.on_ground != bool(self.touching & WATER) and not self.touching & (LAVA | FIRE | THORNS)
        if held and not self.vy and abs(self.vx) + abs(self.vz) < _STILL:
            self.vx = self.vz = 0.0
            return False
        return True

    def _leave_block(self) -> None:
        """A block has been put where it lay, so it is squeezed out, upward if there is no other way."""
        state, here = self.level.terrain.state, cell((self.x, self.y + SIZE / 2, self.z))
        if blocks.FULL[state(*here)]:
            exits = [shift(here, *step) for face, step in FACES.items() if face != "down"]
            way = next((pos for pos in reversed(exits) if not blocks.FULL[state(*pos)]), None)
            while way is None:
                here = shift(here, dy=1)
                way = None if blocks.FULL[state(*here)] else here
            self.put(*standing_in(way))

    def _file(self) -> None:
        span = () if self.gone else _span(self.x) + _span(self.z)
        if span != self._span:
            drops = self.level.drops
            for square in _squares(self._span):
                drops[square].remove(self)
                if not drops[square]:
                    del drops[square]
            for square in _squares(span):
                drops.setdefault(square, []).append(self)
            self._span = span


def _span(middle: float) -> tuple[int, int]:
    """Along one axis, the first square from which a drop could be picked up, and the one past the last."""
    return floor(middle - GRASP) >> SQUARE_BITS, (floor(middle + GRASP) >> SQUARE_BITS) + 1


def _squares(span: tuple[int, ...]) -> Iterable[tuple[int, int]]:
    return product(range(*span[:2]), range(*span[2:])) if span else ()


def as_stacks(items: Mapping[str, int]) -> Iterator[Stack]:
    return (stack for item, count in items.items() for stack in stacks_of(item, count))


def scatter(level: Level, stack: Stack, at: Vec, speed: float = 0.1, delay: int = PICKUP_DELAY) -> None:
    """Pop a stack into the air, as a broken block or a dead mob does."""
    spread = level.random.uniform
    Dropped(level, stack, at, (spread(-speed, speed), 0.2, spread(-speed, speed)), delay)
