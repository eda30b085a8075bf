"""Putting a block down."""

from pydantic import field_validator

from sapwood.behaviours.actions.containers import CHESTS, allow
from sapwood.behaviours.actions.inventory import held, to_part_with
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.notes import noted_position, stay_in_dimension
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.reap import free_plot
from sapwood.behaviours.actions.stations import free_spot, put_down
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.geometry import FACES, SIDES, Pos, beside, feet_cell, shift
from sapwood.game.groups import members
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.placement.placing import Click, layout
from sapwood.game.placement.support import is_supported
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
        at_hand = to_part_with(ctx.inventory, members(self.item), 1)
        if not at_hand:
            raise Impossible(f"I have no {spoken(self.item)}")
        item, pos = at_hand[0][0], self.at
        job.notes["had"] = held(ctx, self.item)
        if pos is None and (pos := free_plot(ctx, item)):
            job.notes["at"] = pos
            yield from reach(ctx, pos)
            yield from place_block(ctx, item, pos, keep=True)
        elif pos is None:
            stay_in_dimension(ctx, job)
            job.notes["at"] = free_spot(ctx)
            pos = job.notes["at"] = yield from put_down(ctx, item, keep=True)
        else:
            if not ctx.claims.may_alter(pos):
                raise Impossible(f"{written(pos)} is protected")
            if not ctx.terrain.knows(pos) or blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
                _check_footing(ctx, item, pos)
                yield from trek(ctx, Beside(pos))
            if not blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
                raise Impossible(f"there is already {spoken(ctx.terrain.name(pos))} at {written(pos)}")
            _check_footing(ctx, item, pos)
            _check_nobody_is_there(ctx, item, pos)
            yield from place_block(ctx, item, pos, keep=True)
        if item in CHESTS:
            allow(ctx, pos)
            ctx.land.chests.saw(pos, {})
        falls = blocks.FALLS[ctx.terrain.state(*pos)] or ctx.terrain.state(*pos) == blocks.AIR
        fell = falls and blocks.REPLACEABLE[ctx.terrain.state(*shift(pos, dy=-1))]
        job.result = f"placed {spoken(item)} at {written(pos)}" + ", from where it fell" * bool(fell)

    def done(self, ctx: Context, job: Job) -> bool:
        pos = self.at or (noted_position(ctx, job, "at") if job.notes.get("at") else None)
        there = pos and item_for_block(ctx.terrain.name(pos))
        fell = job.finished and held(ctx, self.item) < job.notes["had"]  # as sand does
        return there in members(self.item) or fell

    def reserves(self) -> dict[str, int]:
        return {self.item: 1}

    def __str__(self) -> str:
        return super().__str__().replace(self.item, spoken(self.item))


def _check_footing(ctx: Context, item: str, pos: Pos) -> None:
    """A server refuses these without saying why."""
    terrain, block = ctx.terrain, blocks.block_named(ITEMS[item].places or item)
    if not terrain.knows(pos) or block.name == "lily_pad":
        return
    if all(blocks.REPLACEABLE[terrain.state(*beside(pos, face))] for face in FACES):
        raise Impossible(f"{written(pos)} is in mid-air, with no block beside it to build on")
    clicks = (Click(face, heading, heading, False) for face in FACES for heading in SIDES)
    if not any(is_supported(terrain, pos, layout(terrain, block.name, pos, click)[pos]) for click in clicks):
        raise Impossible(f"{spoken(item)} will not stand on {spoken(terrain.name(shift(pos, dy=-1)))}")


def _check_nobody_is_there(ctx: Context, item: str, pos: Pos) -> None:
    if blocks.FULL[blocks.block_named(ITEMS[item].places or item).default_state]:
        for entity in ctx.senses.entities:
            if entity.kind == "player" and feet_cell(entity.position) in (pos, shift(pos, dy=-1)):
                raise Failed(f"{entity.label} is standing there")
