"""The End of a generated world, where the dragon waits."""

from sapwood.game import blocks
from sapwood.game.dimensions import Dimension
from sapwood.game.end import DRAGON, PORTAL, bowl
from sapwood.game.geometry import shift, standing_in
from sapwood.game.mobs import MOBS
from sapwood.sim.end.crystal import Crystal
from sapwood.sim.end.island import Island
from sapwood.sim.level import Level
from sapwood.sim.mobs.ender_dragon import Dragon
from sapwood.sim.server import Server

EXPERIENCE = 12_000
_HATCHES_AT = 0.0, 128.0, 0.0


class EndLevel(Level):
    def __init__(self, server: Server, dimension: Dimension) -> None:
        island = Island(server.seed)
        super().__init__(server, dimension, island)
        self.fountain = island.fountain
        self.crystals = [Crystal(self, standing_in(shift(spike.cap, dy=1))) for spike in island.spikes]
        self.dragon = Dragon(self, MOBS[DRAGON], _HATCHES_AT, fight=self)

    def open_the_way_home(self) -> None:
        """Whoever is nearest gets the dragon's experience."""
        if nearest := self.dragon.prey(self.dragon.position):
            nearest.experience.gain(EXPERIENCE)
        for pos in bowl(self.fountain):
            self.set_block(pos, blocks.state(PORTAL))
        self.set_block((0, int(self.dragon.perch[1]), 0), blocks.state("dragon_egg"))
