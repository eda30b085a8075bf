"""The smithing table: netherite upgrades and trims."""

from sapwood.bridge.senses import Stack
from sapwood.game.smithing import smith, smithing_recipes
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.stations.bench import Bench

_INPUTS = ("template", "base", "addition")


class SmithingTable(Bench):
    kind = "smithing"

    def takes(self, slot: str, stack: Stack) -> int:
        fits = any(stack.item in parts[_INPUTS.index(slot)] for _, parts in smithing_recipes())
        return super().takes(slot, stack) if fits else 0

    def product(self) -> Stack | None:
        template, base, addition = (self[slot] for slot in _INPUTS)
        return smith(template, base, addition) if template and base and addition else None

    def took(self, player: Avatar, stack: Stack) -> None:
        for slot in _INPUTS:
            self.use_up(slot)
