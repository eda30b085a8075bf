from sapwood.bridge.senses import Stack
from sapwood.sim import World
from sapwood.sim.mobs.trader import Listing


def trader(world, profession, at, *offers, stock=12, experience=1, **marks):
    """A villager with just these offers, each written as "5 emerald + 1 book > 1 bookshelf"."""

    def stack(text):
        count, item = text.split()
        return Stack(item, int(count))

    villager = world.summon("villager", at=at, profession=profession, **marks)
    villager.listings = [
        Listing(stack(gives), tuple(map(stack, costs.split("+"))), stock, experience)
        for costs, gives in (offer.split(">") for offer in offers)
    ]
    return villager


def in_a_village(seed, difficulty="normal"):
    """A generated world, and a cell in the street by the bell of the village nearest to its origin."""
    world = World.generate(seed, difficulty)
    x, z = world._level.generator.structures.nearest("village", (0, 0, 0), 128)
    x, z = x * 16 + 8, z * 16 + 11
    return world, (x, world.terrain.surface(x, z) + 1, z)
