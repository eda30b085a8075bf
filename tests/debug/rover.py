"""A small tree whose decisions turn on terrain, entities, the inbox and chance.

`rover-v1.rec` was recorded with it, so a change here shows as a difference in that replay.
"""

import math

from sapwood.bridge.commands import Dig, Jump, Look, Move
from sapwood.game import blocks
from sapwood.game.geometry import feet_cell, shift
from sapwood.trees import Priority, Reflex, Routine


def rover(nerve=6):
    def near(ctx):
        return [
            e
            for e in ctx.senses.entities
            if e.kind == "animal" and math.dist(e.position, ctx.me.position) < nerve
        ]

    def stare(ctx):
        yield from ctx.do(Look(near(ctx)[0].position))
        yield from ctx.do(Jump())

    def rove(ctx):
        ahead = shift(feet_cell(ctx.me.position), 1, 0, ctx.random.choice((0, 0, 0, 1, -1)))
        if blocks.SOLID[ctx.terrain.state(*ahead)]:
            yield from ctx.do(Dig(ahead))
        else:
            yield from ctx.do(Move((ahead,)))

    def startled(ctx):
        return ctx.senses.tick % 50 == 0 and near(ctx)

    return Priority("rover", [Reflex("stare", startled, Routine("stare", stare)), Routine("rove", rove)])


def pasture(world):
    """Walls of dirt to dig through, among cows."""
    for x in (4, 20, 36):
        world.fill((x, 64, -12), (x, 64, 12), "dirt")
        world.summon("cow", at=(x + 3, 64, 3))
    return world.join("Bot", at=(0, 64, 0))
