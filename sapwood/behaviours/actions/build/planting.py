"""What a site's crops and water need before they can go in."""

from collections.abc import Callable

from sapwood.behaviours.actions.build.chores import Apply, Chore, Remove
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.blueprints.means import WATER_SOURCE
from sapwood.game.geometry import SIDES, Pos, beside
from sapwood.game.husbandry import hoe_of
from sapwood.game.placement.support import CROPS

_ARABLE = ("dirt", "grass_block", "dirt_path")


def groundwork(ctx: Context, site: Site, pos: Pos, may_clear: Callable[[Pos], bool]) -> Chore | None:
    """Till the soil under a crop; or dig the hole for water and fill it, if the water would stay there."""
    terrain, wanted, soil = site.terrain, site.wanted(pos), beside(pos, "down")
    if wanted == WATER_SOURCE:
        banks = (terrain.state(*beside(pos, side)) for side in (*SIDES, "down"))
        if not (all(map(_holds_water, banks)) and may_clear(pos)):
            return None
        return Apply(pos, "water_bucket", "water") if blocks.REPLACEABLE[terrain.state(*pos)] else Remove(pos)
    hoe = hoe_of(ctx.inventory.counts)
    if not (hoe and blocks.name_of(wanted) in CROPS and terrain.name(soil) in _ARABLE):
        return None
    if site.wanted(soil) == KEEP and not may_clear(soil):
        return None
    if terrain.name(pos).endswith("air"):
        return Apply(soil, hoe, "farmland")
    return Remove(pos) if may_clear(pos) else None


def _holds_water(state: int) -> bool:
    return bool(blocks.SOLID[state]) or state == WATER_SOURCE
