"""A headless survival world, and the `Body` that lives in it."""

from sapwood.game.stacks import enchanted
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.players.player import Player
from sapwood.sim.world import World

__all__ = ["Mob", "Player", "World", "enchanted"]
