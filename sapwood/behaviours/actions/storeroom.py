"""Its own chests: making one more, and choosing the one that an item belongs in."""

import math
from collections.abc import Iterator
from itertools import product

from sapwood.behaviours.actions.containers import CHESTS, Stocking, allow
from sapwood.behaviours.actions.farm.ground import anchor, go_near
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.visit import foothold
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.place import is_in_the_way, place_block
from sapwood.behaviours.actions.shelter import enclosed
from sapwood.behaviours.actions.stations import is_by_a_wall, is_in_an_aisle, is_occupied
from sapwood.behaviours.actions.which_chest import permitted
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.items import ITEMS
from sapwood.game.storeroom import kind_of
from sapwood.trees import Script

_SPREAD = 4  # blocks from the middle of a storeroom
_SOON_REACHED = 64
_CELLS_A_TICK = 20
_NOTE = "new chest"


def is_its_own(ctx: Context, chest: Pos) -> bool:
    """Whether it built a chest itself, into a house or alone."""
    return any("chest" in each.names and each.holds(chest) for each in ctx.land.works.structures(chest, 0))


def add_chest(ctx: Context, job: Job, near: Pos | None = None) -> Script[Pos]:
    """Make a chest and set it down by another, or else at home, or else by whoever asked."""
    pos = noted_position(ctx, job, _NOTE)
    if pos is None or ctx.terrain.name(pos) != "chest":
        around = near or anchor(ctx, job)
        yield from obtain(ctx, {"chest": 1}, job)
        yield from go_near(ctx, around)
        yield from travel(ctx, foothold(ctx, around))
        job.notes.pop(_NOTE, None)
        pos = note_position(ctx, job, _NOTE, (yield from _free_spot(ctx, around)))
        yield from travel(ctx, Beside(pos))
        yield from place_block(ctx, "chest", pos, "down", keep=True)
    ctx.land.works.built(
        "chest", pos, Blueprint.from_cells("chest", {pos: blocks.state("chest")}).states, pos[1]
    )
    ctx.land.chests.saw(pos, {})
    allow(ctx, pos)
    del job.notes[_NOTE]
    return pos


def is_adding_a_chest(job: Job) -> bool:
    """Whether `add_chest` was interrupted, and may have set its chest down."""
    return _NOTE in job.notes


def chest_for(ctx: Context, item: str) -> Pos | None:
    """Of the chests close by that it may use: the one with that kind of thing, or else the least mixed."""

    def rank(chest: Pos) -> tuple[bool, bool, int]:
        kinds = {kind_of(each) for each in ctx.land.chests.plain(chest) if each in ITEMS}
        return kind_of(item) not in kinds, chest in stocked, len(kinds)

    stocked = {step.at for step in ctx.standing.steps("steady") if isinstance(step, Stocking)}
    near = (pos for pos in permitted(ctx) if math.dist(pos, ctx.me.position) <= _SOON_REACHED)
    return min(near, key=rank, default=None)


def _free_spot(ctx: Context, around: Pos) -> Script[Pos]:
    """In the same room, and along a wall if there is one."""
    indoors, spots = ctx.claims.is_inside(shift(around, dy=1)), []
    for count, pos in enumerate(_open_floor(ctx, around), 1):
        is_spare = ctx.claims.is_inside(pos) if indoors else not ctx.claims.is_made(pos)
        if is_spare and not (is_in_the_way(ctx, pos) or is_in_an_aisle(ctx, pos) or is_occupied(ctx, pos)):
            spots.append(pos)
        if count % _CELLS_A_TICK == 0:
            yield None
    if not spots:
        raise Impossible("I find no room for a chest")
    spots.sort(key=lambda pos: (indoors and not is_by_a_wall(ctx, pos), math.dist(pos, around)))
    for pos in spots if indoors else ():  # What is under the eaves passes for inside.
        yield None
        if enclosed(ctx.terrain, pos):
            return pos
    return spots[0]


def _open_floor(ctx: Context, around: Pos) -> Iterator[Pos]:
    """None is beside a chest, with which a new one would join."""
    span, terrain = range(-_SPREAD, _SPREAD + 1), ctx.terrain
    for pos in (shift(around, *offset) for offset in product(span, (0, -1, 1), span)):
        state, below, above = (terrain.state(*shift(pos, dy=up)) for up in (0, -1, 1))
        is_free = blocks.REPLACEABLE[state] and not blocks.WATER[state] and not blocks.SOLID[above]
        is_floor = blocks.OPAQUE[below] and not blocks.name_of(below).endswith(("_table", "furnace"))
        is_apart = (
            is_free and is_floor and all(terrain.name(beside(pos, side)) not in CHESTS for side in SIDES)
        )
        if is_apart and ctx.claims.may_alter(pos) and not ctx.land.farms.overlaps(pos, pos):
            yield pos
