"""Skills that put blocks down: place, and light an area."""

import math
from typing import Annotated

from pydantic import Field, field_validator

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, MaybePosition, spoken, written
from sapwood.behaviours.skills.handiwork import place_block
from sapwood.behaviours.skills.labour.chests import CHESTS, allow
from sapwood.behaviours.skills.labour.pack import portions
from sapwood.behaviours.skills.labour.reaching import Beside
from sapwood.behaviours.skills.labour.stations import free_spot, put_down
from sapwood.behaviours.skills.labour.trekking import trek
from sapwood.behaviours.skills.obtain import obtain
from sapwood.behaviours.skills.travel import standpoint
from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.groups import members
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.lighting import torch_spots
from sapwood.trees import Failed, Script


class Place(Step):
    """Put down a block that you hold."""

    orders = ("place {item} [at {at}]", "place {item} {at}", "put down {item} [at {at}]")
    item: Item
    at: MaybePosition = None

    @field_validator("item")
    @classmethod
    def _is_a_block(cls, item: str) -> str:
        if not any(ITEMS[each].places for each in members(item)):
            raise ValueError(f"There is no way to place {spoken(item)}; it is not a block.")
        return item

    def run(self, ctx: Context, job: Job) -> Script:
        at_hand = portions(ctx.inventory.counts.items(), members(self.item), 1)
        if not at_hand:
            raise Impossible(f"I have no {spoken(self.item)}")
        item, pos = at_hand[0][0], self.at
        if pos is None:
            job.notes["at"] = free_spot(ctx)
            pos = job.notes["at"] = yield from put_down(ctx, item, keep=True)
        else:
            if not ctx.claims.may_alter(pos):
                raise Impossible(f"{written(pos)} is protected")
            if not ctx.terrain.knows(pos) or blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
                yield from trek(ctx, Beside(pos))
            if not blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
                raise Impossible(f"there is already {spoken(ctx.terrain.name(pos))} at {written(pos)}")
            yield from place_block(ctx, item, pos, keep=True)
        if item in CHESTS:
            allow(ctx, pos)
            ctx.mind.containers.saw(pos, {}, ctx.senses.dimension)
        job.result = f"placed {spoken(item)} at {written(pos)}"

    def done(self, ctx: Context, job: Job) -> bool:
        pos = self.at or job.notes.get("at")
        there = pos and item_for_block(ctx.terrain.name((pos[0], pos[1], pos[2])))
        return there in members(self.item) or job.finished  # sand may have fallen since


class Light(Step):
    """Put torches where it is dark nearby."""

    orders = ("light [up] [the|this area] [{radius}]", "light [up] here|around")
    radius: Annotated[int, Field(ge=1, le=32)] = 8

    def run(self, ctx: Context, job: Job) -> Script:
        x, y, z = job.notes.setdefault("around", standpoint(ctx))

        def usable(pos: Pos) -> bool:
            return ctx.claims.may_alter(pos) and not ctx.fieldwork.shuns(pos)

        spots = []
        for pos in torch_spots(ctx.terrain, (x, y, z), self.radius, usable):
            spots.append(pos)
            yield None
        yield from obtain(ctx, {"torch": len(spots)}, job)
        while spots:
            pos = min(spots, key=lambda spot: math.dist(spot, ctx.me.position))
            spots.remove(pos)
            try:
                yield from trek(ctx, Beside(pos))
                yield from place_block(ctx, "torch", pos, against="down", keep=True)
            except Failed:
                ctx.fieldwork.blame(pos)
                raise
            job.notes["lit"] = job.notes.get("lit", 0) + 1
            job.progress(job.notes["lit"], job.notes["lit"] + len(spots))
        lit = job.notes.get("lit", 0)
        job.result = f"placed {lit} torch{'es' * (lit > 1)}" if lit else "no torch was needed"
