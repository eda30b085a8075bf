"""Driving a simulated body by hand."""

from sapwood.bridge.commands import Equip, Move, Place, Use
from sapwood.sim import World


def scene(inventory=None, time="noon", at=(0, 64, 0), seed=0):
    world = World.flat(seed)
    world.time = time
    return world, world.join("Bot", at=at, inventory=inventory)


def do(world, player, command, limit=6000):
    """Run one command to its end, and give its failure, or None."""
    handle = player.start(command)
    for _ in range(limit):
        world.step()
        for result in player.sense().results:
            if result.handle == handle:
                return result.failure
    raise AssertionError(f"{command} never ended")


def place(world, player, item, at, **how):
    player.give(item)
    assert do(world, player, Equip(item)) is None
    return do(world, player, Place(at, **how))


def use(world, player, item, target=None):
    assert do(world, player, Equip(item)) is None
    return do(world, player, Use(target))


def east(cells, y=64, start=0, **how):
    return Move(tuple((start + x, y, 0) for x in range(1, cells + 1)), **how)


def logged(world, kind):
    return [event for _, event in world.log if isinstance(event, kind)]


def lying(world, item):
    return sum(drop.stack.count for drop in world.drops if drop.stack.item == item)
