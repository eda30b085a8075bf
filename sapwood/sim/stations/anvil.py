"""The anvil: it mends, merges and names, and wears out."""

from sapwood.bridge.commands import Failure
from sapwood.bridge.refusals import Refusal
from sapwood.bridge.senses import Stack
from sapwood.game import blocks
from sapwood.game.anvil import TOO_EXPENSIVE, Forging, forge
from sapwood.game.geometry import centre
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.stations.bench import Bench

WEAR_CHANCE = 0.12
_WORN = {"anvil": "chipped_anvil", "chipped_anvil": "damaged_anvil"}


class Anvil(Bench):
    kind = "anvil"
    _base: Stack | None = None
    _name: str | None = None
    _work: Forging | None = None

    def rename(self, name: str | None) -> None:
        self._name = name
        self.changed()

    def product(self) -> Stack | None:
        if (base := self["base"]) is not self._base:
            self._base, self._name = base, base.name if base else None
        self._work = forge(base, self["addition"], self._name) if base else None
        self.cost = self._work.levels if self._work else 0
        return self._work.result if self._work and self.cost < TOO_EXPENSIVE else None

    def took(self, player: Avatar, stack: Stack) -> None:
        assert self._work is not None
        level, uses = self.level, self._work.uses
        if not player.experience.affords(self.cost):
            raise Refusal(Failure.REFUSED, f"that costs {self.cost} levels")
        player.experience.spend(self.cost)
        self["base"] = None
        self.use_up("addition", uses)
        level.sound("block.anvil.use", centre(self.pos))
        if not player.creative and level.random.random() < WEAR_CHANCE:
            state = level.terrain.state(*self.pos)
            worn = _WORN.get(blocks.name_of(state))
            level.set_block(self.pos, blocks.state(worn, **blocks.properties(state)) if worn else blocks.AIR)
