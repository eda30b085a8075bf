"""A station that keeps nothing: each player who opens it has slots of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game.geometry import Pos
from sapwood.game.stations import OUTPUT, STATIONS
from sapwood.sim.blocks.containers import Container
from sapwood.sim.slots import resized

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

BENCHES: dict[str, type[Bench]] = {}
"""By kind."""


class Bench(Container):
    """Set `kind`, and override what the station has of `product`, `took`, `offers`, `select` and `takes`."""

    def __init_subclass__(cls) -> None:
        BENCHES[cls.kind] = cls

    def __init__(self, player: Avatar, pos: Pos) -> None:
        self.player, self._names = player, STATIONS[self.kind].slots
        super().__init__(player.level, pos, len(self._names))

    def __getitem__(self, slot: str) -> Stack | None:
        return self.slots.stacks[self._names.index(slot)]

    def __setitem__(self, slot: str, stack: Stack | None) -> None:
        self.slots.set(self._names.index(slot), stack)

    def product(self) -> Stack | None:
        """What the output slot shows for what is in the others."""
        return None

    def use_up(self, slot: str, count: int = 1) -> None:
        if stack := self[slot]:
            self[slot] = resized(stack, stack.count - count)

    def changed(self) -> None:
        if OUTPUT in self._names:
            self.slots.stacks[self._names.index(OUTPUT)] = self.product()

    def stands(self) -> bool:
        return True

    def shut(self) -> None:
        left = [stack for name, stack in zip(self._names, self.slots.stacks, strict=True) if name != OUTPUT]
        self.slots.empty()
        for stack in filter(None, left):
            self.player.receive(stack)
