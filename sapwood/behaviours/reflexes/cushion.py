"""Landing in water that it has just poured."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import BreakFall, Use
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.falling import SAFE_FALL, fallen, landing
from sapwood.game.geometry import beside, feet_cell
from sapwood.trees import Reflex, Routine, Script

_FALLING = -0.3  # blocks a tick, which a step down does not reach
_DEEPEST = 128
_SPILL = 3


class Cushion(Reflex):
    """With a water bucket, breaks a fall that would cost `damage` or more, and takes the water up again.

    Where it may change no block, it does so only to save its life.
    """

    def __init__(self, *, damage: float = 3) -> None:
        super().__init__("cushion", self._harm, Routine("pour water", self._pour))
        self.why = lambda ctx: f"the fall would cost {self._harm(ctx):.0f} health"
        self.damage = damage

    def _harm(self, ctx: Context) -> float:
        me = ctx.me
        if me.velocity[1] > _FALLING or me.in_water or "water_bucket" not in ctx.inventory:
            return 0
        ground = landing(ctx.terrain, me.position, _DEEPEST)
        if ground is None or not blocks.SOLID[ctx.terrain.state(*ground)] or ctx.senses.dimension == NETHER:
            return 0
        harm = fallen(me.velocity[1]) + me.position[1] - ground[1] - 1 - SAFE_FALL
        bearable = self.damage if ctx.claims.may_alter(beside(ground, "up")) else me.health - 1
        return harm if harm >= bearable else 0

    def _pour(self, ctx: Context) -> Script:
        yield from hold(ctx, "water_bucket")
        require((yield from ctx.do(BreakFall())), "break the fall")
        source = blocks.state("water")
        for pos in ctx.terrain.find(["water"], feet_cell(ctx.me.position), _SPILL):
            if ctx.terrain.state(*pos) == source:
                require((yield from ctx.do(Use(pos))), "take the water up again")
                return
