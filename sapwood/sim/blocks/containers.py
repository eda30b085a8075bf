"""Whatever has a window of slots: chests and furnaces here, and the rest in `sim.stations`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Offer, Stack
from sapwood.game import blocks
from sapwood.game.experience import for_smelting
from sapwood.game.geometry import Pos, centre
from sapwood.game.items import ITEMS
from sapwood.game.placement.shaping import other_chest
from sapwood.game.recipes import SMELT_TICKS, SMELTING
from sapwood.game.stations import STATION_OF
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.slots import Slots

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

INPUT, FUEL, OUTPUT = range(3)
_SIZES = {"chest": 27, "trapped_chest": 27, "barrel": 27, "hopper": 5, "dispenser": 9, "dropper": 9}


class Container:
    """`kind`, `offers`, `cost`, `fuel` and `experience` are what its `Window` shows besides the slots."""

    kind = "container"
    offers: tuple[Offer, ...] = ()
    cost = fuel = experience = 0

    def __init__(self, level: Level, pos: Pos, size: int) -> None:
        self.level = level
        self.pos = pos
        self.slots = Slots(size, self.changed)

    def changed(self) -> None:
        """Its contents have changed."""

    def stands(self) -> bool:
        return self.level.containers.get(self.pos) is self

    def takes(self, slot: str, stack: Stack) -> int:
        """How many of a stack a slot of this name holds."""
        return ITEMS[stack.item].stack_size

    def took(self, player: Avatar, stack: Stack) -> None:
        """A player is about to take this from its output. Have them pay, or raise a `Refusal`."""

    def select(self, offer: Offer) -> None:
        """One of its offers has been chosen."""

    def rename(self, name: str | None) -> None:
        raise Refusal(Failure.NO_TARGET, "no anvil is open")

    def shut(self) -> None:
        """Its window has closed."""

    def spill(self) -> None:
        for stack in self.slots.empty():
            scatter(self.level, stack, centre(self.pos))


class Furnace(Container):
    """It sleeps until an item is done or its fuel runs out. Smokers and blast furnaces are twice as quick."""

    kind = "furnace"

    def __init__(self, level: Level, pos: Pos) -> None:
        super().__init__(level, pos, 3)
        self.name = name = level.terrain.name(pos)
        self.due = -1
        self._haste = 1 if name == "furnace" else 2
        self._burns_until = 0
        self._cooking: str | None = None
        self._done_at = 0

    def changed(self) -> None:
        self.level.clock.wake(self)

    def takes(self, slot: str, stack: Stack) -> int:
        return super().takes(slot, stack) if slot != "fuel" or ITEMS[stack.item].fuel_ticks else 0

    def took(self, player: Avatar, stack: Stack) -> None:
        player.experience.gain(for_smelting(stack.item, stack.count, player.experience.dice))

    def act(self) -> int:
        level, now = self.level, self.level.clock.tick
        if not self.stands():
            return NEVER
        if self._cooking and self._cooking == self._smeltable() and now >= self._done_at:
            self.slots.take(self._cooking, 1, [INPUT])
            self.slots.add(Stack(SMELTING[self._cooking]), [OUTPUT])
            self._cooking = None
        raw = self._smeltable()
        if raw and now >= self._burns_until:
            self._stoke()
        lit = now < self._burns_until
        if raw != self._cooking or not lit:
            self._cooking, self._done_at = raw if lit else None, now + SMELT_TICKS // self._haste
        level.set_block(self.pos, blocks.with_properties(level.terrain.state(*self.pos), lit=lit))
        return (
            min(self._burns_until, self._done_at if self._cooking else self._burns_until) - now
            if lit
            else NEVER
        )

    def _smeltable(self) -> str | None:
        """The input, if this furnace can make something of it and has room for that."""
        raw = self.slots.stacks[INPUT]
        if (
            not raw
            or raw.item not in SMELTING
            or not self.slots.room_for(Stack(SMELTING[raw.item]), [OUTPUT])
        ):
            return None
        is_food = bool(ITEMS[SMELTING[raw.item]].food)
        is_ore = raw.item.startswith("raw_") or raw.item.endswith(("_ore", "_debris"))
        return raw.item if {"smoker": is_food, "blast_furnace": is_ore}.get(self.name, True) else None

    def _stoke(self) -> None:
        fuel = self.slots.stacks[FUEL]
        if fuel and (item := ITEMS[fuel.item]).fuel_ticks:
            self.slots.take(item.name, 1, [FUEL])
            if item.remainder:
                self.slots.add(Stack(item.remainder), [FUEL])
            self._burns_until = self.level.clock.tick + item.fuel_ticks // self._haste


KEEPERS: dict[str, Callable[[Level, Pos], Container]] = {Furnace.kind: Furnace}
"""The stations that keep their contents, by kind."""


def containers_at(level: Level, pos: Pos) -> list[Container]:
    """What a block opens on to: nothing, one container, or both halves of a double chest."""
    state = level.terrain.state(*pos)
    name = blocks.name_of(state)
    size = 27 if name.endswith(("shulker_box", "copper_chest")) else _SIZES.get(name)
    station = STATION_OF.get(name)
    keeper = KEEPERS[station.kind] if station and station.keeps else None
    if not (size or keeper):
        return []
    cells = sorted(filter(None, (pos, other_chest(pos, state))))
    for cell in cells:
        if cell not in level.containers:
            level.containers[cell] = keeper(level, cell) if keeper else Container(level, cell, size or 0)
    return [level.containers[cell] for cell in cells]
