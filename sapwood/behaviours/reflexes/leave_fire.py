"""Stepping out of fire and off what hurts, and putting out flames."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.escape import harmless, way_out
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move, Use
from sapwood.bridge.events import Hurt
from sapwood.game import blocks
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.trees import Failed, Reflex, Routine, Script

_UNDERFOOT = frozenset({"in_fire", "campfire", "hot_floor", "cactus", "sweet_berry_bush", "freeze"})


class LeaveFire(Reflex):
    """Steps out of fire and thorns. Alight, it uses a water bucket, or runs to water within `distance`."""

    def __init__(self, *, distance: int = 12) -> None:
        super().__init__("leave fire", self._can_help, Routine("put it out", self._put_out))
        self.why = lambda ctx: "it is on fire" if ctx.me.burning else "it is touching something that hurts"
        self.distance = distance

    def _can_help(self, ctx: Context) -> bool:
        if ctx.me.burning:
            feet = feet_cell(ctx.me.position)
            return (
                not harmless(ctx.terrain, feet)
                or _can_douse(ctx)
                or _stung(ctx)
                or bool(self._way_to_water(ctx))
            )
        return bool(ctx.percepts.new) and _stung(ctx)

    def _put_out(self, ctx: Context) -> Script:
        ctx.percepts.settle("damage")
        terrain, feet = ctx.terrain, feet_cell(ctx.me.position)
        if not harmless(terrain, feet):
            if not (way := way_out(terrain, feet, lambda pos: harmless(terrain, pos))):
                raise Failed("There is no way out of the fire")
            require((yield from ctx.do(Move(way, sprint=True))), "get out of the fire")
        elif _stung(ctx):
            yield from ctx.do(Move((feet,)))
        if ctx.me.burning and _can_douse(ctx):
            feet = feet_cell(ctx.me.position)
            yield from hold(ctx, "water_bucket")
            require((yield from ctx.do(Use(feet))), "pour the water")
            yield from ctx.wait(2)
            yield from ctx.do(Use(feet))
        elif ctx.me.burning and (way := self._way_to_water(ctx)):
            require((yield from ctx.do(Move(way, sprint=True))), "get to the water")
        ctx.percepts.settle("damage")

    def _way_to_water(self, ctx: Context) -> tuple[Pos, ...]:
        terrain, feet, far = ctx.terrain, feet_cell(ctx.me.position), self.distance
        if (
            not blocks.mask("water")
            .take(terrain.box(shift(feet, -far, -3, -far), shift(feet, far, 1, far)))
            .any()
        ):
            return ()
        way = way_out(terrain, feet, lambda pos: bool(blocks.WATER[terrain.state(*pos)]), limit=2 * far * far)
        return way if all(harmless(terrain, pos) for pos in way) else ()


def _can_douse(ctx: Context) -> bool:
    """Water boils away in the Nether."""
    return "water_bucket" in ctx.inventory and "nether" not in ctx.senses.dimension


def _stung(ctx: Context) -> bool:
    return any(
        isinstance(hurt := percept.event, Hurt) and hurt.cause in _UNDERFOOT for percept in ctx.percepts.new
    )
