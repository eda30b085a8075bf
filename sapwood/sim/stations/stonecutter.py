"""The stonecutter: it offers each shape that its input can be cut into."""

from functools import cache

from sapwood.bridge.senses import Offer, Stack
from sapwood.game.tables import rows
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.stations.bench import Bench


@cache
def _cuts() -> dict[str, tuple[Offer, ...]]:
    return {
        stone: tuple(Offer(number, Stack(*shape), (Stack(stone),)) for number, shape in enumerate(shapes))
        for stone, shapes in rows("stonecutting")
    }


class Stonecutter(Bench):
    kind = "stonecutter"
    _chosen: Offer | None = None

    def select(self, offer: Offer) -> None:
        self._chosen = offer
        self.changed()

    def product(self) -> Stack | None:
        self.offers = _cuts().get(stone.item, ()) if (stone := self["input"]) else ()
        if self._chosen not in self.offers:
            self._chosen = None
        return self._chosen.gives if self._chosen else None

    def took(self, player: Avatar, stack: Stack) -> None:
        self.use_up("input")
