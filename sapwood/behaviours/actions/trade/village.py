"""Finding a village. They are too far apart for the usual search, so this one walks a wide spiral."""

import math
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.roaming import Overland
from sapwood.behaviours.actions.search import NotFound
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import VILLAGE_SITE, VILLAGE_WIDTH
from sapwood.game.dimensions import OVERWORLD, dimension_of
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, cell, feet_cell, spiral_leg
from sapwood.game.trading import VILLAGER
from sapwood.trees import Failed, Script, script

VILLAGE_CROPS = frozenset(("carrots", "potatoes", "beetroots"))
"""These grow nowhere else."""
SEARCH_MINUTES, MOST_VILLAGES = 60, 3
_RIPENING_TICKS, _MOST_RIPENINGS = 30 * TICKS_PER_SECOND, 40
_SEARCH_TICKS = SEARCH_MINUTES * 60 * TICKS_PER_SECOND
_DEAD_END_TICKS = 400
_PITCH = 192  # between the arms of the spiral: what it sees to both sides, and part of a village
_LEG = 48
_ARRIVAL, _EFFORT = 12, 3000


@script
def find_village(ctx: Context, notes: dict[str, Any], besides: Collection[Pos] = ()) -> Script[Pos]:
    """Go to the nearest that it knows, `besides` these, or else search for one. Returns where it is."""
    if dimension_of(ctx.senses.dimension).name != OVERWORLD:
        raise Impossible("there are villages only in the overworld")
    sites = ctx.land.sites

    def nearest() -> Pos | None:
        others = (site for site in sites.all(VILLAGE_SITE) if site not in besides)
        usable = (site for site in others if not ctx.land.failures.shuns((VILLAGE_SITE, site)))
        return min(usable, key=lambda site: math.dist(site, ctx.me.position), default=None)

    while (spent := notes.get("sought a village", 0)) < _SEARCH_TICKS:
        ctx.land.traders.glance(ctx.senses)
        began, site = ctx.tick, nearest()
        try:
            if site is None:
                yield from _walk_one_leg(ctx, notes)
            elif (yield from _go_to(ctx, site)):
                return site
        except Failed:
            spent += _DEAD_END_TICKS
            ctx.land.failures.blame((VILLAGE_SITE, site), 0.34)
        finally:
            notes["sought a village"] = spent + ctx.tick - began + TICKS_PER_SECOND
        yield None
    raise Impossible(
        f"I searched for {SEARCH_MINUTES} minutes, and found no {'other ' * bool(besides)}village"
    )


def seek_fields(ctx: Context, missing: NotFound, notes: dict[str, Any]) -> Script:
    """Wait a while for a village's crop to ripen, or else go on to the next village."""
    tried, waits = notes.setdefault("villages", []), notes.get("waits to ripen", 0)
    plot = next(ctx.terrain.find(missing.names, ctx.me.position, VILLAGE_WIDTH / 2), None) if tried else None
    if plot and waits < _MOST_RIPENINGS:
        notes["waits to ripen"] = waits + 1
        yield from ctx.wait(_RIPENING_TICKS)
    elif len(tried) < MOST_VILLAGES:
        tried.append(list((yield from find_village(ctx, notes, [cell(site) for site in tried]))))
    else:
        raise Impossible(f"I found no {missing.what} that I may take in {len(tried)} villages")


def middle_of(ctx: Context, site: Pos) -> Pos:
    """Its bell, or else the villager who is nearest to the rest."""
    folk = _folk(ctx, site) or [site]
    central = min(folk, key=lambda one: sum(math.dist(one, other) for other in folk))
    return next(ctx.terrain.find(["bell"], central, 32), central)


def _walk_one_leg(ctx: Context, notes: dict[str, Any]) -> Script:
    """Head for the spiral's next corner. Where there is no way on, it tries to each side, then the next."""
    yield from come_up(ctx)
    x, _, z = ctx.me.position
    corner = notes.setdefault("corner", [x, z, 0])
    gap, heading = math.dist(corner[:2], (x, z)), math.atan2(corner[1] - z, corner[0] - x)
    for turn in (0, 1, -1, 2, -2) if gap > _LEG / 2 else ():
        angle, length = heading + turn * math.tau / 8, min(gap, _LEG)
        with suppress(Failed):
            aim = Overland(x + length * math.cos(angle), z + length * math.sin(angle), _ARRIVAL)
            yield from trek(ctx, aim, effort=_EFFORT)
            ctx.land.failures.blame(tuple(corner), 0.1 * abs(turn))
            if not ctx.land.failures.shuns(tuple(corner)):
                return
    dx, dz = spiral_leg(corner[2], _PITCH)
    notes["corner"] = [corner[0] + dx, corner[1] + dz, corner[2] + 1]
    if gap > _LEG / 2:
        raise Failed("I can find no way on")


def _go_to(ctx: Context, site: Pos) -> Script[bool]:
    """Says whether anyone still lives there."""
    if math.dist(site[::2], ctx.me.position[::2]) > VILLAGE_WIDTH / 2:
        yield from come_up(ctx)
        yield from trek(ctx, Overland(site[0], site[2], VILLAGE_WIDTH / 3))
    if not _folk(ctx, site):
        ctx.land.sites.forget(VILLAGE_SITE, site)
        return False
    x, _, z = middle_of(ctx, site)
    with suppress(Failed):
        yield from come_up(ctx)
        yield from trek(ctx, Overland(x, z, _ARRIVAL))
    ctx.land.traders.glance(ctx.senses)
    return True


def _folk(ctx: Context, site: Pos) -> list[Pos]:
    villagers = (feet_cell(each.position) for each in ctx.senses.entities if each.name == VILLAGER)
    return [pos for pos in villagers if math.dist(pos, site) <= VILLAGE_WIDTH]
