"""Getting out of lava."""

from sapwood.behaviours.actions.move.escape import harmless, way_out
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Jump, Move
from sapwood.game.geometry import feet_cell
from sapwood.trees import Reflex, Routine, Script


class LeaveLava(Reflex):
    """Makes for the nearest safe cell, and never gives up: nothing else matters in lava."""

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
            else way_out(ctx.terrain, feet, lambda pos: harmless(ctx.terrain, pos))
        )
        if not way or not (yield from ctx.do(Move(way, sprint=True))).ok:
            yield from ctx.do(Jump())
