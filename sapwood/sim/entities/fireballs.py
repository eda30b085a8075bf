"""What blazes and ghasts shoot. A fireball does not drop: it starts slowly, and gathers speed."""

from itertools import product
from math import hypot

from sapwood.game.geometry import Vec, cell, shift
from sapwood.sim.blocks.fire import set_alight
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import Projectile
from sapwood.sim.explosion import explode

THRUST = 0.1
SMALL_DAMAGE, SMALL_BURN_TICKS = 5, 100
DAMAGE, BLAST, FIRE_CHANCE = 6, 1, 1 / 3


class SmallFireball(Projectile):
    entity = "small_fireball"
    gravity, drag, water_drag = 0.0, 0.95, 0.8

    def __init__(self, shooter: Living, heading: Vec) -> None:
        super().__init__(shooter, heading, THRUST, inaccuracy=0)

    def act(self) -> int:
        gain = 1 + THRUST / hypot(self.vx, self.vy, self.vz)
        self.vx, self.vy, self.vz = self.vx * gain, self.vy * gain, self.vz * gain
        return super().act()

    def land(self, victim: Living | None) -> None:
        if victim is None:
            set_alight(self.level, cell(self.position))
        elif self.harm(victim, SMALL_DAMAGE, "fireball"):
            victim.ignite(SMALL_BURN_TICKS)


class Fireball(SmallFireball):
    entity = "fireball"

    def land(self, victim: Living | None) -> None:
        if victim:
            self.harm(victim, DAMAGE, "fireball")
        explode(self, BLAST)
        for offset in product((-1, 0, 1), repeat=3):
            if self.level.random.random() < FIRE_CHANCE:
                set_alight(self.level, shift(cell(self.position), *offset))
