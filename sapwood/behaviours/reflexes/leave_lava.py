"""Getting out of lava."""

import math
from contextlib import suppress
from itertools import product

from sapwood.behaviours.actions.move.escape import harmless, way_out
from sapwood.behaviours.actions.place import place_for_now, scaffolding
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Jump, Move
from sapwood.game import blocks
from sapwood.game.geometry import Pos, eyes, feet_cell, shift
from sapwood.game.sight import block_in_range
from sapwood.trees import Failed, Reflex, Routine, Script

_A_SHORT_WADE = 3  # cells, of which each takes more than a second
_MOST_CELLS = 1500
_AROUND = sorted(product(range(-4, 5), repeat=2), key=lambda offset: math.hypot(*offset))[1:]


class LeaveLava(Reflex):
    """Makes for the nearest safe cell, or lays stepping stones toward itself if that is far.

    It never gives up: nothing else matters in lava.
    """

    def __init__(self) -> None:
        super().__init__("leave lava", lambda ctx: ctx.me.in_lava, Routine("wade out", _wade_out), cooldown=0)
        self.why = "it is in lava"


def _wade_out(ctx: Context) -> Script:
    while ctx.me.in_lava:
        ctx.percepts.settle("damage", "low_health")
        feet = feet_cell(ctx.me.position)
        # With only an edge in the lava, the middle of its own cell is the nearest safety.
        way = (
            (feet,)
            if harmless(ctx.terrain, feet)
            else way_out(ctx.terrain, feet, lambda pos: harmless(ctx.terrain, pos), _MOST_CELLS)
        )
        if not 0 < len({pos[::2] for pos in way}) <= _A_SHORT_WADE and (yield from _lay_a_stone(ctx, feet)):
            continue
        if not way or not (yield from ctx.do(Move(way, sprint=True))).ok:
            yield from ctx.do(Jump())


def _lay_a_stone(ctx: Context, feet: Pos) -> Script[bool]:
    """In the lava's surface, as near as there is anything to build on. Says whether it did."""
    terrain, top = ctx.terrain, feet
    while blocks.LAVA[terrain.state(*shift(top, dy=1))]:
        top = shift(top, dy=1)
    item = scaffolding(ctx)
    for pos in (shift(top, dx, 0, dz) for dx, dz in _AROUND):
        there, *touching, above = terrain.with_neighbours(*pos)
        is_held = any(blocks.FULL[each] for each in touching)
        if (
            item
            and blocks.LAVA[there]
            and is_held
            and not above
            and block_in_range(eyes(ctx.me.position), pos)
        ):
            ctx.start(Jump())
            with suppress(Failed):
                yield from place_for_now(ctx, item, pos)
                return True
            break
    return False
