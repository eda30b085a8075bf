from sapwood.bridge.senses import Stack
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
