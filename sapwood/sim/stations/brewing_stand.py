"""The brewing stand. It sleeps until a brew is done, or its slots change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game.geometry import Pos, centre
from sapwood.game.items import ITEMS
from sapwood.game.potions import BOTTLES, BREW_TICKS, BREWING, BREWING_FUEL, BREWS_A_FUEL, POTIONS
from sapwood.sim.blocks.containers import KEEPERS, Container
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import scatter

if TYPE_CHECKING:
    from sapwood.sim.level import Level

INGREDIENT, FUEL = BOTTLES, BOTTLES + 1
_INGREDIENTS = frozenset(ingredient for _, ingredient in BREWING)


class BrewingStand(Container):
    kind = "brewing"

    def __init__(self, level: Level, pos: Pos) -> None:
        super().__init__(level, pos, FUEL + 1)
        self.due = -1
        self._brewing: str | None = None
        self._done_at = 0

    def takes(self, slot: str, stack: Stack) -> int:
        if slot == "bottle":
            return int(stack.item in POTIONS or stack.item == "glass_bottle")
        fits = stack.item == BREWING_FUEL if slot == "fuel" else stack.item in _INGREDIENTS
        return super().takes(slot, stack) * fits

    def changed(self) -> None:
        self.level.clock.wake(self)

    def act(self) -> int:
        now = self.level.clock.tick
        if not self.stands():
            return NEVER
        if not self.fuel and self.slots.take(BREWING_FUEL, 1, [FUEL]):
            self.fuel = BREWS_A_FUEL
        if self._brewing and self._brewing == self._ingredient() and now >= self._done_at:
            self._finish(self._brewing)
        if (ingredient := self._ingredient()) != self._brewing:
            self._brewing, self._done_at = ingredient if self.fuel else None, now + BREW_TICKS
            self.fuel -= self._brewing is not None
        return self._done_at - now if self._brewing else NEVER

    def _ingredient(self) -> str | None:
        """The ingredient, if it would change any of the bottles."""
        *bottles, ingredient, _ = self.slots.stacks
        if ingredient and any(bottle and (bottle.item, ingredient.item) in BREWING for bottle in bottles):
            return ingredient.item
        return None

    def _finish(self, ingredient: str) -> None:
        for index, bottle in enumerate(self.slots.stacks[:BOTTLES]):
            if bottle and (potion := BREWING.get((bottle.item, ingredient))):
                self.slots.set(index, Stack(potion))
        self.slots.take(ingredient, 1, [INGREDIENT])
        if (left := ITEMS[ingredient].remainder) and self.slots.add(Stack(left), [INGREDIENT]):
            scatter(self.level, Stack(left), centre(self.pos))
        self.level.sound("block.brewing_stand.brew", centre(self.pos))
        self._brewing = None


KEEPERS[BrewingStand.kind] = BrewingStand
