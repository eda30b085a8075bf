"""Coming up for air."""

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.move.escape import way_out
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Jump, Move
from sapwood.bridge.senses import FULL_AIR
from sapwood.game import blocks
from sapwood.game.geometry import Pos, cell, eyes, feet_cell, shift
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Reflex, Routine, Script

_TICKS_A_BLOCK = 10  # of swimming, with some to spare
_CHECK_TICKS = 10


class Surface(Reflex):
    """Swims for air with `air` ticks of breath to spare on arrival, and stays up to get its breath back."""

    def __init__(self, *, air: int = 100) -> None:
        super().__init__("surface", self._short_of_air, Routine("swim up", _swim_up), cooldown=5)
        self.why = lambda ctx: f"under water with {ctx.me.air} ticks of air left"
        self.air = air

    def _short_of_air(self, ctx: Context) -> bool:
        air = ctx.me.air
        if air >= FULL_AIR or not blocks.WATER[ctx.terrain.state(*cell(eyes(ctx.me.position)))]:
            return False
        if air <= self.air:
            return True
        is_time_to_check = ctx.senses.tick % _CHECK_TICKS == 0
        return is_time_to_check and air <= self.air + _TICKS_A_BLOCK * len(_way_to_air(ctx))


def _breathes(terrain: Terrain, feet: Pos) -> bool:
    head = terrain.state(*shift(feet, dy=1))
    return not (blocks.WATER[head] or blocks.LAVA[head])


def _way_to_air(ctx: Context) -> tuple[Pos, ...]:
    return way_out(ctx.terrain, feet_cell(ctx.me.position), lambda pos: _breathes(ctx.terrain, pos))


def _swim_up(ctx: Context) -> Script:
    while ctx.me.air < FULL_AIR and ctx.me.in_water:
        ctx.percepts.settle("damage")
        feet = feet_cell(ctx.me.position)
        if _breathes(ctx.terrain, feet) or (
            _breathes(ctx.terrain, shift(feet, dy=1)) and _clear_above(ctx, feet)
        ):
            yield from ctx.do(Jump())
        elif way := _way_to_air(ctx):
            if not (yield from ctx.do(Move(way))).ok:
                yield from ctx.do(Jump())
        elif _clear_above(ctx, feet):
            yield from ctx.do(Jump())
        elif ctx.claims.may_alter(lid := shift(feet, dy=2)):
            yield from break_block(ctx, lid)
        else:
            raise Failed("There is no way to the air")


def _clear_above(ctx: Context, feet: Pos) -> bool:
    return not blocks.SOLID[ctx.terrain.state(*shift(feet, dy=2))]
