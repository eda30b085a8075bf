"""The zombie: it notices players from far off, and its young are quick."""

from sapwood.sim.mobs.monster import Monster


class Zombie(Monster):
    follow_range = 35

    def make_young(self) -> None:
        super().make_young()
        self.speed *= 1.5**2
