"""Stepping out of the way of an arrow or a potion."""

import math

from sapwood.behaviours.actions.fight.holding_out import holds_its_ground, is_hard_pressed, must_take_cover
from sapwood.behaviours.actions.fight.shield import block_with_shield, has_shield
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move
from sapwood.game.geometry import Pos, standing_in
from sapwood.game.routing import Ground, Means
from sapwood.game.routing.ground import FLOOR, OPEN
from sapwood.perception import Missile
from sapwood.trees import Reflex, Routine, Script

_SHIELD_TICKS = 6  # a shield blocks only once it has been up for five
_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_SPLASH_STEPS = 4
_VOLLEY_TICKS = 4


class Dodge(Reflex):
    """Sidesteps what is about to hit it, or blocks it with a shield, given at least `ticks` of warning."""

    def __init__(self, *, ticks: float = 3) -> None:
        super().__init__("dodge", self._can_avoid, Routine("sidestep", self._avoid))
        self.ticks = ticks

    def _can_avoid(self, ctx: Context) -> Missile | None:
        if not ctx.percepts.missiles:
            return None
        missile = ctx.percepts.missiles[0]
        if holds_its_ground(ctx) and (
            ctx.conscious.reflex == "flee" or is_hard_pressed(ctx) or must_take_cover(ctx)
        ):
            return None  # Its walls or its sword matter more.
        if missile.entity.name == "small_fireball":  # A volley scatters, so no step leaves its way.
            return missile if _can_block(ctx, missile) else None
        avoidable = missile.ticks >= self.ticks and (_sidestep(ctx, missile) or _can_block(ctx, missile))
        return missile if avoidable else None

    def _avoid(self, ctx: Context) -> Script:
        missile = ctx.percepts.missiles[0]
        ticks = math.ceil(missile.ticks) + 1
        if "fireball" in missile.entity.name and _can_block(ctx, missile):
            # A sidestep is no use, as it bursts or has others behind it.
            yield from block_with_shield(ctx, missile.entity.position, ticks + _VOLLEY_TICKS)
        elif steps := _sidestep(ctx, missile):
            yield from ctx.do(Move(steps, sprint=True), patience=ticks)
        else:
            yield from block_with_shield(ctx, missile.entity.position, ticks)


def _is_potion(missile: Missile) -> bool:
    return "potion" in missile.entity.name


def _can_block(ctx: Context, missile: Missile) -> bool:
    return has_shield(ctx) and missile.ticks >= _SHIELD_TICKS and not _is_potion(missile)


def _sidestep(ctx: Context, missile: Missile) -> tuple[Pos, ...]:
    """The straight, level run that ends farthest from a missile's line, if any leaves it."""
    ground, (x, y, z) = Ground(ctx.terrain, Means()), standpoint(ctx)
    origin, (vx, _, vz) = missile.entity.position, missile.entity.velocity

    def free(x: int, z: int) -> bool:
        return ground[x, y, z] == ground[x, y + 1, z] == OPEN and ground[x, y - 1, z] == FLOOR

    def clearance(pos: Pos) -> float:
        point = standing_in(pos)
        return abs((point[0] - origin[0]) * vz - (point[2] - origin[2]) * vx) / math.hypot(vx, vz)

    runs = []
    for dx, dz in _HEADINGS:
        run: list[Pos] = []
        for step in range(1, (_SPLASH_STEPS if _is_potion(missile) else 2) + 1):
            nx, nz = x + dx * step, z + dz * step
            if not (free(nx, nz) and free(nx - dx, nz) and free(nx, nz - dz)):
                break
            run.append((nx, y, nz))
        if run and clearance(run[-1]) > 0.8:
            runs.append(tuple(run))
    here = ctx.me.position
    return max(runs, key=lambda run: clearance(run[-1]) / math.dist(here, standing_in(run[-1])), default=())
